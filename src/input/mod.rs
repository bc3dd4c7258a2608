//! From (type, code, value) to buttons and fingers. Nothing here touches a device or a clock.

mod button;
mod device;
mod role;

use serde::{Deserialize, Serialize};

pub use button::Button;
pub use device::{Axis, DeviceId, DeviceInfo, DeviceState, RawEvent};
pub use role::Role;

use crate::Millis;
use crate::config::Config;
use crate::gfx::{Point, Rotation, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Down,
    Move,
    Up,
    /// The finger is gone without having lifted, as when its device is pulled out.
    Cancel,
}

/// One step of one finger, in the player's pixels and inside the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finger {
    /// The same from `Down` to `Up`, and unlike any other finger's.
    pub id: u32,
    pub phase: Phase,
    pub at: Point,
    pub start: Point,
    /// Time since `Down`.
    pub held: Millis,
    /// It landed on empty glass: the one finger that gestures follow.
    pub followed: bool,
    /// It has never strayed further than a tap may.
    pub still: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Tap,
    /// One of the four direction buttons.
    Swipe(Button),
}

impl Finger {
    /// What the followed finger did, once it has lifted. A short or nearly diagonal stroke
    /// is nothing.
    pub fn gesture(&self, _px_per_mm: f32) -> Option<Gesture> {
        todo!()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    /// Each key's own edges, debounced and without repeats: every `down` is followed by its
    /// release. Two keys may hold one button at once.
    Button {
        button: Button,
        down: bool,
        keyboard: bool,
    },
    Finger(Finger),
    /// A key that means nothing went down on a device that needs the wizard.
    OfferWizard(DeviceId),
    Power,
    /// Ctrl+C.
    Interrupt,
    /// Ctrl+Alt+F*n*.
    SwitchConsole(u8),
    /// Events were dropped: ask the device for its state, and pass that to `Input::resync`.
    Resync(DeviceId),
}

/// What the player has taught us about their devices: calibrations and button maps. It is stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tuning {}

/// What the devices that are plugged in now add up to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    pub touchscreen: bool,
    pub keyboard: bool,
    pub beeper: bool,
    /// Some device has keys, whether or not they mean anything yet.
    pub keys: bool,
    pub buttons: std::collections::BTreeSet<Button>,
}

/// Where tapping the crosses stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Calibrating {
    /// Waiting for a tap on this cross, number `step` (from 0) of `steps`. `again` tells that
    /// the last attempt failed its check.
    Cross {
        at: Point,
        step: u32,
        steps: u32,
        again: bool,
    },
    /// Solved; a tap on this target confirms it.
    Check { at: Point },
    /// In force, and part of the `Tuning`.
    Done,
    /// Left unconfirmed: the old calibration is back.
    Reverted,
}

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
    /// In force, and part of the `Tuning`.
    Done,
    /// Timed out or unplugged: the old map is back.
    Abandoned,
}

/// Every device's decoder. Methods queue `InputEvent`s, which `pop` hands out.
pub struct Input {}

#[allow(unused_variables)]
impl Input {
    pub fn new(config: &Config, tuning: Tuning) -> Self {
        todo!()
    }

    /// `millimetres` is the panel's physical size, where its driver knows it.
    pub fn set_screen(&mut self, panel: Size, millimetres: Option<Size>, rotation: Rotation) {
        todo!()
    }

    /// From the panel or the touchscreen where either knows its size, else a guess.
    pub fn px_per_mm(&self) -> f32 {
        todo!()
    }

    pub fn plug(&mut self, id: DeviceId, device: DeviceInfo) -> Role {
        todo!()
    }

    /// Releases all that the device held.
    pub fn unplug(&mut self, id: DeviceId) {
        todo!()
    }

    pub fn feed(&mut self, id: DeviceId, event: RawEvent) {
        todo!()
    }

    pub fn resync(&mut self, id: DeviceId, state: &DeviceState, now: Millis) {
        todo!()
    }

    /// A finger that needs no decoding or calibration: a script's, or a window's mouse.
    pub fn point(&mut self, phase: Phase, at: Point, now: Millis) {
        todo!()
    }

    /// When `tick` has work: a bounce to settle, or a calibration or wizard to give up.
    pub fn deadline(&self) -> Option<Millis> {
        todo!()
    }

    pub fn tick(&mut self, now: Millis) {
        todo!()
    }

    pub fn pop(&mut self) -> Option<InputEvent> {
        todo!()
    }

    pub fn controls(&self) -> &Controls {
        todo!()
    }

    pub fn tuning(&self) -> &Tuning {
        todo!()
    }

    /// Until it ends, touches go to the calibration and make no `Finger` events. A finger that
    /// is down now is cancelled, and ignored until it lifts.
    pub fn calibrate(&mut self, now: Millis) {
        todo!()
    }

    pub fn calibrating(&self) -> Option<Calibrating> {
        todo!()
    }

    /// Starts the wizard for that device, or for whichever first has a key pressed. Until it
    /// ends, that device's keys go to the wizard and make no `Button` events.
    pub fn map_buttons(&mut self, device: Option<DeviceId>, now: Millis) {
        todo!()
    }

    pub fn mapping(&self) -> Option<Mapping> {
        todo!()
    }

    /// Closes the calibration or wizard, reverting one that is not done.
    pub fn end_setup(&mut self) {
        todo!()
    }
}

/// The code of an evdev key name such as `KEY_LEFTCTRL` or `BTN_SOUTH`, in any letter case.
pub fn key_code(_name: &str) -> Option<u16> {
    todo!()
}

/// tslib's calibration.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointercal {}

impl Pointercal {
    pub fn parse(_text: &str) -> anyhow::Result<Self> {
        todo!()
    }
}

/// An evemu file. Its events' times count from its first event.
pub struct Recording {
    pub device: Option<DeviceInfo>,
    pub events: Vec<RawEvent>,
}

impl Recording {
    pub fn parse(_text: &str) -> anyhow::Result<Self> {
        todo!()
    }
}
