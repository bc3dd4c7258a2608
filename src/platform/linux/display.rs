//! The screen in use. It opens the best one, and changes when a better one appears.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, anyhow};

use super::backlight::Backlight;
use super::framebuffer::{Framebuffer, SkippedCalls};
use super::geometry::Geometry;
use super::mapping::Mapping;
use super::presenter::Presenter;
use super::screens::{self, Candidate};
use crate::gfx::Rotation;
use crate::platform::{Event, Screen, Waker};

#[derive(Clone, Copy, PartialEq)]
pub enum Power {
    On,
    BacklightOff,
    Off,
}

pub struct Display {
    root: PathBuf,
    wanted: Option<String>,
    waker: Waker,
    current: Option<ActiveScreen>,
    /// The last requested brightness and power. They also apply to the next screen.
    percent: Option<u8>,
    power: Power,
}

/// A screen that is open and can be drawn on.
struct OpenScreen {
    candidate: Candidate,
    framebuffer: Arc<Framebuffer>,
    geometry: Geometry,
}

struct ActiveScreen {
    screen: OpenScreen,
    status: String,
    presenter: Presenter,
    rotation: Rotation,
    /// The backlight, and its level before we changed it.
    backlight: Option<(Backlight, u32)>,
    is_blank: bool,
}

impl Display {
    pub fn new(root: &Path, wanted: Option<&str>, waker: Waker) -> Display {
        Display {
            root: root.to_owned(),
            wanted: wanted.map(str::to_owned),
            waker,
            current: None,
            percent: None,
            power: Power::On,
        }
    }

    /// Fails, with the cause and the fix, when there is no screen to use right now.
    pub fn check(&self) -> anyhow::Result<()> {
        self.find_better().map(drop)
    }

    /// `None` if the current screen is the best. If none can be opened, the error of the first.
    fn find_better(&self) -> anyhow::Result<Option<OpenScreen>> {
        let current = self.current.as_ref().map(|it| &it.screen.candidate.node);
        let mut first_error = None;
        for candidate in screens::choose(&self.root, self.wanted.as_deref())? {
            if current == Some(&candidate.node) {
                return Ok(None);
            }
            match OpenScreen::open(candidate) {
                Ok(screen) => return Ok(Some(screen)),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        first_error.map_or(Ok(None), Err)
    }

    /// Scans `/dev` again. True if the screen has changed and needs a full repaint.
    pub fn refresh(&mut self, events: &mut Vec<Event>) -> anyhow::Result<bool> {
        let better = self.find_better().inspect_err(|_| self.close(events))?;
        let is_new = better.is_some();
        if let Some(better) = better {
            self.close(events);
            self.current = Some(better.map(Arc::clone(&self.waker))?);
        }
        let Some(current) = &mut self.current else {
            return Ok(false);
        };
        // The console may start on the screen a moment after the screen appears.
        let rotation = current.screen.framebuffer.rotation(&self.root);
        let has_turned = std::mem::replace(&mut current.rotation, rotation) != rotation;
        let is_changed = current.find_backlight(&self.root) || is_new || has_turned;
        if is_changed {
            current.apply_brightness(self.percent, self.power);
            let backlight = current.backlight.as_ref();
            events.push(Event::Screen(Screen {
                panel: current.screen.geometry.panel,
                millimetres: current.screen.geometry.millimetres,
                brightness_levels: backlight.map_or(0, |(light, _)| light.levels),
                rotation,
            }));
        }
        Ok(is_changed)
    }

    pub fn is_broken(&self) -> bool {
        self.current
            .as_ref()
            .is_some_and(|it| it.presenter.is_gone())
    }

    pub fn close(&mut self, events: &mut Vec<Event>) {
        if self.current.take().is_some() {
            events.push(Event::ScreenLost);
        }
    }

    pub fn pixels(&mut self) -> Option<&mut [u8]> {
        Some(self.current.as_mut()?.presenter.pixels())
    }

    /// Returns a status line that names the screen, if there is one.
    pub fn flush(&self, bands: &[Range<u32>]) -> Option<&str> {
        let current = self.current.as_ref()?;
        current.presenter.flush(bands);
        Some(&current.status)
    }

    pub fn set_brightness(&mut self, percent: u8) {
        self.percent = Some(percent);
        self.set_power(self.power);
    }

    pub fn set_power(&mut self, power: Power) {
        self.power = power;
        if let Some(current) = &mut self.current {
            current.apply_brightness(self.percent, power);
        }
    }
}

impl OpenScreen {
    fn open(candidate: Candidate) -> anyhow::Result<OpenScreen> {
        let path = &candidate.node.path;
        let framebuffer = Arc::new(Framebuffer::open(path)?);
        let geometry = framebuffer.mode.geometry().map_err(|cause| {
            let path = path.display();
            anyhow!("cannot draw on {path}: {cause:#}. Try `sudo fbset -fb {path} -depth 16`")
        })?;
        Ok(OpenScreen {
            candidate,
            framebuffer,
            geometry,
        })
    }

    fn map(self, waker: Waker) -> anyhow::Result<ActiveScreen> {
        let Geometry { panel, visible, .. } = self.geometry.clone();
        let name = self.candidate.label();
        let mapping = Mapping::new(&self.framebuffer.file, visible)
            .with_context(|| format!("the driver of {name} does not let its memory be mapped"))?;
        let (framebuffer, is_drm) = (Arc::clone(&self.framebuffer), self.candidate.is_drm);
        let mut skipped = SkippedCalls::default();
        let present = move || framebuffer.present(is_drm, &mut skipped);
        let spi_hertz = self.candidate.spi_hertz;
        let (size, format) = (panel.size, panel.format.name());
        Ok(ActiveScreen {
            status: format!("showing on {name}, {}×{} {format}", size.width, size.height),
            presenter: Presenter::new(mapping, panel, spi_hertz, present, waker)?,
            screen: self,
            rotation: Rotation::Deg0,
            backlight: None,
            // The previous user may have left it blanked.
            is_blank: true,
        })
    }
}

impl ActiveScreen {
    /// True if one is newly found. Its driver or its permissions may come later than the screen.
    fn find_backlight(&mut self, root: &Path) -> bool {
        if self.backlight.is_some() {
            return false;
        }
        let found = Backlight::find(root, &self.screen.candidate.device);
        self.backlight = found.filter(Backlight::is_writable).map(|light| {
            // A crash while blanked leaves the level at 0. Do not restore that level.
            let before = Some(light.level()).filter(|&level| level > 0);
            let before = before.unwrap_or(light.levels);
            (light, before)
        });
        self.backlight.is_some()
    }

    fn apply_brightness(&mut self, percent: Option<u8>, power: Power) {
        let blank = power == Power::Off;
        if std::mem::replace(&mut self.is_blank, blank) != blank {
            self.screen.framebuffer.set_blank(blank);
        }
        if let Some((light, before)) = &self.backlight {
            let level = percent.map_or(*before, |percent| light.level_for(percent));
            light.set(if power == Power::On { level } else { 0 });
        }
    }
}

impl Drop for ActiveScreen {
    fn drop(&mut self) {
        self.apply_brightness(None, Power::On);
    }
}
