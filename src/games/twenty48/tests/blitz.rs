use super::*;
use crate::games::Status;

fn blitz(row: [u64; 4]) -> Harness {
    Harness::of(
        DEF.at_position(&json!({"mode": "Blitz", "board": top_row(row)}), 1)
            .unwrap(),
    )
}

#[test]
fn it_ends_after_three_minutes_also_across_a_restart() {
    let mut game = blitz([2, 2, 0, 0]);
    assert!(game.words().contains(&"3:00".into()));
    game.press(Button::Left);
    game.wait(179_999);
    let mut game = Harness::of((DEF.restore)(&game.game.save()).unwrap());
    assert!(game.words().contains(&"0:01".into()) && game.game.next_change() == Some(1));
    game.wait(5000);
    let summary = game.game.summary();
    assert_eq!(
        (summary.completed, summary.time, summary.score),
        (true, 180_000, 4)
    );
    assert_eq!(
        (game.game.status(), game.game.next_change()),
        (Status::Over, None)
    );
    assert_eq!(game.press(Button::Down), None);
}

#[test]
fn its_clock_is_shown_and_saved_each_second() {
    let mut game = blitz([2, 2, 0, 0]);
    assert_eq!(game.game.next_change(), Some(1000));
    game.wait(1000);
    assert!(game.words().contains(&"2:59".into()) && game.game.revision() == 1);
    assert!(DEF.is_real_time(game.game.mode()));
}

#[test]
fn it_has_no_undo_or_hint_and_does_not_stop_for_2048() {
    let mut game = blitz([1024, 1024, 0, 0]);
    game.press(Button::Left);
    let rows = game.rows();
    game.press(Button::B);
    game.press(Button::Y);
    assert!(game.rows() == rows && game.game.next_bot_task(Options::DEFAULT).is_none());
    assert_eq!(game.game.status(), Status::Playing);
    assert_eq!(DEF.keys(game.game.mode(), Options::DEFAULT).len(), 1);
}

#[test]
fn a_position_may_name_its_mode_but_not_contradict_it() {
    assert_eq!(
        DEF.at_position(&json!({"mode": "blitz"}), 1)
            .unwrap()
            .mode()
            .name,
        "blitz"
    );
    for (mode, cause) in [("blitz", "needs a 4×4 board"), ("fast", "choose from 3x3")] {
        let position = json!({"mode": mode, "board": vec![[2, 0, 0]; 3]});
        let refusal = DEF.at_position(&position, 1).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
