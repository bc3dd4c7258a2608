use super::*;

fn first_format() -> Value {
    json!({
        "from": {
            "board": [[2, 0, 0], [0, 0, 2], [0, 4, 0]],
            "score": 4,
            "moves": 1,
            "rng": {"s": [11400714819323198485u64, 2, 13787848793156543929u64, 4]},
        },
        "then": "LDRDLU",
        "won": false,
        "time": 9000,
        "helped": true,
    })
}

#[test]
fn a_save_of_the_first_release_opens_as_it_was_and_keeps_its_fields() {
    let game = (DEF.restore)(&first_format()).unwrap();
    assert_eq!(
        game.position(0),
        json!({"board": [[4, 2, 0], [8, 4, 0], [0, 2, 0]], "score": 24, "best": 0})
    );
    for (key, value) in first_format().as_object().unwrap() {
        assert_eq!(&game.save()[key], value);
    }
    assert_eq!((game.summary().time, game.summary().helped), (9000, true));
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    for (place, wrong, cause) in [
        ("/from/board/1/2", json!(3), "row 2, column 3 is 3"),
        ("/from/board", json!([]), "0 rows"),
        ("/from/score", json!(-1), "-1"),
        ("/from/rng", json!(null), "null"),
        ("/then", json!("Lé"), "move 2, 'é'"),
        (
            "/from/board",
            json!([[2, 0, 0], [4, 0, 0], [8, 0, 0]]),
            "move 1, 'L'",
        ),
        ("/then", json!("LR".repeat(9999)), "more than 256 moves"),
    ] {
        let mut save = first_format();
        *save.pointer_mut(place).unwrap() = wrong;
        let refusal = format!("{:#}", (DEF.restore)(&save).err().unwrap());
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_save_with_full_counters_and_a_dead_generator_still_plays() {
    let mut save = first_format();
    for place in ["/time", "/from/score", "/from/moves"] {
        *save.pointer_mut(place).unwrap() = json!(u64::MAX);
    }
    save["from"]["rng"] = json!({"s": [0, 0, 0, 0]});
    save["then"] = json!("");
    let mut harness = Harness::of((DEF.restore)(&save).unwrap());
    harness.press(Button::Left);
    harness.press(Button::Down);
    harness.wait(u64::MAX);
    let summary = harness.game.summary();
    assert_eq!((summary.score, summary.time), (u64::MAX, u64::MAX));
    assert_eq!(harness.game.save()["then"], "LD");
}

#[test]
fn a_position_picks_its_mode_by_size_and_leaves_the_best_score_to_the_shell() {
    let rows = vec![[2, 0, 0, 0, 4]; 5];
    let game = DEF
        .at_position(&json!({"board": rows, "score": 8, "best": 99}), 1)
        .unwrap();
    assert_eq!(game.mode().name, "5x5");
    assert_eq!(
        game.position(12),
        json!({"board": rows, "score": 8, "best": 12})
    );
}

#[test]
fn a_malformed_position_is_refused_with_the_place() {
    let fine = top_row([2, 0, 0, 0]);
    for (position, cause) in [
        (
            json!({"board": top_row([2, 0, 3, 0])}),
            "row 1, column 3 is 3",
        ),
        (
            json!({"board": top_row([1, 0, 0, 0])}),
            "row 1, column 1 is 1",
        ),
        (
            json!({"board": [[0, 0, 0], [0, 0, 0], [0, -2, 0]]}),
            "row 3, column 2 is -2",
        ),
        (
            json!({"board": [[0, 0, 0], [0, 0], [0, 0, 0]]}),
            "row 2 is [0,0]",
        ),
        (json!({"board": [[2, 0], [0, 0]]}), "3×3 to 6×6"),
        (json!({"board": vec![[0; 7]; 7]}), "3×3 to 6×6"),
        (json!({"board": fine, "score": -4}), "score is -4"),
        (json!({"board": fine, "points": 4}), "no \"points\""),
        (json!({"score": 4}), "needs a board"),
        (json!([]), "JSON object"),
    ] {
        let refusal = format!("{:#}", DEF.at_position(&position, 1).err().unwrap());
        assert!(refusal.contains(cause), "{refusal}");
    }
}
