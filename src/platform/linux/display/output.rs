//! What fbdev and DRM have in common.

use std::fs::File;
use std::io::ErrorKind;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::Path;

use anyhow::{anyhow, ensure};

use crate::gfx::{Damage, Size};
use crate::platform::linux::systemd::is_service;
use crate::platform::{Buffer, DisplayInfo};

/// A display that is in use. Dropping it gives the display back.
pub trait Output {
    /// Everything but the backlight, which is a separate device.
    fn describe(&self, root: &Path) -> DisplayInfo;

    /// This and `present` work like their namesakes in `Platform`.
    fn buffer(&mut self) -> Option<Buffer<'_>>;
    fn present(&mut self, damage: &Damage);

    /// Paints it black, where closing it would leave our last picture standing.
    fn clear(&mut self) {}

    /// Errors are ignored, because many drivers cannot blank.
    fn set_blank(&mut self, blank: bool);

    /// Called when a monitor has been plugged in or out.
    fn check_connectors(&mut self) {}

    /// Whether it has to be closed, and perhaps opened again.
    fn is_gone(&self) -> bool;
}

/// Opens a character device of this `major` number. `what` names such a device for the user.
pub fn open_device(path: &Path, major: u32, what: &str) -> anyhow::Result<File> {
    let name = path.display();
    let cannot_open = |error: std::io::Error| match error.kind() {
        ErrorKind::PermissionDenied if is_service() => anyhow!(
            "no permission to open {name} yet. If that lasts, `fbarcade doctor` gives the fix"
        ),
        ErrorKind::PermissionDenied => anyhow!(
            "no permission to open {name}. Run fbarcade as root, or see `fbarcade doctor` for the fix"
        ),
        _ => anyhow!("cannot open {name}: {error}"),
    };
    // Checked before opening, because opening some devices (a watchdog) has side effects.
    let node = path.metadata().map_err(cannot_open)?;
    ensure!(
        node.file_type().is_char_device() && nix::libc::major(node.rdev()) == major,
        "{name} is not {what}. `fbarcade doctor` lists those that there are"
    );
    let file = File::options().read(true).write(true).open(path);
    file.map_err(cannot_open)
}

/// Drivers report an unknown size as 0 or -1, and some monitors report their aspect ratio.
pub fn plausible_millimetres(pixels: Size, millimetres: Size) -> Option<Size> {
    let across = pixels.width as f32 / millimetres.width as f32;
    let down = pixels.height as f32 / millimetres.height as f32;
    let is_square = (0.75..1.34).contains(&(across / down));
    (is_square && (0.5..30.0).contains(&across)).then_some(millimetres)
}
