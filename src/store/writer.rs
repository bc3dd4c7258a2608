//! Writes batches to the disk, and keeps whatever failed for a retry.

use std::collections::{BTreeMap, BTreeSet};

use super::aside::Aside;
use super::disk::Disk;
use super::error::SaveError;
use super::format::Document;
use super::save_file::{self, Loaded, Notice, SaveFile};
use crate::Millis;

const ASIDES: &str = "asides";
const FIRST_RETRY: Millis = 1000;
const SLOWEST_RETRY: Millis = 30_000;

/// What is to be written next.
#[derive(Default)]
pub struct Batch {
    /// Texts by name. A later text replaces an earlier one.
    pub documents: BTreeMap<String, String>,
    pub asides: BTreeSet<Aside>,
}

/// Owns the disk, and knows the state of each file on it.
pub struct Writer {
    disk: Box<dyn Disk>,
    files: BTreeMap<String, SaveFile>,
    pending: Batch,
    /// The current errors, by the document's name or `ASIDES`.
    errors: BTreeMap<String, SaveError>,
    /// How long to wait before calling `write` again, if something failed.
    pub retry_delay: Option<Millis>,
    pub writes: u64,
}

impl Writer {
    pub fn new(disk: Box<dyn Disk>) -> Self {
        Writer {
            disk,
            files: BTreeMap::new(),
            pending: Batch::default(),
            errors: BTreeMap::new(),
            retry_delay: None,
            writes: 0,
        }
    }

    pub fn load<D: Document>(&mut self, name: &str) -> Loaded<D> {
        let entry = self.files.entry(name.into());
        let file = entry.or_insert_with(|| SaveFile::of::<D>(name));
        file.load(&mut *self.disk).unwrap_or_else(|error| {
            let notice = matches!(error, SaveError::Newer(_)).then_some(Notice::Newer);
            self.record(name, Err(error));
            Loaded {
                notice,
                ..Loaded::default()
            }
        })
    }

    /// Writes this batch, and whatever failed before.
    pub fn write(&mut self, batch: Batch) {
        self.pending.asides.extend(batch.asides);
        self.pending.documents.extend(batch.documents);
        while let Some(copy) = self.pending.asides.first() {
            let outcome = save_file::write_aside(&mut *self.disk, copy);
            if !self.record(ASIDES, outcome) {
                break;
            }
            self.pending.asides.pop_first();
        }
        // The old save may hold the only copy of what is being kept aside.
        if self.pending.asides.is_empty() {
            let mut documents = std::mem::take(&mut self.pending.documents);
            documents.retain(|name, text| !self.replace(name, text));
            self.pending.documents = documents;
        }
        let is_done = self.pending.documents.is_empty() && self.pending.asides.is_empty();
        let worth_retrying = !is_done && self.errors.values().any(SaveError::is_temporary);
        let delay = self.retry_delay.map_or(FIRST_RETRY, |delay| delay * 2);
        self.retry_delay = worth_retrying.then_some(delay.min(SLOWEST_RETRY));
    }

    pub fn is_failing(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Fails, with the cause, if the last `write` left something unwritten.
    pub fn check(&self) -> anyhow::Result<()> {
        for (name, error) in &self.errors {
            if self.pending.documents.contains_key(name.as_str()) || name == ASIDES {
                anyhow::bail!(error.describe(self.disk.path()));
            }
        }
        Ok(())
    }

    fn replace(&mut self, name: &str, text: &str) -> bool {
        let file = self.files.get_mut(name).expect("`Store::save` loads first");
        let outcome = file.replace(&mut *self.disk, text);
        self.writes += u64::from(outcome.is_ok());
        self.record(name, outcome)
    }

    /// Returns whether it succeeded. Logs each error once, and once more when all are gone.
    fn record(&mut self, name: &str, outcome: Result<(), SaveError>) -> bool {
        let folder = self.disk.path();
        let Err(error) = outcome else {
            if self.errors.remove(name).is_some() && self.errors.is_empty() {
                log::info!("saving in {} again", folder.display());
            }
            return true;
        };
        let message = error.describe(folder);
        let is_same = |known: &SaveError| known.describe(folder) == message;
        if !self.errors.values().any(is_same) {
            log::warn!("{message}");
        }
        self.errors.insert(name.to_owned(), error);
        false
    }
}
