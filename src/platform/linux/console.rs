//! The virtual terminal: keeping its text off the picture, and taking turns with the others.

use std::fs::File;
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::os::unix::fs::OpenOptionsExt;
use std::sync::atomic::{AtomicI32, Ordering};

use linuxfb::TerminalMode;
use nix::libc;
use nix::sys::signal::Signal;
use nix::sys::termios::{FlushArg, tcflush};

/// The kernel asks us to give up the screen, and tells us that we have it back.
pub const RELEASE: Signal = Signal::SIGUSR1;
pub const ACQUIRE: Signal = Signal::SIGUSR2;

const VT_PROCESS: u8 = 1;

/// `struct vt_mode`. The default hands switching back to the kernel.
#[repr(C)]
#[derive(Default)]
struct Switching {
    mode: u8,
    wait: u8,
    release_signal: i16,
    acquire_signal: i16,
    unused_signal: i16,
}

mod ioctl {
    use super::Switching;

    nix::ioctl_write_int_bad!(kd_set_mode, 0x4B3A);
    nix::ioctl_read_bad!(vt_get_mode, 0x5601, Switching);
    nix::ioctl_write_ptr_bad!(vt_set_mode, 0x5602, Switching);
    nix::ioctl_read_bad!(vt_get_state, 0x5603, [u16; 3]);
    nix::ioctl_write_int_bad!(vt_release_display, 0x5605);
    nix::ioctl_write_int_bad!(vt_activate, 0x5606);
    nix::ioctl_read!(tty_get_device, b'T', 0x32, u32);
}

/// The descriptor of the console that needs restoring, for signal handlers to find.
static TAKEN: AtomicI32 = AtomicI32::new(-1);

/// Gives the console back to text. Safe to call from a signal handler.
pub fn restore() {
    const KD_TEXT: i32 = 0;
    let tty: RawFd = TAKEN.swap(-1, Ordering::SeqCst);
    if tty >= 0 {
        // SAFETY: `TAKEN` is cleared before the console is closed, and the mode outlives the call.
        unsafe {
            _ = ioctl::kd_set_mode(tty, KD_TEXT);
            _ = ioctl::vt_set_mode(tty, &Switching::default());
        }
    }
}

pub struct Console {
    tty: File,
    number: u16,
    is_in_front: bool,
}

impl Console {
    /// Our own console; else, as over ssh, the one in front, unless a desktop has that.
    pub fn take() -> Option<Console> {
        let open = |path| {
            let mut options = File::options();
            (options.write(true).custom_flags(libc::O_NOCTTY).open(path)).ok()
        };
        let input = std::io::stdin().as_fd().try_clone_to_owned().ok();
        let is_free = |tty: &File| switching(tty).is_some_and(|now| now.mode != VT_PROCESS);
        let console = (input.map(File::from).and_then(Self::claim))
            .or_else(|| open("/dev/tty").and_then(Self::claim))
            .or_else(|| open("/dev/tty0").filter(is_free).and_then(Self::claim));
        if console.is_none() && std::path::Path::new("/dev/tty0").exists() {
            log::warn!(
                "cannot take the console, so its cursor may blink over the picture: \
                 start fbarcade on the board's own console, or with sudo"
            );
        }
        console
    }

    fn claim(tty: File) -> Option<Console> {
        switching(&tty)?;
        let mut device = 0;
        // SAFETY: the kernel writes one `u32`.
        unsafe { ioctl::tty_get_device(tty.as_raw_fd(), &mut device) }.ok()?;
        linuxfb::set_terminal_mode(&tty, TerminalMode::Graphics).ok()?;
        TAKEN.store(tty.as_raw_fd(), Ordering::SeqCst);
        let mut console = Console {
            tty,
            number: libc::minor(device.into()) as u16,
            is_in_front: false,
        };
        let by_signals = Switching {
            mode: VT_PROCESS,
            release_signal: RELEASE as i16,
            acquire_signal: ACQUIRE as i16,
            ..Switching::default()
        };
        // SAFETY: the kernel reads one `struct vt_mode`.
        unsafe { ioctl::vt_set_mode(console.tty.as_raw_fd(), &by_signals) }.ok()?;
        console.note_return();
        if !console.is_in_front {
            console.switch_to(console.number as u8);
        }
        Some(console)
    }

    pub fn is_in_front(&self) -> bool {
        self.is_in_front
    }

    /// Asks for a switch; `RELEASE` or `ACQUIRE` follows.
    pub fn switch_to(&self, number: u8) {
        // SAFETY: the argument is a plain number.
        if let Err(error) = unsafe { ioctl::vt_activate(self.tty.as_raw_fd(), number.into()) } {
            log::warn!("cannot switch to console {number}: {error}");
        }
    }

    /// Lets the switch go ahead. After a stray signal there is none, and we stay in front.
    pub fn leave(&mut self) {
        // SAFETY: the argument is a plain number.
        let switched = unsafe { ioctl::vt_release_display(self.tty.as_raw_fd(), 1) };
        self.is_in_front &= switched.is_err();
    }

    pub fn note_return(&mut self) {
        let mut state = [0; 3];
        // SAFETY: the kernel writes within one `struct vt_stat`, which is three `u16`s.
        let asked = unsafe { ioctl::vt_get_state(self.tty.as_raw_fd(), &mut state) };
        self.is_in_front = asked.is_err() || state[0] == self.number;
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        // Keys that no grab held back must not land at the prompt.
        _ = tcflush(&self.tty, FlushArg::TCIFLUSH);
        restore();
    }
}

/// `None` for anything but a virtual terminal.
fn switching(tty: &File) -> Option<Switching> {
    let mut switching = Switching::default();
    std::io::IsTerminal::is_terminal(tty).then_some(())?;
    // SAFETY: a terminal writes one `struct vt_mode`, or refuses.
    unsafe { ioctl::vt_get_mode(tty.as_raw_fd(), &mut switching) }.ok()?;
    Some(switching)
}
