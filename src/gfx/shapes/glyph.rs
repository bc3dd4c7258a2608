//! One character, placed to a quarter of a pixel.

use embedded_graphics::pixelcolor::Gray8;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::coverage::grey;
use crate::gfx::font::{Font, Metrics};
use crate::gfx::geometry::Layout;
use crate::gfx::item::TextKey;

/// Below this size strokes are thinner than a pixel, and would look pale.
const SMALL: u16 = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Glyph {
    id: u16,
    size: u16,
    bold: bool,
    /// Where the pen is in the mask: across in quarters of a pixel, and down in pixels.
    pen: (i16, i16),
}

impl Glyph {
    /// The pen is `quarters` of a pixel to the right of the origin. Also returns the mask's area.
    pub fn new(id: u16, metrics: &Metrics, key: TextKey, quarters: i32) -> (Self, Rectangle) {
        let mut area = metrics.bounds(key.size.into());
        area.size.width += u32::from(quarters > 0);
        let pen = ((quarters - 4 * area.x()) as i16, -area.y() as i16);
        (
            Self {
                id,
                size: key.size,
                bold: key.bold,
                pen,
            },
            area,
        )
    }
}

impl Drawable for Glyph {
    type Color = Gray8;
    type Output = ();

    fn draw<D: DrawTarget<Color = Gray8>>(&self, target: &mut D) -> Result<(), D::Error> {
        let (x, y) = (f32::from(self.pen.0) / 4.0, f32::from(self.pen.1));
        let Some(outline) = Font::get(self.bold).outline(self.id, self.size.into(), x, y) else {
            return Ok(());
        };
        let corner = outline.px_bounds().min;
        let corner = Point::new(corner.x as i32, corner.y as i32);
        let boost = if self.size < SMALL { 0.5 } else { 0.0 };
        let mut outcome = Ok(());
        outline.draw(|x, y, coverage| {
            let coverage = coverage.min(1.0);
            let shade = grey(coverage + boost * coverage * (1.0 - coverage));
            if shade != Gray8::BLACK && outcome.is_ok() {
                outcome = Pixel(corner + Size::new(x, y), shade).draw(target);
            }
        });
        outcome
    }
}
