//! SDL's controller mappings, as in `gamecontrollerdb.txt`: finds the one for a device.

mod guid;
mod line;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use anyhow::bail;
use evdev::KeyCode as K;

use super::source::Source;
use crate::files::numbered_lines;
use crate::input::class::{DeviceClass, Sensor};
use crate::input::{Button, DeviceInfo};
use line::{Mapping, Numbering};

/// SDL's own mappings for Linux, which `build.rs` takes from SDL's source.
static BUILT_IN: LazyLock<MappingFile> = LazyLock::new(|| {
    let text = include_str!(concat!(env!("OUT_DIR"), "/sdl-mappings.txt"));
    MappingFile::parse(text, "SDL's built-in mappings").expect("the tests parse the same text")
});

/// The Linux mappings of one file or environment variable.
#[derive(Clone, Debug)]
pub struct MappingFile {
    pub origin: String,
    /// The lines that could not be read, each with its number and the cause.
    pub mistakes: Vec<String>,
    mappings: Arc<[Mapping]>,
}

/// A mapping in terms of one device's keys and axes.
pub struct Found {
    pub bindings: BTreeMap<Source, Button>,
    /// What it gives to controls that we have no button for, such as the triggers.
    pub unused: BTreeSet<Source>,
    pub origin: String,
}

impl MappingFile {
    /// A bad line costs only itself. It is an error if there are bad lines and no good ones.
    pub fn parse(text: &str, origin: &str) -> anyhow::Result<Self> {
        let (mut mappings, mut mistakes) = (Vec::new(), Vec::new());
        for (number, line) in numbered_lines(text) {
            match Mapping::parse(line) {
                Ok(mapping) => mappings.extend(mapping),
                Err(error) => mistakes.push(format!("{origin}, line {number}: {error}")),
            }
        }
        if let ([], [first, ..]) = (&mappings[..], &mistakes[..]) {
            bail!("{first}");
        }
        Ok(Self {
            origin: origin.into(),
            mistakes,
            mappings: mappings.into(),
        })
    }

    pub fn count(&self) -> usize {
        self.mappings.len()
    }

    pub(in crate::input) fn find(&self, device: &DeviceInfo) -> Option<Found> {
        // A pad's touchpad, motion sensor and media keys are devices with the pad's ids. And all
        // GPIO buttons report vendor 1. So these take only a mapping that fits exactly.
        let is_pad = device.has_pad_keys();
        let exact = !is_pad || (device.is_wired() && device.vendor == 1);
        let plays = Sensor::of(device).is_none()
            && (is_pad || DeviceClass::of(device) == DeviceClass::Buttons);
        self.best(device, exact).filter(|_| plays)
    }

    /// Among equally good lines the last wins, so that a line added at the end takes effect.
    fn best(&self, device: &DeviceInfo, exact: bool) -> Option<Found> {
        let numbering = Numbering::of(device);
        let candidates = self.mappings.iter().filter_map(|mapping| {
            let rank = mapping.guid.rank(device)?;
            let fits = rank.allows_name && numbering.has_all(mapping);
            (fits || !exact).then_some(((rank, fits), mapping))
        });
        let (_, mapping) = candidates.max_by_key(|(rank, _)| *rank)?;
        let other = numbering.counted_from_zero();
        let (numbering, order) = if other == numbering {
            (numbering, "")
        } else if other.misfit(mapping) < numbering.misfit(mapping) {
            (other, ", in Batocera's and Knulli's numbering")
        } else {
            (numbering, ", in SDL's own numbering")
        };
        let (bindings, unused) = numbering.resolve(mapping);
        Some(Found {
            bindings,
            unused,
            origin: format!("\"{}\" in {}{order}", mapping.name, self.origin),
        })
    }
}

/// Only for pads whose buttons the kernel has merely numbered. A driver that knows its pad gives
/// each button the right name, and that is more reliable than a mapping by position.
pub(in crate::input) fn find_built_in(device: &DeviceInfo) -> Option<Found> {
    let numbered = device.has_keys(&[K::BTN_TRIGGER]) || device.has_keys(&[K::BTN_C]);
    numbered.then(|| BUILT_IN.best(device, true))?
}

#[cfg(test)]
#[test]
fn every_built_in_line_loads() {
    assert_eq!(BUILT_IN.mistakes, [""; 0]);
    assert!(BUILT_IN.count() > 250, "{}", BUILT_IN.count());
}
