//! Turns the detents of knobs and dials into presses.

use std::iter::{RepeatN, repeat_n};

use super::source::Source;
use crate::input::codes::{EV_ABS, EV_REL};
use crate::input::{Axis, RawEvent};

/// More steps than this in one event are of no use in a menu or a game.
const MOST_STEPS: u64 = 10;

/// One source for each detent that this event stands for. `counter` is the axis that counts a
/// knob's position, if the device has one. Its value is kept up to date here.
pub fn detents(event: &RawEvent, counter: &mut Option<(u16, Axis)>) -> RepeatN<Source> {
    let steps = match (event.kind, counter) {
        (EV_REL, _) => i64::from(event.value),
        (EV_ABS, Some((code, axis))) if *code == event.code => {
            let before = std::mem::replace(&mut axis.value, event.value);
            let steps = i64::from(event.value) - i64::from(before);
            // A jump over half of the range is the count rolling over.
            let half = u64::from(axis.max.abs_diff(axis.min) / 2).max(1);
            let rolls_over = steps.unsigned_abs() > half;
            if rolls_over { -steps.signum() } else { steps }
        }
        _ => 0,
    };
    let source = match steps {
        ..0 => Source::TurnBack(event.code),
        _ => Source::TurnForward(event.code),
    };
    repeat_n(source, steps.unsigned_abs().min(MOST_STEPS) as usize)
}
