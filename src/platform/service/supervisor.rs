//! Does for the kiosk, under any other init, what `fbarcade.service` has systemd do.
//!
//! It restarts the kiosk when that ends or its watchdog pings stop, and powers off or reboots when
//! its exit status asks. The board's init only has to keep the supervisor itself running.

use std::fs::{self, File};
use std::os::fd::AsFd;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, ensure};
use nix::libc;
use nix::sys::signal::{SigSet, Signal, kill};
use nix::sys::stat::{Mode, umask};
use nix::unistd::Pid;

use super::control::{self, Order};
use super::{COMMAND_FOLDERS, run_command, wait_until};
use crate::Millis;
use crate::platform::linux::poller::{Poller, now};

/// The exit statuses with which the kiosk asks to power off or to reboot. The unit acts on them
/// too, which is how an unprivileged program powers a board off.
pub const POWER_OFF: u8 = 10;
pub const REBOOT: u8 = 11;

/// These two are the unit's `WatchdogSec` and `RestartSec`.
const WATCHDOG: Duration = Duration::from_secs(20);
const RESTART_DELAY: Millis = 1000;
/// The first frame may wait for a slow card, so this is systemd's usual limit for a start.
const START_LIMIT: Millis = 90_000;
/// The log is in memory, so it starts afresh at this size.
const LOG_LIMIT: u64 = 256 << 10;

enum Kiosk {
    /// It counts as hung if it says nothing before this time.
    Running(Child, Millis),
    /// It is to be started at this time.
    Due(Millis),
    Stopped,
}

impl Kiosk {
    fn deadline(&self) -> Option<Millis> {
        match *self {
            Kiosk::Running(_, deadline) | Kiosk::Due(deadline) => Some(deadline),
            Kiosk::Stopped => None,
        }
    }

    /// Takes the step that the time, or the child's exit, calls for.
    fn advance(&mut self, command: &mut Command) -> anyhow::Result<()> {
        match self {
            Kiosk::Due(time) if *time <= now() => {
                *self = match command.stdin(console()).spawn() {
                    Ok(child) => Kiosk::Running(child, now() + START_LIMIT),
                    Err(error) => {
                        log::error!("cannot start the kiosk: {error}");
                        Kiosk::Due(now() + RESTART_DELAY)
                    }
                };
            }
            Kiosk::Running(child, deadline) => {
                if let Some(status) = child.try_wait()? {
                    *self = after_exit(status);
                } else if *deadline <= now() {
                    log::error!("the kiosk hangs");
                    // An abort only restores the console, so it needs less time than saving does.
                    self.stop(Signal::SIGABRT, Duration::from_secs(3));
                    *self = Kiosk::Due(now());
                }
            }
            Kiosk::Due(_) | Kiosk::Stopped => {}
        }
        Ok(())
    }

    /// Sends a signal that lets it tidy up, and kills it if that is not enough.
    fn stop(&mut self, signal: Signal, patience: Duration) {
        if let Kiosk::Running(mut child, _) = std::mem::replace(self, Kiosk::Stopped) {
            _ = kill(Pid::from_raw(child.id() as i32), signal);
            wait_until(patience, || !matches!(child.try_wait(), Ok(None)));
            _ = child.kill();
            _ = child.wait();
        }
    }
}

fn after_exit(status: ExitStatus) -> Kiosk {
    log::info!("the kiosk ended with {status}");
    let request = match status.code().map(|code| code as u8) {
        Some(POWER_OFF) => "poweroff",
        Some(REBOOT) => "reboot",
        _ => return Kiosk::Due(now() + RESTART_DELAY),
    };
    match run_command(&[request]) {
        Ok(()) => Kiosk::Stopped,
        Err(error) => {
            log::error!("{error:#}");
            Kiosk::Due(now())
        }
    }
}

/// The first console, which the kiosk takes when it is its input. Some kernels have none.
fn console() -> Stdio {
    let mut options = File::options();
    options.read(true).write(true).custom_flags(libc::O_NOCTTY);
    options.open("/dev/tty1").map_or(Stdio::null(), Stdio::from)
}

/// Keeps `command` running until a signal or an order ends this process.
pub fn supervise(mut command: Command, folder: &Path) -> anyhow::Result<()> {
    ensure!(
        !control::is_listening(folder),
        "a supervisor is running already"
    );
    let poller = Poller::new(&[Signal::SIGCHLD])?;
    // Only root may send orders.
    umask(Mode::S_IWGRP | Mode::S_IWOTH);
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let address = folder.join(control::SOCKET);
    _ = fs::remove_file(&address);
    let socket = UnixDatagram::bind(&address).context("cannot make the notify socket")?;
    socket.set_nonblocking(true)?;
    // init would send our messages to the serial console, into the builder's shell.
    let log_path = folder.join(control::LOG);
    let log = File::options().append(true).create(true).open(log_path)?;
    nix::unistd::dup2_stderr(&log)?;

    command
        .env("FBARCADE_SERVICE", "1")
        .env("NOTIFY_SOCKET", &address)
        .env("WATCHDOG_USEC", WATCHDOG.as_micros().to_string())
        .env("RUNTIME_DIRECTORY", folder)
        .env("PATH", COMMAND_FOLDERS);
    // SAFETY: between fork and exec the closure only makes two system calls.
    unsafe {
        command.pre_exec(|| {
            // An orphan would keep the screen from the kiosk of the next supervisor.
            nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?;
            Ok(SigSet::empty().thread_set_mask()?)
        });
    }

    let mut kiosk = Kiosk::Due(now());
    let mut message = [0; 64];
    'running: loop {
        if log.metadata()?.len() > LOG_LIMIT {
            log.set_len(0)?;
        }
        kiosk.advance(&mut command)?;
        let wakeup = poller.sleep([socket.as_fd()], kiosk.deadline())?;
        if wakeup.by_signal.is_some_and(|it| it != Signal::SIGCHLD) {
            break;
        }
        while let Ok(length) = socket.recv(&mut message) {
            let order = String::from_utf8_lossy(&message[..length]).parse().ok();
            match (order, &mut kiosk) {
                (Some(Order::Quit), _) => break 'running,
                (Some(Order::Stop), _) => kiosk.stop(Signal::SIGTERM, WATCHDOG),
                (Some(Order::Start), Kiosk::Stopped) => kiosk = Kiosk::Due(now()),
                // Any other message is from the kiosk, and shows that it is alive.
                (None, Kiosk::Running(_, deadline)) => {
                    *deadline = now() + WATCHDOG.as_millis() as Millis;
                }
                _ => {}
            }
        }
    }
    kiosk.stop(Signal::SIGTERM, WATCHDOG);
    Ok(())
}
