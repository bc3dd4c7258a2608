//! A picture with transparency, such as a logo, and its smooth scaling.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use anyhow::{anyhow, ensure};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use png::{ColorType, Transformations};

use crate::files;

const LARGEST_FILE: u64 = 4 << 20;
/// Decoding takes four bytes for each of these.
const MOST_PIXELS: u64 = 2048 * 2048;
/// A larger picture is scaled down to this when it is loaded, to save memory.
const LARGEST_KEPT: Size = Size::new(1024, 384);

/// Cloning it is cheap.
#[derive(Clone)]
pub struct Image {
    size: Size,
    /// Red, green, blue and alpha.
    pixels: Arc<[[u8; 4]]>,
    pub(super) hash: u64,
}

impl Image {
    /// Reads a PNG file. Errors name the file, the cause and the fix.
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let file = files::read_bytes(path, LARGEST_FILE)?;
        Self::from_png(&file).map_err(|error| anyhow!("{} {error}", path.display()))
    }

    /// An error is the rest of a sentence about the file.
    pub(super) fn from_png(file: &[u8]) -> anyhow::Result<Self> {
        ensure!(
            file.starts_with(b"\x89PNG"),
            "is not a PNG file: save the picture as PNG"
        );
        let damaged = |error| anyhow!("is a damaged PNG file ({error}): save the picture again");
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        ensure!(
            u64::from(width) * u64::from(height) <= MOST_PIXELS,
            "has {width}×{height} pixels, more than the limit of 2048×2048: scale it down"
        );
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut bytes = vec![0; (width * height * 4) as usize];
        let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
        bytes.truncate(frame.buffer_size());
        if frame.color_type == ColorType::GrayscaleAlpha {
            let pixels = bytes.as_chunks().0.iter();
            bytes = pixels
                .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
                .collect();
        }
        let original = Size::new(frame.width, frame.height);
        let size = fit(original, LARGEST_KEPT).component_min(original);
        let pixels: Arc<[_]> = scale(bytes.as_chunks().0, original, size)
            .map(|it| it.1)
            .collect();
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((size, &pixels));
        Ok(Self { size, pixels, hash })
    }

    /// The largest size with the picture's proportions that fits into `room`.
    pub fn size_in(&self, room: Size) -> Size {
        fit(self.size, room)
    }

    pub(super) fn scaled(&self, size: Size) -> impl Iterator<Item = (Point, [u8; 4])> {
        scale(&self.pixels, self.size, size)
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Image({})", self.size)
    }
}

fn fit(size: Size, room: Size) -> Size {
    let scaled = |length: u32, by: u32, over: u32| {
        (u64::from(length) * u64::from(by) / u64::from(over)).clamp(1, u32::MAX.into()) as u32
    };
    let width = scaled(size.width, room.height, size.height);
    Size::new(width, scaled(size.height, room.width, size.width)).component_min(room)
}

/// Scales with a triangle filter. Each colour is weighted by its alpha, so the hidden colour of
/// transparent pixels does not show at the edges.
fn scale(pixels: &[[u8; 4]], from: Size, to: Size) -> impl Iterator<Item = (Point, [u8; 4])> {
    Rectangle::new(Point::zero(), to).points().map(move |at| {
        let (mut sums, mut total) = ([0.0; 4], 0.0);
        for (y, y_weight) in weights(at.y, from.height, to.height) {
            for (x, x_weight) in weights(at.x, from.width, to.width) {
                let [red, green, blue, alpha] = pixels[y * from.width as usize + x].map(f32::from);
                for (sum, value) in sums.iter_mut().zip([red, green, blue, 1.0]) {
                    *sum += value * alpha * x_weight * y_weight;
                }
                total += x_weight * y_weight;
            }
        }
        let [red, green, blue, alpha] = sums;
        let pixel = [red / alpha, green / alpha, blue / alpha, alpha / total];
        (at, pixel.map(|value| (value + 0.5) as u8))
    })
}

/// Along one axis: the source pixels that make up the target pixel `at`, and their weights.
fn weights(at: i32, from: u32, to: u32) -> impl Iterator<Item = (usize, f32)> {
    let ratio = from as f32 / to as f32;
    let (centre, radius) = ((at as f32 + 0.5) * ratio, ratio.max(1.0));
    let (first, end) = (
        (centre - radius + 0.5) as usize,
        (centre + radius + 0.5) as usize,
    );
    (first..end.min(from as usize))
        .map(move |index| (index, 1.0 - (index as f32 + 0.5 - centre).abs() / radius))
}
