//! The results of touch calibration and of the button wizard. They are saved, so the JSON shape
//! must not change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::buttons::source::Source;
use super::touch::transform::Transform;
use super::{Button, Controller, DeviceId, DeviceInfo};

/// Calibrations are saved as integers, scaled by this, so that JSON keeps them exactly.
const SCALE: f64 = 1e12;

/// A key or an axis end, and the button that the wizard gave it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    pub button: Button,
    pub source: Source,
}

/// What the player has taught the decoder.
pub enum Setup {
    /// The map for a touchscreen. A script's finger has no device, and needs none.
    Calibration(Option<DeviceId>, Transform),
    /// The buttons of one player, which replace all that was learned for that player's keys.
    Buttons(Controller, Vec<(DeviceId, Binding)>),
}

/// Calibrations and button maps, each under its device's bus, vendor, product and name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Learned {
    /// From raw values to fractions of the unrotated panel.
    calibrations: BTreeMap<String, [[i64; 3]; 2]>,
    buttons: BTreeMap<String, Vec<Binding>>,
    /// For a device that two players share, the second player's.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    second_buttons: BTreeMap<String, Vec<Binding>>,
}

impl Learned {
    pub(super) fn calibration(&self, device: &DeviceInfo) -> Option<Transform> {
        let rows = self.calibrations.get(&device.model())?;
        Some(Transform(rows.map(|row| row.map(|it| it as f64 / SCALE))))
    }

    pub(super) fn has_calibration(&self) -> bool {
        !self.calibrations.is_empty()
    }

    pub(super) fn set_calibration(&mut self, device: &DeviceInfo, transform: Transform) {
        let rows = transform.0.map(|row| row.map(|it| (it * SCALE) as i64));
        self.calibrations.insert(device.model(), rows);
    }

    pub(super) fn bindings(&self, device: &DeviceInfo, second: bool) -> &[Binding] {
        let half = [&self.buttons, &self.second_buttons][usize::from(second)];
        half.get(&device.model()).map_or(&[], Vec::as_slice)
    }

    pub(super) fn set_bindings(&mut self, device: &DeviceInfo, second: bool, bindings: &[Binding]) {
        let halves = [&mut self.buttons, &mut self.second_buttons];
        // Several gpio-keys devices may share one name. Keep the keys that this one lacks.
        let is_lacked = |source| matches!(source, Source::Key(key) if !device.keys.contains(&key));
        for (half, is_second) in halves.into_iter().zip([false, true]) {
            let stored = half.entry(device.model()).or_default();
            stored.retain(|old| bindings.iter().all(|new| new.source != old.source));
            if is_second == second {
                stored.retain(|old| is_lacked(old.source));
                stored.extend(bindings);
            }
            half.retain(|_, stored| !stored.is_empty());
        }
    }
}
