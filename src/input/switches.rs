//! Treats keys, hats and sticks as switches, and debounces them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::codes::{ABS_Y, EV_ABS, EV_KEY, HATS, KEY_MAX, PRESSED, RELEASED, is_pad_key};
use super::{Axis, DeviceInfo, DeviceState, RawEvent};
use crate::Millis;

/// A switch that opens for this long or less has only bounced. So a press is reported at once,
/// and a release is delayed by this time.
const BOUNCE: Millis = 10;
/// A stick presses a direction at the first deflection, and releases it at the second.
const PRESS_AT: f64 = 0.5;
const RELEASE_AT: f64 = 0.35;

/// Something that can be pressed: a key, or one end of an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Key(u16),
    AxisLow(u16),
    AxisHigh(u16),
}

/// A source, and whether it went down.
pub type Edge = (Source, bool);

/// The ends of a pad's hats and sticks. Other devices' axes press nothing.
pub fn axis_ends(device: &DeviceInfo) -> BTreeSet<Source> {
    let is_pad = device.keys.iter().any(|&key| is_pad_key(key))
        || device.axes.keys().any(|axis| HATS.contains(axis));
    let mut ends = BTreeSet::new();
    for (&code, axis) in device.axes.range(..=HATS.end()) {
        // A trigger or throttle rests at one of its ends. That end is not a switch.
        let centred = code <= ABS_Y || HATS.contains(&code);
        let rest = if centred {
            0.0
        } else {
            deflection(axis, axis.value)
        };
        if is_pad && axis.min != axis.max {
            ends.extend((rest > -PRESS_AT).then_some(Source::AxisLow(code)));
            ends.extend((rest < PRESS_AT).then_some(Source::AxisHigh(code)));
        }
    }
    ends
}

/// From -1 at the axis's minimum to 1 at its maximum.
fn deflection(axis: &Axis, value: i32) -> f64 {
    let (min, max) = (f64::from(axis.min), f64::from(axis.max));
    (2.0 * f64::from(value) - min - max) / (max - min)
}

struct Press {
    since: Millis,
    /// When the switch opened, if its release has not been reported yet.
    opened: Option<Millis>,
}

pub struct Switches {
    axes: BTreeMap<u16, Axis>,
    ends: BTreeSet<Source>,
    down: BTreeMap<Source, Press>,
}

impl Switches {
    pub fn new(device: &DeviceInfo) -> Self {
        Self {
            axes: device.axes.clone(),
            ends: axis_ends(device),
            down: BTreeMap::new(),
        }
    }

    pub fn report(&mut self, events: &[RawEvent], now: Millis) -> Vec<Edge> {
        let mut edges = self.settle(now);
        for event in events {
            match (event.kind, event.code, event.value) {
                // The kernel's own repeats are ignored.
                (EV_KEY, code @ ..=KEY_MAX, value @ (RELEASED | PRESSED)) => {
                    self.set(Source::Key(code), value == PRESSED, now, &mut edges);
                }
                (EV_ABS, code, value) => self.move_axis(code, value, now, &mut edges),
                _ => {}
            }
        }
        edges
    }

    pub fn resync(&mut self, state: &DeviceState, now: Millis) -> Vec<Edge> {
        let mut edges = self.release(|source, _| match source {
            Source::Key(code) => !state.keys_down.contains(&code),
            Source::AxisLow(code) | Source::AxisHigh(code) => !state.axes.contains_key(&code),
        });
        for &code in state.keys_down.range(..=KEY_MAX) {
            self.set(Source::Key(code), true, now, &mut edges);
        }
        for (&code, &value) in &state.axes {
            self.move_axis(code, value, now, &mut edges);
        }
        edges
    }

    pub fn is_closed(&self, source: Source) -> bool {
        (self.down.get(&source)).is_some_and(|press| press.opened.is_none())
    }

    pub fn deadline(&self) -> Option<Millis> {
        let first = self.down.values().filter_map(|press| press.opened).min();
        first.map(settled_at)
    }

    pub fn settle(&mut self, now: Millis) -> Vec<Edge> {
        self.release(|_, press| press.opened.is_some_and(|at| settled_at(at) <= now))
    }

    pub fn release_all(&mut self) {
        self.down.clear();
    }

    fn release(&mut self, chosen: impl Fn(Source, &Press) -> bool) -> Vec<Edge> {
        let mut edges = Vec::new();
        self.down.retain(|&source, press| {
            let released = chosen(source, press);
            edges.extend(released.then_some((source, false)));
            !released
        });
        edges
    }

    fn move_axis(&mut self, code: u16, value: i32, now: Millis, edges: &mut Vec<Edge>) {
        let Some(deflection) = self.axes.get(&code).map(|axis| deflection(axis, value)) else {
            return;
        };
        let mut ends = [
            (Source::AxisLow(code), -deflection),
            (Source::AxisHigh(code), deflection),
        ];
        if deflection < 0.0 {
            // Release the old direction before pressing the new one.
            ends.reverse();
        }
        for (end, deflection) in ends {
            if self.ends.contains(&end) {
                let closed =
                    deflection >= PRESS_AT || (deflection > RELEASE_AT && self.is_closed(end));
                self.set(end, closed, now, edges);
            }
        }
    }

    fn set(&mut self, source: Source, closed: bool, now: Millis, edges: &mut Vec<Edge>) {
        match self.down.get_mut(&source) {
            Some(press) if closed => press.opened = None,
            Some(press) => press.opened = press.opened.or(Some(now)),
            None if closed => {
                // Report delayed releases first, or two keys pressed one after the other would
                // look like a chord. A switch that has only just closed may still be bouncing.
                edges.extend(self.release(|_, press| {
                    press.opened.is_some_and(|at| at >= settled_at(press.since))
                }));
                let (since, opened) = (now, None);
                self.down.insert(source, Press { since, opened });
                edges.push((source, true));
            }
            None => {}
        }
    }
}

fn settled_at(edge: Millis) -> Millis {
    edge.saturating_add(BOUNCE + 1)
}
