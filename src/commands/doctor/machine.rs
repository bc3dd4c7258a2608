//! The machine that `doctor` examines.

use std::io;
use std::path::Path;
use std::time::Duration;

use nix::errno::Errno;

use super::account::Account;
use super::report::quoted;
use crate::config::Config;
use crate::gfx::{Panel, Size};
use crate::input::{DeviceInfo, Learned};
use crate::platform::linux::display::choice::Candidate;
use crate::platform::linux::display::fbdev::framebuffer::Framebuffer;
use crate::platform::linux::display::fbdev::geometry::Mode;
use crate::platform::linux::display::kms;
use crate::platform::linux::input::device::{InputDevice, udev_matrix};
use crate::platform::linux::sound::aplay;
use crate::platform::service::find_command;

/// The questions that need a system call. Everything else is read from files under `Machine::root`.
pub trait Kernel {
    fn screen(&self, path: &Path) -> anyhow::Result<Mode>;

    fn connector(&self, screen: &Candidate, mode: Option<Size>) -> anyhow::Result<Panel>;

    /// Its description, and whether some program has grabbed it.
    fn input(&self, path: &Path) -> io::Result<(DeviceInfo, bool)>;

    fn has_aplay(&self) -> bool;

    fn is_full(&self, folder: &Path) -> bool;

    fn sleep(&self, time: Duration);
}

/// Asks the kernel that this program runs on.
pub struct RealKernel;

impl Kernel for RealKernel {
    fn screen(&self, path: &Path) -> anyhow::Result<Mode> {
        Ok(Framebuffer::open(path)?.mode)
    }

    fn connector(&self, screen: &Candidate, mode: Option<Size>) -> anyhow::Result<Panel> {
        kms::probe(screen, mode)
    }

    fn input(&self, path: &Path) -> io::Result<(DeviceInfo, bool)> {
        let mut device = InputDevice::open(path)?;
        let info = device.describe(udev_matrix(Path::new("/"), path))?;
        // The only way to detect a grab is to try one. Ours ends when the device is closed.
        let refusal = device.grab().err().and_then(|error| error.raw_os_error());
        Ok((info, refusal == Some(Errno::EBUSY as i32)))
    }

    fn has_aplay(&self) -> bool {
        aplay::find_program().is_some()
    }

    fn sleep(&self, time: Duration) {
        std::thread::sleep(time);
    }

    fn is_full(&self, folder: &Path) -> bool {
        let disk = nix::sys::statvfs::statvfs(folder);
        disk.is_ok_and(|disk| disk.blocks() > 0 && disk.blocks_available() == 0)
    }
}

/// The machine, and the account whose permissions are checked.
pub struct Machine<'a> {
    pub root: &'a Path,
    pub kernel: &'a dyn Kernel,
    pub account: Account,
    pub config: &'a Config,
    pub learned: &'a Learned,
    /// The state folder.
    pub folder: &'a Path,
    pub kiosk_running: bool,
    /// False inside the kiosk's loop, which must never sleep.
    pub may_wait: bool,
}

impl Machine<'_> {
    fn has_command(&self, name: &str) -> bool {
        find_command(self.root, name).is_some()
    }

    /// `line` if the board has the command that it needs, and otherwise advice in words.
    pub fn advise(&self, command: &str, line: impl Into<String>, words: &str) -> String {
        if self.has_command(command) {
            line.into()
        } else {
            words.to_owned()
        }
    }

    /// Fixes are written for a board with sudo and with fbarcade installed. This one may lack either.
    pub fn in_own_words(&self, fix: &str) -> String {
        let mut fix = fix.to_owned();
        if !self.has_command("fbarcade")
            && let Ok(program) = std::env::current_exe()
        {
            fix = fix.replace("sudo fbarcade ", &format!("sudo {} ", quoted(program)));
        }
        if self.has_command("sudo") {
            fix
        } else {
            fix.replace("sudo ", "")
        }
    }

    /// The fix for a device that fails for reasons of its own.
    pub fn see_kernel_log(&self, pattern: &str) -> String {
        let line = format!("sudo dmesg | grep -iE '{pattern}'");
        let words = "look for its driver in the kernel's messages";
        self.advise("dmesg", line, words)
    }
}
