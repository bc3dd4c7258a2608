//! What each release stored must open, whole. The fixtures were written by the program, and
//! are never written again: a new format version gets a new folder.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::rig::{Hand, Rig, stored_in};
use crate::games::GAMES;
use crate::profile::{Games, Settings};
use crate::store::{self, Document};

fn fixtures() -> impl Iterator<Item = PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    (1..=Games::VERSION.max(Settings::VERSION)).map(move |it| folder.join(format!("version-{it}")))
}

fn read(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn assert_holds(now: &Value, then: &Value, place: &str) {
    match then {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, it)| assert_holds(&now[key], it, key)),
        Value::Array(items) => (0..)
            .zip(items)
            .for_each(|(at, it)| assert_holds(&now[at], it, place)),
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn every_score_and_setting_is_read() {
    fn check<D: Document>(folder: &Path) {
        let mut stored = read(folder.join(format!("{}.json", D::NAME)));
        stored
            .as_object_mut()
            .unwrap()
            .retain(|key, _| key != "version" && key != "checksum");
        assert_holds(
            &serde_json::to_value(store::peek::<D>(folder)).unwrap(),
            &stored,
            D::NAME,
        );
    }
    for folder in fixtures() {
        check::<Games>(&folder);
        check::<Settings>(&folder);
    }
}

#[test]
fn every_game_opens_where_it_was_left() {
    for fixture in fixtures() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["games.json", "settings.json"] {
            fs::copy(fixture.join(name), folder.path().join(name)).unwrap();
        }
        let mut rig = Rig::new(Hand::Touch, stored_in(folder.path()));
        assert_eq!(rig.run("")["screen"], "launcher");
        for (mode, position) in read(fixture.join("positions.json")).as_object().unwrap() {
            let game = GAMES
                .iter()
                .find(|game| game.mode(mode).is_some())
                .unwrap()
                .name;
            let state = rig.run(&format!(
                "open launcher; choose {game}-modes; choose {mode}"
            ));
            assert_holds(&state["position"], position, mode);
        }
    }
}
