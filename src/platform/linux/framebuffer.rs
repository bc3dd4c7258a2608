//! One open framebuffer device.

use std::ffi::c_ulong;
use std::fs::File;
use std::io::ErrorKind;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use linuxfb::BlankingLevel;
use nix::errno::Errno;
use nix::unistd::{SysconfVar, fsync, sysconf};

use super::geometry::Mode;
use crate::gfx::{Channel, Size};

const FRAMEBUFFER_MAJOR: u32 = 29;

/// `struct fb_fix_screeninfo`, which linuxfb keeps to itself.
#[repr(C)]
#[derive(Default)]
struct FixedInfo {
    id: [u8; 16],
    memory_start: c_ulong,
    memory_length: u32,
    kind: u32,
    kind_aux: u32,
    visual: u32,
    pan_steps: [u16; 3],
    line_length: u32,
    mmio_start: c_ulong,
    mmio_length: u32,
    accelerator: u32,
    capabilities: [u16; 3],
}

/// `struct fb_var_screeninfo`. A pan hands it back whole, and linuxfb rounds its depth to bytes.
#[repr(C)]
#[derive(Clone, Copy, Default)]
struct VariableInfo {
    sizes_and_offsets: [u32; 6],
    bits: u32,
    colors: [u32; 13],
    timings: [u32; 20],
}

const _: () = assert!(size_of::<FixedInfo>() == if size_of::<c_ulong>() == 8 { 80 } else { 68 });
const _: () = assert!(size_of::<VariableInfo>() == 160);

mod ioctl {
    nix::ioctl_read_bad!(get_variable_info, 0x4600, super::VariableInfo);
    nix::ioctl_read_bad!(get_fixed_info, 0x4602, super::FixedInfo);
    nix::ioctl_readwrite_bad!(pan_display, 0x4606, super::VariableInfo);
}

pub struct Framebuffer {
    device: linuxfb::Framebuffer,
    /// The same device again: linuxfb hands out no descriptor to map or sync.
    pub file: File,
    variable: VariableInfo,
    pub mode: Mode,
}

impl Framebuffer {
    /// Changes nothing on the screen.
    pub fn open(path: &Path) -> anyhow::Result<Framebuffer> {
        let name = path.display();
        let cannot_open = |error: std::io::Error| match error.kind() {
            ErrorKind::PermissionDenied if super::is_service() => anyhow!(
                "no permission to open {name} yet. If that lasts, `fbarcade doctor` gives the fix"
            ),
            ErrorKind::PermissionDenied => anyhow!(
                "no permission to open {name}. Join its group with \
                 `sudo usermod -aG video $USER` and log in again, or use sudo"
            ),
            _ => anyhow!("cannot open {name}: {error}"),
        };
        // Checked first, since merely opening some devices sets them off.
        let node = path.metadata().map_err(cannot_open)?;
        ensure!(
            node.file_type().is_char_device() && nix::libc::major(node.rdev()) == FRAMEBUFFER_MAJOR,
            "{name} is not a framebuffer. `fbarcade doctor` lists those that there are"
        );
        let file = (File::options().read(true).write(true).open(path)).map_err(cannot_open)?;
        let no_answer = || format!("the driver of {name} does not answer");
        let device = linuxfb::Framebuffer::new(path)
            .ok()
            .with_context(no_answer)?;
        let (mut fixed, mut variable) = Default::default();
        // SAFETY: this is a framebuffer, and both structures have the kernel's layout.
        unsafe {
            ioctl::get_fixed_info(file.as_raw_fd(), &mut fixed).with_context(no_answer)?;
            ioctl::get_variable_info(file.as_raw_fd(), &mut variable).with_context(no_answer)?;
        }
        let page = sysconf(SysconfVar::PAGE_SIZE)?.context("the page size is unknown")?;
        let layout = device.get_pixel_layout();
        let mode = Mode {
            size: Size::from(device.get_size()),
            virtual_width: device.get_virtual_size().0,
            offset: device.get_offset(),
            bits: variable.bits,
            channels: [layout.red, layout.green, layout.blue, layout.alpha].map(|it| Channel {
                offset: it.offset,
                length: it.length,
            }),
            kind: fixed.kind,
            visual: fixed.visual,
            line_length: fixed.line_length,
            memory_length: fixed.memory_length,
            page_offset: (fixed.memory_start % page as c_ulong) as u32,
            millimetres: Size::from(device.get_physical_size()),
        };
        Ok(Framebuffer {
            device,
            file,
            variable,
            mode,
        })
    }

    /// Many drivers cannot, which is no error.
    pub fn set_blank(&self, blank: bool) {
        _ = self.device.blank(match blank {
            true => BlankingLevel::Powerdown,
            false => BlankingLevel::Unblank,
        });
    }

    /// Makes the display show what has been written, and waits for that. `ENODEV` tells that
    /// the device is gone; a call that the driver does not have is not made again.
    ///
    /// Some drivers show nothing without a pan, at first or ever. Under DRM a pan is a whole
    /// mode commit: it is needed once, to light an output that no console has lit.
    pub fn present(&self, is_drm: bool, refused: &mut Refusals) -> nix::Result<()> {
        let check = |outcome: nix::Result<()>| match outcome {
            Err(Errno::ENODEV) => Err(Errno::ENODEV),
            outcome => Ok(outcome == Err(Errno::EINVAL)),
        };
        if !refused.sync {
            refused.sync = check(fsync(&self.file))?;
        }
        if !refused.pan {
            let mut variable = self.variable;
            // SAFETY: the structure has the kernel's layout.
            let panned = unsafe { ioctl::pan_display(self.file.as_raw_fd(), &mut variable) };
            refused.pan = check(panned.map(drop))? || (is_drm && panned.is_ok());
        }
        Ok(())
    }
}

/// The calls that `present` has learned to leave out.
#[derive(Default)]
pub struct Refusals {
    sync: bool,
    pan: bool,
}

#[cfg(test)]
mod tests {
    use super::super::tree::FakeTree;
    use super::*;

    #[test]
    fn what_is_no_framebuffer_is_refused_untouched() {
        let tree = FakeTree::new();
        let file = tree.file("notes", "mine");
        for path in [&file, tree.root()] {
            let refusal = Framebuffer::open(path).err().unwrap().to_string();
            assert!(refusal.contains("is not a framebuffer"), "{refusal}");
        }
        assert_eq!(std::fs::read(file).unwrap(), b"mine\n");
    }
}
