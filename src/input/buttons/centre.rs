//! Finds where a stick rests, which on a worn one is far from the middle of its range.

use crate::Millis;
use crate::input::Axis;

/// A reading beyond this deflection is a push or a trigger, however long it lasts.
const FARTHEST: f64 = 0.85;
/// A reading this close to a place counts as being there.
const NEAR: f64 = 0.15;
/// The shorter side of a stick counts as at least this long, so that noise presses nothing.
const SHORTEST_SIDE: f64 = 0.25;

/// Where one axis rests: at its first reading or in the middle of its range, whichever it has
/// spent more time at. So a stick that was held when it was plugged in corrects itself.
pub struct Centre {
    axis: Axis,
    first: Option<f64>,
    /// The time spent at the first reading, less the time spent in the middle.
    lead: i64,
    /// The latest reading, and its time if it was reported.
    latest: (f64, Option<Millis>),
}

impl Centre {
    pub fn new(axis: Axis) -> Self {
        let at = axis.deflection(axis.value);
        let has_no_steps_between = axis.max.abs_diff(axis.min) <= 2;
        let first = (axis.value != 0).then(|| rest(at));
        Self {
            axis,
            first: has_no_steps_between.then_some(0.0).or(first),
            lead: 0,
            latest: (at, None),
        }
    }

    /// Notes a reading. A device's first report lists all its axes that do not rest at 0.
    pub fn measure(&mut self, value: i32, in_first_list: bool, now: Millis) {
        let at = self.axis.deflection(value);
        let left_the_middle = !in_first_list && self.axis.deflection(0).abs() < NEAR;
        let first = if left_the_middle { 0.0 } else { rest(at) };
        let first = *self.first.get_or_insert(first);
        if let (before, Some(since)) = std::mem::replace(&mut self.latest, (at, Some(now))) {
            let was_at = |place: f64| i64::from((before - place).abs() < NEAR);
            self.lead += (was_at(first) - was_at(0.0)) * now.saturating_sub(since) as i64;
        }
    }

    /// From -1 at the minimum, through 0 at the centre, to 1 at the maximum.
    pub fn deflection(&self, value: i32) -> f64 {
        let centre = self.first.filter(|_| self.lead >= 0).unwrap_or(0.0);
        let off = self.axis.deflection(value) - centre;
        off / (1.0 - centre * off.signum()).max(SHORTEST_SIDE)
    }
}

/// The centre that a first reading suggests.
fn rest(reading: f64) -> f64 {
    if (NEAR..FARTHEST).contains(&reading.abs()) {
        reading
    } else {
        0.0
    }
}
