//! One thing in a scene. Equal items paint the same pixels.

use embedded_graphics::primitives::Rectangle;

use super::color::Rgba;
use super::geometry::{Layout, overlaps};
use super::icon::{Icon, Mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    /// The item paints nothing outside this area. It is never empty.
    pub area: Rectangle,
    pub shape: Shape,
    pub color: Rgba,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Fill,
    Rounded(Rounded),
    Text(TextKey),
    Block(Option<Mark>),
    Icon(Icon),
    /// A seven-segment digit, with one bit for each segment.
    Segments(u8),
    /// The hash of pixels that a `Drawable` drew. They have their own colours.
    Drawing(u64),
    /// The hash of an `Image`, which is scaled to fill the area.
    Image(u64),
}

/// A rounded rectangle. Both measures are at most half of its shorter side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rounded {
    pub radius: u16,
    /// The width of its outline, or 0 if it is filled.
    pub stroke: u16,
}

impl Rounded {
    /// The side of the square at each corner. Outside these squares all edges are straight.
    pub fn corner(self) -> i32 {
        self.radius.max(self.stroke).into()
    }
}

/// Identifies a line of text. The scene stores the characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextKey {
    pub hash: u64,
    pub size: u16,
    pub bold: bool,
}

impl Item {
    pub fn new(area: Rectangle, shape: Shape, color: Rgba) -> Self {
        Self { area, shape, color }
    }

    /// Whether it paints all of `part` in one opaque colour.
    pub fn is_solid_over(&self, part: Rectangle) -> bool {
        let radius = match self.shape {
            Shape::Fill => 0,
            Shape::Rounded(Rounded { radius, stroke: 0 }) => radius.into(),
            _ => return false,
        };
        self.color.alpha == 255 && encloses(self.area, radius, part)
    }

    /// Whether it may paint anything in `part`. An outline paints nothing in its middle.
    pub fn touches(&self, part: Rectangle) -> bool {
        overlaps(self.area, part)
            && match self.shape {
                Shape::Rounded(Rounded { radius, stroke }) if stroke > 0 => {
                    let hole = self.area.inset(stroke.into(), stroke.into());
                    !encloses(hole, radius.saturating_sub(stroke).into(), part)
                }
                _ => true,
            }
    }
}

/// Whether `part` is inside a rounded rectangle and away from its anti-aliased corners.
fn encloses(outer: Rectangle, radius: i32, part: Rectangle) -> bool {
    let across = (part.x() - outer.x()).min(outer.right() - part.right());
    let down = (part.y() - outer.y()).min(outer.bottom() - part.bottom());
    let (dx, dy) = (radius - across, radius - down);
    across >= 0 && down >= 0 && (dx <= 0 || dy <= 0 || dx * dx + dy * dy <= (radius - 1).pow(2))
}
