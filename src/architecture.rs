//! Tests of the source tree itself: imports point one way.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Each file of the shipped code: its path below `src/`, and its text without the tests.
pub fn sources() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut folders, mut found) = (vec![root.clone()], Vec::new());
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|it| it.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            if ["tests", "architecture", "conformance", "tutorial", "fuzz"].contains(&name) {
                continue;
            }
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|it| it == "rs") {
                let text = std::fs::read_to_string(&path).unwrap();
                let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
                found.push((path.strip_prefix(&root).unwrap().into(), code.into()));
            }
        }
    }
    found
}

/// A module may import only those after it. `docs/architecture.md` draws this.
const LAYERS: [&str; 18] = [
    "commands", "replay", "runtime", "app", "screens", "ui", "kiosk", "session", "profile",
    "config", "games", "platform", "store", "audio", "input", "theme", "lang", "gfx",
];
/// Any module may import these, and they import nothing.
const BASICS: [&str; 2] = ["files", "Millis"];
/// Imports that the order would allow, but that would tie two separate jobs together.
const FORBIDDEN: [(&str, &str); 9] = [
    ("screens", "platform"),
    ("ui", "kiosk"),
    ("ui", "profile"),
    ("ui", "session"),
    ("session", "profile"),
    ("games", "platform"),
    ("games", "store"),
    ("store", "input"),
    ("platform", "store"),
];

/// The names that follow `prefix` in this code.
fn names_after<'a>(prefix: &'a str, code: &'a str) -> impl Iterator<Item = &'a str> {
    let is_end = |char: char| !char.is_alphanumeric() && char != '_';
    code.split(prefix)
        .skip(1)
        .map(move |rest| rest.split(is_end).next().unwrap())
}

#[test]
fn modules_import_only_lower_layers() {
    let mut faults = Vec::new();
    for (path, code) in sources() {
        let top = Path::new(path.iter().next().unwrap());
        let module = top.file_stem().unwrap().to_str().unwrap();
        let lower: Vec<_> = LAYERS.into_iter().skip_while(|&it| it != module).collect();
        for used in names_after("crate::", &code) {
            let allowed = lower.contains(&used) || BASICS.contains(&used);
            if !allowed || FORBIDDEN.contains(&(module, used)) {
                faults.push(format!("{} imports crate::{used}", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Follows `crate::PATH::FILE`, `super::FILE`, and `super::ITEM` where the folder's `mod.rs`
/// re-exports the item.
#[test]
fn the_files_of_a_folder_do_not_import_each_other_in_a_circle() {
    let sources: BTreeMap<_, _> = sources().into_iter().collect();
    let mut imports: BTreeMap<PathBuf, BTreeSet<PathBuf>> = BTreeMap::new();
    for (path, code) in sources.iter().filter(|(it, _)| !it.ends_with("mod.rs")) {
        let index = sources.get(&path.with_file_name("mod.rs"));
        let exports = index.map_or("", String::as_str).split(';');
        let words = |text: &str| -> Vec<String> {
            let is_gap = |char: char| !char.is_alphanumeric() && char != '_';
            text.split(is_gap)
                .filter(|it| !it.is_empty())
                .map(String::from)
                .collect()
        };
        let exports: Vec<_> = exports
            .filter_map(|it| it.split_once("use "))
            .map(|it| words(it.1))
            .collect();
        for statement in code.split("use crate::").skip(1) {
            let mut used = PathBuf::new();
            for name in words(statement.split([';', '{']).next().unwrap()) {
                used.push(name);
                imports
                    .entry(path.clone())
                    .or_default()
                    .insert(used.with_extension("rs"));
            }
        }
        for statement in code.split("use super::").skip(1) {
            let path_text = statement.split(';').next().unwrap();
            // In `file::{A, B}`, only the first word names something in this folder.
            let count = if path_text.starts_with('{') {
                usize::MAX
            } else {
                1
            };
            for name in words(path_text).iter().take(count) {
                let exporter = exports.iter().find(|it| it.contains(name));
                let file = exporter.map_or(name, |it| &it[0]);
                let used = path.with_file_name(format!("{file}.rs"));
                imports.entry(path.clone()).or_default().insert(used);
            }
        }
    }
    // Remove the files that import nothing that is left. Only circles remain.
    loop {
        let left: BTreeSet<_> = imports.keys().cloned().collect();
        imports.retain(|_, used| !used.is_disjoint(&left));
        if imports.len() == left.len() {
            break;
        }
    }
    assert!(imports.is_empty(), "{:#?}", imports.keys());
}
