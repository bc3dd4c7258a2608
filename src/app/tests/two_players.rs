//! Two people at one touchscreen, in Versus and in the duel.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::inspect::inspect;
use super::rig::{Hand, Rig, SIX_KEYS, startup, stored_in};
use crate::app::Startup;
use crate::games::twenty48;
use crate::gfx::Size;
use crate::input::{Axis, DeviceInfo, RawEvent};
use crate::lang::Lang;
use crate::profile::{Flags, Period};

const DUEL: &str = "open launcher; choose 2048-modes; choose duel";
const VERSUS: &str = "open launcher; choose tetris-modes; choose versus";
const BOTH_TOUCH: &str = "tap 200 200; tap 600 200; wait 3000";
const ONE_FINGER: &str = "This screen feels only one finger, so two cannot play by touch";
/// A tile that can move in every direction.
const ONE_TILE: &str =
    r#"open 2048 {"mode": "duel", "board": [[0,0,0,0],[0,64,0,0],[0,0,0,0],[0,0,0,0]]}"#;
const STUCK: &str = "[[2,4,2,4],[4,2,4,2],[2,4,2,4],[4,2,4,2048]]";

const SLOT: u16 = 0x2f;
const SLOT_X: u16 = 0x35;
const SLOT_Y: u16 = 0x36;
const TRACKING_ID: u16 = 0x39;

fn seven_inches(startup: Startup) -> Rig {
    Rig::sized(Size::new(800, 480), Hand::Touch, startup)
}

/// Plugs in a touchscreen with these axes, each with its maximum.
fn plug_panel(rig: &mut Rig, axes: &[(u16, i32)]) {
    let axis = |&(code, max)| {
        (
            code,
            Axis {
                max,
                ..Axis::default()
            },
        )
    };
    rig.player.board.plug(DeviceInfo {
        name: "panel".into(),
        keys: [330].into(),
        properties: [1].into(),
        axes: axes.iter().map(axis).collect(),
        ..Default::default()
    });
    rig.run("wait 0");
}

fn plug_multitouch(rig: &mut Rig) {
    plug_panel(
        rig,
        &[
            (SLOT, 9),
            (SLOT_X, 799),
            (SLOT_Y, 479),
            (TRACKING_ID, 65535),
        ],
    );
}

/// Two fingers land together, move together by `way`, and lift one after the other.
fn swipe_together(rig: &mut Rig, starts: [[i32; 2]; 2], way: [i32; 2]) {
    let mut report = |axes: Vec<(u16, i32)>| {
        let axes = axes.into_iter().map(|(code, value)| (3, code, value));
        for (kind, code, value) in axes.chain([(0, 0, 0)]) {
            rig.player.board.emit(RawEvent {
                time: 0,
                kind,
                code,
                value,
            });
        }
        rig.run("wait 15");
    };
    for step in 0..=4 {
        let finger = |(slot, [x, y]): (i32, [i32; 2])| {
            let (x, y) = (x + way[0] * step / 4, y + way[1] * step / 4);
            [(SLOT, slot), (TRACKING_ID, slot), (SLOT_X, x), (SLOT_Y, y)]
        };
        report((0..).zip(starts).flat_map(finger).collect());
    }
    (0..2).for_each(|slot| report(vec![(SLOT, slot), (TRACKING_ID, -1)]));
}

fn both(rig: &mut Rig, key: &str) -> [Value; 2] {
    let position = &rig.run("")["position"];
    [position[key].clone(), position["opponent"][key].clone()]
}

/// Which of the two sides the script changes.
fn changes(rig: &mut Rig, key: &str, script: &str) -> [bool; 2] {
    let before = both(rig, key);
    rig.run(script);
    let after = both(rig, key);
    [0, 1].map(|seat| before[seat] != after[seat])
}

#[test]
fn two_join_by_touch_and_a_finger_belongs_to_the_half_in_which_it_landed() {
    let mut rig = seven_inches(startup());
    assert_eq!(
        rig.run(&format!("{VERSUS}; tap 600 200; tap 600 200"))["screen"],
        "join"
    );
    assert!(rig.has_text("Ready"));
    let state = rig.run("tap 200 200; wait 3000");
    assert_eq!(state["position"]["opponent"]["player"], "human");
    assert_eq!(
        changes(&mut rig, "piece", "swipe 390 200 500 200 100"),
        [true, false]
    );
    assert_eq!(
        changes(&mut rig, "rows", "swipe 410 150 410 400 60"),
        [false, true]
    );
    assert_eq!(rig.run("pause")["screen"], "paused");

    rig.run(ONE_TILE);
    assert_eq!(
        changes(&mut rig, "board", "swipe 410 200 100 200 60"),
        [false, true]
    );
    assert_eq!(
        changes(&mut rig, "board", "swipe 390 200 90 200 60"),
        [true, false]
    );
    let [first, second] = both(&mut rig, "board");
    assert_eq!(first, second, "equal moves bring equal tiles");
}

#[test]
fn on_a_tall_screen_the_first_player_of_a_duel_is_at_the_top() {
    let mut rig = Rig::sized(Size::new(480, 800), Hand::Touch, startup());
    assert_eq!(
        rig.run(&format!("{DUEL}; tap 240 200; tap 240 600"))["screen"],
        "game"
    );
    rig.run(ONE_TILE);
    assert_eq!(
        changes(&mut rig, "board", "swipe 400 200 100 200 60"),
        [true, false]
    );
    assert_eq!(
        changes(&mut rig, "board", "swipe 100 600 400 600 60"),
        [false, true]
    );
}

#[test]
fn neighbouring_fingers_are_two_swipes_across_the_middle_and_one_within_a_half() {
    let mut rig = seven_inches(startup());
    plug_multitouch(&mut rig);
    let tiles = |board: Value| {
        let cells: Vec<Vec<u64>> = serde_json::from_value(board).unwrap();
        cells
            .concat()
            .into_iter()
            .filter(|&it| it > 0)
            .collect::<Vec<_>>()
    };
    rig.run(ONE_TILE);
    swipe_together(&mut rig, [[370, 150], [430, 150]], [0, 160]);
    assert_eq!(both(&mut rig, "board").map(|it| tiles(it).len()), [2, 2]);
    rig.run(ONE_TILE);
    swipe_together(&mut rig, [[170, 150], [230, 150]], [0, 160]);
    assert_eq!(rig.run("")["stats"]["moves"], 1);

    rig.run(r#"open tetris {"mode": "versus"}"#);
    swipe_together(&mut rig, [[370, 150], [430, 150]], [0, 200]);
    assert!(both(&mut rig, "rows").iter().all(|it| *it != json!([])));
}

#[test]
fn a_panel_that_feels_one_finger_says_so_and_still_lets_it_face_a_controller() {
    let mut rig = seven_inches(startup());
    plug_panel(&mut rig, &[(0, 799), (1, 479)]);
    assert_eq!(
        rig.run(&format!("{VERSUS}; {BOTH_TOUCH}"))["screen"],
        "join"
    );
    assert!(rig.has_text(ONE_FINGER));
    rig.plug(&SIX_KEYS, &[]);
    rig.key(29, true);
    rig.key(29, false);
    rig.run("wait 3000");
    assert_eq!(
        changes(&mut rig, "rows", "swipe 600 150 600 400 60"),
        [false, false]
    );
    assert_eq!(
        changes(&mut rig, "rows", "swipe 200 150 200 400 60"),
        [true, false]
    );
    rig.key(103, true);
    assert_ne!(both(&mut rig, "rows")[1], json!([]));
}

#[test]
fn a_controller_with_no_seat_is_told_why() {
    let mut rig = seven_inches(startup());
    rig.run(&format!("{DUEL}; {BOTH_TOUCH}"));
    assert_eq!(
        changes(&mut rig, "board", "press left; press up"),
        [false, false]
    );
    assert!(rig.has_text("Both seats are taken. New game asks who plays"));
    assert_eq!(rig.run("pause; choose new")["screen"], "join");
}

#[test]
fn a_controller_with_no_seat_pauses_and_resumes_with_a_and_b() {
    let mut rig = seven_inches(startup());
    rig.run(&format!("{DUEL}; {BOTH_TOUCH}"));
    let chord = "hold a; press b; release a";
    assert_eq!(rig.run(chord)["screen"], "paused");
    assert_eq!(rig.run(chord)["screen"], "game");
}

#[test]
fn two_controllers_duel_with_no_undo_or_hint() {
    let mut rig = Rig::new(Hand::SixButtons, startup());
    assert_eq!(
        rig.run(&format!("{DUEL}; press a; press a"))["screen"],
        "join"
    );
    rig.run("press a 2; wait 3000");
    assert_eq!(
        changes(&mut rig, "board", "press left 2; press right 2"),
        [false, true]
    );
    assert_eq!(
        changes(&mut rig, "board", "press b 2; press y 2"),
        [false, false]
    );
    rig.run("press start");
    assert!(!rig.has_text("Undo") && !rig.has_text("Hint"));
}

#[test]
fn a_stuck_board_waits_and_the_higher_score_wins_after_two_minutes() {
    let mut rig = seven_inches(startup());
    for (score, headline) in [
        (900, "Player 1 wins!"),
        (500, "A draw"),
        (200, "Player 2 wins!"),
    ] {
        let opponent = r#"{"board": [[2,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]], "score": 500}"#;
        rig.run(&format!(
            r#"open 2048 {{"mode": "duel", "board": {STUCK}, "score": {score}, "opponent": {opponent}}}"#
        ));
        assert_eq!(
            rig.run("wait 60000; press right 2; wait 59999")["screen"],
            "game"
        );
        assert_eq!(rig.run("wait 1")["screen"], "over");
        rig.run("wait 2000");
        assert!(rig.has_text(headline), "{:?}", rig.texts());
    }
    let (def, profile) = (&twenty48::DEF, &rig.app().cx.profile);
    let table = profile.table(def, def.mode("duel").unwrap(), Period::AllTime);
    assert!(table.is_empty());
    let state = rig.run(&format!(
        r#"open 2048 {{"mode": "duel", "board": {STUCK}}}"#
    ));
    assert_eq!(state["screen"], "over");
}

/// Leaves a match in which the second player has the handicap, and a duel on the screen.
fn play_both_games(folder: &Path) -> Rig {
    let mut rig = seven_inches(stored_in(folder));
    let handicap = "choose tetris.handicap";
    rig.run(&format!(
        "{VERSUS}; {handicap}; {handicap}; {BOTH_TOUCH}; wait 31000"
    ));
    assert_eq!(both(&mut rig, "level"), [2, 1]);
    rig.run(&format!(
        "{DUEL}; {BOTH_TOUCH}; swipe 300 200 100 200 60; swipe 100 200 300 200 60"
    ));
    rig.run("swipe 600 150 600 400 60; swipe 600 400 600 150 60; wait 30000");
    rig
}

#[test]
fn a_duel_resumes_after_a_power_cut_with_its_clock_and_its_seats() {
    let folder = tempfile::tempdir().unwrap();
    let left = play_both_games(folder.path()).run("")["position"].take();
    let mut rig = seven_inches(stored_in(folder.path()));
    let state = rig.run("");
    assert_eq!(
        (&state["screen"], &state["position"]),
        (&json!("paused"), &left)
    );
    rig.run("choose resume; wait 3000");
    assert_eq!(
        changes(&mut rig, "board", "press left; press right"),
        [false, false]
    );
    assert_eq!(
        changes(&mut rig, "board", "swipe 600 150 600 400 60"),
        [false, true]
    );
    assert_eq!(rig.run("wait 88000")["screen"], "game");
    assert_eq!(rig.run("wait 4000")["screen"], "over");
}

#[test]
fn a_stored_duel_and_a_stored_handicap_open() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/two-players");
    let folder = tempfile::tempdir().unwrap();
    for name in ["games.json", "settings.json"] {
        fs::copy(fixture.join(name), folder.path().join(name)).unwrap();
    }
    let mut rig = seven_inches(stored_in(folder.path()));
    let positions = fs::read(fixture.join("positions.json")).unwrap();
    let positions: Value = serde_json::from_slice(&positions).unwrap();
    assert_eq!(rig.run(DUEL)["position"], positions["duel"]);
    assert_eq!(rig.run(VERSUS)["position"], positions["versus"]);
    assert_eq!(positions["versus"]["opponent"]["handicap"], true);
    rig.run(&format!("choose new; {BOTH_TOUCH}"));
    assert_eq!(both(&mut rig, "handicap"), [Value::Null, json!(true)]);
}

/// With `FBARCADE_SHOTS` naming a folder, it leaves a picture of each screen there.
fn inspect_screens(sizes: &[(u32, u32)]) {
    let busy = "[[2,4,8,16],[256,128,64,32],[512,1024,2048,0],[0,0,2,2]]";
    let opponent = format!(r#"{{"board": {STUCK}, "score": 1280}}"#);

    let duel = format!(
        r#"open 2048 {{"mode": "duel", "board": {busy}, "score": 12345, "opponent": {opponent}}}"#
    );
    let versus = r#"open tetris {"mode": "versus", "opponent": {"handicap": true, "incoming": 3}}"#;
    let mut faults = Vec::new();
    for &(width, height) in sizes {
        let touch = format!("tap {} {}", width / 4, height / 4);
        for (lang, hand) in [
            (Lang::english(), Hand::Touch),
            (Lang::chinese(), Hand::Touch),
            (Lang::english(), Hand::SixButtons),
        ] {
            let flags = Flags {
                lang: Some(lang),
                rotation: None,
            };
            let startup = Startup { flags, ..startup() };
            let mut rig = Rig::sized(Size::new(width, height), hand, startup);
            let mut look = |rig: &mut Rig, name: &str, script: &str| {
                rig.run(script);
                let name = format!("{width}x{height}-{lang:?}-{hand:?}-{name}").to_lowercase();
                faults.extend(inspect(rig).iter().map(|it| format!("{name}: {it}")));
                if let Some(folder) = std::env::var_os("FBARCADE_SHOTS") {
                    let path = PathBuf::from(folder).join(format!("{name}.png"));
                    rig.player.picture().write_png(&path).unwrap();
                }
            };
            look(&mut rig, "join-duel", DUEL);
            look(
                &mut rig,
                "join-versus",
                &format!("{VERSUS}; choose tetris.handicap"),
            );
            if hand == Hand::Touch {
                look(&mut rig, "ready", &touch);
                plug_panel(&mut rig, &[(0, 4095), (1, 4095)]);
                look(&mut rig, "one-finger", "");
            }
            look(&mut rig, "versus", versus);
            look(&mut rig, "duel", &duel);
            look(&mut rig, "over", "wait 60000; press b; wait 63000");
            look(&mut rig, "details", "choose details");
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_screen_for_two_fits_small_panels() {
    inspect_screens(&[(128, 128), (320, 240), (240, 400)]);
}

#[test]
#[ignore = "long"]
fn every_screen_for_two_fits_other_panels() {
    let small = [(160, 128), (135, 240), (240, 135), (240, 240)];
    let large = [(480, 320), (800, 480), (480, 800), (1920, 1080)];
    inspect_screens(&[small, large].concat());
}
