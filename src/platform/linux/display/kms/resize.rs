//! Finds out whether a DRM driver's framebuffer has the wrong size for its monitor.
//!
//! The kernel sizes that framebuffer once: to a 4K television's preferred mode, or for some other
//! output if the television was off. No fbdev call can change its mode, so DRM has to take over.

use std::path::Path;

use anyhow::{Context, ensure};
use drm::control::connector::State;

use super::card::Card;
use super::modes;
use crate::gfx::Size;
use crate::platform::fs::read_text;
use crate::platform::linux::display::choice::{Candidate, DisplayRank};

/// The connector to use in place of a framebuffer of this `size`, and the size to ask it for.
/// `None` if the framebuffer is right. It fails if the card cannot be asked yet.
pub fn replacement(
    root: &Path,
    framebuffer: &Candidate,
    size: Size,
    configured: Option<Size>,
) -> anyhow::Result<Option<(Candidate, Option<Size>)>> {
    if !is_in_doubt(framebuffer, size, configured) {
        return Ok(None);
    }
    let card = Card::open(&framebuffer.card(root).context("it has no card")?.path)?;
    // After a late hotplug the kernel lists only the modes that fit the framebuffer. A new probe
    // brings the others back, and only the master may ask for one.
    ensure!(card.is_master(), "another program has the card");
    let probed = card.connectors()?;
    let size_given = |connector: &Candidate, wanted| {
        let info = probed.iter().find(|it| it.to_string() == connector.name)?;
        let mode = modes::choose(info.modes(), wanted)?;
        (info.state() == State::Connected).then(|| modes::size_of(&mode))
    };
    let choice = choose_connector(root, framebuffer, size, configured, size_given);
    Ok(choice)
}

/// Whether the card is worth asking. A panel has one mode, and asking would delay the first frame.
pub fn is_in_doubt(framebuffer: &Candidate, size: Size, configured: Option<Size>) -> bool {
    let is_monitor = [DisplayRank::Monitor, DisplayRank::Unplugged].contains(&framebuffer.kind);
    framebuffer.is_drm && configured.map_or(is_monitor, |it| it != size)
}

/// The choice that `replacement` makes. `size_given` says which size a connector would be set to
/// when a size is wanted of it, or `None` if it cannot be used.
pub fn choose_connector(
    root: &Path,
    framebuffer: &Candidate,
    size: Size,
    configured: Option<Size>,
    size_given: impl Fn(&Candidate, Option<Size>) -> Option<Size>,
) -> Option<(Candidate, Option<Size>)> {
    let command_line = read_text(&root.join("proc/cmdline"));
    let mut best = None;
    for connector in framebuffer.connectors(root) {
        let wanted = configured.or(size_in_video_option(&command_line, &connector.name));
        match size_given(&connector, wanted) {
            Some(given) if given == size => return None,
            Some(_) => best = best.or(Some((connector, wanted))),
            None => {}
        }
    }
    best
}

/// The size in the kernel's `video=` option for this connector. A Raspberry Pi's firmware adds that
/// option by itself, also for 4K, so a size above our limit does not count as somebody's choice.
fn size_in_video_option(command_line: &str, connector: &str) -> Option<Size> {
    let words = command_line.split_whitespace();
    let options = words.filter_map(|it| it.strip_prefix("video="));
    let size = |option: &str| {
        let (name, mode) = option.split_once(':').unwrap_or((connector, option));
        let (width, rest) = mode.split_once('x').filter(|_| name == connector)?;
        let height = rest.split(|it: char| !it.is_ascii_digit()).next()?;
        let (width, height): (u16, u16) = (width.parse().ok()?, height.parse().ok()?);
        Some(Size::new(width.into(), height.into()))
    };
    let mut sizes = options.filter_map(size);
    sizes.find(|it| it.width * it.height <= modes::MAX_PIXELS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_on_the_kernels_command_line_is_kept_unless_it_is_too_large() {
        for (line, expected) in [
            ("quiet video=HDMI-A-1:800x480-16", Some((800, 480))),
            ("video=1280x720M@60D,rotate=180", Some((1280, 720))),
            (
                "video=Composite-1:720x480@60i video=HDMI-A-1:640x480",
                Some((640, 480)),
            ),
            ("video=HDMI-A-1:3840x2160M@30", None),
            ("video=HDMI-A-2:800x480 video=HDMI-A-1:D", None),
            ("video=HDMI-A-1:reflect_x video=99999x99999", None),
        ] {
            let size = size_in_video_option(line, "HDMI-A-1");
            assert_eq!(size, expected.map(Size::from), "{line}");
        }
    }
}
