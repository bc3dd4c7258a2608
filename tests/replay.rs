//! The command line and the script language, as other programs see them.

use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};

const PLAY: &str =
    "open 2048\npress left\npress up\nwait 50\nopen tetris\npress y\nwait 1500\nstate\n";

fn fbarcade(folder: &Path, arguments: &str, script: &[u8]) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fbarcade"));
    command
        .current_dir(folder)
        .env("HOME", folder)
        .env_remove("XDG_STATE_HOME");
    let output = command
        .args(arguments.split_whitespace())
        .write_stdin(script)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn states(folder: &Path, flags: &str, script: &str) -> Vec<Value> {
    let (status, out, errors) = fbarcade(folder, &format!("replay - {flags}"), script.as_bytes());
    assert_eq!((status, errors.as_str()), (Some(0), ""));
    out.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn the_state_counts_since_the_last_one() {
    let folder = tempfile::tempdir().unwrap();
    let script = "state\nhold x\npress x\nswipe 10 20 90 22 50\nstate\nstate\n";
    let [first, second, third] = &states(folder.path(), "", script)[..] else {
        panic!()
    };
    assert_eq!(
        (&first["screen"], &first["game"], &first["position"]),
        (&json!("launcher"), &json!(null), &json!(null))
    );
    assert_eq!(
        (&first["frames"], &first["bytes"], &first["rows"]),
        (&json!(1), &json!(192_000), &json!(400))
    );
    assert_eq!(second["buttons"], json!(["x", "x"]));
    assert_eq!(
        second["strokes"],
        json!([{"down": [10, 20], "up": [90, 22]}])
    );
    assert_eq!(
        (&third["buttons"], &third["strokes"], &third["wakeups"]),
        (&json!([]), &json!([]), &json!(0))
    );
    assert_eq!(
        std::fs::read_dir(folder.path()).unwrap().count(),
        0,
        "nothing is stored unasked"
    );
}

#[test]
fn a_seed_fixes_every_byte_and_padding_stays_zero() {
    let folder = tempfile::tempdir().unwrap();
    let dump = |seed: u32| {
        states(
            folder.path(),
            &format!("--seed {seed} --stride 512"),
            &format!("{PLAY}dump a frame"),
        );
        std::fs::read(folder.path().join("a frame")).unwrap()
    };
    let frame = dump(1);
    assert!(frame == dump(1) && frame != dump(2));
    assert_eq!(frame.len(), 512 * 400);
    assert!(frame.chunks(512).all(|row| row[480..] == [0; 32]));
}

#[test]
fn a_shot_is_what_the_player_sees_however_the_panel_is_turned() {
    let folder = tempfile::tempdir().unwrap();
    let shot = |flags: &str| {
        states(
            folder.path(),
            flags,
            "tap 60 120\nswipe 200 150 40 150 60\nwait 600\nshot it.png",
        );
        std::fs::read(folder.path().join("it.png")).unwrap()
    };
    let upright = shot("--size 240x400 --format rgb888");
    for flags in [
        "--size 400x240 --rotate 90",
        "--size 240x400 --rotate 180",
        "--size 400x240 --rotate 270",
    ] {
        assert!(
            shot(&format!("{flags} --format XBGR8888")) == upright,
            "{flags}"
        );
    }
}

#[test]
fn a_script_as_windows_saves_it_plays_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let typed = format!(
        "\u{feff}# A comment\r\n\r\n{}",
        PLAY.to_uppercase()
            .replace('\n', " \r\n\t")
            .replace(' ', "  ")
    );
    assert_eq!(
        states(folder.path(), "", &typed),
        states(folder.path(), "", PLAY)
    );
}

#[test]
fn a_bad_line_stops_the_run_with_its_number_and_cause_and_the_game_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let bad_lines: [(&[u8], &str); 14] = [
        (b"# A comment\rpress left", "bare CR"),
        (b"jump", "choose from open, press"),
        (b"press c", "choose from left, right"),
        (b"tap 10", "tap X Y"),
        (b"tap 10 400", "outside the screen"),
        (b"wait -1", "not a time"),
        (b"open chess", "choose from 2048, tetris"),
        (b"open 2048 {", "not JSON"),
        (br#"open 2048 {"board": [[3,0,0],[0,0,0],[0,0,0]]}"#, "3"),
        (
            br#"open 2048 {"board": [[2,0,0],[0,0,0],[0,0,0]], "best": -1}"#,
            "best",
        ),
        (b"unplug", "nothing is plugged in"),
        (b"evemu missing.events", "missing.events"),
        (b"shot no/such/folder.png", "no/such/folder.png"),
        (b"\xff\xfes\0t\0", "UTF-8"),
    ];
    for (line, cause) in bad_lines {
        let script = [
            b"open 2048\npress left\npress down\nstate\n",
            line,
            b"\nstate\n",
        ]
        .concat();
        let (status, out, errors) = fbarcade(folder.path(), "replay - --state-dir saves", &script);
        assert_eq!(status, Some(1), "{errors}");
        assert!(
            errors.contains("line 5") && errors.contains(cause),
            "{errors}"
        );
        let before: Value = serde_json::from_str(&out).unwrap();
        let after = states(folder.path(), "--state-dir saves", "open 2048\nstate");
        assert_eq!(after[0]["position"], before["position"]);
    }
}

#[test]
fn wrong_usage_is_status_2_and_names_the_choices() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, advice) in [
        ("replay - --size 240", "320x240"),
        ("replay - --size 99999x1", "4096"),
        ("replay - --format rgb555", "rgb565"),
        ("replay - --stride 479", "480"),
        ("replay - --rotate 45", "270"),
        ("replay - --lang fr", "zh"),
        ("--game chess", "tetris"),
        ("--rotate 90 replay -", "after its name"),
        ("replay", "SCRIPT"),
    ] {
        let (status, out, errors) = fbarcade(folder.path(), arguments, b"");
        assert_eq!((status, out.as_str()), (Some(2), ""), "{arguments}");
        assert!(errors.contains(advice), "{arguments}: {errors}");
    }
}
