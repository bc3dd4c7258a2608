use std::collections::BTreeMap;

use super::*;
use crate::games::Status;

fn classic(position: Value) -> Player {
    Player::at(merged(position, json!({"mode": "classic"})))
}

#[test]
fn pieces_are_uniformly_random_in_any_facing_and_wholly_visible() {
    let (mut kinds, mut facings, mut repeats) = (BTreeMap::new(), BTreeMap::new(), 0);
    for seed in 0..1400 {
        let position = Player::start("classic", seed).position();
        let piece = &position["piece"];
        *kinds.entry(piece["kind"].to_string()).or_insert(0) += 1;
        if piece["kind"] != "O" {
            *facings.entry(piece["facing"].to_string()).or_insert(0) += 1;
        }
        repeats += u32::from(position["next"] == piece["kind"]);
        let top = (0..4).map(|cell| piece["cells"][cell][1].as_i64()).max();
        assert_eq!(top, Some(Some(19)));
    }
    assert!(
        kinds.len() == 7 && kinds.values().all(|n| (160..240).contains(n)),
        "{kinds:?}"
    );
    assert!(
        facings.len() == 4 && facings.values().all(|n| (250..350).contains(n)),
        "{facings:?}"
    );
    assert!((160..240).contains(&repeats), "{repeats}");
}

#[test]
fn it_turns_either_way_without_kicks_and_o_does_not_turn() {
    let mut player = classic(json!({"piece": t_at(3, 5)}));
    assert_eq!(
        player.press("b").piece()["cells"],
        json!([[4, 4], [4, 5], [4, 6], [5, 5]])
    );
    assert_eq!(
        player.press("a a").piece()["cells"],
        json!([[3, 5], [4, 4], [4, 5], [4, 6]])
    );
    assert_eq!(
        classic(json!({"piece": t_at(3, 0)})).press("b").piece(),
        t_at(3, 0)
    );
    let mut square = classic(json!({"next": "O"}));
    assert_eq!(square.piece(), square.press("b").piece());
}

#[test]
fn gravity_is_a_row_every_second_over_the_level() {
    for level in 1..=9 {
        let mut player = classic(json!({"level": level, "piece": t_at(3, 15)}));
        assert_eq!(player.wait(999).corner().1, 16 - level);
        assert_eq!(player.wait(1).corner().1, 15 - level);
    }
}

#[test]
fn it_locks_when_gravity_cannot_move_it_whatever_is_pressed() {
    let mut player = classic(json!({"piece": t_at(3, 0)}));
    assert_eq!(player.wait(999).press("left down").locked(), 0);
    assert_eq!(player.wait(1).locked(), 1);
}

#[test]
fn a_clear_waits_500_ms_and_ten_lines_make_a_level_up_to_nine() {
    for (lines, level) in [(8, 1), (9, 2), (79, 9), (89, 9)] {
        let mut player = classic(about_to_clear(1, json!({"lines": lines})));
        assert_eq!(player.press("y").figure("level"), level);
        assert!(player.wait(499).piece().is_null());
        assert!(!player.wait(1).piece().is_null());
    }
}

#[test]
fn there_are_no_spins_combos_or_bonuses() {
    assert_eq!(classic(t_slot()).press("b y").figure("score"), 300);
    let mut player = classic(json!({"rows": vec!["####..####"; 4], "next": "OO"}));
    assert_eq!(
        player.press("y").wait(500).press("y").figure("score"),
        2 * (2 * 18 + 300)
    );
}

#[test]
fn up_is_the_pause_button_and_there_is_no_hold() {
    let mut player = classic(json!({})).with(&super::super::settings::B_BUTTON, 1);
    assert_eq!(player.game.mode().pause_button, Some(Button::Up));
    assert_eq!(player.position(), player.press("up x").position());
    assert!(player.press("b").position()["hold"].is_null());
}

#[test]
fn the_game_ends_when_a_new_piece_has_no_room() {
    for (height, status) in [(18, Status::Playing), (19, Status::Over)] {
        let rows = vec!["....#....."; height];
        let mut player = classic(json!({"rows": rows, "piece": t_at(0, 0), "next": "O"}));
        assert_eq!(player.press("y").game.status(), status);
    }
}
