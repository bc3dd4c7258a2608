//! Versioned saves that survive a power cut at any instant. `docs/storage.md` has the format
//! and the guarantees.

mod aside;
mod disk;
mod error;
mod folder;
mod format;
mod repair;
mod save_file;
#[cfg(test)]
mod tests;
mod unknown;
mod worker;
mod writer;

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use anyhow::bail;

use aside::Aside;
pub use aside::Reason;
use disk::{Disk, RealDisk};
use error::SaveError;
pub use folder::{ManagedFolder, own_folder};
#[cfg(any(fuzzing, test))]
pub use format::decode;
pub use format::{Document, WrongChecksum};
pub use save_file::Notice;
use save_file::SaveFile;
pub use unknown::UnknownFields;
use worker::{SharedWriter, StatusCallback, Worker};
use writer::Writer;

use crate::Millis;

/// The state folder, which holds each document as a file.
#[derive(Default)]
pub struct Store {
    /// `None` if the store has no disk.
    shared: Option<Arc<SharedWriter>>,
    worker: Option<Worker>,
    /// Each document's text, as it was last loaded or saved.
    latest: BTreeMap<String, String>,
    unknown: BTreeMap<String, UnknownFields>,
    notices: Vec<Notice>,
    retry_at: Option<Millis>,
}

impl Store {
    /// Fails if another fbarcade is using the folder. Disk errors show in `is_failing` instead.
    ///
    /// With `on_change`, a thread does the writing and calls it whenever `is_failing` changes.
    /// Without it, `save` writes before it returns.
    pub fn open(folder: &Path, on_change: Option<StatusCallback>) -> anyhow::Result<Store> {
        Store::with_disk(Box::new(RealDisk::new(folder)), on_change)
    }

    fn with_disk(
        mut disk: Box<dyn Disk>,
        on_change: Option<StatusCallback>,
    ) -> anyhow::Result<Store> {
        // Each write locks the folder again, and reports any other error then.
        if let Err(error) = disk.lock()
            && error.kind() == ErrorKind::WouldBlock
        {
            bail!(SaveError::from(error).describe(disk.path()));
        }
        let shared = SharedWriter::new(Writer::new(disk));
        let worker = on_change.map(|on_change| Worker::start(shared.clone(), on_change));
        Ok(Store {
            worker: worker.transpose()?,
            shared: Some(shared),
            ..Store::default()
        })
    }

    /// Loads defaults and writes nothing.
    pub fn in_memory() -> Store {
        Store::default()
    }

    /// An in-memory store that holds this document.
    pub fn holding<D: Document>(document: &D) -> Store {
        let text = format::encode(document, &UnknownFields::default()).unwrap_or_default();
        let mut store = Store::default();
        store.latest.insert(D::NAME.into(), text);
        store
    }

    /// Returns the last good save, or the default.
    pub fn load<D: Document>(&mut self) -> D {
        self.load_named(D::NAME)
    }

    /// Like `load`, for a kind of document of which there are several.
    pub fn load_named<D: Document>(&mut self, name: &str) -> D {
        if let Some(text) = self.latest.get(name) {
            let decoded = format::decode(text.as_bytes(), WrongChecksum::Refuse);
            return decoded.map(|it| it.document).unwrap_or_default();
        }
        let Some(shared) = &self.shared else {
            return D::default();
        };
        let loaded = shared.with_writer(|writer| writer.load::<D>(name));
        self.notices
            .extend(loaded.notice.filter(|it| !self.notices.contains(it)));
        let text = format::encode(&loaded.document, &loaded.unknown).unwrap_or_default();
        self.unknown.insert(name.into(), loaded.unknown);
        self.latest.insert(name.into(), text.clone());
        if let Some(original) = loaded.original {
            // Replace the damaged file now, so that the player is told only once.
            shared.queue().batch.asides.insert(original);
            shared.queue().batch.documents.insert(name.into(), text);
            self.write(0);
        }
        loaded.document
    }

    /// Writes the document if it has changed. If the disk is slow, only the newest is written.
    pub fn save<D: Document>(&mut self, document: &D, now: Millis) {
        self.save_named(D::NAME, document, now);
    }

    pub fn save_named<D: Document>(&mut self, name: &str, document: &D, now: Millis) {
        if !self.latest.contains_key(name) {
            self.load_named::<D>(name);
        }
        let Some(shared) = &self.shared else { return };
        let unknown = self.unknown.entry(name.into()).or_default();
        let text = format::encode(document, unknown).expect("a document's keys are all strings");
        if self.latest.get(name) != Some(&text) {
            self.latest.insert(name.into(), text.clone());
            shared.queue().batch.documents.insert(name.into(), text);
            self.write(now);
        }
    }

    /// Keeps a copy of something that the next save leaves out, under a name with `label` in it.
    /// No later save reaches the disk before the copy does.
    pub fn keep_aside(&mut self, label: &str, reason: Reason, json: &serde_json::Value) {
        let Some(shared) = &self.shared else { return };
        let sanitize = |it: char| if it.is_ascii_alphanumeric() { it } else { '-' };
        shared.queue().batch.asides.insert(Aside {
            label: label.chars().take(40).map(sanitize).collect(),
            reason,
            text: format!("{json}\n"),
        });
        // The time is not known here, so the first retry is due at once.
        self.write(0);
    }

    /// Takes the messages that the system has left for the player, as empty files in the folder.
    pub fn collect_notices(&mut self, folder: &Path) {
        let files = [
            ("notice-update-dropped", Notice::UpdateDropped),
            ("notice-saves-restored", Notice::FolderRestored),
            ("notice-saves-lost", Notice::FolderLost),
        ];
        for (name, notice) in files {
            let removed = std::fs::remove_file(folder.join(name));
            self.notices.extend(removed.ok().map(|()| notice));
        }
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// Whether something could not be saved.
    pub fn is_failing(&self) -> bool {
        self.shared.as_ref().is_some_and(|it| it.queue().failing)
    }

    /// When `tick` will try a failed save again. A worker thread retries by itself.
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
        self.shared.as_ref().map_or(0, |it| it.queue().writes)
    }

    /// Waits for the last save. The error says why it did not reach the disk.
    pub fn close(mut self) -> anyhow::Result<()> {
        drop(self.worker.take());
        self.write(0);
        self.shared
            .map_or(Ok(()), |shared| shared.with_writer(|writer| writer.check()))
    }

    fn write(&mut self, now: Millis) {
        if let Some(worker) = &self.worker {
            worker.request_flush();
        } else if let Some(shared) = &self.shared {
            self.retry_at = shared.flush().map(|delay| now.saturating_add(delay));
        }
    }
}

/// Like `Store::load`, but takes no lock and writes nothing. It is safe while the kiosk runs.
pub fn try_peek<D: Document>(folder: &Path, name: &str) -> anyhow::Result<(D, Option<Notice>)> {
    match SaveFile::of::<D>(name).peek(&mut RealDisk::new(folder)) {
        Ok(loaded) => Ok((loaded.document, loaded.notice)),
        Err(SaveError::Unreadable(name, error)) if error.kind() == ErrorKind::PermissionDenied => {
            let path = folder.join(name);
            bail!("reading {} needs sudo, or a login as root", path.display())
        }
        Err(error) => bail!(error.describe(folder)),
    }
}

/// Like `try_peek`, with the default for a document that cannot be read.
pub fn peek<D: Document>(folder: &Path) -> D {
    try_peek(folder, D::NAME).unwrap_or_default().0
}
