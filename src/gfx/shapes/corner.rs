//! The top left corner of a rounded rectangle.

use super::{edge, length};
use crate::gfx::item::Rounded;

pub fn coverage(shape: Rounded, x: f32, y: f32) -> f32 {
    let (radius, line) = (f32::from(shape.radius), f32::from(shape.line));
    let outside = length((radius - x).max(0.0), (radius - y).max(0.0)) - radius;
    if shape.radius == 0 {
        1.0
    } else if shape.line == 0 || line >= radius {
        edge(outside)
    } else {
        edge(outside) - edge(outside + line)
    }
}
