//! The clock, and the one `poll` in which the program sleeps.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use nix::errno::Errno;
use nix::fcntl::OFlag;
use nix::libc;
use nix::poll::{PollFd, PollFlags, ppoll};
use nix::sys::signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SigSet, Signal};
use nix::sys::signalfd::{SfdFlags, SignalFd};
use nix::time::ClockId;
use nix::unistd::{pipe2, read, write};

use crate::Millis;
use crate::platform::Waker;

const EXIT_SIGNALS: [Signal; 4] = [SIGTERM, SIGINT, SIGHUP, SIGQUIT];

/// The longest sleep on a kernel without signalfd, where a signal does not end it.
const SIGNAL_POLL_INTERVAL: Millis = 250;

fn uptime() -> Duration {
    let time = ClockId::CLOCK_MONOTONIC.now();
    time.expect("Linux always has a monotonic clock").into()
}

/// The same clock as in the timestamps of input events.
pub fn now() -> Millis {
    uptime().as_millis() as Millis
}

/// What ended a sleep. After a timeout, no field is set.
#[derive(Debug, Default, PartialEq)]
pub struct Wakeup {
    pub by_signal: Option<Signal>,
    pub by_waker: bool,
    pub by_source: bool,
}

/// Sleeps until a descriptor is readable, a signal arrives, a waker is called or a time is reached.
pub struct Poller {
    signals: SigSet,
    /// It only ends the sleep. `take_signal` works with or without it.
    signalfd: Option<SignalFd>,
    /// Its two ends. Unlike eventfd, a pipe cannot be left out of a kernel.
    pipe: Arc<(OwnedFd, OwnedFd)>,
}

impl Poller {
    /// Blocks the exit signals and `others`. From now on, `sleep` returns them.
    pub fn new(others: &[Signal]) -> anyhow::Result<Self> {
        let signals: SigSet = EXIT_SIGNALS.iter().chain(others).copied().collect();
        // Ctrl and Z are both game keys, and a stopped program would keep the display and grabs.
        (signals | Signal::SIGTSTP).thread_block()?;
        let signalfd = SignalFd::with_flags(&signals, SfdFlags::SFD_CLOEXEC);
        if let Err(error) = signalfd {
            log::warn!("cannot make a signalfd ({error}), so signals are found by polling");
        }
        let pipe = pipe2(OFlag::O_NONBLOCK | OFlag::O_CLOEXEC).context("cannot make a pipe")?;
        Ok(Poller {
            signals,
            signalfd: signalfd.ok(),
            pipe: Arc::new(pipe),
        })
    }

    pub fn waker(&self) -> Waker {
        let pipe = Arc::clone(&self.pipe);
        // This fails only if the pipe is full, and that also ends the sleep.
        Arc::new(move || _ = write(&pipe.1, &[0]))
    }

    fn take_signal(&self) -> Option<Signal> {
        let (signals, no_details) = (self.signals.as_ref(), std::ptr::null_mut());
        // SAFETY: a `timespec` of zeros means not to wait, and the details may be left out.
        let number = unsafe { libc::sigtimedwait(signals, no_details, &std::mem::zeroed()) };
        Signal::try_from(number).ok()
    }

    pub fn sleep<'a>(
        &'a self,
        sources: impl IntoIterator<Item = BorrowedFd<'a>>,
        until: Option<Millis>,
    ) -> anyhow::Result<Wakeup> {
        let signalfd = self.signalfd.as_ref().map(SignalFd::as_fd);
        let own = std::iter::once(self.pipe.0.as_fd()).chain(signalfd);
        let watch = |fd| PollFd::new(fd, PollFlags::POLLIN);
        let mut watched: Vec<_> = own.chain(sources).map(watch).collect();
        let signal_poll = signalfd.is_none().then(|| now() + SIGNAL_POLL_INTERVAL);
        let until = until.into_iter().chain(signal_poll).min();
        // The cap keeps the seconds within a 32-bit `time_t`.
        let timeout = until.map(|until| {
            let left = Duration::from_millis(until).saturating_sub(uptime());
            left.min(Duration::from_secs(i32::MAX as u64)).into()
        });
        match ppoll(&mut watched, timeout, None) {
            Err(Errno::EINTR) => return Ok(Wakeup::default()),
            outcome => outcome.context("cannot wait for input")?,
        };
        let is_ready = |fd: &PollFd| fd.any().unwrap_or(true);
        let may_have_signal = signalfd.is_none() || is_ready(&watched[1]);
        let first_source = 1 + usize::from(signalfd.is_some());
        Ok(Wakeup {
            by_signal: may_have_signal.then(|| self.take_signal()).flatten(),
            by_waker: is_ready(&watched[0]) && read(&self.pipe.0, &mut [0; 256]).is_ok(),
            by_source: watched[first_source..].iter().any(is_ready),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sleep_never_ends_before_its_time() {
        let poller = Poller::new(&[]).unwrap();
        let until = now() + 5;
        assert_eq!(poller.sleep([], Some(until)).unwrap(), Wakeup::default());
        assert!(now() >= until);
    }

    #[test]
    fn many_calls_of_the_waker_are_one_wakeup() {
        let poller = Poller::new(&[]).unwrap();
        let waker = poller.waker();
        let caller = std::thread::spawn(move || (0..3).for_each(|_| waker()));
        caller.join().unwrap();
        assert!(poller.sleep([], Some(Millis::MAX)).unwrap().by_waker);
        assert_eq!(poller.sleep([], Some(0)).unwrap(), Wakeup::default());
    }

    #[test]
    fn a_signal_ends_the_sleep_and_not_the_program_with_or_without_signalfd() {
        let mut poller = Poller::new(&[Signal::SIGUSR1]).unwrap();
        for signal in EXIT_SIGNALS.into_iter().chain([Signal::SIGUSR1]) {
            nix::sys::signal::raise(signal).unwrap();
            assert_eq!(poller.sleep([], None).unwrap().by_signal, Some(signal));
        }
        poller.signalfd = None;
        nix::sys::signal::raise(SIGTERM).unwrap();
        assert_eq!(poller.sleep([], None).unwrap().by_signal, Some(SIGTERM));
    }
}
