//! The inner loops, over a row of pixels of `N` bytes. The compiler vectorises them; they stay
//! out of line so that a profile or a disassembly shows them by name.

use super::format::Packing;
use crate::gfx::Rgba;

pub fn to_bytes<const N: usize>(pixel: u32) -> [u8; N] {
    std::array::from_fn(|index| pixel.to_le_bytes()[index])
}

pub fn from_bytes(bytes: &[u8]) -> u32 {
    let mut word = [0; 4];
    word[..bytes.len()].copy_from_slice(bytes);
    u32::from_le_bytes(word)
}

#[inline(never)]
pub fn fill<const N: usize>(row: &mut [[u8; N]], pixel: u32) {
    row.fill(to_bytes(pixel));
}

/// A colour, made ready for one format.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    packing: Packing,
    levels: [u32; 3],
    pixel: u32,
    alpha: u8,
}

impl Ink {
    pub fn new(color: Rgba, packing: Packing) -> Self {
        Self {
            packing,
            levels: packing.levels(color),
            pixel: packing.pack(color),
            alpha: color.alpha,
        }
    }

    pub fn cover<const N: usize>(&self, row: &mut [[u8; N]]) {
        match self.alpha {
            255 => fill(row, self.pixel),
            _ => self.tint(row),
        }
    }

    #[inline(never)]
    fn tint<const N: usize>(&self, row: &mut [[u8; N]]) {
        for pixel in row {
            *pixel = self.over(*pixel, in_256ths(self.alpha));
        }
    }

    /// Paints each pixel as far as `coverage` says.
    #[inline(never)]
    pub fn blend<const N: usize>(&self, row: &mut [[u8; N]], coverage: &[u8]) {
        for (pixel, &coverage) in row.iter_mut().zip(coverage) {
            self.dab(pixel, coverage);
        }
    }

    /// Paints one pixel as far as `coverage` says.
    #[inline(always)]
    pub fn dab<const N: usize>(&self, pixel: &mut [u8; N], coverage: u8) {
        *pixel = self.over(*pixel, (in_256ths(coverage) * in_256ths(self.alpha)) >> 8);
    }

    #[inline(always)]
    fn over<const N: usize>(&self, under: [u8; N], weight: u32) -> [u8; N] {
        let under = from_bytes(&under);
        let channel = |index: usize| {
            let (shift, max) = self.packing.fields[index];
            let kept = ((under >> shift) & max) * (256 - weight);
            ((kept + ((self.levels[index] * weight) >> 8) + 128) >> 8) << shift
        };
        to_bytes(self.packing.opaque | channel(0) | channel(1) | channel(2))
    }
}

fn in_256ths(amount: u8) -> u32 {
    u32::from(amount) + u32::from(amount >> 7)
}
