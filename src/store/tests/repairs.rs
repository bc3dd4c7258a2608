//! Files with some bad entries.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::simulated_disk::SimulatedDisk;
use super::{Count, boot, count, text_of};
use crate::store::{Document, Notice};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Tables {
    title: String,
    tables: BTreeMap<String, Vec<Count>>,
}

impl Document for Tables {
    const NAME: &str = "tables";
    const VERSION: u32 = 1;
}

const BAD: &str = r#"{"version": 1, "title": 7, "tables": {
    "a": [{"count": 1}, {"count": "many"}, 5, {}, {"count": 2}], "b": "none", "c": [{"count": 3}]
}}"#;

fn repaired() -> Tables {
    let tables = json!({"a": [{"count": 1}, {"count": 2}], "c": [{"count": 3}]});
    serde_json::from_value(json!({ "tables": tables })).unwrap()
}

#[test]
fn a_bad_entry_costs_only_itself_and_is_told_once() {
    let disk = SimulatedDisk::default();
    disk.state().image.put("tables.json", BAD.as_bytes());
    for told in [vec![Notice::Repaired], vec![]] {
        let mut store = boot(&disk);
        assert_eq!((store.load(), store.take_notices()), (repaired(), told));
    }
    assert_eq!(
        disk.state().image.get("tables.damaged-1"),
        Some(BAD.as_bytes())
    );
}

#[test]
fn a_power_cut_during_a_repair_loses_neither_the_entries_nor_the_original() {
    let wrong_checksum = BAD.replacen('{', r#"{"checksum": "0","#, 1);
    let mut rng = Rng::seed_from_u64(1);
    for original in [BAD.as_bytes(), wrong_checksum.as_bytes()] {
        let disk = SimulatedDisk::default();
        disk.state().image.put("tables.json", original);
        boot(&disk).load::<Tables>();
        let history = std::mem::take(&mut disk.state().history);
        assert!(!history.is_empty());
        for image in history.iter().flat_map(|image| [image; 20]) {
            let disk = SimulatedDisk::with_image(image.after_power_cut(&mut rng));
            assert_eq!(boot(&disk).load::<Tables>(), repaired());
            assert_eq!(disk.state().image.get("tables.damaged-1"), Some(original));
        }
    }
}

#[test]
fn a_wrong_checksum_is_accepted_when_there_is_no_backup() {
    let disk = SimulatedDisk::default();
    let edited = text_of(7).replace(": 7", ": 6");
    disk.state().image.put("count.json", edited.as_bytes());
    let mut store = boot(&disk);
    assert_eq!(
        (store.load(), store.take_notices()),
        (count(6), vec![Notice::Repaired])
    );
}

#[test]
fn a_file_of_mostly_bad_entries_is_damaged() {
    let disk = SimulatedDisk::default();
    let text = json!({"version": 1, "tables": {"a": vec![0; 1000]}}).to_string();
    disk.state().image.put("tables.json", text.as_bytes());
    let mut store = boot(&disk);
    assert_eq!(
        (store.load(), store.take_notices()),
        (Tables::default(), vec![Notice::Damaged])
    );
}
