//! Reads the board's folders and small files, for callers to whom a missing one is simply empty.

use std::fs;
use std::path::{Path, PathBuf};

pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let listing = fs::read_dir(folder).into_iter().flatten();
    listing.flatten().map(|entry| entry.path())
}

pub fn file_name(path: &Path) -> &str {
    let name = path.file_name().and_then(|name| name.to_str());
    name.unwrap_or_default()
}

/// The trimmed text of a small file. Empty if it cannot be read.
pub fn read_text(path: &Path) -> String {
    let bytes = fs::read(path).unwrap_or_default();
    String::from_utf8_lossy(&bytes).trim().to_owned()
}
