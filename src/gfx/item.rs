//! One thing in a scene. Two that compare equal paint the same pixels.

use super::area::Area;
use super::{Icon, Mark, Rgba};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    /// All that it may touch; never empty.
    pub area: Area,
    pub look: Look,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Look {
    pub shape: Shape,
    pub color: Rgba,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Fill,
    Rounded(Rounded),
    Text(Line),
    Block(Option<Mark>),
    Icon(Icon),
    /// A figure's segments, a bit for each.
    Segments(u8),
}

/// Neither measure is more than half of the shorter side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rounded {
    pub radius: u16,
    /// The width of its outline, or 0 if it is filled.
    pub line: u16,
}

impl Rounded {
    /// The side of the square at each corner, outside which all edges are straight.
    pub fn corner(self) -> i32 {
        self.radius.max(self.line).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    /// A hash that stands for the words, which the scene keeps.
    pub words: u64,
    pub size: u16,
    pub bold: bool,
}

impl Item {
    /// Whether it paints all of `part` in its plain colour.
    pub fn is_plain_over(&self, part: Area) -> bool {
        let radius = match self.look.shape {
            Shape::Fill => 0,
            Shape::Rounded(Rounded { radius, line: 0 }) => radius.into(),
            _ => return false,
        };
        self.look.color.alpha == 255 && encloses(self.area, radius, part)
    }

    /// Whether it may paint anything in `part`, which is not so inside an outline.
    pub fn touches(&self, part: Area) -> bool {
        self.area.overlaps(part)
            && match self.look.shape {
                Shape::Rounded(Rounded { radius, line }) if line > 0 => {
                    let hole = self.area.inset(line.into(), line.into());
                    !encloses(hole, radius.saturating_sub(line).into(), part)
                }
                _ => true,
            }
    }
}

/// Whether `part` lies in a rounded rectangle, clear of its soft corners.
fn encloses(outer: Area, radius: i32, part: Area) -> bool {
    let across = (part.left - outer.left).min(outer.right - part.right);
    let down = (part.top - outer.top).min(outer.bottom - part.bottom);
    let (dx, dy) = (radius - across, radius - down);
    across >= 0 && down >= 0 && (dx <= 0 || dy <= 0 || dx * dx + dy * dy <= (radius - 1).pow(2))
}
