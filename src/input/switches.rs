//! Keys, hats and sticks as switches with clean edges.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::codes::{ABS_Y, EV_ABS, EV_KEY, HATS, KEY_MAX, is_pad_key};
use super::{Axis, DeviceInfo, DeviceState, RawEvent};
use crate::Millis;

/// A switch that closes again within this time never opened. So a press acts at once, and a
/// release waits this long to be sure.
const BOUNCE: Millis = 10;
/// How far a stick must lean to press, and how far back it must come to let go.
const PRESS_LEAN: f64 = 0.5;
const RELEASE_LEAN: f64 = 0.35;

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
        // A trigger or throttle rests at one of its ends, which is then no press.
        let centred = code <= ABS_Y || HATS.contains(&code);
        let rest = if centred { 0.0 } else { lean(axis, axis.value) };
        if is_pad && axis.min != axis.max {
            ends.extend((rest > -PRESS_LEAN).then_some(Source::AxisLow(code)));
            ends.extend((rest < PRESS_LEAN).then_some(Source::AxisHigh(code)));
        }
    }
    ends
}

/// From -1 at the axis's minimum to 1 at its maximum.
fn lean(axis: &Axis, value: i32) -> f64 {
    let (min, max) = (f64::from(axis.min), f64::from(axis.max));
    (2.0 * f64::from(value) - min - max) / (max - min)
}

struct Press {
    since: Millis,
    /// When the switch opened, while that may yet be a bounce.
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
                // Value 2 is the kernel's repeat.
                (EV_KEY, code @ ..=KEY_MAX, value @ (0 | 1)) => {
                    self.set(Source::Key(code), value == 1, now, &mut edges);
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
        let Some(lean) = self.axes.get(&code).map(|axis| lean(axis, value)) else {
            return;
        };
        let mut ends = [
            (Source::AxisLow(code), -lean),
            (Source::AxisHigh(code), lean),
        ];
        if lean < 0.0 {
            // The end that is left lets go before the other presses.
            ends.reverse();
        }
        for (end, lean) in ends {
            if self.ends.contains(&end) {
                let closed = lean >= PRESS_LEAN || (lean > RELEASE_LEAN && self.is_closed(end));
                self.set(end, closed, now, edges);
            }
        }
    }

    fn set(&mut self, source: Source, closed: bool, now: Millis, edges: &mut Vec<Edge>) {
        match self.down.get_mut(&source) {
            Some(press) if closed => press.opened = None,
            Some(press) => press.opened = press.opened.or(Some(now)),
            None if closed => {
                // Keys that follow each other must not seem to be down together.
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
