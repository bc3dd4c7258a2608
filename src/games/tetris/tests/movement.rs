//! The modern rules of entering, falling, holding, locking and ending.

use super::*;
use crate::games::Status;

#[test]
fn pieces_enter_centred_above_the_field_and_step_down() {
    for kind in ["I", "O", "T", "S", "Z", "J", "L"] {
        let player = Player::at(json!({"next": kind}));
        assert_eq!(
            player.corner(),
            (if kind == "O" { 4 } else { 3 }, 19),
            "{kind}"
        );
        assert_eq!(player.piece()["facing"], "0");
    }
    let blocked = Player::at(json!({"rows": vec!["....#....."; 20], "next": "T"}));
    assert_eq!(blocked.piece(), t_at(3, 20));
}

#[test]
fn pieces_come_in_bags_of_seven_with_five_shown() {
    let mut player = Player::start("zen", 7);
    let mut bags = std::collections::BTreeSet::new();
    for _ in 0..10 {
        let mut bag = Vec::new();
        for _ in 0..7 {
            let shown = player.position()["next"].as_str().unwrap().to_owned();
            assert_eq!(shown.len(), 5);
            bag.push(player.piece()["kind"].as_str().unwrap().to_owned());
            assert_eq!(player.press("y").wait(200).piece()["kind"], shown[..1]);
        }
        bags.insert(bag.concat());
        bag.sort();
        assert_eq!(bag.concat(), "IJLOSTZ");
    }
    assert!(bags.len() > 8, "{bags:?}");
}

#[test]
fn gravity_follows_the_curve_and_stops_growing_at_level_twenty() {
    for level in 1..=25 {
        let steps = f64::from(level.min(20) - 1);
        let fifteen_rows = (15_000.0 * (0.8 - 0.007 * steps).powf(steps)).ceil() as u64;
        let mut player = Player::at(json!({"level": level, "piece": t_at(3, 15)}));
        assert!(
            player.wait(fifteen_rows - 1).corner().1 > 0,
            "level {level}"
        );
        assert_eq!(player.wait(1).corner().1, 0, "level {level}");
        assert_eq!(player.figure("score"), 0);
    }
}

#[test]
fn the_next_piece_comes_at_once_or_200_ms_after_a_clear() {
    assert_eq!(
        Player::at(json!({"next": "TO"})).press("up").piece()["kind"],
        "O"
    );
    let mut player = Player::at(about_to_clear(1, json!({"next": "O"})));
    player.press("up");
    assert_eq!(
        player.position()["rows"],
        json!([".........I", ".........I", "#........I"])
    );
    assert_eq!(player.wait(199).piece(), Value::Null);
    assert_eq!(player.wait(1).piece()["kind"], "O");
}

#[test]
fn hold_works_once_a_piece_and_gives_it_back_at_the_entry() {
    let mut player = Player::at(json!({"next": "TOIS"}));
    player.press("b left down x x");
    assert_eq!(
        (&player.position()["hold"], &player.piece()["kind"]),
        (&json!("T"), &json!("O"))
    );
    player.press("y x");
    assert_eq!(
        (&player.position()["hold"], player.piece()),
        (&json!("I"), t_at(3, 19))
    );
}

#[test]
fn a_landed_piece_locks_after_500_ms() {
    let mut player = Player::at(json!({"piece": t_at(3, 1)}));
    assert_eq!(player.wait(1499).locked(), 0);
    assert_eq!(
        player.wait(1).position()["rows"],
        json!(["....T.....", "...TTT...."])
    );
}

#[test]
fn moves_renew_the_lock_delay_fifteen_times() {
    let mut player = Player::at(json!({"piece": t_at(3, 0)}));
    for index in 0..15 {
        player.wait(499).press(["left", "right"][index % 2]);
    }
    assert_eq!(player.wait(499).press("right").locked(), 0);
    assert_eq!(player.wait(1).locked(), 1);
}

#[test]
fn a_blocked_move_renews_nothing() {
    let mut player = Player::at(json!({"piece": t_at(0, 0)}));
    assert_eq!(player.wait(499).press("left down").wait(1).locked(), 1);
}

#[test]
fn a_new_lowest_row_gives_fifteen_more() {
    let mut player = Player::at(json!({"rows": ["####......"], "piece": t_at(1, 1)}));
    player
        .press(&"left right ".repeat(8))
        .press("right right right down");
    assert_eq!(player.corner(), (4, 0));
    for index in 0..15 {
        player.wait(499).press(["right", "left"][index % 2]);
    }
    assert_eq!(player.wait(499).locked(), 0);
    assert_eq!(player.wait(1).locked(), 1);
}

#[test]
fn the_game_ends_when_a_new_piece_overlaps_the_stack() {
    let mut player = Player::at(json!({"rows": vec!["....#....."; 21], "piece": t_at(0, 0)}));
    assert_eq!(player.game.status(), Status::Playing);
    assert_eq!(player.press("y").game.status(), Status::Over);
    assert_eq!(player.sound, Some(SoundEffect::Lose));
    assert!(!player.game.summary().completed);
    let end = player.game.save();
    assert_eq!(player.press("left a x y").wait(5000).game.save(), end);
}

#[test]
fn the_game_ends_when_a_piece_locks_wholly_above_the_field() {
    for (height, status) in [(19, Status::Playing), (20, Status::Over)] {
        let rows = vec!["#........."; height];
        let mut player = Player::at(json!({"rows": rows, "piece": t_at(0, 25)}));
        assert_eq!(player.press("y").game.status(), status);
    }
}

#[test]
fn moves_in_one_instant_are_each_checked_in_turn() {
    let rows = ["###.......", "###.......", "###......."];
    let mut player = Player::at(json!({"rows": rows, "piece": t_at(2, 3)}));
    // At the last instant of its delay it leaves the ledge, and must not lock in the air.
    player.wait(499).press("right").wait(1).press("b");
    assert_eq!((player.locked(), player.corner()), (0, (4, 2)));
    player.press("left down left y");
    assert_eq!(
        player.position()["rows"],
        json!(["###T......", "###TT.....", "###T......"])
    );
}

#[test]
fn a_drop_just_after_a_piece_locked_by_itself_is_ignored() {
    let mut player = Player::at(json!({"piece": t_at(3, 0)}));
    assert_eq!(player.wait(500 + 99).press("up").locked(), 1);
    assert_eq!(player.wait(1).press("up").locked(), 2);
    assert_eq!(player.press("up").locked(), 3);
}

#[test]
fn a_held_drop_never_carries_over() {
    let mut player = Player::at(about_to_clear(1, json!({})));
    assert_eq!(
        player
            .hold(Button::Up)
            .wait(100)
            .press("y")
            .wait(3000)
            .locked(),
        1
    );
}

#[test]
fn turning_for_ever_does_not_keep_a_piece_from_locking() {
    for (kind, buttons) in [
        ("I", "b"),
        ("T", "a b"),
        ("S", "a"),
        ("O", "b"),
        ("L", "b left a right"),
    ] {
        for period in [1, 40, 499] {
            let mut player = Player::at(json!({"next": kind}));
            player.press(&"down ".repeat(19));
            let revision = player.game.revision();
            let mut waits = 0..20_000 / period;
            while player.game.revision() == revision {
                assert!(
                    waits.next().is_some(),
                    "{kind} stalls by {buttons:?} every {period} ms"
                );
                player.press(buttons).wait(period);
            }
        }
    }
}
