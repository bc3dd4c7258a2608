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
/// A landing waits for no more samples than these.
const MOST_EARLY: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// In the panel's pixels.
    pub at: Xy,
    /// Raw; 0 where the device does not say.
    pub pressure: i32,
    /// Its pressure is low for this device.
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
    /// The doubtful samples that came before any was believed.
    early: Vec<Sample>,
    start: Option<Xy>,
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
            early: Vec::new(),
            start: None,
            believed: None,
            step: [0.0; 2],
            count: 0,
            peak_pressure: 0,
            doubted: None,
            faint_run: 0,
        }
    }

    /// Where the finger landed, once that is known.
    pub fn start(&self) -> Option<Xy> {
        self.start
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
        let Some(believed) = self.believed else {
            return self.land(sample);
        };
        let doubted = self.doubted.take();
        let agrees = doubted.is_some_and(|it| distance(it.at, sample.at) <= self.jump);
        let stride = distance([0.0; 2], self.step);
        let expected = [0, 1].map(|axis| believed.at[axis] + self.step[axis]);
        let moved = distance(believed.at, sample.at);
        let credible = if self.is_faint(&sample) {
            self.faint_run = if agrees {
                self.faint_run.saturating_add(1)
            } else {
                1
            };
            if self.faint_run >= LIGHTER_TOUCH && sample.pressure > 0 {
                self.peak_pressure = sample.pressure;
            }
            // A flick fades as it goes, but keeps its course.
            let on_course = stride > self.jump / 4.0 && distance(expected, sample.at) <= stride;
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
        let waiting = (self.early.first()).or(self.doubted.as_ref().filter(|it| self.is_firm(it)));
        Some(waiting?.time.saturating_add(WAIT))
    }

    /// A finger that rests sends nothing, so silence bears a sample out.
    pub fn tick(&mut self, now: Millis) {
        while self.deadline().is_some_and(|due| due <= now) {
            match self.believed {
                None => self.land_lightly(),
                Some(_) => self.believe_doubted(),
            }
        }
    }

    /// A tap of one sample, or a flick of two or three, has no more to show for itself.
    pub fn lift(&mut self) {
        self.land_lightly();
        if self.count < SETTLED {
            self.believe_doubted();
        }
    }

    fn land(&mut self, sample: Sample) {
        if !(sample.light || sample.railed && self.resistive) {
            self.early.clear();
            return self.believe(sample);
        }
        self.early.push(sample);
        if self.early.len() == MOST_EARLY {
            self.land_lightly();
        }
    }

    /// No firm sample came, so this is a light touch: it lands at the first of its best samples.
    fn land_lightly(&mut self) {
        let early = std::mem::take(&mut self.early);
        self.peak_pressure =
            (early.iter().map(|it| it.pressure)).fold(self.peak_pressure, i32::max);
        let first = early.iter().position(|it| self.is_firm(it)).unwrap_or(0);
        if let Some((&landing, later)) = early[first..].split_first() {
            self.believe(landing);
            later.iter().for_each(|&sample| self.push(sample));
        }
    }

    fn is_faint(&self, sample: &Sample) -> bool {
        sample.pressure < self.peak_pressure / 2
    }

    fn is_firm(&self, sample: &Sample) -> bool {
        !sample.railed && !self.is_faint(sample)
    }

    fn believe_doubted(&mut self) {
        if let Some(sample) = self.doubted.take().filter(|it| self.is_firm(it)) {
            self.believe(sample);
        }
    }

    fn believe(&mut self, sample: Sample) {
        self.start.get_or_insert(sample.at);
        let from = self.at().unwrap_or(sample.at);
        self.step = [0, 1].map(|axis| sample.at[axis] - from[axis]);
        self.believed = Some(sample);
        self.count = self.count.saturating_add(1);
        self.peak_pressure = self.peak_pressure.max(sample.pressure);
        self.faint_run = 0;
    }
}
