//! Positions and saves.

use super::*;

#[test]
fn an_empty_position_is_a_new_game() {
    assert_eq!(
        Player::at(json!({})).game.save(),
        Player::start("marathon", 1).game.save()
    );
    assert_eq!(
        Player::at(json!({"mode": "Dig"})).game.save(),
        Player::start("dig", 1).game.save()
    );
}

#[test]
fn a_position_reads_back_as_it_was_given() {
    let position = json!({
        "mode": "marathon", "rows": ["#########.", "IIII..OO.#"], "piece": t_at(3, 5),
        "next": "IOSZL", "hold": "J", "score": 70, "level": 4, "lines": 12,
    });
    assert_eq!(Player::at(position.clone()).position(), position);
}

#[test]
fn a_piece_may_be_given_in_part() {
    let piece = |piece| Player::at(json!({"piece": piece})).piece();
    assert_eq!(piece(json!({"kind": "t"})), t_at(3, 19));
    assert_eq!(
        piece(json!({"kind": "T", "cells": [[5, 5], [4, 6], [3, 5], [4, 5]]})),
        t_at(3, 5)
    );
    assert_eq!(
        piece(json!({"kind": "I", "facing": "R"}))["cells"][0],
        json!([4, 19])
    );
}

#[test]
fn a_malformed_position_is_refused_with_the_cause() {
    let with_cells = |cells| json!({"piece": {"kind": "T", "facing": "0", "cells": cells}});
    for (position, cause) in [
        (json!([]), "expected an object"),
        (json!({"board": []}), "no part \"board\""),
        (json!({"mode": "fast"}), "choose from marathon, classic"),
        (json!({"rows": ["###"]}), "row 1 has 3 cells"),
        (
            json!({"rows": ["..........", "....方....."]}),
            "row 2 has '方'",
        ),
        (json!({"rows": vec![".........."; 41]}), "41 rows"),
        (
            json!({"rows": ["....#....."], "piece": t_at(3, 0)}),
            "overlap the stack",
        ),
        (json!({"piece": t_at(8, 0)}), "[10,0] is outside"),
        (json!({"piece": t_at(i32::MIN, 0)}), "is outside"),
        (json!({"piece": {}}), "give its kind"),
        (json!({"piece": {"kind": "Q"}}), "'Q' is none of"),
        (
            json!({"piece": {"kind": "T", "facing": "up"}}),
            "none of 0 R 2 L",
        ),
        (with_cells(json!([[0, 0]])), "needs 4"),
        (
            with_cells(json!([[0, 0], [1, 0], [2, 0], [3, 0]])),
            "not those of T facing 0",
        ),
        (json!({"next": "IOX"}), "next: 'X'"),
        (json!({"next": "I".repeat(10_001)}), "at most 10000"),
        (json!({"hold": "#"}), "hold: '#'"),
        (json!({"level": 0}), "level: the first is 1"),
        (json!({"score": -1}), "score: invalid value"),
    ] {
        let error = format!("{:#}", DEF.at_position(&position, 1).err().expect(cause));
        assert!(error.contains(cause), "{error}");
    }
}

/// Plays, thinks and draws, as a test that nothing panics or hangs.
fn exercise(player: Player) {
    let mut player = player.with(&super::super::settings::COACH, 1);
    for buttons in ["", "b y", "x left down", "y"] {
        player.run_bot().press(buttons).wait(60).scene();
        assert_ne!(player.game.next_change(), Some(0));
        player
            .game
            .draw_card(&mut Scene::default(), &player.view(&player.options));
        player.game.stats();
        player.game.pace();
        player.wait(600).restored();
        Player::at(player.position());
    }
}

#[test]
fn positions_that_play_could_never_reach_are_played() {
    let extremes = json!({"score": u64::MAX, "level": u32::MAX, "lines": u64::MAX});
    let full = |rows| json!({"rows": vec!["##########"; rows], "piece": t_at(3, 38)});
    for mode in DEF.modes {
        for position in [
            about_to_clear(4, extremes.clone()),
            json!({"lines": u64::MAX, "hold": "I"}),
            json!({"rows": vec!["####.#####"; 40]}),
            full(38),
            full(5),
        ] {
            exercise(Player::at(merged(position, json!({"mode": mode.name}))));
        }
    }
}

fn pointers(value: &Value, path: String, all: &mut Vec<String>) {
    match value {
        Value::Object(parts) => parts
            .iter()
            .for_each(|(key, it)| pointers(it, format!("{path}/{key}"), all)),
        Value::Array(parts) => parts
            .iter()
            .take(1)
            .for_each(|it| pointers(it, format!("{path}/0"), all)),
        _ => {}
    }
    all.push(path);
}

#[test]
fn a_save_with_any_part_spoiled_is_refused_or_plays() {
    let numbers = [0, 127, 255, i32::MAX as u64, u32::MAX.into(), u64::MAX].map(Value::from);
    let others = [
        json!(i32::MIN),
        json!(null),
        json!([]),
        json!(true),
        json!("classic"),
        json!("ultra"),
        json!("survival"),
    ];
    let (mut refused, mut played) = (0, 0);
    let versus = json!({"mode": "versus", "incoming": 5, "opponent": {"player": 3}});
    for (buttons, rest) in [("b", json!({})), ("b y", json!({})), ("b", versus)] {
        let save = Player::at(merged(t_slot(), rest))
            .press(buttons)
            .game
            .save();
        let mut all = Vec::new();
        pointers(&save, String::new(), &mut all);
        for (pointer, spoiled) in all
            .iter()
            .flat_map(|it| numbers.iter().chain(&others).map(move |v| (it, v)))
        {
            let mut save = save.clone();
            *save.pointer_mut(pointer).unwrap() = spoiled.clone();
            match (DEF.restore)(&save) {
                Ok(game) => {
                    played += 1;
                    exercise(Player::of(game));
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(
        refused > 100 && played > 100,
        "{refused} refused, {played} played"
    );
}

#[test]
fn saves_of_the_first_version_still_open() {
    let saves: Vec<Value> = serde_json::from_str(include_str!("saves-1.json")).unwrap();
    let open = |index: usize| Player::of((DEF.restore)(&saves[index]).unwrap());
    assert_eq!(open(0).press("y").figure("score"), 1200);
    assert_eq!(open(1).wait(150).piece()["facing"], "L");
    let error = (DEF.restore)(&merged(saves[0].clone(), json!({"version": 2})))
        .err()
        .unwrap();
    assert!(error.to_string().contains("version is 2"));
}

#[test]
fn saves_of_versus_and_survival_still_open() {
    let saves: Vec<Value> = serde_json::from_str(include_str!("saves-1-later-modes.json")).unwrap();
    let open = |index: usize| Player::of((DEF.restore)(&saves[index]).unwrap());
    let versus = open(0).position();
    assert_eq!(
        (&versus["incoming"], &versus["rounds"]),
        (&json!(3), &json!([1, 0]))
    );
    assert_eq!(versus["opponent"]["player"], 3);
    let mut survival = open(1);
    let has_garbage = |player: &Player| player.position()["rows"].to_string().contains('#');
    assert!(!has_garbage(survival.wait(2999)) && has_garbage(survival.wait(1)));
    assert_eq!(survival.counter("finesse_faults"), 1);
}
