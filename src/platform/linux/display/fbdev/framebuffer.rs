//! One open framebuffer device.

use std::ffi::c_ulong;
use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use anyhow::{Context, anyhow};
use linuxfb::BlankingLevel::{Powerdown, Unblank};
use nix::libc::minor;
use nix::unistd::{SysconfVar, fsync, sysconf};

use super::geometry::Mode;
use super::ioctl::{self, FbCon2fbmap, FbVarScreeninfo};
use super::refresh::Call;
use crate::gfx::{Channel, Rotation, Size};
use crate::platform::linux::display::{orientation, output::open_device};

const FRAMEBUFFER_MAJOR: u32 = 29;

/// An open `/dev/fb*`, and the mode that it had when it was opened.
pub struct Framebuffer {
    device: linuxfb::Framebuffer,
    /// The same device, opened again: linuxfb gives no descriptor for `mmap` or `fsync`.
    pub file: File,
    variable: FbVarScreeninfo,
    pub mode: Mode,
}

impl Framebuffer {
    /// Changes nothing on the display.
    pub fn open(path: &Path) -> anyhow::Result<Framebuffer> {
        let name = path.display();
        let file = open_device(path, FRAMEBUFFER_MAJOR, "a framebuffer")?;
        let no_answer = || format!("the driver of {name} does not answer");
        let device = linuxfb::Framebuffer::new(path).map_err(|_| anyhow!(no_answer()))?;
        let (mut fixed, mut variable) = Default::default();
        // SAFETY: this is a framebuffer, and both structures have the kernel's layout.
        unsafe {
            ioctl::fbioget_fscreeninfo(file.as_raw_fd(), &mut fixed).with_context(no_answer)?;
            ioctl::fbioget_vscreeninfo(file.as_raw_fd(), &mut variable).with_context(no_answer)?;
        }
        let page = sysconf(SysconfVar::PAGE_SIZE)?.context("the page size is unknown")?;
        let layout = device.get_pixel_layout();
        let mode = Mode {
            size: Size::from(device.get_size()),
            virtual_width: device.get_virtual_size().0,
            offset: device.get_offset(),
            bits: variable.bits_per_pixel,
            channels: [layout.red, layout.green, layout.blue, layout.alpha].map(|it| Channel {
                offset: it.offset,
                length: it.length,
            }),
            fb_type: fixed.r#type,
            visual: fixed.visual,
            line_length: fixed.line_length,
            memory_length: fixed.smem_len,
            page_offset: (fixed.smem_start % page as c_ulong) as u32,
            millimetres: Size::from(device.get_physical_size()),
        };
        Ok(Framebuffer {
            device,
            file,
            variable,
            mode,
        })
    }

    /// The rotation of the console, if that is on this display.
    pub fn rotation(&self, root: &Path) -> Rotation {
        let own = self.file.metadata().map_or(0, |it| minor(it.rdev())) as i32;
        let mut map = FbCon2fbmap {
            console: 1,
            framebuffer: -1,
        };
        // SAFETY: the kernel reads and writes one `struct fb_con2fbmap`.
        _ = unsafe { ioctl::fbioget_con2fbmap(self.file.as_raw_fd(), &mut map) };
        match map.framebuffer {
            number if number == own => orientation::of_console(root),
            -1 => orientation::of_command_line(root),
            _ => Rotation::Deg0,
        }
    }

    pub fn set_blank(&self, blank: bool) {
        _ = self.device.blank(if blank { Powerdown } else { Unblank });
    }

    pub fn call(&self, call: Call) -> nix::Result<()> {
        let (fd, mut variable) = (self.file.as_raw_fd(), self.variable);
        match call {
            Call::Fsync => fsync(&self.file),
            // SAFETY: the structure has the kernel's layout.
            Call::Pan => unsafe { ioctl::fbiopan_display(fd, &mut variable) }.map(drop),
            // SAFETY: the kernel reads one `u32`, the number of the output.
            Call::WaitForVsync => unsafe { ioctl::fbio_waitforvsync(fd, &0) }.map(drop),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::linux::fake_root::FakeRoot;

    #[test]
    fn what_is_no_framebuffer_is_refused_untouched() {
        let tree = FakeRoot::new();
        let file = tree.file("notes", "mine");
        for path in [&file, tree.root()] {
            let refusal = Framebuffer::open(path).err().unwrap().to_string();
            assert!(refusal.contains("is not a framebuffer"), "{refusal}");
        }
        assert_eq!(std::fs::read(file).unwrap(), b"mine\n");
    }
}
