//! The four corners of a rounded rectangle, with no straight sides between them.

use super::{edge, length};
use crate::gfx::item::Rounded;

pub fn coverage(shape: Rounded, x: f32, y: f32) -> f32 {
    let (corner, radius, line) = (
        shape.corner() as f32,
        f32::from(shape.radius),
        f32::from(shape.line),
    );
    let past_centre = |at: f32| ((at - corner).abs() - (corner - radius)).max(0.0);
    let outside = length(past_centre(x), past_centre(y)) - radius;
    match shape.line {
        _ if shape.radius == 0 => 1.0,
        0 => edge(outside),
        _ if line >= radius => edge(outside),
        _ => edge(outside) - edge(outside + line),
    }
}
