//! Decides what each device is used for.

use std::collections::BTreeSet;

use evdev::{KeyCode, PropType, RelativeAxisCode, SoundCode};

use super::codes::*;
use super::keymap::Keymap;
use super::switches::Source;
use super::{Button, DeviceInfo, InputConfig, Learned, contacts, touchscreen};

/// The wizard is offered only for a device with enough keys for the four directions.
const MIN_KEYS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Role {
    pub touchscreen: bool,
    /// The buttons that it can press.
    pub buttons: BTreeSet<Button>,
    /// Too few of its keys are mapped to play. Pressing an unmapped one offers the wizard.
    pub needs_wizard: bool,
    pub keyboard: bool,
    pub power_key: bool,
    pub beeper: bool,
    /// What it is used for, or why it is left alone, in a sentence for `doctor`.
    pub reason: String,
}

/// What a device's axes measure, unless they are a pad's.
#[derive(Clone, Copy, PartialEq)]
enum Sensor {
    Touchscreen,
    Touchpad,
    Mouse,
    Accelerometer,
}

impl Role {
    pub fn of(device: &DeviceInfo, config: &InputConfig, learned: &Learned) -> Role {
        let sensor = sensor(device);
        let map = Keymap::of(device, config, learned);
        let buttons = match sensor {
            Some(Sensor::Accelerometer) => BTreeSet::new(),
            _ => map.buttons(),
        };
        let spare = map.spare_keys().count();
        let is_power_key = |&code: &u16| {
            device.keys.contains(&code) && !map.bound.contains_key(&Source::Key(code))
        };
        let mut role = Role {
            touchscreen: sensor == Some(Sensor::Touchscreen),
            needs_wizard: sensor.is_none()
                && spare > 0
                && spare + map.bound.len() >= MIN_KEYS
                && !Button::ESSENTIAL.iter().all(|it| buttons.contains(it)),
            buttons,
            keyboard: device.is_keyboard(),
            power_key: POWER_KEYS.iter().any(is_power_key),
            beeper: device.sounds.contains(&SoundCode::SND_TONE.0),
            reason: String::new(),
        };
        let uses = role.uses(device, config, learned);
        role.reason = match uses.is_empty() {
            true => format!("Left alone: {}.", why_unused(sensor, spare)),
            false => format!("Used as {}.", uses.join("; as ")),
        };
        role
    }

    /// Whether its events matter. Other devices are neither grabbed nor listened to.
    pub fn is_read(&self) -> bool {
        self.touchscreen || self.needs_wizard || self.power_key || !self.buttons.is_empty()
    }

    fn uses(&self, device: &DeviceInfo, config: &InputConfig, learned: &Learned) -> Vec<String> {
        let mut uses = Vec::new();
        if self.touchscreen {
            let protocol = contacts::Protocol::of(device).name();
            let (_, origin) = touchscreen::choose_calibration(device, config, learned);
            uses.push(format!("a touchscreen ({protocol}, {origin})"));
        }
        if self.keyboard {
            uses.push("a keyboard".into());
        } else if !self.buttons.is_empty() {
            let names: Vec<_> = self.buttons.iter().map(|button| button.name()).collect();
            uses.push(format!("buttons ({})", names.join(", ")));
        }
        let others = [
            (self.needs_wizard, "keys still to be learned (press one)"),
            (self.power_key, "the power key"),
            (self.beeper, "the beeper"),
        ];
        uses.extend(others.iter().filter(|it| it.0).map(|it| it.1.into()));
        uses
    }
}

/// What the devices that are plugged in offer together.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    pub touchscreen: bool,
    pub keyboard: bool,
    pub beeper: bool,
    /// Some device has keys, mapped or not.
    pub keys: bool,
    pub buttons: BTreeSet<Button>,
}

impl Controls {
    pub(super) fn of<'a>(roles: impl Iterator<Item = &'a Role>) -> Self {
        let mut all = Self::default();
        for role in roles {
            all.touchscreen |= role.touchscreen;
            all.keyboard |= role.keyboard;
            all.beeper |= role.beeper;
            all.keys |= role.needs_wizard || !role.buttons.is_empty();
            all.buttons.extend(&role.buttons);
        }
        all
    }
}

fn why_unused(sensor: Option<Sensor>, spare_keys: usize) -> &'static str {
    match sensor {
        Some(Sensor::Touchpad) => "it is a touchpad or drawing tablet, not a screen",
        Some(Sensor::Mouse) => "it is a mouse",
        Some(Sensor::Accelerometer) => "it is an accelerometer",
        _ if spare_keys > 0 => {
            "it has too few keys to play with, unless the configuration names them under [buttons]"
        }
        _ => "it has nothing to play with",
    }
}

fn sensor(device: &DeviceInfo) -> Option<Sensor> {
    let direct = device.has_property(PropType::DIRECT);
    if device.has_property(PropType::ACCELEROMETER) {
        return Some(Sensor::Accelerometer);
    }
    if !direct && device.keys.iter().any(|&key| is_pad_key(key)) {
        return None;
    }
    // Old accelerometers have no property, and some report a knock as BTN_TOUCH.
    let signed = |code| device.axes.get(&code).is_some_and(|axis| axis.min < 0);
    if !direct && [ABS_X, ABS_Y, ABS_Z].into_iter().all(signed) {
        return Some(Sensor::Accelerometer);
    }
    let senses_touch = device.keys.contains(&BTN_TOUCH)
        || device.keys.contains(&BTN_LEFT)
        || device.has_axes(&[ABS_PRESSURE]);
    if device.has_axes(&[ABS_MT_POSITION_X, ABS_MT_POSITION_Y])
        || (senses_touch && device.has_axes(&[ABS_X, ABS_Y]))
    {
        let indirect =
            device.has_property(PropType::POINTER) || device.has_keys(&[KeyCode::BTN_TOOL_FINGER]);
        return Some(match indirect && !direct {
            true => Sensor::Touchpad,
            false => Sensor::Touchscreen,
        });
    }
    (device.relative_axes.contains(&RelativeAxisCode::REL_X.0)).then_some(Sensor::Mouse)
}
