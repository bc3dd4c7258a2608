//! Treats keys, hats and sticks as switches. Removes bounces, a stick's snap-back and stuck keys.

use std::collections::BTreeMap;

use super::centre::Centre;
use super::keymap::Keymap;
use super::knob::detents;
use super::lag::Lag;
use super::source::{PRESS_AT, Source};
use crate::Millis;
use crate::input::class::{DeviceClass, knob_counter};
use crate::input::codes::{EV_ABS, EV_KEY, HATS, KEY_MAX, PRESSED, RELEASED};
use crate::input::{Axis, DeviceInfo, DeviceState, RawEvent};

/// A key that is held this long, or a touch that does not move, is taken to be a fault.
pub const STUCK_AFTER: Millis = 40_000;
/// A switch that closes again in less than this time has only bounced. So a press is reported at
/// once, and a release is delayed by this time.
const BOUNCE: Millis = 11;
/// A pressed axis is released when its deflection falls to this.
const RELEASE_AT: f64 = 0.35;
/// A stick that is let go overshoots the centre within this time.
const SNAP_BACK_WINDOW: Millis = 80;
/// An overshoot is shorter than this, and smaller than `FULL_DEFLECTION`.
const SNAP_BACK_LENGTH: Millis = 40;
const FULL_DEFLECTION: f64 = 0.95;

/// A change in the state of one switch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    Down(Source),
    Up(Source),
    /// It counts as released, and does nothing until it has really opened.
    Stuck(Source),
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// It may be a snap-back, so it has not been reported.
    Unconfirmed,
    Down,
    Stuck,
}

/// A switch that is closed, or that opened a moment ago.
struct Press {
    state: State,
    since: Millis,
    /// When the switch opened, if that may still be a bounce.
    opened: Option<Millis>,
}

impl Press {
    fn new(state: State, since: Millis) -> Self {
        Self {
            state,
            since,
            opened: None,
        }
    }

    fn deadline(&self) -> Option<Millis> {
        match (self.opened, self.state) {
            (Some(opened), _) => Some(opened.saturating_add(BOUNCE)),
            (None, State::Unconfirmed) => Some(self.since.saturating_add(SNAP_BACK_LENGTH)),
            (None, State::Down) => Some(self.since.saturating_add(STUCK_AFTER)),
            (None, State::Stuck) => None,
        }
    }
}

/// Knows which of a device's keys and axis ends are really pressed.
pub struct Switches {
    axes: BTreeMap<u16, Centre>,
    has_reported: bool,
    knob_counter: Option<(u16, Axis)>,
    pub lag: Lag,
    /// A receiver has no contacts, and reports two quick presses with no gap between them.
    bounces: bool,
    presses: BTreeMap<Source, Press>,
    last_opened: BTreeMap<Source, Millis>,
    /// The output, which the owner takes.
    pub edges: Vec<Edge>,
}

impl Switches {
    /// A key that is down from the start counts as stuck until it is released.
    pub fn new(device: &DeviceInfo) -> Self {
        let stuck = |&code| (Source::Key(code), Press::new(State::Stuck, 0));
        let centre = |(&code, &axis)| (code, Centre::new(axis));
        Self {
            axes: device.axes.iter().map(centre).collect(),
            has_reported: false,
            knob_counter: knob_counter(device),
            lag: Lag::new(device),
            bounces: DeviceClass::of(device) != DeviceClass::Remote,
            presses: device.keys_down.iter().map(stuck).collect(),
            last_opened: BTreeMap::new(),
            edges: Vec::new(),
        }
    }

    /// Only the switches that `map` follows are heeded.
    pub fn report(&mut self, events: &[RawEvent], map: &Keymap, now: Millis) {
        self.tick(now);
        let changes_key = |it: &RawEvent| it.kind == EV_KEY && it.value <= PRESSED;
        if events.iter().any(changes_key) {
            self.lag.measure(now);
        }
        let axes = events.iter().filter(|it| it.kind == EV_ABS).count();
        let is_first = axes > 0 && !std::mem::replace(&mut self.has_reported, true);
        let mut levels = Vec::new();
        for event in events {
            for source in detents(event, &mut self.knob_counter).filter(|&it| map.follows(it)) {
                self.edges.extend([Edge::Down(source), Edge::Up(source)]);
            }
            match (event.kind, event.code, event.value) {
                // The kernel's own repeats are ignored.
                (EV_KEY, code @ ..=KEY_MAX, value @ (RELEASED | PRESSED)) => {
                    levels.push((Source::Key(code), f64::from(value)));
                }
                (EV_ABS, code, value) => {
                    if let Some(centre) = self.axes.get_mut(&code) {
                        centre.measure(value, is_first && axes > 1, now);
                        let ends = Source::ends(code, centre.deflection(value));
                        levels.retain(|(old, _)| ends.iter().all(|(end, _)| end != old));
                        levels.extend(ends);
                    }
                }
                _ => {}
            }
        }
        self.apply(levels, map, now);
    }

    pub fn resync(&mut self, state: &DeviceState, map: &Keymap, now: Millis) {
        self.release(|source, _| match source {
            Source::Key(code) => !state.keys_down.contains(&code),
            Source::AxisLow(code) | Source::AxisHigh(code) => !state.axes.contains_key(&code),
            Source::TurnBack(_) | Source::TurnForward(_) => true,
        });
        let keys = state.keys_down.range(..=KEY_MAX);
        let mut levels = Vec::from_iter(keys.map(|&code| (Source::Key(code), 1.0)));
        for (&code, centre) in &self.axes {
            if let Some(&value) = state.axes.get(&code) {
                levels.extend(Source::ends(code, centre.deflection(value)));
            }
        }
        self.apply(levels, map, now);
    }

    pub fn is_down(&self, source: Source) -> bool {
        let press = self.presses.get(&source);
        press.is_some_and(|it| it.state == State::Down && it.opened.is_none())
    }

    pub fn stuck(&self) -> impl Iterator<Item = Source> {
        let stuck = self.presses.iter().filter(|it| it.1.state == State::Stuck);
        stuck.map(|(&source, _)| source)
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.presses.values().filter_map(Press::deadline).min()
    }

    pub fn tick(&mut self, now: Millis) {
        let is_due = |press: &Press| press.deadline().is_some_and(|due| due <= now);
        self.release(|_, press| press.opened.is_some() && is_due(press));
        for (&source, press) in self.presses.iter_mut().filter(|it| is_due(it.1)) {
            let (state, edge) = match press.state {
                State::Unconfirmed => (State::Down, Edge::Down(source)),
                _ => (State::Stuck, Edge::Stuck(source)),
            };
            press.state = state;
            self.edges.push(edge);
        }
    }

    pub fn forget_presses(&mut self) {
        self.presses.retain(|_, press| press.state == State::Stuck);
    }

    /// Applies the releases first, and then the strongest press. So a move from left to up is no
    /// diagonal, and a stick that is pushed at an angle gives its main direction first.
    fn apply(&mut self, mut levels: Vec<(Source, f64)>, map: &Keymap, now: Millis) {
        levels.retain(|&(source, _)| map.follows(source));
        levels.sort_by_key(|&(source, level)| match source {
            _ if level < PRESS_AT && self.presses.contains_key(&source) => i32::MIN,
            Source::Key(_) => -100,
            _ => (level.min(1.0) * -100.0) as i32,
        });
        for (source, level) in levels {
            match self.presses.get(&source) {
                Some(press) if press.opened.is_none() && level > RELEASE_AT => {}
                _ if level >= PRESS_AT => self.close(source, level, now),
                Some(press) if press.opened.is_none() => self.open(source, now),
                _ => {}
            }
        }
    }

    fn close(&mut self, source: Source, level: f64, now: Millis) {
        if let Some(press) = self.presses.get_mut(&source) {
            press.opened = None;
            return;
        }
        // Report delayed releases first, or two keys pressed one after the other would look like
        // a chord. A switch that has only just closed may still be bouncing.
        self.release(|_, press| press.opened >= Some(press.since.saturating_add(BOUNCE)));
        let mut press = Press::new(State::Down, now);
        if level < FULL_DEFLECTION && self.has_just_reversed(source, now) {
            press.state = State::Unconfirmed;
        } else {
            self.edges.push(Edge::Down(source));
        }
        self.presses.insert(source, press);
    }

    fn has_just_reversed(&self, source: Source, now: Millis) -> bool {
        let is_hat =
            matches!(source, Source::AxisLow(it) | Source::AxisHigh(it) if HATS.contains(&it));
        let other_end = source.opposite().and_then(|it| self.last_opened.get(&it));
        !is_hat && other_end.is_some_and(|&at| now.saturating_sub(at) <= SNAP_BACK_WINDOW)
    }

    fn open(&mut self, source: Source, now: Millis) {
        self.last_opened.insert(source, now);
        match self.presses.get_mut(&source) {
            Some(press) if self.bounces && press.state != State::Unconfirmed => {
                press.opened = Some(now);
            }
            _ => self.release(|it, _| it == source),
        }
    }

    fn release(&mut self, chosen: impl Fn(Source, &Press) -> bool) {
        self.presses.retain(|&source, press| {
            let released = chosen(source, press);
            let reported = released && press.state == State::Down;
            self.edges.extend(reported.then_some(Edge::Up(source)));
            !released
        });
    }
}
