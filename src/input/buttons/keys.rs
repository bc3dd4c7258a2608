//! The keys of one device: which controller and button each is, and the system's shortcuts.

use std::collections::{BTreeMap, BTreeSet};

use evdev::{BusType, KeyCode as K};

use super::keymap::Keymap;
use super::lag::is_ladder;
use super::source::Source;
use super::switches::Switches;
use crate::input::class::{DeviceClass, Sensor};
use crate::input::codes::POWER_KEYS;
use crate::input::{Button, Controller, DeviceId, DeviceInfo, InputEvent, VolumeKey};

/// The state and the keymap of one device's keys.
pub struct Keys {
    pub class: DeviceClass,
    /// The controller that its keys belong to, except those that form a second player's half.
    pub controller: Controller,
    pub switches: Switches,
    pub map: Keymap,
    /// One of its buttons has been pressed, which proves that the keys it declares are real.
    pub used: bool,
    /// It has pressed a button with a key that the wizard was not shown.
    pub has_more_keys: bool,
    /// The extra buttons of a mouse or a touchscreen never start the wizard.
    pub learnable: bool,
    built_in: bool,
    /// It is wired to the processor's own pins.
    pub wired: bool,
    /// Only one of its keys can be down at a time.
    pub one_at_a_time: bool,
    /// The button that each held source pressed, so that the same one is released even if the
    /// keymap has changed since.
    pub held: BTreeMap<Source, (Controller, Button)>,
}

impl Keys {
    pub fn new(device: &DeviceInfo, map: Keymap, controller: Controller) -> Self {
        let class = DeviceClass::of(device);
        let external = [BusType::BUS_USB, BusType::BUS_BLUETOOTH].contains(&BusType(device.bus));
        Self {
            class,
            controller,
            switches: Switches::new(device),
            map,
            used: false,
            has_more_keys: false,
            learnable: Sensor::of(device).is_none(),
            built_in: class == DeviceClass::Buttons && !external,
            one_at_a_time: class == DeviceClass::Remote || is_ladder(device),
            wired: device.is_wired(),
            held: BTreeMap::new(),
        }
    }

    pub fn button(&self, id: DeviceId, source: Source) -> Option<(Controller, Button)> {
        let controller = match self.class {
            _ if !self.map.second_half.contains(&source) => self.controller,
            DeviceClass::Keyboard => Controller::LetterKeys(id),
            _ => Controller::SecondPlayer(id),
        };
        Some((controller, *self.map.bound.get(&source)?))
    }

    /// The buttons that it really has. A pad with two keys may declare a whole keyboard, so what
    /// the wizard was shown counts as all, until another key proves that wrong.
    pub fn real_buttons(&self) -> BTreeSet<Button> {
        let shown = self.map.buttons_of(|it| self.map.learned.contains(it));
        if self.has_more_keys || shown.is_empty() {
            self.map.buttons()
        } else {
            shown
        }
    }

    /// The names of the stuck keys.
    pub fn stuck(&self) -> impl Iterator<Item = String> {
        let stuck = self.switches.stuck().filter(|&it| self.map.follows(it));
        stuck.map(|source| self.map.name(source))
    }

    /// The power key, a volume key, Ctrl+C or Ctrl+Alt+F*n*.
    pub fn shortcut(&self, source: Source) -> Option<InputEvent> {
        let Source::Key(code) = source else {
            return None;
        };
        let is_down = |key: K| self.switches.is_down(Source::Key(key.0));
        let is_keyboard = self.class == DeviceClass::Keyboard;
        let ctrl = is_keyboard && (is_down(K::KEY_LEFTCTRL) || is_down(K::KEY_RIGHTCTRL));
        let alt = is_down(K::KEY_LEFTALT) || is_down(K::KEY_RIGHTALT);
        let mut function_keys = (K::KEY_F1.0..=K::KEY_F10.0).chain([K::KEY_F11.0, K::KEY_F12.0]);
        let (is_free, built_in) = (!self.map.bound.contains_key(&source), self.built_in);
        Some(match K(code) {
            _ if is_free && POWER_KEYS.contains(&code) => InputEvent::Power { built_in },
            K::KEY_VOLUMEDOWN if is_free => InputEvent::Volume(VolumeKey::Step(-1)),
            K::KEY_VOLUMEUP if is_free => InputEvent::Volume(VolumeKey::Step(1)),
            K::KEY_MUTE if is_free => InputEvent::Volume(VolumeKey::Mute),
            K::KEY_C if ctrl => InputEvent::Interrupt,
            _ if ctrl && alt => {
                InputEvent::SwitchConsole(function_keys.position(|key| key == code)? as u8 + 1)
            }
            _ => return None,
        })
    }
}
