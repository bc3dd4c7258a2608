//! The framebuffer, as a target for embedded-graphics. It is only ever written.

use std::convert::Infallible;

use embedded_graphics::prelude::*;

use super::area::Area;
use super::{Panel, Rectangle, row};

/// A colour as the panel stores it, in `N` bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed<const N: usize>(pub [u8; N]);

impl<const N: usize> PixelColor for Packed<N> {
    type Raw = ();
}

pub struct Surface<'a, const N: usize> {
    bytes: &'a mut [u8],
    size: Size,
    stride: usize,
}

impl<'a, const N: usize> Surface<'a, N> {
    pub fn new(bytes: &'a mut [u8], panel: &Panel) -> Self {
        Self {
            bytes,
            size: panel.size,
            stride: panel.stride,
        }
    }

    /// A part of it, which must lie inside it, with coordinates of its own.
    pub fn cropped_to(&mut self, area: Area) -> Surface<'_, N> {
        let start = area.top as usize * self.stride + area.left as usize * N;
        Surface {
            bytes: &mut self.bytes[start..],
            size: area.size(),
            stride: self.stride,
        }
    }

    fn row(&mut self, y: usize) -> &mut [[u8; N]] {
        self.bytes[y * self.stride..][..self.size.width as usize * N]
            .as_chunks_mut()
            .0
    }
}

impl<const N: usize> OriginDimensions for Surface<'_, N> {
    fn size(&self) -> Size {
        self.size
    }
}

impl<const N: usize> DrawTarget for Surface<'_, N> {
    type Color = Packed<N>;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Packed<N>>>,
    {
        (pixels.into_iter()).try_for_each(|Pixel(at, color)| {
            self.fill_solid(&Rectangle::new(at, Size::new(1, 1)), color)
        })
    }

    #[inline]
    fn fill_contiguous<I>(&mut self, area: &Rectangle, colors: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Packed<N>>,
    {
        let Point { x, y } = area.top_left;
        let is_a_row = x == 0 && area.size == Size::new(self.size.width, 1);
        if !is_a_row || y as u32 >= self.size.height {
            let pixels = area.points().zip(colors);
            return self.draw_iter(pixels.map(|(at, color)| Pixel(at, color)));
        }
        copy(self.row(y as usize), colors.into_iter());
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Packed<N>) -> Result<(), Infallible> {
        let area = Area::from(*area).clipped(Area::of(self.size));
        if !area.is_empty() {
            let mut part = self.cropped_to(area);
            for y in 0..area.h() as usize {
                row::fill(part.row(y), row::from_bytes(&color.0));
            }
        }
        Ok(())
    }
}

/// As a function of its own this is known not to overlap its source, and becomes a `memcpy`.
fn copy<const N: usize>(row: &mut [[u8; N]], colors: impl Iterator<Item = Packed<N>>) {
    for (pixel, color) in row.iter_mut().zip(colors) {
        *pixel = color.0;
    }
}
