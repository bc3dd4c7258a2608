//! "Press each button": learning the map of a device whose keys mean nothing.

use super::learned::Binding;
use super::switches::Source;
use super::{Button, DeviceId};
use crate::Millis;

const PATIENCE: Millis = 15_000;

/// Where the "press each button" wizard stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mapping {
    /// Waiting for the key of `button`, number `step` (from 0) of `steps`. An `optional` one
    /// is skipped by pressing a key that is already taken.
    Ask {
        button: Button,
        step: u32,
        steps: u32,
        optional: bool,
    },
    /// In force, and part of the `Learned`.
    Done,
    /// Unplugged, or timed out before the optional buttons: the old map is back.
    Abandoned,
}

pub(super) struct Wizard {
    device: Option<DeviceId>,
    /// An index into `Button::ALL`.
    step: usize,
    bindings: Vec<Binding>,
    end: Option<Mapping>,
    give_up_at: Millis,
}

impl Wizard {
    pub fn new(device: Option<DeviceId>, now: Millis) -> Self {
        Self {
            device,
            step: 0,
            bindings: Vec::new(),
            end: None,
            give_up_at: now.saturating_add(PATIENCE),
        }
    }

    pub fn state(&self) -> Mapping {
        self.end.unwrap_or_else(|| Mapping::Ask {
            button: Button::ALL[self.step],
            step: self.step as u32,
            steps: Button::ALL.len() as u32,
            optional: self.is_optional(),
        })
    }

    pub fn listens_to(&self, id: DeviceId) -> bool {
        self.end.is_none() && self.device.is_none_or(|device| device == id)
    }

    pub fn last_source(&self) -> Option<Source> {
        self.bindings.last().map(|binding| binding.source)
    }

    /// A press on a device that has so many `sources`. The last one returns the map.
    pub fn press(
        &mut self,
        id: DeviceId,
        source: Source,
        sources: usize,
        now: Millis,
    ) -> Option<(DeviceId, Vec<Binding>)> {
        self.device = Some(id);
        if self.bindings.iter().all(|taken| taken.source != source) {
            let button = Button::ALL[self.step];
            self.bindings.push(Binding { button, source });
        } else if !self.is_optional() {
            return None;
        }
        self.step += 1;
        self.give_up_at = now.saturating_add(PATIENCE);
        if self.step < Button::ALL.len() && self.bindings.len() < sources {
            return None;
        }
        self.finish()
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.end.is_none().then_some(self.give_up_at)
    }

    /// Someone who stops at an optional button has taught enough: that returns the map.
    pub fn tick(&mut self, now: Millis) -> Option<(DeviceId, Vec<Binding>)> {
        self.deadline().filter(|&due| due <= now)?;
        if self.is_optional() {
            return self.finish();
        }
        self.end = Some(Mapping::Abandoned);
        None
    }

    pub fn unplug(&mut self, id: DeviceId) {
        if self.device == Some(id) {
            self.end.get_or_insert(Mapping::Abandoned);
        }
    }

    fn is_optional(&self) -> bool {
        self.step >= Button::ESSENTIAL.len()
    }

    fn finish(&mut self) -> Option<(DeviceId, Vec<Binding>)> {
        self.end = Some(Mapping::Done);
        Some((self.device?, std::mem::take(&mut self.bindings)))
    }
}
