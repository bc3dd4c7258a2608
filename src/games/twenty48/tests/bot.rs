use super::*;
use crate::games::twenty48::bot::{Player, STANDARD_BUDGET};
use crate::games::{Autoplay, Strength};

fn hint(rows: Value) -> Option<Direction> {
    Player::new(STANDARD_BUDGET, Effort(5)).choose(&board(rows))
}

#[test]
fn the_one_move_that_survives_is_found_for_small_and_huge_tiles() {
    // Left is the tempting move, which keeps the order, but any new tile then ends the game.
    for top in [1u64 << 12, 1 << 15, 1 << 17, 1 << 40] {
        let rows = json!([
            [top, 2048, 1024, 512],
            [32, 64, 128, 256],
            [16, 8, 32, 16],
            [0, 32, 16, 64]
        ]);
        let doomed = board(rows.clone()).slide(Direction::Left).unwrap();
        assert!(doomed.with(15, 1).is_stuck() && doomed.with(15, 2).is_stuck());
        assert_eq!(hint(rows), Some(Direction::Down), "{top}");
    }
}

#[test]
fn two_tiles_of_32768_are_merged() {
    let rows = json!([
        [32768, 32768, 64, 32],
        [4, 8, 16, 8],
        [2, 4, 8, 4],
        [0, 0, 0, 0]
    ]);
    assert_eq!(hint(rows), Some(Direction::Left));
}

#[test]
fn there_is_no_hint_without_a_move_and_always_one_with_no_effort_at_all() {
    assert_eq!(hint(json!([[2, 4, 2], [4, 2, 4], [2, 4, 2]])), None);
    let board = board(top_row([2, 4, 8, 0]));
    let choice = Player::new(STANDARD_BUDGET, Effort(0))
        .choose(&board)
        .unwrap();
    assert!(board.slide(choice).is_some());
}

/// The board after at most that many hinted moves.
fn follow_hints(size: usize, seed: u64, effort: Effort, moves: u64) -> Board {
    let (mut rules, mut player) = (Rules::new(size, seed), Player::new(STANDARD_BUDGET, effort));
    while let Some(direction) = player
        .choose(rules.board())
        .filter(|_| rules.moves() < moves)
    {
        rules.play(direction).expect("a hint is a legal move");
        rules.keep_going();
    }
    *rules.board()
}

#[test]
fn even_a_feeble_board_gives_sound_hints_at_every_size() {
    // Chance seldom gets past 64 on the smallest board, or keeps to a corner on the others.
    assert_eq!(follow_hints(3, 1, Effort(1), 140).top_rank(), 8);
    for size in 4..=6 {
        let board = follow_hints(size, 1, Effort(1), 100);
        let corners = [0, size - 1, size * (size - 1), size * size - 1];
        let holds_top = |cell| board.cells()[cell] == board.top_rank();
        assert!(corners.into_iter().any(holds_top), "{board:?}");
    }
}

#[test]
#[ignore = "long"]
fn hints_lead_far_on_the_other_boards() {
    assert!(follow_hints(3, 1, Effort::STANDARD, 300).top_rank() >= 8);
    // A move adds 2.2 on average, so these tiles need at least 7,450 and 1,860 moves. With room
    // to spare the player leaves merges for later: it takes 8,020 and 2,168.
    for (size, moves, rank) in [(5, 8200, 14), (6, 2200, 12)] {
        let board = follow_hints(size, 1, Effort(5), moves);
        assert!(board.top_rank() >= rank && !board.is_stuck(), "{board:?}");
    }
}

#[test]
fn a_choice_depends_on_the_board_alone() {
    let (mut rules, mut veteran) = (Rules::new(4, 9), Player::new(STANDARD_BUDGET, Effort(10)));
    for _ in 0..40 {
        let choice = veteran.choose(rules.board());
        assert_eq!(
            Player::new(STANDARD_BUDGET, Effort(10)).choose(rules.board()),
            choice
        );
        rules.play(choice.unwrap());
    }
}

fn autoplay(strength: Strength, seed: u64, until: u64) -> Value {
    let options = Autoplay {
        seed,
        until: Some(until),
        strength,
    };
    DEF.autoplay.unwrap()(&options, &mut |_| {})
}

#[test]
fn a_seed_plays_the_same_game_on_every_machine() {
    assert_eq!(
        autoplay(Strength::Standard, 1, 64),
        json!({"max_tile": 64, "moves": 46, "score": 380})
    );
    assert_eq!(
        autoplay(Strength::Strongest, 1, 64),
        json!({"max_tile": 64, "moves": 43, "score": 368})
    );
}

#[test]
#[ignore = "long"]
fn the_standard_player_makes_4096() {
    for seed in 1..=3 {
        assert_eq!(autoplay(Strength::Standard, seed, 4096)["max_tile"], 4096);
    }
}

/// Whether the strongest player makes a larger top tile from there.
fn strongest_doubles(player: &mut Player, start: Board, seed: u64) -> bool {
    let mut rules = Rules::at(start, 0, seed);
    while rules.board().top_rank() == start.top_rank()
        && let Some(direction) = player.choose(rules.board())
    {
        rules.play(direction).expect("a legal move");
    }
    rules.board().top_rank() > start.top_rank()
}

#[test]
fn the_strongest_player_finishes_a_crowded_endgame() {
    let start = board(json!([
        [8192, 4096, 1024, 2],
        [2048, 512, 256, 4],
        [128, 64, 32, 16],
        [2, 8, 4, 0]
    ]));
    assert!(strongest_doubles(&mut Player::strongest(), start, 1));
}

#[test]
fn the_strongest_player_merges_two_tiles_of_32768() {
    let start = board(top_row([32768, 32768, 64, 32]));
    assert!(strongest_doubles(&mut Player::strongest(), start, 1));
}

#[test]
#[ignore = "long"]
fn the_strongest_player_makes_32768_from_most_last_endgames() {
    let start = board(json!([
        [16384, 8192, 2048, 2],
        [4096, 1024, 512, 4],
        [4, 8, 4, 0],
        [2, 0, 0, 0]
    ]));
    let mut player = Player::strongest();
    let wins = (1..=20).filter(|&seed| strongest_doubles(&mut player, start, seed));
    assert!(wins.count() > 10);
}
