use super::*;
use crate::games::tetris::settings::*;
use Button::{A, B, Down, Left, Right};

fn t_in_the_air(x: i32) -> Player {
    Player::at(json!({"piece": t_at(x, 15), "next": "OI"}))
}

#[test]
fn a_held_shift_repeats_after_167_ms_and_then_every_33() {
    let mut player = t_in_the_air(0);
    player.hold(Right);
    let columns = [166, 1, 32, 1, 33].map(|time| player.wait(time).corner().0);
    assert_eq!(columns, [1, 2, 2, 3, 4]);
    assert_eq!(player.release(Right).wait(500).corner().0, 4);
}

#[test]
fn an_interval_of_nothing_goes_to_the_wall_at_once() {
    let mut player = t_in_the_air(0)
        .with(&REPEAT_DELAY, 100)
        .with(&REPEAT_INTERVAL, 0);
    assert_eq!(player.hold(Right).wait(99).corner().0, 1);
    assert_eq!(player.wait(1).corner().0, 7);
    assert_eq!(player.press("y").corner().0, 8);
}

#[test]
fn the_direction_pressed_last_wins_until_it_is_released() {
    let mut player = t_in_the_air(3);
    assert_eq!(
        player.hold(Left).wait(100).hold(Right).wait(200).corner().0,
        5
    );
    assert_eq!(player.release(Right).wait(200).corner().0, 3);
    assert_eq!(
        player
            .hold(Right)
            .release(Left)
            .release(Right)
            .wait(500)
            .corner()
            .0,
        4
    );
}

#[test]
fn the_charge_builds_between_pieces_and_carries_over() {
    let mut player = Player::at(about_to_clear(1, json!({"next": "T"})));
    assert_eq!(player.press("y").hold(Left).wait(200).corner().0, 2);
    assert_eq!(player.wait(33).corner().0, 1);
}

#[test]
fn soft_drop_is_twenty_times_as_fast_unless_set_otherwise() {
    assert_eq!(t_in_the_air(3).hold(Down).wait(500).corner().1, 15 - 1 - 10);
    assert_eq!(
        t_in_the_air(3)
            .with(&SOFT_DROP, 5)
            .hold(Down)
            .wait(400)
            .corner()
            .1,
        15 - 1 - 2
    );
    assert_eq!(t_in_the_air(3).hold(Down).wait(700 + 499).locked(), 0);
}

#[test]
fn a_turn_or_hold_between_pieces_applies_to_the_next() {
    for (buttons, kind, facing) in [
        ("a", "T", "L"),
        ("b b", "T", "2"),
        ("a b", "T", "0"),
        ("b x", "J", "R"),
    ] {
        let mut player = Player::at(about_to_clear(1, json!({"next": "TJ"})));
        let piece = player.press("y").wait(50).press(buttons).wait(150).piece();
        assert_eq!(
            [&piece["kind"], &piece["facing"]],
            [kind, facing],
            "{buttons}"
        );
        assert_eq!(player.press("y").piece()["facing"], "0");
    }
}

#[test]
fn settings_make_up_turn_and_b_hold() {
    let mut player = t_in_the_air(3).with(&UP_BUTTON, 1).with(&B_BUTTON, 1);
    assert_eq!(player.press("up").piece()["facing"], "R");
    assert_eq!(player.press("b").position()["hold"], "T");
}

#[test]
fn half_of_the_pause_chord_is_taken_back_at_no_cost() {
    let between = || {
        let mut player = Player::at(about_to_clear(1, json!({})));
        player.press("y").wait(180);
        player
    };
    let setups: [&dyn Fn() -> Player; 3] =
        [&|| t_in_the_air(3), &|| Player::at(t_slot()), &between];
    for (setup, button, b_holds) in setups
        .iter()
        .flat_map(|it| [(it, A, 0), (it, B, 0), (it, B, 1)])
    {
        let (mut player, mut without_press) = (setup().with(&B_BUTTON, b_holds), setup());
        without_press.wait(40).press("left").wait(20);
        player.hold(button).wait(40).press("left").wait(20);
        assert_ne!(player.game.save(), without_press.game.save());
        assert_eq!(
            player.act(Action::UndoPress(0)).game.save(),
            without_press.game.save()
        );
    }
}

#[test]
fn nothing_is_taken_back_once_released_or_locked() {
    assert_eq!(
        t_in_the_air(3).press("a").act(Action::UndoPress(0)).piece()["facing"],
        "L"
    );
    let mut player = t_in_the_air(3);
    let dropped = player.hold(A).press("y").position();
    assert_eq!(player.act(Action::UndoPress(0)).position(), dropped);
}

#[test]
fn suspending_forgets_what_is_held() {
    let mut player = t_in_the_air(3);
    assert_eq!(
        player
            .hold(Left)
            .hold(Down)
            .act(Action::Suspend)
            .wait(900)
            .corner(),
        (2, 14)
    );
}

#[test]
fn the_turns_can_be_swapped() {
    let facing =
        |button| t_in_the_air(3).with(&SWAP_TURNS, 1).press(button).piece()["facing"].take();
    assert_eq!(["a", "b"].map(facing), ["R", "L"]);
}

#[test]
fn a_half_turn_tries_its_own_place_and_one_row_up() {
    let after = |y, rows: &[&str]| {
        let mut player = Player::at(json!({"piece": t_at(3, y), "rows": rows})).with(&UP_BUTTON, 2);
        (player.press("up").piece()["facing"] == "2", player.corner())
    };
    assert_eq!(after(5, &[]), (true, (3, 4)));
    assert_eq!(after(0, &[]), (true, (3, 0)));
    assert_eq!(after(0, &["...#......", ".........."]), (false, (3, 0)));
    assert_eq!(
        t_in_the_air(3).with(&B_BUTTON, 2).press("b").piece()["facing"],
        "2"
    );
}
