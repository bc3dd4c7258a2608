//! A framebuffer's memory as an embedded-graphics `DrawTarget`. It is written and never read.

use std::convert::Infallible;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::geometry::Layout;
use super::panel::Panel;
use super::row::{self, Packed};

/// Each pixel has `N` bytes.
pub struct Framebuffer<'a, const N: usize> {
    bytes: &'a mut [u8],
    size: Size,
    stride: usize,
}

impl<'a, const N: usize> Framebuffer<'a, N> {
    pub fn new(bytes: &'a mut [u8], panel: &Panel) -> Self {
        Self {
            bytes,
            size: panel.size,
            stride: panel.stride,
        }
    }

    /// The pixels from `start` to the right, if all of them are on the panel.
    #[inline]
    fn span(&mut self, start: Point, width: u32) -> Option<&mut [[u8; N]]> {
        let (x, y) = (start.x as u32, start.y as u32);
        let inside = y < self.size.height && x <= self.size.width && width <= self.size.width - x;
        inside.then(|| {
            let offset = y as usize * self.stride + x as usize * N;
            self.bytes[offset..offset + width as usize * N]
                .as_chunks_mut()
                .0
        })
    }
}

impl<const N: usize> OriginDimensions for Framebuffer<'_, N> {
    fn size(&self) -> Size {
        self.size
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

    fn fill_solid(&mut self, area: &Rectangle, color: Packed<N>) -> Result<(), Infallible> {
        let area = area.intersection(&self.bounding_box());
        for y in area.rows() {
            if let Some(row) = self.span(Point::new(area.x(), y), area.size.width) {
                row::fill(row, row::from_bytes(&color.0));
            }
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
