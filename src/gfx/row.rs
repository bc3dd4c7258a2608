//! The inner loops, over a row of pixels of `N` bytes. The compiler vectorises them.

use bytemuck::{try_cast_slice, try_cast_slice_mut};
use embedded_graphics::pixelcolor::{PixelColor, Rgb888};

use super::color::{Blend, Rgba};
use super::format::Packing;

/// A colour as the panel stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed<const N: usize>(pub [u8; N]);

impl<const N: usize> PixelColor for Packed<N> {
    type Raw = ();
}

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
    let pixel = to_bytes(pixel);
    // Without vector registers, a loop over single pixels spends most of its time on looping.
    match row.last_chunk_mut::<8>() {
        Some(last) if cfg!(target_arch = "arm") => {
            last.fill(pixel);
            row.as_chunks_mut().0.fill([pixel; 8]);
        }
        _ => row.fill(pixel),
    }
}

/// Copies between slices of equal length.
#[inline(always)]
pub fn copy(to: &mut [u8], from: &[u8]) {
    // glibc's `memcpy` moves few bytes with each instruction on 32-bit ARM, and on aarch64
    // before version 2.37.
    if cfg!(target_arch = "aarch64") {
        copy_in_blocks(to, from);
    } else if cfg!(target_arch = "arm")
        && let (Ok(to), Ok(from)) = (try_cast_slice_mut(to), try_cast_slice(from))
    {
        copy_in_blocks::<u32>(to, from);
    } else {
        to.copy_from_slice(from);
    }
}

/// A block of fixed size compiles to a few loads and stores, each of several registers.
/// On 32-bit ARM, that needs a `T` that is aligned to four bytes.
#[inline(always)]
pub fn copy_in_blocks<T: Copy>(to: &mut [T], from: &[T]) {
    let from = &from[..to.len()];
    match size_of_val(to) {
        129.. => {
            // As one block of 128 bytes, the compiler would turn this loop back into `memcpy`.
            let length = 128 / size_of::<T>();
            for (to, from) in to.chunks_exact_mut(length).zip(from.chunks_exact(length)) {
                copy_both_ends(to, from, 64);
            }
            let last = to.len() - length;
            copy_both_ends(&mut to[last..], &from[last..], 64);
        }
        65.. => copy_both_ends(to, from, 64),
        33.. => copy_both_ends(to, from, 32),
        16.. => copy_both_ends(to, from, 16),
        _ => to.copy_from_slice(from),
    }
}

/// Copies the first and the last `bytes` bytes, which may overlap.
#[inline(always)]
fn copy_both_ends<T: Copy>(to: &mut [T], from: &[T], bytes: usize) {
    let length = bytes / size_of::<T>();
    let last = to.len() - length;
    to[..length].copy_from_slice(&from[..length]);
    to[last..].copy_from_slice(&from[last..][..length]);
}

/// A colour, prepared for blending in one pixel format.
#[derive(Clone, Copy, Debug)]
pub struct BlendColor {
    packing: Packing,
    levels: [u32; 3],
    pixel: u32,
    alpha: u8,
}

impl BlendColor {
    pub fn new(color: Rgba, packing: Packing) -> Self {
        Self {
            packing,
            levels: packing.levels(color),
            pixel: packing.pack(color),
            alpha: color.alpha(),
        }
    }

    #[inline(never)]
    pub fn fill<const N: usize>(&self, row: &mut [[u8; N]]) {
        if self.alpha == 255 {
            return fill(row, self.pixel);
        }
        for pixel in row {
            self.blend_pixel(pixel, 255);
        }
    }

    /// Blends the colour into each pixel, by that pixel's coverage.
    #[inline(never)]
    pub fn blend<const N: usize>(&self, row: &mut [[u8; N]], coverage: &[u8]) {
        for (pixel, &coverage) in row.iter_mut().zip(coverage) {
            self.blend_pixel(pixel, coverage);
        }
    }

    /// Blends a bitmap's red, green, blue and alpha into each pixel, instead of this colour.
    pub fn blend_bitmap<const N: usize>(&self, row: &mut [[u8; N]], colors: &[[u8; 4]]) {
        for (pixel, &[red, green, blue, alpha]) in row.iter_mut().zip(colors) {
            if alpha > 0 {
                let color = Rgb888::new(red, green, blue).with_alpha(self.alpha);
                Self::new(color, self.packing).blend_pixel(pixel, alpha);
            }
        }
    }

    #[inline(always)]
    pub fn blend_pixel<const N: usize>(&self, pixel: &mut [u8; N], coverage: u8) {
        let weight = (in_256ths(coverage) * in_256ths(self.alpha)) >> 8;
        let under = from_bytes(pixel);
        let channel = |index: usize| {
            let (shift, max) = self.packing.fields[index];
            let kept = ((under >> shift) & max) * (256 - weight);
            ((kept + ((self.levels[index] * weight) >> 8) + 128) >> 8) << shift
        };
        *pixel = to_bytes(self.packing.opaque | channel(0) | channel(1) | channel(2));
    }
}

/// Scales 0..=255 to 0..=256, so that a shift can replace a division.
fn in_256ths(amount: u8) -> u32 {
    u32::from(amount) + u32::from(amount >> 7)
}
