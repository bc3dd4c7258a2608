//! Opens the best display, and moves when a better one appears.

mod active;
pub mod backlight;
pub mod choice;
pub mod fbdev;
mod frame_thread;
pub mod kms;
mod orientation;
mod output;
pub mod stand_in;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::active::ActiveDisplay;
use self::choice::Candidate;
use self::stand_in::Wait;
use crate::Millis;
use crate::gfx::{Damage, Size};
use crate::platform::{Buffer, Event, Waker};

/// How much of a display is switched on.
#[derive(Clone, Copy, PartialEq)]
pub enum Power {
    On,
    BacklightOff,
    Off,
}

/// Whichever display the kiosk is on, as displays come and go.
pub struct Display {
    root: PathBuf,
    wanted: Option<String>,
    mode: Option<Size>,
    waker: Waker,
    current: Option<ActiveDisplay>,
    /// A line for the service's status, which names the current display.
    status: String,
    /// While the wanted display is absent, there is first a wait and then a stand-in.
    wait: Option<Wait>,
    stand_in: Option<Candidate>,
    /// The last requested brightness and power. They also apply to the next display.
    percent: Option<u8>,
    power: Power,
}

impl Display {
    pub fn new(root: &Path, wanted: Option<&str>, mode: Option<Size>, waker: Waker) -> Display {
        Display {
            root: root.to_owned(),
            wanted: wanted.map(str::to_owned),
            mode,
            waker,
            current: None,
            status: String::new(),
            wait: None,
            stand_in: None,
            percent: None,
            power: Power::On,
        }
    }

    /// The best display that the configuration allows. The error gives the cause and the fix.
    pub fn find_wanted(&self) -> anyhow::Result<Candidate> {
        self.first_usable(choice::choose(&self.root, self.wanted.as_deref())?)
    }

    /// If none of them can be drawn on, the error is that of the first.
    fn first_usable(&self, candidates: Vec<Candidate>) -> anyhow::Result<Candidate> {
        let mut first_error = None;
        for candidate in candidates {
            let probed = if self.is_current(&candidate) {
                Ok(())
            } else if candidate.is_connector {
                kms::probe(&candidate, self.mode).map(drop)
            } else {
                fbdev::probe(&candidate.node.path).map(drop)
            };
            match probed {
                Ok(()) => return Ok(candidate),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or_else(|| anyhow::anyhow!("there is no display")))
    }

    fn is_current(&self, candidate: &Candidate) -> bool {
        matches!(&self.current, Some(it) if it.candidate.is_same(candidate))
    }

    /// The wanted display, or after a wait another in its place.
    fn find(&mut self, now: Millis) -> anyhow::Result<Candidate> {
        let cause = match self.find_wanted() {
            Err(cause) if self.wanted.is_some() => cause,
            found => {
                (self.wait, self.stand_in) = (None, None);
                return found;
            }
        };
        let all = choice::all(&self.root);
        self.stand_in
            .take_if(|old| !all.iter().any(|it| it.is_same(old)));
        if let Some(wait) = self.wait.take_if(|wait| wait.until <= now) {
            self.stand_in = self.first_usable(wait.free_displays(&self.root)).ok();
            if let Some(stand_in) = &self.stand_in {
                log::warn!("{} stands in, because {cause:#}", stand_in.label());
            }
        }
        if self.stand_in.is_none() && self.wait.is_none() {
            self.wait = Some(Wait::start(&self.root, now));
        }
        self.stand_in.clone().ok_or(cause)
    }

    /// When `refresh` should next be called, even if no device has changed.
    pub fn deadline(&self) -> Option<Millis> {
        Some(self.wait.as_ref()?.until)
    }

    /// Scans `/dev` again. It returns true if the display has changed and needs a full repaint.
    pub fn refresh(&mut self, now: Millis, events: &mut Vec<Event>) -> anyhow::Result<bool> {
        let best = self.find(now).inspect_err(|_| self.close(events))?;
        let is_new = !self.is_current(&best);
        if is_new && let Some(old) = &mut self.current {
            if old.candidate.node.path.exists() {
                old.output.clear();
            }
            self.close(events);
        }
        let current = match &mut self.current {
            Some(current) => current,
            none => {
                let opened = ActiveDisplay::open(best, self.mode, Arc::clone(&self.waker));
                none.insert(opened.inspect_err(|_| self.stand_in = None)?)
            }
        };
        current.correct_size(&self.root, self.mode, Arc::clone(&self.waker));
        let Some(info) = current.take_change(&self.root) else {
            return Ok(false);
        };
        let (name, format) = (current.label(), info.panel.format.name());
        let Size { width, height } = info.panel.size;
        self.status = format!("showing on {name}, {width}×{height} {format}");
        current.apply_brightness(self.percent, self.power);
        events.push(Event::Display(info));
        if let (Some(wanted), Some(_)) = (&self.wanted, &self.stand_in) {
            self.status += &format!(", in place of {wanted:?}");
            events.extend(is_new.then(|| Event::DisplayMissing(wanted.clone())));
        }
        Ok(true)
    }

    /// Call it when a monitor has been plugged in or out, and then call `refresh`.
    pub fn check_connectors(&mut self, events: &mut Vec<Event>) {
        if let Some(current) = &mut self.current
            && !current.check_connectors(&self.root)
        {
            self.close(events);
        }
    }

    pub fn is_broken(&self) -> bool {
        self.current.as_ref().is_some_and(|it| it.output.is_gone())
    }

    pub fn close(&mut self, events: &mut Vec<Event>) {
        if self.current.take().is_some() {
            events.push(Event::DisplayLost);
        }
    }

    pub fn buffer(&mut self) -> Option<Buffer<'_>> {
        self.current.as_mut()?.output.buffer()
    }

    /// Returns a status line that names the display, if there is one.
    pub fn present(&mut self, damage: &Damage) -> Option<&str> {
        self.current.as_mut()?.output.present(damage);
        Some(&self.status)
    }

    pub fn set_brightness(&mut self, percent: u8) {
        self.percent = Some(percent);
        self.set_power(self.power);
    }

    pub fn power(&self) -> Power {
        self.power
    }

    pub fn set_power(&mut self, power: Power) {
        self.power = power;
        if let Some(current) = &mut self.current {
            current.apply_brightness(self.percent, power);
        }
    }
}
