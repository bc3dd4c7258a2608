//! A mask that is drawn upright and stored as it will lie on the panel.

use std::convert::Infallible;

use embedded_graphics::pixelcolor::Gray8;
use embedded_graphics::prelude::*;

use super::Stencil;
use crate::gfx::Rotation;

pub struct Canvas<'a> {
    coverage: &'a mut [u8],
    seen: Size,
    rotation: Rotation,
}

impl<'a> Canvas<'a> {
    pub fn new(coverage: &'a mut [u8], seen: Size, rotation: Rotation) -> Self {
        Self {
            coverage,
            seen,
            rotation,
        }
    }

    pub fn draw(mut self, stencil: Stencil) {
        let Ok(()) = stencil.draw(&mut self);
    }
}

impl OriginDimensions for Canvas<'_> {
    fn size(&self) -> Size {
        self.seen
    }
}

impl DrawTarget for Canvas<'_> {
    type Color = Gray8;
    type Error = Infallible;

    #[inline]
    fn draw_iter<I: IntoIterator<Item = Pixel<Gray8>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let stored = self.rotation.picture_size(self.seen);
        for Pixel(at, shade) in pixels {
            if (at.x as u32) < self.seen.width && (at.y as u32) < self.seen.height {
                let at = self.rotation.to_panel(at, stored);
                self.coverage[(at.y * stored.width as i32 + at.x) as usize] = shade.luma();
            }
        }
        Ok(())
    }
}
