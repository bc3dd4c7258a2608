//! The thread that sends frames to the display, so that the main loop never waits for that.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{Builder, JoinHandle};

use crate::platform::Waker;

#[derive(Default)]
struct Flags {
    /// It is set from when the loop hands over a frame until the display shows it.
    is_busy: AtomicBool,
    /// The loop was not allowed to paint, and has to be woken when it may.
    is_awaited: AtomicBool,
    has_failed: AtomicBool,
}

/// The loop's handle of that thread. A `Frame` is what the thread needs to know of each frame.
pub struct FrameThread<Frame> {
    flags: Arc<Flags>,
    running: Option<(SyncSender<Frame>, JoinHandle<()>)>,
}

impl<Frame: Send + 'static> FrameThread<Frame> {
    /// `show` sends a frame to the display and waits for that. It returns false if it has failed,
    /// which ends the thread and wakes the loop.
    pub fn start(
        name: &str,
        waker: Waker,
        mut show: impl FnMut(Frame) -> bool + Send + 'static,
    ) -> std::io::Result<Self> {
        let (sender, frames) = sync_channel(1);
        let flags = Arc::new(Flags::default());
        let shared = Arc::clone(&flags);
        let thread = Builder::new().name(name.into()).spawn(move || {
            for frame in frames {
                if !show(frame) {
                    shared.has_failed.store(true, SeqCst);
                    return waker();
                }
                shared.is_busy.store(false, SeqCst);
                if shared.is_awaited.swap(false, SeqCst) {
                    waker();
                }
            }
        })?;
        let running = Some((sender, thread));
        Ok(FrameThread { flags, running })
    }

    /// Whether the display shows the last frame. If not, the loop is woken when it does.
    pub fn may_paint(&self) -> bool {
        // This is set first, so that a frame that is shown between these lines cannot be missed.
        self.flags.is_awaited.store(true, SeqCst);
        let is_busy = self.flags.is_busy.load(SeqCst);
        self.flags.is_awaited.fetch_and(is_busy, SeqCst);
        !is_busy
    }

    /// Hands over a frame. It is dropped if another is still waiting, which cannot happen after
    /// `may_paint` has returned true.
    pub fn send(&self, frame: Frame) {
        self.flags.is_busy.store(true, SeqCst);
        if let Some((sender, _)) = &self.running {
            _ = sender.try_send(frame);
        }
    }

    pub fn has_failed(&self) -> bool {
        self.flags.has_failed.load(SeqCst)
    }
}

impl<Frame> Drop for FrameThread<Frame> {
    /// Waits for the last frame, so that the thread cannot disturb the display's next user.
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.running.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Receiver, channel};

    use super::*;

    #[test]
    fn the_loop_is_woken_only_if_it_was_refused() {
        for is_refused in [false, true] {
            let (wake, wakeups) = channel();
            let waker = Arc::new(move || wake.send(()).unwrap());
            let show = |finished: Receiver<()>| finished.recv().is_ok();
            let thread = FrameThread::start("test", waker, show).unwrap();
            let (finish, finished) = channel();
            assert!(thread.may_paint());
            thread.send(finished);
            if is_refused {
                assert!(!thread.may_paint() && !thread.may_paint());
            }
            finish.send(()).unwrap();
            if is_refused {
                wakeups.recv().unwrap();
                assert!(thread.may_paint());
            }
            drop(thread);
            assert_eq!(wakeups.try_iter().count(), 0);
        }
    }
}
