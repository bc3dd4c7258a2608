//! Drawing on `/dev/fb*`.

pub mod framebuffer;
pub mod geometry;
mod ioctl;
pub mod mapping;
mod presenter;
mod refresh;

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, anyhow};

use self::framebuffer::Framebuffer;
use self::geometry::Geometry;
use self::mapping::Mapping;
use self::presenter::Presenter;
use self::refresh::Refresh;
use super::choice::Candidate;
use super::output::Output;
use crate::gfx::Damage;
use crate::platform::{Buffer, DisplayInfo, Waker};

/// Opens a framebuffer and checks that it can be drawn on. Changes nothing on the display.
pub fn probe(path: &Path) -> anyhow::Result<(Framebuffer, Geometry)> {
    let framebuffer = Framebuffer::open(path)?;
    let geometry = framebuffer.mode.geometry().map_err(|cause| {
        let path = path.display();
        anyhow!("cannot draw on {path}: {cause:#}. `fbarcade doctor` gives the fix")
    })?;
    Ok((framebuffer, geometry))
}

/// A framebuffer that is being drawn on.
pub struct FbdevOutput {
    presenter: Presenter,
    framebuffer: Arc<Framebuffer>,
    geometry: Geometry,
}

impl FbdevOutput {
    pub fn open(display: &Candidate, waker: Waker) -> anyhow::Result<FbdevOutput> {
        let (framebuffer, geometry) = probe(&display.node.path)?;
        let name = display.label();
        if framebuffer.mode.is_contradictory() {
            let format = geometry.panel.format.name();
            log::warn!(
                "the colour fields of {name} do not fit its depth, so it is taken as {format}"
            );
        }
        let mapping = Mapping::new(&framebuffer.file, geometry.visible.clone())
            .with_context(|| format!("the driver of {name} does not let its memory be mapped"))?;
        let framebuffer = Arc::new(framebuffer);
        let (device, mut refresh) = (Arc::clone(&framebuffer), Refresh::new(display.is_drm));
        let present = move || refresh.run(Instant::now, |call| device.call(call));
        Ok(FbdevOutput {
            presenter: Presenter::new(mapping, geometry.panel, display.spi_hertz, present, waker)?,
            framebuffer,
            geometry,
        })
    }
}

impl Output for FbdevOutput {
    fn describe(&self, root: &Path) -> DisplayInfo {
        DisplayInfo {
            panel: self.geometry.panel,
            millimetres: self.geometry.millimetres,
            brightness_levels: 0,
            rotation: self.framebuffer.rotation(root),
        }
    }

    fn buffer(&mut self) -> Option<Buffer<'_>> {
        let may_paint = self.presenter.may_paint();
        may_paint.then(|| Buffer::single(self.presenter.pixels()))
    }

    fn present(&mut self, damage: &Damage) {
        self.presenter.flush(&damage.bands);
    }

    fn clear(&mut self) {
        let all_rows = 0..self.geometry.panel.size.height;
        self.presenter.pixels().fill(0);
        self.presenter.flush(&[all_rows]);
    }

    fn set_blank(&mut self, blank: bool) {
        self.framebuffer.set_blank(blank);
    }

    fn is_gone(&self) -> bool {
        self.presenter.is_gone()
    }
}
