//! The board's users and groups. Their files are read directly, because a static binary cannot
//! safely load the C library's name services.

use std::path::Path;

use crate::platform::fs::read_text;

/// The groups that give the service its devices. They are the unit's `SupplementaryGroups`.
pub const DEVICE_GROUPS: [&str; 3] = ["video", "input", "audio"];

/// A line of `/etc/passwd` or `/etc/group`.
pub struct Entry {
    pub name: String,
    pub id: u32,
    /// For a user, the number of their own group. For a group, its members, between commas.
    pub related: String,
}

pub fn read(file: &Path) -> Vec<Entry> {
    let parse = |line: &str| {
        let fields: Vec<_> = line.split(':').collect();
        Some(Entry {
            name: fields[0].into(),
            id: fields.get(2)?.parse().ok()?,
            // A group with no members may be written without its last colon.
            related: fields.get(3).copied().unwrap_or_default().into(),
        })
    };
    read_text(file).lines().filter_map(parse).collect()
}
