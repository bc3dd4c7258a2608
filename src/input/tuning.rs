//! What the player has taught us about their devices. It is stored, so its shape is fixed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::switches::Source;
use super::transform::Transform;
use super::{Button, DeviceInfo};

/// Calibrations are stored in whole trillionths, which JSON gives back exactly.
const ONE: f64 = 1e12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    pub button: Button,
    pub source: Source,
}

/// Calibrations and button maps, each under its device's bus, vendor, product and name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tuning {
    /// From raw values to fractions of the panel as it is built, whichever way the picture turns.
    calibrations: BTreeMap<String, [[i64; 3]; 2]>,
    buttons: BTreeMap<String, Vec<Binding>>,
}

impl Tuning {
    pub(super) fn calibration(&self, device: &DeviceInfo) -> Option<Transform> {
        let rows = self.calibrations.get(&identity(device))?;
        Some(Transform(rows.map(|row| row.map(|it| it as f64 / ONE))))
    }

    pub(super) fn set_calibration(&mut self, device: &DeviceInfo, transform: Transform) {
        let rows = transform.0.map(|row| row.map(|it| (it * ONE) as i64));
        self.calibrations.insert(identity(device), rows);
    }

    pub(super) fn bindings(&self, device: &DeviceInfo) -> &[Binding] {
        self.buttons
            .get(&identity(device))
            .map_or(&[], Vec::as_slice)
    }

    pub(super) fn set_bindings(&mut self, device: &DeviceInfo, bindings: Vec<Binding>) {
        let stored = self.buttons.entry(identity(device)).or_default();
        // Every gpio-keys device has the same identity: keep what belongs to another one.
        stored.retain(|it| matches!(it.source, Source::Key(key) if !device.keys.contains(&key)));
        stored.retain(|old| bindings.iter().all(|new| new.source != old.source));
        stored.extend(bindings);
    }
}

fn identity(device: &DeviceInfo) -> String {
    let (bus, vendor, product) = (device.bus, device.vendor, device.product);
    format!("{bus:04x}:{vendor:04x}:{product:04x} {}", device.name)
}
