//! Decides what each device is used for.

use std::collections::BTreeSet;

use evdev::SoundCode;

use super::buttons::centre::Centre;
use super::buttons::keymap::Keymap;
use super::buttons::source::{PRESS_AT, Source};
use super::class::{DeviceClass, Sensor};
use super::codes::{BTN_TOUCH, POWER_KEYS, VOLUME_KEYS};
use super::touch::contacts::Protocol;
use super::touch::touchscreen;
use super::{Button, DeviceInfo, InputConfig, Learned};

/// What one device is used for, and why.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Role {
    pub touchscreen: bool,
    pub mouse: bool,
    /// The buttons that it can press.
    pub buttons: BTreeSet<Button>,
    /// Its unmapped keys, if too few are mapped to play on it alone.
    pub keys_to_learn: usize,
    pub power_key: bool,
    pub volume_keys: bool,
    pub beeper: bool,
    /// What it is used for, or why it is left alone, in a sentence for `doctor`.
    pub reason: String,
    /// Where its buttons' mapping came from, the strongest source first.
    pub origins: Vec<String>,
    /// The names of what was held down when the device was described.
    pub pressed: Vec<String>,
}

impl Role {
    pub fn of(device: &DeviceInfo, config: &InputConfig, learned: &Learned) -> Role {
        let sensor = Sensor::of(device);
        let map = match sensor {
            Some(Sensor::Accelerometer) => Keymap::default(),
            _ => Keymap::of(device, config, learned),
        };
        let buttons = map.buttons();
        let learnable = sensor.is_none() && !buttons.is_superset(&Button::ESSENTIAL.into());
        let is_unbound =
            |code: u16| device.keys.contains(&code) && !map.bound.contains_key(&Source::Key(code));
        let mut role = Role {
            touchscreen: sensor == Some(Sensor::Touchscreen),
            mouse: sensor == Some(Sensor::Mouse),
            buttons,
            keys_to_learn: map.spare_keys().filter(|_| learnable).count(),
            power_key: POWER_KEYS.into_iter().any(is_unbound),
            volume_keys: sensor.is_none() && VOLUME_KEYS.into_iter().any(is_unbound),
            beeper: device.sounds.contains(&SoundCode::SND_TONE.0),
            reason: String::new(),
            pressed: pressed(device, &map, sensor),
            origins: map.origins,
        };
        let uses = role.uses(device, config, learned);
        role.reason = if uses.is_empty() {
            format!("Left alone: {}.", why_unused(sensor))
        } else {
            format!("Used as {}.", uses.join("; as "))
        };
        role
    }

    /// Whether its events matter. Other devices are neither grabbed nor listened to.
    pub fn is_read(&self) -> bool {
        let has_keys = self.keys_to_learn > 0 || !self.buttons.is_empty();
        self.touchscreen || self.mouse || has_keys || self.power_key || self.volume_keys
    }

    /// Whether any of these devices can play without a touchscreen, at once or after the wizard.
    pub fn have_keys<'a>(mut roles: impl Iterator<Item = &'a Role>) -> bool {
        roles.any(|it| it.keys_to_learn > 0 || it.volume_keys || it.mouse || !it.buttons.is_empty())
    }

    fn uses(&self, device: &DeviceInfo, config: &InputConfig, learned: &Learned) -> Vec<String> {
        let mut uses = Vec::new();
        if self.touchscreen {
            let protocol = Protocol::of(device).name();
            let (_, origin) = touchscreen::choose_calibration(device, config, learned);
            uses.push(format!("a touchscreen ({protocol}, {origin})"));
        }
        let names = Vec::from_iter(self.buttons.iter().map(|it| it.name())).join(", ");
        uses.extend(match DeviceClass::of(device) {
            _ if self.buttons.is_empty() => None,
            DeviceClass::Keyboard => Some("a keyboard".into()),
            DeviceClass::Encoder => Some("an arcade encoder for two players".into()),
            DeviceClass::Remote => Some(format!("a remote control ({names})")),
            DeviceClass::Buttons => Some(format!("buttons ({names})")),
        });
        let keys_to_learn = self.keys_to_learn > 0;
        let others = [
            (self.mouse, "a pointer"),
            (keys_to_learn, "keys still to be learned (press one)"),
            (self.power_key, "the power key"),
            (self.volume_keys, "volume keys"),
            (self.beeper, "the beeper"),
        ];
        uses.extend(others.iter().filter(|it| it.0).map(|it| it.1.into()));
        uses
    }
}

fn pressed(device: &DeviceInfo, map: &Keymap, sensor: Option<Sensor>) -> Vec<String> {
    let mut down = BTreeSet::from_iter(device.keys_down.iter().copied().map(Source::Key));
    // The kernel gives 0 for an axis until the device's first report, whatever its real position.
    for (&code, &axis) in device.axes.iter().filter(|(_, axis)| axis.value != 0) {
        for (end, level) in Source::ends(code, Centre::new(axis).deflection(axis.value)) {
            if level >= PRESS_AT && map.bound.contains_key(&end) {
                down.insert(end);
            }
        }
    }
    let names = down.intersection(&map.sources).map(|&it| map.name(it));
    let touched = sensor == Some(Sensor::Touchscreen) && device.keys_down.contains(&BTN_TOUCH);
    names.chain(touched.then(|| "a touch".into())).collect()
}

fn why_unused(sensor: Option<Sensor>) -> &'static str {
    match sensor {
        Some(Sensor::Touchpad) => "it is a touchpad or drawing tablet, not a screen",
        Some(Sensor::Accelerometer) => "it is an accelerometer",
        _ => "it has nothing to play with",
    }
}
