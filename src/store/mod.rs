//! Versioned saves that survive a power cut at any instant.

mod documents;

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use documents::{GameRecord, Games, ModeRecord, Score, Settings};

use crate::Millis;
use crate::platform::Waker;

/// Kept as `NAME.json`, with its format's `version` inside.
pub trait Document: Serialize + DeserializeOwned + Default {
    const NAME: &str;
    const VERSION: u32;
}

/// Something that the player should be told, once. The log has the details.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A damaged save was kept aside, and the last good one is in use.
    Restored,
    /// A damaged save was kept aside, and there was no good one.
    Damaged,
    /// A newer fbarcade wrote the save. It is left alone, so nothing is saved.
    Newer,
}

pub struct Store {}

#[allow(unused_variables)]
impl Store {
    /// Fails only when another fbarcade is using the folder: any other trouble shows in
    /// `is_failing`, and play goes on. With a `waker`, a thread does the writing and calls it
    /// when `is_failing` changes; without one, `save` writes before it returns.
    pub fn open(folder: &Path, waker: Option<Waker>) -> anyhow::Result<Store> {
        todo!()
    }

    /// Loads defaults and writes nothing.
    pub fn forgetful() -> Store {
        todo!()
    }

    /// The last good one, or the default.
    pub fn load<D: Document>(&mut self) -> D {
        todo!()
    }

    /// Writes it, unless it is what was written last. Saves that pile up are merged.
    pub fn save<D: Document>(&mut self, document: &D, now: Millis) {
        todo!()
    }

    /// Keeps a copy of a saved game that cannot be opened, under a name with `label` in it.
    pub fn keep_aside(&mut self, label: &str, game: &serde_json::Value) {
        todo!()
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        todo!()
    }

    /// Whether play is going unsaved.
    pub fn is_failing(&self) -> bool {
        todo!()
    }

    /// When `tick` will try a failed save again.
    pub fn deadline(&self) -> Option<Millis> {
        todo!()
    }

    pub fn tick(&mut self, now: Millis) {
        todo!()
    }

    /// How many saves have reached the disk.
    pub fn writes(&self) -> u64 {
        todo!()
    }

    /// Waits for the last save. The error says why it did not reach the disk.
    pub fn close(self) -> anyhow::Result<()> {
        todo!()
    }
}

/// The state folder of `run`: the flag's, else `$STATE_DIRECTORY`, else the XDG one.
pub fn own_folder(_flag: Option<&Path>) -> anyhow::Result<PathBuf> {
    todo!()
}

/// The state folder that `import` and `doctor` act on.
pub struct ManagedFolder {
    pub path: PathBuf,
    /// The service's user, when the folder is the installed service's.
    pub service_user: Option<nix::unistd::User>,
}

impl ManagedFolder {
    /// The flag's, else `$STATE_DIRECTORY`, else the installed service's, else the XDG one.
    pub fn find(_flag: Option<&Path>) -> anyhow::Result<ManagedFolder> {
        todo!()
    }
}
