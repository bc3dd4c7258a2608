//! Drawing on `/dev/dri/card*`, with two buffers that take turns on the display.

mod card;
mod modes;
mod plane;
pub mod resize;

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use drm::control::{Device as _, Mode, connector, framebuffer};
use drm::{ClientCapability, Device as _};

use self::card::{Card, MappedBuffer};
use self::plane::{DrmModeRect, Plane};
use super::choice::{Candidate, Missing};
use super::frame_thread::FrameThread;
use super::orientation;
use super::output::{Output, plausible_millimetres};
use crate::gfx::{Damage, Panel, Rotation, Size};
use crate::platform::{Buffer, DisplayInfo, Waker};

const DRM_MODE_DPMS_ON: u64 = 0;
const DRM_MODE_DPMS_OFF: u64 = 3;

/// Checks that a connector can be drawn on, and in which layout. Changes nothing on the display.
pub fn probe(display: &Candidate, wanted: Option<Size>) -> anyhow::Result<Panel> {
    let (card, _, mode) = open_connector(display, wanted)?;
    Ok(card.create_buffer(modes::size_of(&mode))?.panel)
}

/// Whether a desktop or another program controls this card.
pub fn has_other_master(card: &Path) -> bool {
    Card::open(card).is_ok_and(|card| !card.is_master())
}

/// Opens the display's card, finds its connector and chooses a mode for it.
fn open_connector(
    display: &Candidate,
    wanted: Option<Size>,
) -> anyhow::Result<(Arc<Card>, connector::Info, Mode)> {
    let path = &display.node.path;
    let card = Card::open(path)?;
    card.set_client_capability(ClientCapability::Atomic, true)
        .with_context(|| format!("the driver of {} has no atomic modesetting", path.display()))?;
    let connector = card.connector(&display.name)?;
    let mode = modes::choose(connector.modes(), wanted).ok_or_else(|| Missing {
        cause: format!("nothing is plugged into {}", display.label()),
        fix: "connect a screen and switch it on".to_owned(),
    })?;
    Ok((Arc::new(card), connector, mode))
}

/// A DRM connector that is being drawn on.
pub struct KmsOutput {
    /// It comes first, so that it has ended before the buffers and the card are dropped.
    flipper: FrameThread<(framebuffer::Handle, Vec<DrmModeRect>)>,
    buffers: [MappedBuffer; 2],
    /// The number of frames presented. The next one is painted in buffer `frames % 2`.
    frames: u64,
    card: Arc<Card>,
    connector: connector::Info,
    wanted: Option<Size>,
    mode: Mode,
    /// A monitor has been plugged in that needs another mode.
    has_wrong_mode: bool,
    is_blank: bool,
}

impl KmsOutput {
    pub fn open(display: &Candidate, wanted: Option<Size>, waker: Waker) -> anyhow::Result<Self> {
        let (card, connector, mode) = open_connector(display, wanted)?;
        let label = display.label();
        let size = modes::size_of(&mode);
        let buffers = [card.create_buffer(size)?, card.create_buffer(size)?];
        let crtc = card.crtc_for(&connector);
        let crtc = crtc.with_context(|| format!("no display controller can drive {label}"))?;
        let shown = buffers[1].framebuffer;
        card.set_crtc(crtc, Some(shown), (0, 0), &[connector.handle()], Some(mode))
            .with_context(|| {
                format!("cannot set a mode on {label}. Another program may have it")
            })?;
        if let Some(Size { width, height }) = wanted.filter(|&wanted| wanted != size) {
            log::warn!("{label} has no mode {width}x{height}");
        }
        let plane = Plane::showing(Arc::clone(&card), shown);
        let plane = plane.context("no plane shows the picture")?;
        let flip = move |(framebuffer, clips): (_, Vec<_>)| {
            let warn = |error: &_| log::warn!("cannot show a frame: {error}");
            plane.flip(framebuffer, &clips).inspect_err(warn).is_ok()
        };
        Ok(KmsOutput {
            flipper: FrameThread::start("flip", waker, flip)?,
            buffers,
            frames: 0,
            card,
            connector,
            wanted,
            mode,
            has_wrong_mode: false,
            is_blank: false,
        })
    }

    fn back_buffer(&mut self) -> &mut MappedBuffer {
        &mut self.buffers[(self.frames % 2) as usize]
    }
}

impl Output for KmsOutput {
    fn describe(&self, root: &Path) -> DisplayInfo {
        let panel = self.buffers[0].panel;
        let millimetres = Size::from(self.connector.size().unwrap_or_default());
        let connector = self.connector.handle();
        let mounting = self.card.property(connector, "panel orientation");
        DisplayInfo {
            panel,
            millimetres: plausible_millimetres(panel.size, millimetres),
            brightness_levels: 0,
            // `enum drm_panel_orientation`: which side of the panel is up.
            rotation: match mounting {
                Some((_, 1)) => Rotation::Deg180,
                Some((_, 2)) => Rotation::Deg270,
                Some((_, 3)) => Rotation::Deg90,
                _ => orientation::of_command_line(root),
            },
        }
    }

    fn buffer(&mut self) -> Option<Buffer<'_>> {
        // Some drivers refuse to flip while the display is off.
        let is_ready = !self.is_blank && self.flipper.may_paint();
        let age = if self.frames < 2 { 0 } else { 2 };
        let pixels = &mut self.back_buffer().pixels;
        is_ready.then_some(Buffer { pixels, age })
    }

    fn present(&mut self, damage: &Damage) {
        let framebuffer = self.back_buffer().framebuffer;
        let clips = damage.rects.iter().map(DrmModeRect::from).collect();
        self.flipper.send((framebuffer, clips));
        self.frames += 1;
    }

    fn set_blank(&mut self, blank: bool) {
        self.is_blank = blank;
        let connector = self.connector.handle();
        if let Some((dpms, _)) = self.card.property(connector, "DPMS") {
            let level = if blank {
                DRM_MODE_DPMS_OFF
            } else {
                DRM_MODE_DPMS_ON
            };
            _ = self.card.set_property(connector, dpms, level);
        }
    }

    /// A monitor that was unplugged or switched off keeps its mode, in case it comes back.
    fn check_connectors(&mut self) {
        let connector = self.card.connector(&self.connector.to_string()).ok();
        let best = connector.and_then(|it| modes::choose(it.modes(), self.wanted));
        self.has_wrong_mode |= best.is_some_and(|best| best != self.mode);
    }

    fn is_gone(&self) -> bool {
        self.has_wrong_mode || self.flipper.has_failed()
    }
}
