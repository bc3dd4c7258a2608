//! The writer on a thread of its own, so that a slow disk never holds up the loop.

use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

use super::writer::{Batch, Writer};
use crate::Millis;
use crate::platform::Waker;

/// What the loop leaves for the writer and learns from it. Nobody holds it across a disk's work.
#[derive(Default)]
pub struct Mailbox {
    pub batch: Batch,
    pub failing: bool,
    pub writes: u64,
}

pub struct Shared {
    writer: Mutex<Writer>,
    mailbox: Mutex<Mailbox>,
}

impl Shared {
    pub fn new(writer: Writer) -> Arc<Self> {
        Arc::new(Shared {
            writer: Mutex::new(writer),
            mailbox: Mutex::default(),
        })
    }

    pub fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for any write that is under way.
    pub fn with_writer<T>(&self, work: impl FnOnce(&mut Writer) -> T) -> T {
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let result = work(&mut writer);
        let mut mailbox = self.mailbox();
        (mailbox.failing, mailbox.writes) = (writer.is_failing(), writer.writes);
        result
    }

    /// Writes all that is waiting, and tells how soon to try again.
    pub fn write(&self) -> Option<Millis> {
        self.with_writer(|writer| {
            let batch = std::mem::take(&mut self.mailbox().batch);
            writer.write(batch);
            writer.retry
        })
    }
}

pub struct Background {
    bell: SyncSender<()>,
    thread: JoinHandle<()>,
}

impl Background {
    pub fn start(shared: Arc<Shared>, waker: Waker) -> std::io::Result<Self> {
        let (bell, rung) = mpsc::sync_channel(1);
        let work = move || {
            let mut retry = None;
            loop {
                let woken = match retry {
                    Some(delay) => rung.recv_timeout(Duration::from_millis(delay)),
                    None => rung.recv().map_err(RecvTimeoutError::from),
                };
                if woken == Err(RecvTimeoutError::Disconnected) {
                    return;
                }
                let was_failing = shared.mailbox().failing;
                retry = shared.write();
                if shared.mailbox().failing != was_failing {
                    waker();
                }
            }
        };
        let thread = std::thread::Builder::new().name("store".into());
        let thread = thread.spawn(work)?;
        Ok(Background { bell, thread })
    }

    pub fn ring(&self) {
        // A bell that is already ringing will do.
        let _ = self.bell.try_send(());
    }

    /// Returns once the writes that were rung for are over.
    pub fn stop(self) {
        drop(self.bell);
        // A panic there has reported itself.
        let _ = self.thread.join();
    }
}
