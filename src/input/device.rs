//! An input device as evdev describes it.

use std::collections::{BTreeMap, BTreeSet};

use evdev::{BusType, KeyCode, PropType};

use super::codes::is_pad_key;
use crate::Millis;

/// Identifies a device while it is plugged in. It is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DeviceId(pub u32);

/// One evdev event, as the kernel sent it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawEvent {
    /// When it happened, on the platform's clock.
    pub time: Millis,
    pub kind: u16,
    pub code: u16,
    pub value: i32,
}

/// The range and the noise that a device declares for an absolute axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Axis {
    pub min: i32,
    pub max: i32,
    /// The noise that the kernel filters, and the dead zone that the driver suggests.
    pub fuzz: i32,
    pub flat: i32,
    /// Units per millimetre; 0 if the driver does not know.
    pub resolution: i32,
    /// Its value when the device was opened. It is 0 until the device's first report.
    pub value: i32,
}

impl Axis {
    /// The width of its range. It is negative if the driver has swapped the ends.
    pub(super) fn span(&self) -> f64 {
        f64::from(self.max) - f64::from(self.min)
    }

    /// From -1 at the minimum to 1 at the maximum. An axis with no range never moves.
    pub fn deflection(&self, value: i32) -> f64 {
        if self.min == self.max {
            return 0.0;
        }
        (2.0 * f64::from(value) - f64::from(self.min) - f64::from(self.max)) / self.span()
    }
}

/// What a device says of itself: its name, ids, keys and axes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DeviceInfo {
    pub name: String,
    pub bus: u16,
    pub vendor: u16,
    pub product: u16,
    pub version: u16,
    /// Tells it from others of its model: its serial number, or else the port that it is in.
    pub unit: String,
    /// `INPUT_PROP_*`.
    pub properties: BTreeSet<u16>,
    pub keys: BTreeSet<u16>,
    /// The keys that were down when the device was opened.
    pub keys_down: BTreeSet<u16>,
    pub axes: BTreeMap<u16, Axis>,
    pub relative_axes: BTreeSet<u16>,
    /// `SND_*`.
    pub sounds: BTreeSet<u16>,
    /// udev's `LIBINPUT_CALIBRATION_MATRIX` for it.
    pub udev_matrix: Option<[f32; 6]>,
}

impl DeviceInfo {
    /// The same for all devices of one model.
    pub(super) fn model(&self) -> String {
        let (bus, vendor, product) = (self.bus, self.vendor, self.product);
        format!("{bus:04x}:{vendor:04x}:{product:04x} {}", self.name)
    }

    /// Whether it is wired to the processor's own pins.
    pub(super) fn is_wired(&self) -> bool {
        self.bus == BusType::BUS_HOST.0
    }

    pub(super) fn name_has(&self, parts: &[&str]) -> bool {
        let name = self.name.to_ascii_lowercase();
        parts.iter().any(|part| name.contains(part))
    }

    pub(super) fn has_keys(&self, keys: &[KeyCode]) -> bool {
        keys.iter().all(|key| self.keys.contains(&key.0))
    }

    pub(super) fn has_axes(&self, axes: &[u16]) -> bool {
        axes.iter().all(|axis| self.axes.contains_key(axis))
    }

    pub(super) fn has_property(&self, property: PropType) -> bool {
        self.properties.contains(&property.0)
    }

    pub(super) fn has_pad_keys(&self) -> bool {
        self.keys.iter().any(|&key| is_pad_key(key))
    }
}

/// A device's answer when asked for its state after `SYN_DROPPED`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DeviceState {
    pub keys_down: BTreeSet<u16>,
    pub axes: BTreeMap<u16, i32>,
    /// For each `ABS_MT_*` axis, its value in each slot.
    pub slots: BTreeMap<u16, Vec<i32>>,
}
