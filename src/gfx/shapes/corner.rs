//! The top left corner of a rounded rectangle.

use super::coverage::{edge, length};
use crate::gfx::item::Rounded;

pub fn coverage(shape: Rounded, x: f32, y: f32) -> f32 {
    let (radius, stroke) = (f32::from(shape.radius), f32::from(shape.stroke));
    let outside = length((radius - x).max(0.0), (radius - y).max(0.0)) - radius;
    if shape.radius == 0 {
        1.0
    } else if shape.stroke == 0 || stroke >= radius {
        edge(outside)
    } else {
        edge(outside) - edge(outside + stroke)
    }
}
