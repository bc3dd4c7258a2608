//! The virtual terminal: graphics mode, which hides its text, and switching between consoles.

use std::fs::File;
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::sync::atomic::{AtomicI32, Ordering};

use linuxfb::TerminalMode;
use nix::libc;
use nix::sys::signal::Signal;
use nix::sys::termios::{FlushArg, tcflush};

/// The signals that the kernel sends before it leaves our console, and after it returns to it.
pub const RELEASE: Signal = Signal::SIGUSR1;
pub const ACQUIRE: Signal = Signal::SIGUSR2;

const KD_TEXT: i32 = 0;
const VT_PROCESS: u8 = 1;

/// `struct vt_mode`. The default is `VT_AUTO`: the kernel switches without asking.
#[repr(C)]
#[derive(Default)]
struct VtMode {
    mode: u8,
    waitv: u8,
    relsig: i16,
    acqsig: i16,
    frsig: i16,
}

/// `struct vt_stat`.
#[repr(C)]
#[derive(Default)]
struct VtStat {
    v_active: u16,
    v_signal: u16,
    /// Bit N is set if some program has console N open.
    v_state: u16,
}

/// The requests of `linux/kd.h` and `linux/vt.h`, each under its own name in lower case.
mod ioctl {
    nix::ioctl_write_int_bad!(kdsetmode, 0x4B3A);
    nix::ioctl_read_bad!(vt_getmode, 0x5601, super::VtMode);
    nix::ioctl_write_ptr_bad!(vt_setmode, 0x5602, super::VtMode);
    nix::ioctl_read_bad!(vt_getstate, 0x5603, super::VtStat);
    nix::ioctl_write_int_bad!(vt_reldisp, 0x5605);
    nix::ioctl_write_int_bad!(vt_activate, 0x5606);
    nix::ioctl_read_bad!(tiocgdev, nix::libc::TIOCGDEV, u32);
}

/// The descriptor of the console that needs restoring, for signal handlers to find.
static CONSOLE_FD: AtomicI32 = AtomicI32::new(-1);

/// Returns the console to text mode. Safe to call from a signal handler.
pub fn restore() {
    let tty: RawFd = CONSOLE_FD.swap(-1, Ordering::SeqCst);
    if tty >= 0 {
        // SAFETY: `CONSOLE_FD` is cleared before the console is closed, and the mode outlives the call.
        unsafe {
            _ = ioctl::kdsetmode(tty, KD_TEXT);
            _ = ioctl::vt_setmode(tty, &VtMode::default());
        }
    }
}

/// The virtual terminal that we hold in graphics mode. Dropping it restores text mode.
pub struct Console {
    tty: File,
    number: u16,
    is_active: bool,
}

impl Console {
    /// Takes the console that we were started on. Over ssh there is none, so it takes the active
    /// one, unless another program controls that.
    pub fn take() -> Option<Console> {
        let mut options = File::options();
        options.write(true).custom_flags(libc::O_NOCTTY);
        let open = |path| options.open(path).ok();
        let input = std::io::stdin().as_fd().try_clone_to_owned().ok();
        let is_free = |tty: &File| vt_mode(tty).is_some_and(|it| it.mode != VT_PROCESS);
        let console = input
            .map(File::from)
            .and_then(Self::claim)
            .or_else(|| open("/dev/tty").and_then(Self::claim))
            .or_else(|| open("/dev/tty0").filter(is_free).and_then(Self::claim));
        if console.is_none() && Path::new("/dev/tty0").exists() {
            log::warn!(
                "cannot take the console, so its cursor may blink over the picture: \
                 start fbarcade on the board's own console, or as root"
            );
        }
        console
    }

    fn claim(tty: File) -> Option<Console> {
        vt_mode(&tty)?;
        let mut device = 0;
        // SAFETY: the kernel writes one `u32`.
        unsafe { ioctl::tiocgdev(tty.as_raw_fd(), &mut device) }.ok()?;
        linuxfb::set_terminal_mode(&tty, TerminalMode::Graphics).ok()?;
        CONSOLE_FD.store(tty.as_raw_fd(), Ordering::SeqCst);
        let mut console = Console {
            tty,
            number: libc::minor(device.into()) as u16,
            is_active: false,
        };
        let by_signals = VtMode {
            mode: VT_PROCESS,
            relsig: RELEASE as i16,
            acqsig: ACQUIRE as i16,
            ..VtMode::default()
        };
        // SAFETY: the kernel reads one `struct vt_mode`.
        unsafe { ioctl::vt_setmode(console.tty.as_raw_fd(), &by_signals) }.ok()?;
        console.check_active();
        if !console.is_active {
            console.activate(console.number as u8);
        }
        Some(console)
    }

    pub fn is_active(&self) -> bool {
        self.is_active
    }

    /// Switches to another console, unless the player would find only a black screen there.
    pub fn switch_to(&self, number: u8) {
        // A second press of the keys may be handled after the first has taken effect.
        if !self.is_active {
            return;
        }
        let has_logind = Path::new("/run/systemd/seats/seat0").exists();
        let state = self.state();
        if state.is_some_and(|it| leads_somewhere(number, it.v_state, has_logind)) {
            self.activate(number);
        } else {
            log::info!("nothing runs on console {number}, so this one stays in front");
        }
    }

    /// Requests a switch. The kernel then sends `RELEASE` or `ACQUIRE`.
    fn activate(&self, number: u8) {
        // SAFETY: the argument is a plain number.
        if let Err(error) = unsafe { ioctl::vt_activate(self.tty.as_raw_fd(), number.into()) } {
            log::warn!("cannot switch to console {number}: {error}");
        }
    }

    /// Allows the pending switch. If the signal did not come from the kernel, this does nothing.
    pub fn release(&mut self) {
        // SAFETY: the argument is a plain number.
        let switched = unsafe { ioctl::vt_reldisp(self.tty.as_raw_fd(), 1) };
        self.is_active &= switched.is_err();
    }

    pub fn check_active(&mut self) {
        self.is_active = self.state().is_none_or(|it| it.v_active == self.number);
    }

    fn state(&self) -> Option<VtStat> {
        let mut state = VtStat::default();
        // SAFETY: the kernel writes within one `struct vt_stat`.
        unsafe { ioctl::vt_getstate(self.tty.as_raw_fd(), &mut state) }.ok()?;
        Some(state)
    }
}

/// Whether a program has that console open, or logind will start a login prompt on it.
fn leads_somewhere(number: u8, open_consoles: u16, has_logind: bool) -> bool {
    // The default of logind's `NAutoVTs`.
    const PROMPTS: u8 = 6;
    let is_open = open_consoles.unbounded_shr(number.into()) & 1 == 1;
    is_open || (has_logind && number <= PROMPTS)
}

impl Drop for Console {
    fn drop(&mut self) {
        // Discards keys that were typed during play, so that they do not reach the shell.
        _ = tcflush(&self.tty, FlushArg::TCIFLUSH);
        restore();
    }
}

/// `None` for anything but a virtual terminal.
fn vt_mode(tty: &File) -> Option<VtMode> {
    let mut mode = VtMode::default();
    std::io::IsTerminal::is_terminal(tty).then_some(())?;
    // SAFETY: a terminal writes one `struct vt_mode`, or refuses.
    unsafe { ioctl::vt_getmode(tty.as_raw_fd(), &mut mode) }.ok()?;
    Some(mode)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_console_leads_somewhere_if_it_is_open_or_logind_will_open_it() {
        let reachable = |has_logind| {
            Vec::from_iter((1..=63).filter(|&it| leads_somewhere(it, 0b1000_0011, has_logind)))
        };
        assert_eq!(reachable(false), [1, 7]);
        assert_eq!(reachable(true), [1, 2, 3, 4, 5, 6, 7]);
    }
}
