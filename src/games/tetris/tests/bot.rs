use super::*;
use crate::games::tetris::bot::{Advice, ComputerPlayer};
use crate::games::tetris::controls::Controls;
use crate::games::tetris::position;
use crate::games::tetris::settings::COACH;
use crate::games::{Autoplay, Strength};
use crate::gfx::Picture;

fn autoplay(seed: u64, lines: u64) -> Value {
    let run = Autoplay {
        seed,
        until: Some(lines),
        strength: Strength::Standard,
    };
    DEF.autoplay.unwrap()(&run, &mut |_| {})
}

fn advice(player: &mut Player, effort: Effort) -> Advice {
    player.options.set(&COACH, 1);
    let task = player.game.next_bot_task(&player.options).unwrap();
    *task(effort).downcast().unwrap()
}

#[test]
fn autoplay_outlasts_top_speed_and_repeats() {
    let figures = autoplay(1, 300);
    assert!(
        (300..304).contains(&figures["lines"].as_u64().unwrap()),
        "{figures}"
    );
    assert_eq!(autoplay(2, 20), autoplay(2, 20));
    assert_ne!(autoplay(2, 20), autoplay(3, 20));
}

#[test]
#[ignore = "long"]
fn autoplay_passes_ten_thousand_lines() {
    for seed in 1..=3 {
        assert!(autoplay(seed, 10_000)["lines"].as_u64() >= Some(10_000));
    }
}

#[test]
fn each_piece_lands_where_it_was_planned_at_any_speed() {
    let speeds = [1, 6, 10, 14, 20].map(|level| ("dig", level));
    for (mode, level) in
        speeds
            .into_iter()
            .chain([("classic", 1), ("classic", 9), ("zen", 1), ("master", 1)])
    {
        let engine = position::open(&json!({"mode": mode, "level": level}), &[], level).unwrap();
        let (mut controls, mut computer) = (Controls::new(engine), ComputerPlayer::for_demo());
        let mut planned = None;
        while let Some(due) = computer.due_in(&controls.engine) {
            if let Some(snapshot) = computer.next_search(&controls.engine) {
                let advice = snapshot.search(Effort(0));
                computer.accept(&advice, &controls.engine);
                planned = Some(advice.place.sorted_cells());
            }
            let pieces = controls.engine.totals.pieces;
            computer.advance(due, &mut controls);
            if controls.engine.totals.pieces > pieces {
                let locked = controls
                    .engine
                    .last_lock
                    .as_ref()
                    .map(|it| it.piece.sorted_cells());
                assert_eq!(locked, planned, "{mode} at level {level}");
            }
            if pieces == 40 {
                break;
            }
        }
        assert!(controls.engine.totals.lines >= 8, "{mode} at level {level}");
    }
}

#[test]
fn it_finds_a_place_that_only_a_turn_reaches() {
    let rows = t_slot()["rows"].take();
    let mut player = Player::at(json!({"rows": rows, "next": "TOO", "hold": "T"}));
    let place = advice(&mut player, Effort(0)).place;
    assert_eq!(place.sorted_cells(), [(3, 1), (4, 0), (4, 1), (5, 1)]);
}

#[test]
fn it_holds_for_a_better_piece_unless_gravity_bars_the_way() {
    for (level, reaches_the_gap) in [(1, true), (20, false)] {
        let rows = [vec!["........#."; 6], vec!["#########."; 4]].concat();
        let mut player =
            Player::at(json!({"rows": rows, "next": "OOO", "hold": "I", "level": level}));
        let advice = advice(&mut player, Effort(0));
        assert_eq!(
            advice.hold && advice.place.sorted_cells()[0] == (9, 0),
            reaches_the_gap
        );
    }
}

#[test]
fn the_coach_outlines_a_place_and_marks_the_game() {
    let picture = |player: &Player| Picture::of(&player.scene(), player.area.size);
    let mut player = Player::start("zen", 1);
    let plain = picture(&player);
    assert!(!player.run_bot().game.summary().helped);
    let mut player = player.with(&COACH, 1);
    assert!(player.run_bot().restored().game.summary().helped);
    assert!(picture(&player) != plain);
    assert!(
        player
            .press("left")
            .game
            .next_bot_task(&Options::default())
            .is_none()
    );
    assert!(player.game.next_bot_task(&player.options).is_none());
    assert!(picture(player.with(&COACH, 0).press("right")) == plain);
}

#[test]
fn advice_that_comes_too_late_is_dropped() {
    let mut player = Player::start("marathon", 1);
    let late = advice(&mut player, Effort::STANDARD);
    player.press("y").game.take_bot_result(Box::new(late));
    assert!(!player.game.summary().helped);
}

#[test]
fn the_demonstration_is_easy_to_follow_and_the_same_on_a_slow_board() {
    let (mut quick, mut slow) = (Player::demo("marathon", 5), Player::demo("marathon", 5));
    while quick.game.summary().time < 30_000 {
        quick.frame();
    }
    assert!((20..60).contains(&quick.locked()) && quick.figure("lines") > 5);
    while slow.locked() < quick.locked() {
        slow.run_bot().wait(5000);
    }
    assert_eq!(slow.position()["rows"], quick.position()["rows"]);
}
