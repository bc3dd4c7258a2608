//! A framebuffer's memory as an embedded-graphics `DrawTarget`. It is written and never read.

use std::convert::Infallible;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::geometry::Layout;
use super::panel::Panel;
use super::row::Packed;

/// Each pixel has `N` bytes.
pub struct Framebuffer<'a, const N: usize> {
    pub bytes: &'a mut [u8],
    pub panel: Panel,
}

impl<const N: usize> Framebuffer<'_, N> {
    /// The pixels from `start` to the right, if all of them are on the panel.
    #[inline]
    fn span(&mut self, start: Point, width: u32) -> Option<&mut [[u8; N]]> {
        let Panel { size, stride, .. } = self.panel;
        let (x, y) = (start.x as u32, start.y as u32);
        let inside = y < size.height && x <= size.width && width <= size.width - x;
        let offset = inside.then(|| y as usize * stride + x as usize * N)?;
        let bytes = &mut self.bytes[offset..offset + width as usize * N];
        Some(bytes.as_chunks_mut().0)
    }
}

impl<const N: usize> OriginDimensions for Framebuffer<'_, N> {
    fn size(&self) -> Size {
        self.panel.size
    }
}

impl<const N: usize> DrawTarget for Framebuffer<'_, N> {
    type Color = Packed<N>;
    type Error = Infallible;

    #[cold]
    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Packed<N>>>,
    {
        for Pixel(at, color) in pixels {
            if let Some([pixel]) = self.span(at, 1) {
                *pixel = color.0;
            }
        }
        Ok(())
    }

    #[inline]
    fn fill_contiguous<I>(&mut self, area: &Rectangle, colors: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Packed<N>>,
    {
        match self.span(area.top_left, area.size.width) {
            Some(row) if area.h() == 1 => copy(row, colors.into_iter()),
            _ => self.draw_iter(area.points().zip(colors).map(|(at, it)| Pixel(at, it)))?,
        }
        Ok(())
    }
}

/// In a function of its own, the compiler knows that `row` does not overlap the source, and
/// turns the loop into a `memcpy`.
fn copy<const N: usize>(row: &mut [[u8; N]], colors: impl Iterator<Item = Packed<N>>) {
    for (pixel, color) in row.iter_mut().zip(colors) {
        *pixel = color.0;
    }
}
