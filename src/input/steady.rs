//! Tells a finger's own movement from the wild samples of a resistive panel.
//!
//! A sample that looks right is believed at once. A doubtful one waits for the next sample,
//! the lift or a moment's silence to show what it was.

use super::transform::{Xy, distance};
use crate::Millis;

/// How long a doubtful sample waits: a few periods of the slowest controller.
const WAIT: Millis = 40;
/// A step longer than this, and unlike the one before, is a jump.
const JUMP_MM: f64 = 6.0;
/// So many faint samples in a row, without a jump among them, are a lighter touch.
const LIGHTER_TOUCH: u32 = 5;
/// After so many samples, a jump just before the lift is not the finger's.
const SETTLED: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// In the panel's pixels.
    pub at: Xy,
    /// Raw; 0 where the device does not say.
    pub pressure: i32,
    /// Low in the range of pressures that the device declares.
    pub light: bool,
    /// Both axes are at an end of their range, as when a controller reads nothing.
    pub railed: bool,
    pub time: Millis,
}

/// One contact's filter.
pub struct Steady {
    /// Capacitive controllers filter for themselves, all but a railed sample at the lift.
    resistive: bool,
    jump: f64,
    believed: Option<Sample>,
    /// The move that led to `believed`.
    step: Xy,
    count: u32,
    peak_pressure: i32,
    doubted: Option<Sample>,
    faint_run: u32,
}

impl Steady {
    pub fn new(resistive: bool, px_per_mm: f64) -> Self {
        Self {
            resistive,
            jump: JUMP_MM * px_per_mm,
            believed: None,
            step: [0.0; 2],
            count: 0,
            peak_pressure: 0,
            doubted: None,
            faint_run: 0,
        }
    }

    /// Where the finger is, once that is known.
    pub fn at(&self) -> Option<Xy> {
        self.believed.map(|sample| sample.at)
    }

    /// Whether a sample shows that the landing, believed a moment ago, was a wild one.
    pub fn disproves_landing(&self, sample: &Sample) -> bool {
        self.believed.is_some_and(|landing| {
            self.count == 1
                && sample.time <= landing.time.saturating_add(WAIT)
                && landing.pressure < sample.pressure / 2
                && distance(landing.at, sample.at) > self.jump / 2.0
        })
    }

    pub fn push(&mut self, sample: Sample) {
        let doubted = self.doubted.take();
        let agrees = doubted.is_some_and(|it| distance(it.at, sample.at) <= self.jump);
        let Some(believed) = self.believed else {
            match (sample.light || sample.railed && self.resistive) && !agrees {
                true => self.doubted = Some(sample),
                false => self.believe(sample),
            }
            return;
        };
        let stride = distance([0.0; 2], self.step);
        let expected = [0, 1].map(|axis| believed.at[axis] + self.step[axis]);
        let moved = distance(believed.at, sample.at);
        let credible = if self.is_faint(&sample) {
            self.faint_run = if agrees { self.faint_run + 1 } else { 1 };
            if self.faint_run >= LIGHTER_TOUCH && sample.pressure > 0 {
                self.peak_pressure = sample.pressure;
            }
            // A flick fades as it goes, but keeps its course.
            let on_course = stride > self.jump / 4.0 && distance(expected, sample.at) <= stride;
            self.faint_run = self.faint_run.min(LIGHTER_TOUCH);
            sample.pressure > 0 && (on_course || !self.is_faint(&sample))
        } else if moved <= self.jump || distance(expected, sample.at) <= stride {
            true
        } else if sample.railed {
            false
        } else {
            // A jump is real if the next sample stays with it or carries on from it.
            let follows =
                |jump: Sample| !self.is_faint(&jump) && distance(jump.at, sample.at) < moved;
            !self.resistive || doubted.is_some_and(follows)
        };
        match credible {
            true => self.believe(sample),
            false => self.doubted = Some(sample),
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        let doubted = self.doubted.filter(|it| self.could_be_real(it))?;
        Some(doubted.time.saturating_add(WAIT))
    }

    /// A finger that rests sends nothing, so silence bears a sample out.
    pub fn tick(&mut self, now: Millis) {
        if self.deadline().is_some_and(|due| due <= now) {
            self.believe_doubted();
        }
    }

    /// A tap of one sample, or a flick of two or three, has no more to show for itself.
    pub fn lift(&mut self) {
        if self.count < SETTLED {
            self.believe_doubted();
        }
    }

    fn is_faint(&self, sample: &Sample) -> bool {
        sample.pressure < self.peak_pressure / 2
    }

    fn could_be_real(&self, sample: &Sample) -> bool {
        self.believed.is_none() || !(sample.railed || self.is_faint(sample))
    }

    fn believe_doubted(&mut self) {
        if let Some(sample) = self.doubted.take().filter(|it| self.could_be_real(it)) {
            self.believe(sample);
        }
    }

    fn believe(&mut self, sample: Sample) {
        let from = self.at().unwrap_or(sample.at);
        self.step = [0, 1].map(|axis| sample.at[axis] - from[axis]);
        self.believed = Some(sample);
        self.count = self.count.saturating_add(1);
        self.peak_pressure = self.peak_pressure.max(sample.pressure);
        self.faint_run = 0;
    }
}
