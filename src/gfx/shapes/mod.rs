//! The anti-aliased shapes. Each is a `Drawable` that draws its coverage, in shades of grey,
//! over the whole of a target.
//!
//! They use only the four basic operations and square roots. IEEE 754 defines those exactly,
//! so every architecture draws the same picture.

mod block;
mod corner;
mod coverage;
mod glyph;
mod icons;
mod segments;

use embedded_graphics::pixelcolor::Gray8;
use embedded_graphics::prelude::*;

pub use block::Bevel;
pub use glyph::Glyph;
pub use segments::DIGITS;

use super::icon::{Icon, Mark};
use super::item::Rounded;
use coverage::grey;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MaskShape {
    Corner(Rounded),
    Glyph(Glyph),
    Icon(Icon),
    Bevel(Bevel),
    Mark(Mark),
    Segments(u8),
}

impl Drawable for MaskShape {
    type Color = Gray8;
    type Output = ();

    fn draw<D: DrawTarget<Color = Gray8>>(&self, target: &mut D) -> Result<(), D::Error> {
        let size = target.bounding_box().size;
        let (w, h) = (size.width as f32, size.height as f32);
        match *self {
            Self::Corner(rounded) => shade(target, |x, y| corner::coverage(rounded, x, y)),
            Self::Glyph(glyph) => glyph.draw(target),
            Self::Icon(icon) => shade(target, |x, y| icons::coverage(icon, w, x, y)),
            Self::Bevel(bevel) => shade(target, |x, y| bevel.coverage(w, h, x, y)),
            Self::Mark(mark) => shade(target, |x, y| block::mark_coverage(mark, w, h, x, y)),
            Self::Segments(on) => shade(target, |x, y| segments::coverage(on, w, h, x, y)),
        }
    }
}

/// Fills the target by asking for the coverage at the centre of each pixel.
fn shade<D>(target: &mut D, coverage: impl Fn(f32, f32) -> f32) -> Result<(), D::Error>
where
    D: DrawTarget<Color = Gray8>,
{
    let area = target.bounding_box();
    let shades = area
        .points()
        .map(|at| grey(coverage(at.x as f32 + 0.5, at.y as f32 + 0.5)));
    target.fill_contiguous(&area, shades)
}
