//! Which button each key, hat and stick of a device presses.

use std::collections::{BTreeMap, BTreeSet};

use evdev::KeyCode as K;

use super::Button::{self, *};
use super::codes::{ABS_HAT0X, ABS_HAT0Y, ABS_X, ABS_Y, POWER_KEYS, is_pointer_key, is_system_key};
use super::switches::{Source, axis_ends};
use super::{DeviceInfo, InputConfig, Learned};

type Table = &'static [(Button, &'static [K])];

/// Keyboards and the Picade, then gamepads, joysticks and remote controls.
#[rustfmt::skip]
const USUAL: Table = &[
    (Left,   &[K::KEY_LEFT, K::KEY_A, K::BTN_DPAD_LEFT]),
    (Right,  &[K::KEY_RIGHT, K::KEY_D, K::BTN_DPAD_RIGHT]),
    (Up,     &[K::KEY_UP, K::KEY_W, K::BTN_DPAD_UP]),
    (Down,   &[K::KEY_DOWN, K::KEY_S, K::BTN_DPAD_DOWN]),
    (A,      &[K::KEY_Z, K::KEY_LEFTCTRL, K::BTN_SOUTH, K::BTN_TRIGGER, K::KEY_OK, K::KEY_SELECT]),
    (B,      &[K::KEY_X, K::KEY_LEFTALT, K::BTN_EAST, K::BTN_THUMB, K::KEY_BACK, K::KEY_EXIT]),
    (X,      &[K::KEY_C, K::KEY_LEFTSHIFT, K::BTN_NORTH, K::BTN_THUMB2]),
    (Y,      &[K::KEY_SPACE, K::BTN_WEST, K::BTN_TOP]),
    (Start,  &[K::KEY_ENTER, K::KEY_KPENTER, K::KEY_P, K::KEY_O, K::BTN_START, K::BTN_BASE4]),
    (Select, &[K::KEY_ESC, K::BTN_SELECT, K::BTN_BASE3]),
];

/// HATs whose keys send the letters that are printed on them.
#[rustfmt::skip]
const LETTERED: Table = &[(A, &[K::KEY_A]), (B, &[K::KEY_B]), (X, &[K::KEY_X]), (Y, &[K::KEY_Y])];

/// The ODROID-GO Advance has no select or start, but a row of six keys under its screen.
#[rustfmt::skip]
const FUNCTION_ROW: Table = &[
    (Select, &[K::BTN_TRIGGER_HAPPY1, K::BTN_TRIGGER_HAPPY2, K::BTN_TRIGGER_HAPPY3]),
    (Start,  &[K::BTN_TRIGGER_HAPPY4, K::BTN_TRIGGER_HAPPY5, K::BTN_TRIGGER_HAPPY6]),
];

/// The xpad driver's D-pad on arcade sticks and wireless pads.
const XPAD_DIRECTIONS: Table = &[
    (Left, &[K::BTN_TRIGGER_HAPPY1]),
    (Right, &[K::BTN_TRIGGER_HAPPY2]),
    (Up, &[K::BTN_TRIGGER_HAPPY3]),
    (Down, &[K::BTN_TRIGGER_HAPPY4]),
];

const AXES: [(Source, Button); 8] = [
    (Source::AxisLow(ABS_HAT0X), Left),
    (Source::AxisHigh(ABS_HAT0X), Right),
    (Source::AxisLow(ABS_HAT0Y), Up),
    (Source::AxisHigh(ABS_HAT0Y), Down),
    (Source::AxisLow(ABS_X), Left),
    (Source::AxisHigh(ABS_X), Right),
    (Source::AxisLow(ABS_Y), Up),
    (Source::AxisHigh(ABS_Y), Down),
];

pub struct Keymap {
    pub bound: BTreeMap<Source, Button>,
    /// Every source that the device has and the wizard may bind.
    pub sources: BTreeSet<Source>,
}

impl Keymap {
    /// What the wizard learned comes before the configuration, and that before our own tables.
    /// Each changes only the keys that it names.
    pub fn of(device: &DeviceInfo, config: &InputConfig, learned: &Learned) -> Self {
        let mut map = Self {
            bound: BTreeMap::new(),
            sources: axis_ends(device),
        };
        let keys = device.keys.iter().copied();
        let keys = keys.filter(|&key| !is_pointer_key(key) && !POWER_KEYS.contains(&key));
        map.sources.extend(keys.map(Source::Key));

        for &(button, keys) in tables(device).into_iter().flatten() {
            map.bind(keys.iter().map(|key| (Source::Key(key.0), button)));
        }
        map.bind(AXES);
        for (&button, codes) in &config.buttons {
            let present = codes.iter().filter(|code| device.keys.contains(code));
            (map.bound).extend(present.map(|&code| (Source::Key(code), button)));
        }
        map.bind((learned.bindings(device).iter()).map(|it| (it.source, it.button)));
        map.fill_in();
        map
    }

    pub fn buttons(&self) -> BTreeSet<Button> {
        self.bound.values().copied().collect()
    }

    /// The keys that are neither mapped nor system keys.
    pub fn spare_keys(&self) -> impl Iterator<Item = Source> {
        self.sources.iter().copied().filter(|source| {
            matches!(source, Source::Key(code) if !is_system_key(*code))
                && !self.bound.contains_key(source)
        })
    }

    fn bind(&mut self, bindings: impl IntoIterator<Item = (Source, Button)>) {
        let present = (bindings.into_iter()).filter(|(source, _)| self.sources.contains(source));
        self.bound.extend(present);
    }

    /// If all directions are mapped but a or b is not, takes unmapped keys for them.
    fn fill_in(&mut self) {
        let buttons = self.buttons();
        if [Left, Right, Up, Down]
            .iter()
            .all(|it| buttons.contains(it))
        {
            let missing = [A, B].into_iter().filter(|it| !buttons.contains(it));
            let guesses: Vec<_> = self.spare_keys().zip(missing).collect();
            self.bind(guesses);
        }
    }
}

/// The built-in tables for a device. Later ones override earlier ones.
fn tables(device: &DeviceInfo) -> Vec<Table> {
    let mut tables = vec![USUAL];
    if device.has_keys(&[K::KEY_A, K::KEY_B]) && !device.has_keys(&[K::KEY_W]) {
        tables.push(LETTERED);
    }
    if device.has_keys(&[K::BTN_SOUTH]) {
        match [K::BTN_DPAD_UP, K::BTN_START].map(|key| device.has_keys(&[key])) {
            [true, false] => tables.push(FUNCTION_ROW),
            [false, true] if !device.has_keys(&[K::BTN_TRIGGER_HAPPY5]) => {
                tables.push(XPAD_DIRECTIONS);
            }
            _ => {}
        }
    }
    tables
}
