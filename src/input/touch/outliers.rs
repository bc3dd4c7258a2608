//! Removes the false positions that a resistive panel reports when the pressure is low.
//!
//! A plausible sample is accepted at once. A suspect one is held back until the next sample,
//! the lift or a short silence shows whether it was real.

use super::finger::TAP_MM;
use super::transform::{Xy, distance, length, step};
use crate::Millis;

/// A suspect sample is held back for two of the controller's periods, within these limits.
const WAIT: Millis = 40;
const LONGEST_WAIT: Millis = 200;
/// A shorter move has no direction.
const HEADING_MM: f64 = 0.7;
/// A resting finger that lifts gives at most this many stray samples.
const MAX_STRAY_SAMPLES: usize = 3;
/// A longer move is a jump, unless it continues the previous move.
const JUMP_MM: f64 = 6.0;
/// This many weak samples in a row, with no jump, mean that the finger now presses more lightly.
const LIGHTER_TOUCH_SAMPLES: u32 = 5;
/// Once a contact has this many samples, a jump just before the lift is noise.
const SETTLED_SAMPLES: u32 = 3;
/// The most samples that are held back at the start of a contact.
const MAX_EARLY_SAMPLES: usize = 8;

/// One reading of a contact's position and pressure.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// In the panel's pixels.
    pub at: Xy,
    /// In the device's units; 0 if it reports none.
    pub pressure: i32,
    /// The pressure is low for this device.
    pub light: bool,
    /// Both axes are at an end of their range, which is how a failed reading looks.
    pub saturated: bool,
    pub time: Millis,
}

/// Filters the samples of one contact.
#[derive(Default)]
pub struct OutlierFilter {
    /// Capacitive controllers filter their own samples, except a saturated one at the lift.
    resistive: bool,
    px_per_mm: f64,
    /// The suspect samples that came before the first accepted one.
    early: Vec<Sample>,
    /// The first accepted position.
    pub start: Option<Xy>,
    accepted: Option<Sample>,
    accepted_count: u32,
    /// The move between the last two accepted samples.
    velocity: Xy,
    peak_pressure: i32,
    suspect: Option<Sample>,
    weak_in_a_row: u32,
    /// The samples since the finger left its rest: the start of a swipe, or strays before a lift.
    leaving: Vec<Sample>,
    /// It has gone too far from its start to be a tap.
    has_left: bool,
    /// The time of the latest sample.
    latest: Option<Millis>,
    /// The time between the last two samples that followed each other closely.
    period: Millis,
}

impl OutlierFilter {
    pub fn new(resistive: bool, px_per_mm: f64) -> Self {
        Self {
            resistive,
            px_per_mm,
            ..Self::default()
        }
    }

    /// The latest accepted position.
    pub fn at(&self) -> Option<Xy> {
        self.accepted.map(|sample| sample.at)
    }

    /// Whether this second sample shows that the first was false: it is much firmer, and elsewhere.
    pub fn contradicts_start(&self, sample: &Sample) -> bool {
        self.accepted.is_some_and(|first| {
            self.accepted_count == 1
                && sample.time <= first.time.saturating_add(WAIT)
                && first.pressure < sample.pressure / 2
                && distance(first.at, sample.at) > self.mm(JUMP_MM) / 2.0
        })
    }

    pub fn push(&mut self, sample: Sample) {
        if let Some(before) = self.latest.replace(sample.time) {
            let gap = sample.time.saturating_sub(before);
            if gap <= LONGEST_WAIT / 2 {
                self.period = gap;
            }
        }
        let rest = self.mm(TAP_MM.into());
        let is_away = self.start.is_some_and(|it| distance(it, sample.at) > rest);
        let was_resting =
            self.resistive && !self.has_left && self.accepted_count >= SETTLED_SAMPLES;
        if was_resting && is_away && self.leaving.len() < MAX_STRAY_SAMPLES {
            return self.leaving.push(sample);
        }
        self.judge_leaving();
        self.judge(sample);
    }

    fn mm(&self, millimetres: f64) -> f64 {
        millimetres * self.px_per_mm
    }

    fn judge_leaving(&mut self) {
        for sample in std::mem::take(&mut self.leaving) {
            self.judge(sample);
        }
    }

    /// A swipe sets off in one direction. Strays turn a corner at once.
    fn leaves_straight(&self) -> bool {
        let path = self.accepted.iter().chain(&self.leaving);
        let path = Vec::from_iter(path.map(|it| it.at));
        let steps = path.windows(2).map(|it| step(it[0], it[1]));
        let steps = [self.velocity].into_iter().chain(steps);
        let steps = Vec::from_iter(steps.filter(|&it| length(it) >= self.mm(HEADING_MM)));
        let [a, b, ..] = steps[..] else { return false };
        a[0] * b[0] + a[1] * b[1] > length(a) * length(b) / 2.0
    }

    fn judge(&mut self, sample: Sample) {
        let Some(accepted) = self.accepted else {
            return self.push_early(sample);
        };
        let (suspect, jump) = (self.suspect.take(), self.mm(JUMP_MM));
        let near_suspect = suspect.is_some_and(|it| distance(it.at, sample.at) <= jump);
        let speed = length(self.velocity);
        let expected = [0, 1].map(|axis| accepted.at[axis] + self.velocity[axis]);
        let on_course = distance(expected, sample.at) <= speed;
        let moved = distance(accepted.at, sample.at);
        let plausible = if self.is_weak(&sample) {
            let before = if near_suspect { self.weak_in_a_row } else { 0 };
            self.weak_in_a_row = before.saturating_add(1);
            if self.weak_in_a_row >= LIGHTER_TOUCH_SAMPLES && sample.pressure > 0 {
                self.peak_pressure = sample.pressure;
            }
            // A flick loses pressure as it goes, but keeps its direction.
            let flick = on_course && speed > jump / 4.0;
            sample.pressure > 0 && (flick || !self.is_weak(&sample))
        } else if moved <= jump || on_course {
            true
        } else if sample.saturated {
            false
        } else {
            // A jump is real if the next sample stays near it or continues from it.
            let confirmed = |it: Sample| !self.is_weak(&it) && distance(it.at, sample.at) < moved;
            !self.resistive || suspect.is_some_and(confirmed)
        };
        if plausible {
            self.accept(sample)
        } else {
            self.suspect = Some(sample)
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        let suspect = self.suspect.as_ref().filter(|it| self.is_firm(it));
        let waiting = self.early.first().or(self.leaving.last()).or(suspect);
        Some(waiting?.time.saturating_add(WAIT.max(2 * self.period)))
    }

    /// A resting finger sends nothing, so a sample that no other follows is taken as real.
    pub fn tick(&mut self, now: Millis) {
        while self.deadline().is_some_and(|due| due <= now) {
            match self.accepted {
                None => self.accept_early(),
                Some(_) if self.leaving.is_empty() => self.accept_suspect(),
                Some(_) => self.judge_leaving(),
            }
        }
    }

    /// A tap or a flick may have only one to three samples, so none of them may be dropped.
    pub fn lift(&mut self) {
        if self.leaves_straight() {
            self.judge_leaving();
        }
        self.leaving.clear();
        self.accept_early();
        if self.accepted_count < SETTLED_SAMPLES {
            self.accept_suspect();
        }
    }

    fn push_early(&mut self, sample: Sample) {
        if !(sample.light || sample.saturated && self.resistive) {
            self.early.clear();
            return self.accept(sample);
        }
        self.early.push(sample);
        if self.early.len() == MAX_EARLY_SAMPLES {
            self.accept_early();
        }
    }

    /// The whole touch is light. It starts at the first sample that is firm compared to the rest.
    fn accept_early(&mut self) {
        let early = std::mem::take(&mut self.early);
        let pressures = early.iter().map(|it| it.pressure);
        self.peak_pressure = pressures.fold(self.peak_pressure, i32::max);
        let first = early.iter().position(|it| self.is_firm(it)).unwrap_or(0);
        if let Some((&start, later)) = early[first..].split_first() {
            self.accept(start);
            later.iter().for_each(|&sample| self.judge(sample));
        }
    }

    fn is_weak(&self, sample: &Sample) -> bool {
        sample.pressure < self.peak_pressure / 2
    }

    fn is_firm(&self, sample: &Sample) -> bool {
        !sample.saturated && !self.is_weak(sample)
    }

    fn accept_suspect(&mut self) {
        if let Some(sample) = self.suspect.take().filter(|it| self.is_firm(it)) {
            self.accept(sample);
        }
    }

    fn accept(&mut self, sample: Sample) {
        let start = *self.start.get_or_insert(sample.at);
        self.has_left |= distance(start, sample.at) > self.mm(TAP_MM.into());
        self.velocity = step(self.at().unwrap_or(sample.at), sample.at);
        self.accepted = Some(sample);
        self.accepted_count = self.accepted_count.saturating_add(1);
        self.peak_pressure = self.peak_pressure.max(sample.pressure);
        self.weak_in_a_row = 0;
    }
}
