//! Copies of what would otherwise be lost. Each is a file named `LABEL.REASON-N`.

use std::io::ErrorKind;

use super::disk::Disk;

/// Why something was put aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Damaged,
    /// The operator removed or replaced it.
    Removed,
}

/// A copy that must reach the disk before the save that leaves it out.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Aside {
    pub label: String,
    pub reason: Reason,
    pub text: String,
}

/// The first name that is free or already holds `text`, or else the last name.
pub fn choose_name(disk: &mut dyn Disk, label: &str, reason: Reason, text: Option<&str>) -> String {
    let (word, places) = match reason {
        // A failing disk can make these without end.
        Reason::Damaged => ("damaged", 5),
        Reason::Removed => ("removed", 1000),
    };
    let numbered = |number| format!("{label}.{word}-{number}");
    let limit = text.map_or(0, |text| text.len() as u64 + 1);
    let is_free = |name: &String| match disk.read(name, limit) {
        Ok(bytes) => Some(&bytes[..]) == text.map(str::as_bytes),
        Err(error) => error.kind() == ErrorKind::NotFound,
    };
    let free = (1..places).map(numbered).find(is_free);
    free.unwrap_or_else(|| numbered(places))
}
