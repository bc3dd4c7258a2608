//! Versioned saves that survive a power cut at any instant. `docs/storage.md` has the format
//! and the guarantees.

mod background;
mod disk;
mod documents;
mod folder;
mod format;
mod save_file;
#[cfg(test)]
mod tests;
mod trouble;
mod writer;

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use anyhow::bail;
use serde::Serialize;
use serde::de::DeserializeOwned;

use background::{Background, Shared};
use disk::{Disk, RealDisk};
pub use documents::{Games, ModeRecord, Score, Settings};
pub use folder::{ManagedFolder, own_folder};
use save_file::SaveFile;
use trouble::Trouble;
use writer::Writer;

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

#[derive(Default)]
pub struct Store {
    /// `None` in a forgetful store.
    shared: Option<Arc<Shared>>,
    background: Option<Background>,
    /// Each document's text, as it was last loaded or saved.
    latest: BTreeMap<&'static str, String>,
    notices: Vec<Notice>,
    retry_at: Option<Millis>,
}

impl Store {
    /// Fails only when another fbarcade is using the folder: any other trouble shows in
    /// `is_failing`, and play goes on. With a `waker`, a thread does the writing and calls it
    /// when `is_failing` changes; without one, `save` writes before it returns.
    pub fn open(folder: &Path, waker: Option<Waker>) -> anyhow::Result<Store> {
        Store::on(Box::new(RealDisk::new(folder)), waker)
    }

    fn on(mut disk: Box<dyn Disk>, waker: Option<Waker>) -> anyhow::Result<Store> {
        // Each write claims the folder again, and reports any other error then.
        if let Err(error) = disk.claim()
            && error.kind() == ErrorKind::WouldBlock
        {
            bail!(Trouble::from(error).describe(disk.path()));
        }
        let shared = Shared::new(Writer::new(disk));
        let mut store = Store::default();
        store.background = waker.and_then(|waker| {
            Background::start(shared.clone(), waker)
                .inspect_err(|error| log::warn!("saving may hold up play: no thread: {error}"))
                .ok()
        });
        store.shared = Some(shared);
        Ok(store)
    }

    /// Loads defaults and writes nothing.
    pub fn forgetful() -> Store {
        Store::default()
    }

    /// A forgetful store that starts with these bytes as its file, if they are a good one.
    #[cfg(any(fuzzing, test))]
    pub fn holding<D: Document>(bytes: &[u8]) -> Option<Store> {
        let text = format::encode(&format::decode::<D>(bytes).ok()?).unwrap();
        assert!(format::decode::<D>(text.as_bytes()).is_ok());
        let mut store = Store::default();
        store.latest.insert(D::NAME, text);
        Some(store)
    }

    /// The last good one, or the default.
    pub fn load<D: Document>(&mut self) -> D {
        if let Some(text) = self.latest.get(D::NAME) {
            return format::decode(text.as_bytes()).unwrap_or_default();
        }
        let Some(shared) = &self.shared else {
            return D::default();
        };
        let (document, notice) = shared.with_writer(Writer::load::<D>);
        (self.notices).extend(notice.filter(|notice| !self.notices.contains(notice)));
        (self.latest).insert(D::NAME, format::encode(&document).unwrap_or_default());
        document
    }

    /// Writes it, unless it is what was written last. Saves that pile up are merged.
    pub fn save<D: Document>(&mut self, document: &D, now: Millis) {
        if !self.latest.contains_key(D::NAME) {
            self.load::<D>();
        }
        let Some(shared) = &self.shared else { return };
        let text = format::encode(document).expect("a document's keys are all strings");
        if self.latest.get(D::NAME) != Some(&text) {
            self.latest.insert(D::NAME, text.clone());
            shared.mailbox().batch.documents.insert(D::NAME, text);
            self.write(now);
        }
    }

    /// Keeps a copy of a saved game that cannot be opened, under a name with `label` in it.
    /// No later save reaches the disk before the copy does.
    pub fn keep_aside(&mut self, label: &str, game: &serde_json::Value) {
        let Some(shared) = &self.shared else { return };
        let tame = |it: char| if it.is_ascii_alphanumeric() { it } else { '-' };
        let label = label.chars().take(40).map(tame).collect();
        (shared.mailbox().batch.asides).insert(label, format!("{game}\n"));
        // With no clock here, a first retry is due at once.
        self.write(0);
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// Whether play is going unsaved.
    pub fn is_failing(&self) -> bool {
        (self.shared.as_ref()).is_some_and(|shared| shared.mailbox().failing)
    }

    /// When `tick` will try a failed save again. A thread sees to its own retries.
    pub fn deadline(&self) -> Option<Millis> {
        self.retry_at
    }

    pub fn tick(&mut self, now: Millis) {
        if self.retry_at.is_some_and(|due| due <= now) {
            self.write(now);
        }
    }

    /// How many saves have reached the disk.
    pub fn writes(&self) -> u64 {
        (self.shared.as_ref()).map_or(0, |shared| shared.mailbox().writes)
    }

    /// Waits for the last save. The error says why it did not reach the disk.
    pub fn close(mut self) -> anyhow::Result<()> {
        self.stop_thread();
        let Some(shared) = &self.shared else {
            return Ok(());
        };
        shared.write();
        match shared.with_writer(|writer| writer.failure()) {
            Some(failure) => bail!(failure),
            None => Ok(()),
        }
    }

    fn write(&mut self, now: Millis) {
        if let Some(background) = &self.background {
            background.ring();
        } else if let Some(shared) = &self.shared {
            self.retry_at = shared.write().map(|delay| now.saturating_add(delay));
        }
    }

    fn stop_thread(&mut self) {
        if let Some(background) = self.background.take() {
            background.stop();
        }
    }
}

impl Drop for Store {
    /// An early exit still finishes its writes, and frees the folder.
    fn drop(&mut self) {
        self.stop_thread();
    }
}

/// What `Store::load` would give, with no lock and no write: safe beside a running kiosk.
pub fn peek<D: Document>(folder: &Path) -> D {
    (SaveFile::of::<D>().peek(&mut RealDisk::new(folder))).unwrap_or_default()
}
