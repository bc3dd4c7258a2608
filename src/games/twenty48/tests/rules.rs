use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::games::Status;
use crate::games::twenty48::board::{MAX_RANK, value};

#[test]
fn tiles_merge_from_the_leading_edge_once_a_move() {
    use Direction::{Left, Right};
    for (before, direction, after, gained) in [
        ([2, 2, 2, 2], Left, [4, 4, 0, 0], 8),
        ([2, 2, 4, 8], Left, [4, 4, 8, 0], 4),
        ([2, 2, 2, 0], Left, [4, 2, 0, 0], 4),
        ([8, 8, 16, 0], Left, [16, 16, 0, 0], 16),
        ([2, 2, 2, 2], Right, [0, 0, 4, 4], 8),
        ([0, 4, 4, 4], Right, [0, 0, 4, 8], 8),
        ([65536, 0, 0, 65536], Left, [131072, 0, 0, 0], 131072),
    ] {
        let mut rules = Rules::at(board(top_row(before)), 0, 1);
        let turn = rules.play(direction).unwrap();
        assert_eq!(rules.board().with(turn.spawned, 0), board(top_row(after)));
        assert_eq!((turn.gained, rules.score()), (gained, gained));
    }
}

#[test]
#[ignore = "needs FBARCADE_CORPUS"]
fn every_move_of_the_corpus_gives_the_answer_of_the_original() {
    let folder = std::path::PathBuf::from(std::env::var_os("FBARCADE_CORPUS").unwrap());
    let cases = std::fs::read_to_string(folder.join("games/2048-moves.jsonl")).unwrap();
    for line in cases.lines() {
        let mut case: Value = serde_json::from_str(line).unwrap();
        let named = |it: &Direction| case["move"] == format!("{it:?}").to_lowercase();
        let direction = Direction::ALL.into_iter().find(named).unwrap();
        let mut rules = Rules::at(board(case["board"].take()), 0, 1);
        let spawned = rules.play(direction).map(|turn| turn.spawned);
        let after = spawned.map_or(*rules.board(), |cell| rules.board().with(cell, 0));
        assert_eq!(json!(after), case["after"], "{line}");
        assert_eq!(rules.score(), case["gained"], "{line}");
        assert_eq!(spawned.is_some(), case["moved"], "{line}");
    }
    assert_eq!(cases.lines().count(), 2000);
}

#[test]
fn a_move_that_changes_nothing_brings_no_tile_and_rolls_no_dice() {
    let mut rules = Rules::at(board(top_row([2, 4, 0, 0])), 0, 1);
    let before = rules.clone();
    assert_eq!(rules.play(Direction::Left), None);
    assert_eq!(rules.play(Direction::Up), None);
    assert_eq!(rules, before);
}

#[test]
fn each_mode_starts_with_two_small_tiles_on_a_board_of_its_size() {
    for (mode, size) in DEF.modes.iter().zip(3..=6) {
        let harness = Harness::of((DEF.start)(mode, 7, &Options::default()));
        let board = board(harness.rows());
        assert_eq!(harness.game.mode().name, format!("{size}x{size}"));
        assert_eq!(board.free_cells().count(), size * size - 2);
        assert!(board.top_rank() <= 2 && !harness.game.summary().begun);
    }
}

#[test]
fn new_tiles_fall_evenly_and_one_in_ten_is_a_four() {
    let (mut landings, mut fours) = ([0; 16], 0);
    let start = board(top_row([0, 0, 0, 8]));
    for seed in 0..6000 {
        let mut rules = Rules::at(start, 0, seed);
        let cell = rules.play(Direction::Left).unwrap().spawned;
        landings[cell] += 1;
        fours += u32::from(rules.board().cells()[cell] == 2);
    }
    assert_eq!(landings[0], 0);
    let even = |count| (330..470).contains(count);
    assert!(landings[1..].iter().all(even), "{landings:?}");
    assert!((520..680).contains(&fours), "{fours}");
}

#[test]
fn the_win_comes_once_whatever_is_undone_or_merged_later() {
    let rows = json!([[1024, 1024, 0], [1024, 0, 0], [0, 0, 0]]);
    let mut rules = Rules::at(board(rows), 0, 1);
    rules.play(Direction::Left);
    assert_eq!(rules.status(), Status::Won);
    assert_eq!(rules.play(Direction::Right), None);
    rules.undo();
    rules = Rules::restore(&rules.save()).unwrap();
    rules.play(Direction::Up);
    assert_eq!(rules.board().top_rank(), 11);
    assert_eq!(rules.status(), Status::Playing);
}

#[test]
fn a_last_move_that_makes_2048_wins_before_the_game_is_over() {
    let rows = json!([[1024, 1024, 8], [16, 32, 64], [128, 256, 512]]);
    let mut rules = Rules::at(board(rows), 0, 1);
    rules.play(Direction::Left);
    assert_eq!(rules.status(), Status::Won);
    rules.keep_going();
    assert_eq!(rules.status(), Status::Over);
}

#[test]
fn a_position_with_2048_has_had_its_win_and_one_with_no_move_is_over() {
    let mut rules = Rules::at(board(top_row([1024, 1024, 4096, 0])), 0, 1);
    rules.play(Direction::Left).unwrap();
    assert_eq!(rules.status(), Status::Playing);
    let stuck = Harness::at(json!([[2048, 4, 2], [4, 2, 4], [2, 4, 2]]));
    assert_eq!(stuck.game.status(), Status::Over);
    let full = Harness::at(json!([[2, 4, 2], [4, 2, 4], [4, 8, 2]]));
    assert_eq!(full.game.status(), Status::Playing);
}

#[test]
fn the_largest_tiles_and_scores_do_not_overflow() {
    let (top, half) = (value(MAX_RANK), value(MAX_RANK - 1));
    let rows = json!([[top, top, 0], [half, half, 0], [half, half, 0]]);
    let mut rules = Rules::at(board(rows), u64::MAX - 1, 1);
    assert_eq!(rules.play(Direction::Left).unwrap().gained, u64::MAX);
    assert_eq!(rules.score(), u64::MAX);
    assert_eq!(rules.board().rows()[0][..2], [top, top]);
    assert_eq!(rules.board().rows()[1][0], top);
}

#[test]
fn undo_reaches_back_256_moves_across_a_restart() {
    let mut rules = Rules::new(6, 3);
    let mut past = Vec::new();
    for _ in 0..300 {
        past.push((*rules.board(), rules.score()));
        play_some_moves(&mut rules, 1);
    }
    let save = rules.save();
    assert!(save.to_string().len() < 600, "{save}");
    let mut rules = Rules::restore(&save).unwrap();
    while rules.undo().is_some() {
        assert_eq!(Some((*rules.board(), rules.score())), past.pop());
    }
    assert_eq!(rules.moves(), 300 - 256);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_detour_changes_what_a_move_brings(size in 3..=6usize, seed: u64, lead in 0..20usize) {
        let mut straight = Rules::new(size, seed);
        play_some_moves(&mut straight, lead);
        for direction in Direction::ALL {
            let mut roundabout = straight.clone();
            play_some_moves(&mut roundabout, 5);
            roundabout = Rules::restore(&roundabout.save()).unwrap();
            while roundabout.moves() > straight.moves() {
                roundabout.undo();
            }
            prop_assert_eq!(roundabout.play(direction), straight.play(direction));
            roundabout.saved.undos = 0;
            prop_assert_eq!(&roundabout, &straight);
        }
    }

    #[test]
    fn a_move_keeps_the_sum_of_the_tiles_and_adds_one(size in 3..=6usize, seed: u64) {
        let sum = |board: &Board| board.rows().concat().iter().sum::<u64>();
        let mut rules = Rules::new(size, seed);
        for direction in Direction::ALL.into_iter().cycle().take(40) {
            let before = sum(rules.board());
            let turn = rules.play(direction);
            let added = turn.map_or(0, |turn| value(rules.board().cells()[turn.spawned]));
            prop_assert!(added <= 4);
            prop_assert_eq!(sum(rules.board()), before + added);
        }
    }
}
