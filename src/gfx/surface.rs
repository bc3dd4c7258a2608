//! The framebuffer, as a target for embedded-graphics. It is only ever written.

use std::convert::Infallible;

use embedded_graphics::prelude::*;

use super::area::Area;
use super::{Panel, Rect, row};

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

    fn row(&mut self, y: i32, area: Area) -> &mut [[u8; N]] {
        let start = y as usize * self.stride + area.left as usize * N;
        self.bytes[start..start + area.w() as usize * N]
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
            self.fill_solid(&Rect::new(at, Size::new(1, 1)), color)
        })
    }

    #[inline]
    fn fill_contiguous<I>(&mut self, area: &Rect, colors: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Packed<N>>,
    {
        let Point { x, y } = area.top_left;
        let line = Area::of(area.size).moved(x, y);
        if line.h() != 1 || line.clipped(Area::of(self.size)) != line {
            return self.draw_iter(
                area.points()
                    .zip(colors)
                    .map(|(at, color)| Pixel(at, color)),
            );
        }
        copy(self.row(y, line), colors.into_iter());
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rect, color: Packed<N>) -> Result<(), Infallible> {
        let area = Area::from(*area).clipped(Area::of(self.size));
        if !area.is_empty() {
            for y in area.top..area.bottom {
                row::fill(self.row(y, area), row::from_bytes(&color.0));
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
