//! Cached pictures in one buffer. The buffer is emptied when it passes its budget, so memory
//! stays flat. Whatever is still on the screen is then drawn again.

use rustc_hash::{FxBuildHasher, FxHashMap};

/// The budget in entries. The table has room for twice as many, which fit 1,024 buckets.
const MOST_ENTRIES: usize = 448;

pub struct Cache<K, V> {
    pub bytes: Vec<u8>,
    /// Where each picture is in `bytes`.
    pub entries: FxHashMap<K, V>,
    budget: usize,
}

impl<K, V> Cache<K, V> {
    pub fn new(budget: usize) -> Self {
        Self {
            // One frame may pass the budget. Memory costs nothing until it is written.
            bytes: Vec::with_capacity(2 * budget),
            entries: FxHashMap::with_capacity_and_hasher(2 * MOST_ENTRIES, FxBuildHasher),
            budget,
        }
    }

    /// Empties the cache if it is over its budget. Call this only between frames.
    pub fn trim(&mut self) {
        if self.bytes.len() > self.budget || self.entries.len() > MOST_ENTRIES {
            self.bytes.clear();
            self.entries.clear();
        }
    }
}
