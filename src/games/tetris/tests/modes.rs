use super::*;
use crate::games::Status;
use crate::games::tetris::settings::{B_HOLDS, START_LEVEL, UP_TURNS};
use crate::gfx::Icon;

#[test]
fn marathon_is_won_once_at_150_lines_and_goes_on() {
    let mut player = Player::at(about_to_clear(2, json!({"lines": 149})));
    assert_eq!(
        player.press("y").wait(5000).press("x").game.status(),
        Status::Won
    );
    assert_eq!(
        (player.game.summary().time, player.game.next_change()),
        (0, None)
    );
    let mut player = player.restored();
    assert_eq!(player.game.status(), Status::Won);
    player.game.keep_going();
    assert_eq!(player.wait(200).corner().1, 19);

    let mut later = Player::at(about_to_clear(1, json!({"lines": 150})));
    assert_eq!(later.press("y").game.status(), Status::Playing);
}

#[test]
fn only_marathon_starts_at_the_chosen_level() {
    let mut options = Options::default();
    options.set(&START_LEVEL, 12);
    for mode in DEF.modes {
        let level = Player::of((DEF.start)(mode, 1, &options)).figure("level");
        assert_eq!(level, if mode.name == "marathon" { 12 } else { 1 });
    }
}

#[test]
fn sprint_ends_at_forty_lines_and_its_clock_stops() {
    for (lines, completed) in [(38, false), (39, true)] {
        let mut player = Player::at(about_to_clear(1, json!({"mode": "sprint", "lines": lines})));
        let summary = player.wait(321).press("y").wait(100).game.summary();
        assert_eq!(
            (summary.completed, summary.time),
            (completed, if completed { 321 } else { 421 })
        );
    }
}

#[test]
fn ultra_ends_after_two_minutes() {
    let mut player = Player::at(json!({"mode": "ultra", "next": "I".repeat(20)}));
    assert!(player.words().contains(&"2:00".into()));
    assert_eq!(player.wait(119_999).game.status(), Status::Playing);
    assert!(player.words().contains(&"0:01".into()));
    let summary = player.wait(5000).game.summary();
    assert_eq!((summary.completed, summary.time), (true, 120_000));
    assert_eq!(player.game.status(), Status::Over);
}

#[test]
fn dig_has_ten_rows_of_garbage_and_ends_with_the_last() {
    let rows: Vec<String> =
        serde_json::from_value(Player::start("dig", 3).position()["rows"].take()).unwrap();
    assert_eq!(rows.len(), 10);
    assert!(rows.iter().all(|row| row.matches('#').count() == 9));
    assert!(rows.windows(2).all(|pair| pair[0] != pair[1]));
    for (top, completed) in [("#.........", false), ("T.........", true)] {
        let rows = [top, "#########."];
        let mut player = Player::at(json!({"mode": "dig", "rows": rows, "piece": post_at(0)}));
        assert_eq!(player.press("y").game.summary().completed, completed);
    }
}

#[test]
fn zen_has_no_gravity_and_lowers_twenty_rows_a_second() {
    let mut player = Player::at(json!({"mode": "zen", "level": 15}));
    assert_eq!(player.game.next_change(), None);
    assert_eq!(player.wait(1 << 40).corner().1, 19);
    assert_eq!(player.hold(Button::Down).wait(500).corner().1, 8);
    player.release(Button::Down).hold(Button::Left).wait(1000);
    assert_eq!(player.game.next_change(), None);
}

#[test]
fn zen_never_ends() {
    let mut player = Player::start("zen", 1);
    for _ in 0..100 {
        assert_eq!(player.press("x y").wait(200).game.status(), Status::Playing);
    }
    assert_eq!(player.locked(), 100);
}

#[test]
fn a_game_has_begun_once_a_piece_has_locked() {
    let mut player = Player::start("marathon", 1);
    let revision = player.game.revision();
    assert!(!player.press("left b down").wait(2000).game.summary().begun);
    assert_eq!(player.game.revision(), revision);
    assert!(player.press("y").game.summary().begun);
    assert_ne!(player.game.revision(), revision);
    assert_eq!(player.game.stats()[2].value, "0.50");
}

#[test]
fn keys_and_help_follow_the_mode_and_the_settings() {
    use Icon::*;
    let (marathon, classic) = (&DEF.modes[0], &DEF.modes[1]);
    let icons = |mode, options: &Options| -> Vec<Icon> {
        DEF.keys(mode, options).iter().map(|key| key.icon).collect()
    };
    let mut options = Options::default();
    assert_eq!(icons(marathon, &options), [Drop, TurnLeft, TurnRight, Hold]);
    options.set(&UP_TURNS, 1);
    options.set(&B_HOLDS, 1);
    assert_eq!(icons(marathon, &options), [TurnRight, TurnLeft, Hold, Hold]);
    assert_eq!(icons(classic, &options), [Up, TurnLeft, TurnRight]);

    let last_help = |mode| {
        DEF.help(mode, &options)
            .pop()
            .map(|it| (crate::lang::Lang::ENGLISH.translate(it.does), it.buttons))
    };
    assert_eq!(
        last_help(marathon),
        Some(("Hold", vec![Button::B, Button::X]))
    );
    assert_eq!(last_help(classic), Some(("Pause", vec![Button::Up])));
}
