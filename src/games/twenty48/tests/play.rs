use super::*;
use crate::games::Status;
use crate::gfx::Picture;

fn picture(seat: &mut Seat) -> Picture {
    Picture::of(&seat.scene(), seat.area.size)
}

/// A game with one move made, and the board before it.
fn moved_once() -> (Seat, Value) {
    let mut seat = Seat::at(top_row([0, 2, 0, 2]));
    let before = seat.rows();
    assert_eq!(seat.press(Button::Left), Some(SoundEffect::Score));
    (seat, before)
}

#[test]
fn b_undoes_on_the_press() {
    let (mut seat, before) = moved_once();
    let revision = seat.game.revision();
    seat.act(Action::Press(Button::B));
    assert_eq!((seat.rows(), seat.game.summary().score), (before, 0));
    assert_ne!(seat.game.revision(), revision);
    assert_eq!(seat.press(Button::B), None);
}

#[test]
fn as_half_of_the_pause_chord_b_undoes_on_release_unless_it_was_taken_back() {
    let (mut seat, before) = moved_once();
    let after = seat.rows();
    seat.chord = true;
    for cancel in [Action::UndoPress, Action::Suspend] {
        seat.act(Action::Press(Button::B));
        seat.act(cancel);
        seat.act(Action::Release(Button::B));
        assert_eq!(seat.rows(), after);
    }
    seat.press(Button::B);
    assert_eq!(seat.rows(), before);
}

#[test]
fn undo_brings_a_lost_game_back_and_only_time_in_play_counts() {
    let mut seat = Seat::at(json!([[0, 8, 16], [32, 64, 128], [8, 16, 32]]));
    seat.wait(700);
    assert_eq!(seat.press(Button::Left), Some(SoundEffect::Lose));
    seat.wait(5000);
    seat.press(Button::B);
    assert_eq!(seat.game.status(), Status::Playing);
    assert_eq!(seat.game.summary().time, 700);
}

#[test]
fn the_picture_changes_exactly_when_the_game_says_and_then_rests() {
    let (mut seat, _) = moved_once();
    seat.area = rect(0, 0, 148, 180);
    let (mut times, mut now) = (Vec::new(), 0);
    while let Some(wait) = seat.game.next_change() {
        let before = picture(&mut seat);
        seat.wait(wait - 1);
        assert!(picture(&mut seat) == before, "early, after {now} ms");
        seat.wait(1);
        assert!(picture(&mut seat) != before, "idle, after {now} ms");
        now += wait;
        times.push(now);
    }
    assert_eq!(times[..6], [17, 34, 50, 67, 84, 100]);
    assert_eq!(now, 500);
}

#[test]
fn the_points_float_once_the_tiles_have_met() {
    let (mut seat, _) = moved_once();
    let shown = [0, 100, 400].map(|wait| {
        seat.wait(wait);
        seat.words().contains(&"+4".into())
    });
    assert_eq!(shown, [false, true, false]);
}

#[test]
fn moves_faster_than_the_animation_all_count_and_the_picture_ends_as_the_board_is() {
    let (mut hasty, _) = moved_once();
    let (mut patient, _) = moved_once();
    for button in [Button::Down, Button::Right, Button::B, Button::Up] {
        hasty.press(button);
        hasty.wait(10);
        patient.press(button);
        patient.wait(1000);
    }
    let mut reopened = Seat::of((DEF.restore)(&patient.game.save()).unwrap());
    hasty.wait(490);
    assert!(picture(&mut hasty) == picture(&mut reopened));
}

#[test]
fn a_pause_leaves_no_tile_between_cells() {
    let (mut seat, _) = moved_once();
    seat.act(Action::Suspend);
    let mut reopened = Seat::of((DEF.restore)(&seat.game.save()).unwrap());
    assert_eq!(seat.game.next_change(), None);
    assert!(picture(&mut seat) == picture(&mut reopened));
}

#[test]
fn a_hint_shows_until_the_next_move_and_marks_the_game() {
    let rows = json!([[2, 4, 8], [0, 16, 32], [0, 64, 128]]);
    let (mut seat, mut unaided) = (Seat::at(rows.clone()), Seat::at(rows));
    assert!(seat.game.next_bot_task(&seat.options).is_none());
    seat.press(Button::Y);
    seat.think();
    seat.wait(60_000);
    seat.press(Button::Right);
    assert!(picture(&mut seat) != picture(&mut unaided));
    assert!(seat.game.summary().helped && !unaided.game.summary().helped);
    assert_eq!(seat.rows(), unaided.rows());
    seat.press(Button::Left);
    unaided.press(Button::Left);
    assert!(picture(&mut seat) == picture(&mut unaided));
}

#[test]
fn a_hint_that_play_has_overtaken_is_not_shown() {
    let mut seat = Seat::at(json!([[2, 0, 0], [0, 0, 0], [0, 0, 0]]));
    seat.press(Button::Y);
    let question = seat.game.next_bot_task(&seat.options).unwrap();
    seat.press(Button::Right);
    seat.press(Button::Y);
    let before = picture(&mut seat);
    seat.game.take_bot_result(question(Effort(1)));
    assert!(picture(&mut seat) == before);
    seat.think();
    assert!(picture(&mut seat) != before);
}

#[test]
fn a_demonstration_keeps_a_steady_pace_until_the_game_is_over() {
    let mut seat = Seat::of(DEF.demo.unwrap()(&DEF.modes[0], 5));
    seat.think();
    while let Some(wait) = seat.game.next_change() {
        seat.wait(wait);
        seat.think();
    }
    assert_eq!(seat.game.status(), Status::Over);
    let moves: u64 = seat.game.stats()[1].value.parse().unwrap();
    assert!(moves > 50, "{moves}");
    assert_eq!(seat.game.summary().time, moves * 400);
}
