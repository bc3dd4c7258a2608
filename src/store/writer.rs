//! Takes what is waiting to the disk, and remembers what could not go.

use std::collections::BTreeMap;

use super::disk::Disk;
use super::save_file::{self, SaveFile};
use super::trouble::Trouble;
use super::{Document, Notice};
use crate::Millis;

const FIRST_RETRY: Millis = 1000;
const SLOWEST_RETRY: Millis = 30_000;

/// Texts on their way to the disk. A later one takes the place of an earlier one of its name.
#[derive(Default)]
pub struct Batch {
    pub documents: BTreeMap<&'static str, String>,
    pub asides: BTreeMap<String, String>,
}

pub struct Writer {
    disk: Box<dyn Disk>,
    files: BTreeMap<&'static str, SaveFile>,
    pending: Batch,
    /// By the name of what is not being saved.
    troubles: BTreeMap<String, Trouble>,
    /// How long to wait before `write` is worth calling again with nothing new.
    pub retry: Option<Millis>,
    pub writes: u64,
}

impl Writer {
    pub fn new(disk: Box<dyn Disk>) -> Self {
        Writer {
            disk,
            files: BTreeMap::new(),
            pending: Batch::default(),
            troubles: BTreeMap::new(),
            retry: None,
            writes: 0,
        }
    }

    pub fn load<D: Document>(&mut self) -> (D, Option<Notice>) {
        let file = self.files.entry(D::NAME).or_insert_with(SaveFile::of::<D>);
        let (document, notice) = file.load(&mut *self.disk).unwrap_or_else(|trouble| {
            let notice = matches!(trouble, Trouble::Newer(_)).then_some(Notice::Newer);
            self.record(D::NAME, Err(trouble));
            (None, notice)
        });
        (document.unwrap_or_default(), notice)
    }

    /// Writes `batch`, and whatever failed before.
    pub fn write(&mut self, mut batch: Batch) {
        batch.asides = merged(&mut self.pending.asides, batch.asides);
        batch.documents = merged(&mut self.pending.documents, batch.documents);
        for (label, text) in batch.asides {
            let outcome = save_file::keep_aside(&mut *self.disk, &label, &text);
            if !self.record(&format!("{label}.damaged"), outcome) {
                self.pending.asides.insert(label, text);
            }
        }
        for (name, text) in batch.documents {
            // Until a game's copy is safe, the save that it came from is the only other one.
            let saved = self.pending.asides.is_empty() && self.replace(name, &text);
            if !saved {
                self.pending.documents.insert(name, text);
            }
        }
        let worth_retrying = self.has_pending() && self.troubles.values().any(Trouble::may_pass);
        let delay = self.retry.map_or(FIRST_RETRY, |delay| delay * 2);
        self.retry = worth_retrying.then_some(delay.min(SLOWEST_RETRY));
    }

    pub fn is_failing(&self) -> bool {
        !self.troubles.is_empty()
    }

    /// Why the last `write` left something unwritten.
    pub fn failure(&self) -> Option<String> {
        let (_, trouble) = self.troubles.iter().find(|(name, _)| {
            self.pending.documents.contains_key(name.as_str()) || name.ends_with(".damaged")
        })?;
        Some(trouble.describe(self.disk.path()))
    }

    fn has_pending(&self) -> bool {
        !(self.pending.documents.is_empty() && self.pending.asides.is_empty())
    }

    fn replace(&mut self, name: &str, text: &str) -> bool {
        let file = self.files.get_mut(name).expect("`Store::save` loads first");
        let outcome = file.replace(&mut *self.disk, text);
        self.writes += u64::from(outcome.is_ok());
        self.record(name, outcome)
    }

    /// Logs a trouble when it begins and when the last one ends, however many tries lie between.
    fn record(&mut self, name: &str, outcome: Result<(), Trouble>) -> bool {
        let folder = self.disk.path();
        let Err(trouble) = outcome else {
            if self.troubles.remove(name).is_some() && self.troubles.is_empty() {
                log::info!("saving in {} again", folder.display());
            }
            return true;
        };
        let message = trouble.describe(folder);
        if !(self.troubles.values()).any(|known| known.describe(folder) == message) {
            log::warn!("{message}");
        }
        self.troubles.insert(name.to_owned(), trouble);
        false
    }
}

fn merged<K: Ord>(
    older: &mut BTreeMap<K, String>,
    newer: BTreeMap<K, String>,
) -> BTreeMap<K, String> {
    let mut all = std::mem::take(older);
    all.extend(newer);
    all
}
