//! Runs the writer on its own thread, so that a slow disk never delays a frame.

use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use super::writer::{Batch, Writer};
use crate::Millis;

/// Called on the worker's thread when saving starts or stops failing.
pub type StatusCallback = Arc<dyn Fn() + Send + Sync>;

/// What waits to be written, and how the writes so far went.
#[derive(Default)]
pub struct Queue {
    pub batch: Batch,
    pub failing: bool,
    pub writes: u64,
}

/// The writer and its queue, as the loop and the worker share them. The queue has its own lock,
/// which is never held during disk access.
pub struct SharedWriter {
    writer: Mutex<Writer>,
    queue: Mutex<Queue>,
}

impl SharedWriter {
    pub fn new(writer: Writer) -> Arc<Self> {
        Arc::new(SharedWriter {
            writer: Mutex::new(writer),
            queue: Mutex::default(),
        })
    }

    pub fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Blocks while a write is in progress.
    pub fn with_writer<T>(&self, work: impl FnOnce(&mut Writer) -> T) -> T {
        let mut writer = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let result = work(&mut writer);
        let mut queue = self.queue();
        (queue.failing, queue.writes) = (writer.is_failing(), writer.writes);
        result
    }

    /// Writes everything in the queue. Returns the delay before a retry, if one is needed.
    pub fn flush(&self) -> Option<Millis> {
        self.with_writer(|writer| {
            let batch = std::mem::take(&mut self.queue().batch);
            writer.write(batch);
            writer.retry_delay
        })
    }
}

enum Request {
    Flush,
    Stop,
}

/// The thread that writes.
pub struct Worker {
    requests: SyncSender<Request>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub fn start(shared: Arc<SharedWriter>, on_change: StatusCallback) -> std::io::Result<Self> {
        let (requests, received) = mpsc::sync_channel(1);
        let work = move || {
            let mut retry_delay = Duration::MAX;
            while !matches!(received.recv_timeout(retry_delay), Ok(Request::Stop)) {
                let was_failing = shared.queue().failing;
                retry_delay = shared.flush().map_or(Duration::MAX, Duration::from_millis);
                if shared.queue().failing != was_failing {
                    on_change();
                }
            }
        };
        let thread = Some(Builder::new().name("store".into()).spawn(work)?);
        Ok(Worker { requests, thread })
    }

    pub fn request_flush(&self) {
        // If the channel is full, a request is already waiting.
        let _ = self.requests.try_send(Request::Flush);
    }
}

impl Drop for Worker {
    /// Finishes the requested writes. If the thread panicked, it has already said so.
    fn drop(&mut self) {
        let _ = self.requests.send(Request::Stop);
        self.thread.take().map(JoinHandle::join);
    }
}
