//! The things on a device that can be pressed: keys, and the ends of hats and sticks.

use std::collections::BTreeSet;
use std::fmt;

use evdev::{AbsoluteAxisCode, KeyCode, RelativeAxisCode};
use serde::{Deserialize, Serialize};

use crate::input::class::knob_axes;
use crate::input::codes::{ABS_Y, HATS, POWER_KEYS, is_pointer_key};
use crate::input::{Axis, DeviceInfo};

/// An axis is pressed from this deflection on.
pub const PRESS_AT: f64 = 0.5;

/// Anything on a device that can be pressed: a key, one end of a hat or a stick, or one way of
/// turning a knob.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Key(u16),
    AxisLow(u16),
    AxisHigh(u16),
    TurnBack(u16),
    TurnForward(u16),
}

impl Source {
    /// Every source of a device that could be a button.
    pub fn all(device: &DeviceInfo) -> BTreeSet<Self> {
        let keys = device.keys.iter().copied();
        let keys = keys.filter(|&key| !is_pointer_key(key) && !POWER_KEYS.contains(&key));
        let mut sources: BTreeSet<_> = keys.map(Self::Key).collect();
        for code in knob_axes(device) {
            sources.extend([Self::TurnBack(code), Self::TurnForward(code)]);
        }
        let has_dpad = device.axes.range(HATS).any(|(_, axis)| is_dpad(axis));
        // This driver makes a handheld's sticks a device of their own, with no keys.
        if !device.has_pad_keys() && !has_dpad && !device.name.starts_with("adc-joystick") {
            return sources;
        }
        for (&code, axis) in device.axes.range(..=HATS.end()) {
            let hat = HATS.contains(&code);
            if axis.min == axis.max || (hat && !is_dpad(axis)) {
                continue;
            }
            // A trigger or throttle rests at one of its ends. That end is not a switch.
            let can_be_trigger = !hat && code > ABS_Y;
            for (end, level) in Self::ends(code, axis.deflection(axis.value)) {
                if !can_be_trigger || level < PRESS_AT {
                    sources.insert(end);
                }
            }
        }
        sources
    }

    /// The two ends of an axis, each with how far this deflection presses it.
    pub fn ends(code: u16, deflection: f64) -> [(Self, f64); 2] {
        let (low, high) = (Self::AxisLow(code), Self::AxisHigh(code));
        [(low, -deflection), (high, deflection)]
    }

    pub fn is_turn(self) -> bool {
        matches!(self, Self::TurnBack(_) | Self::TurnForward(_))
    }

    /// The other end of an axis.
    pub fn opposite(self) -> Option<Self> {
        match self {
            Self::Key(_) | Self::TurnBack(_) | Self::TurnForward(_) => None,
            Self::AxisLow(code) => Some(Self::AxisHigh(code)),
            Self::AxisHigh(code) => Some(Self::AxisLow(code)),
        }
    }
}

/// Drivers also put cameras and trackpads on the hat axes. Those have wide or one-sided ranges.
fn is_dpad(axis: &Axis) -> bool {
    let (min, max) = (i64::from(axis.min), i64::from(axis.max));
    max - min <= 2 || (max <= 255 && (min + max).abs() <= 1)
}

impl fmt::Display for Source {
    /// The kernel's name, such as `KEY_LEFT` or `ABS_X-`.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Key(code) => write!(out, "{:?}", KeyCode(code)),
            Self::AxisLow(code) => write!(out, "{:?}-", AbsoluteAxisCode(code)),
            Self::AxisHigh(code) => write!(out, "{:?}+", AbsoluteAxisCode(code)),
            Self::TurnBack(code) => write!(out, "{:?}-", RelativeAxisCode(code)),
            Self::TurnForward(code) => write!(out, "{:?}+", RelativeAxisCode(code)),
        }
    }
}
