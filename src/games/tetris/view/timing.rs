//! The arithmetic of animations.

use crate::Millis;
use crate::games::FRAME;

/// The time to the next frame of an animation that lasts until its age is `end`.
pub fn next_frame(age: Millis, end: Millis) -> Option<Millis> {
    (age < end).then(|| FRAME.min(end - age))
}

/// Falls from `full` to 0 as `age` goes from 0 to `length`.
pub fn fade_out(full: i32, age: Millis, length: Millis) -> i32 {
    full * length.saturating_sub(age) as i32 / length as i32
}
