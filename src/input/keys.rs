//! Turns one device's presses into buttons and system shortcuts.

use std::collections::{BTreeMap, VecDeque};

use evdev::KeyCode as K;

use super::codes::POWER_KEYS;
use super::keymap::Keymap;
use super::switches::{Source, Switches};
use super::{Button, DeviceInfo, InputEvent};

pub struct Keys {
    pub switches: Switches,
    pub map: Keymap,
    keyboard: bool,
    /// The button that each source pressed. It releases that one, even if the map has changed.
    held: BTreeMap<Source, Button>,
}

impl Keys {
    pub fn new(device: &DeviceInfo, map: Keymap) -> Self {
        Self {
            switches: Switches::new(device),
            map,
            keyboard: device.is_keyboard(),
            held: BTreeMap::new(),
        }
    }

    /// The power key, Ctrl+C or Ctrl+Alt+F*n*.
    pub fn shortcut(&self, source: Source) -> Option<InputEvent> {
        let Source::Key(code) = source else {
            return None;
        };
        if POWER_KEYS.contains(&code) && !self.map.bound.contains_key(&source) {
            return Some(InputEvent::Power);
        }
        let either =
            |keys: [K; 2]| (keys.iter()).any(|key| self.switches.is_closed(Source::Key(key.0)));
        if !self.keyboard || !either([K::KEY_LEFTCTRL, K::KEY_RIGHTCTRL]) {
            return None;
        }
        if code == K::KEY_C.0 {
            return Some(InputEvent::Interrupt);
        }
        let mut function_keys = (K::KEY_F1.0..=K::KEY_F10.0).chain([K::KEY_F11.0, K::KEY_F12.0]);
        let console = function_keys.position(|key| key == code)? as u8 + 1;
        either([K::KEY_LEFTALT, K::KEY_RIGHTALT]).then_some(InputEvent::SwitchConsole(console))
    }

    pub fn press(&mut self, source: Source) -> Option<InputEvent> {
        let button = *self.map.bound.get(&source)?;
        self.held.insert(source, button);
        Some(InputEvent::Button { button, down: true })
    }

    pub fn release(&mut self, source: Source) -> Option<InputEvent> {
        let button = self.held.remove(&source)?;
        Some(InputEvent::Button {
            button,
            down: false,
        })
    }

    pub fn release_all(&mut self, queue: &mut VecDeque<InputEvent>) {
        self.switches.release_all();
        let held = std::mem::take(&mut self.held);
        queue.extend(held.into_values().map(|button| InputEvent::Button {
            button,
            down: false,
        }));
    }
}
