//! Every item is painted as a few coats, each of one colour.

use std::ops::Range;

use super::area::Area;
use super::item::Rounded;
use super::row::Ink;

#[derive(Clone, Copy, Debug)]
pub struct Coat {
    pub ink: Ink,
    pub cover: Cover,
}

/// Where a coat goes. A mask is named by its place in the cache.
#[derive(Clone, Copy, Debug)]
pub enum Cover {
    All,
    Mask(usize),
    /// The mask holds its top left corner.
    Rounded(Rounded, usize),
}

impl Coat {
    /// The first row after `y` that may differ from it, where the coat lies over `area`.
    pub fn next_change(&self, area: Area, y: i32) -> i32 {
        match self.cover {
            Cover::All => area.bottom,
            Cover::Rounded(shape, _) if y >= area.top + shape.corner() => {
                (area.bottom - shape.corner()).max(y + 1)
            }
            _ => y + 1,
        }
    }

    /// Paints some `columns`, all inside `area`, of row `y`. `row` starts at column 0.
    pub fn paint<const N: usize>(
        &self,
        area: Area,
        y: i32,
        columns: Range<i32>,
        row: &mut [[u8; N]],
        masks: &[u8],
    ) {
        let pixels = &mut row[columns.start as usize..columns.end as usize];
        let left = area.left - columns.start;
        match self.cover {
            Cover::All => self.ink.cover(pixels),
            Cover::Mask(mask) => {
                let start = mask + ((y - area.top) * area.w() - left) as usize;
                self.ink.blend(pixels, &masks[start..]);
            }
            Cover::Rounded(shape, mask) => {
                let depth = (y - area.top).min(area.bottom - 1 - y);
                self.paint_rounded(shape, &masks[mask..], depth, left..left + area.w(), pixels);
            }
        }
    }

    /// A row `depth` from the top or bottom, whose `span` may reach past the ends of `pixels`.
    #[inline(always)]
    fn paint_rounded<const N: usize>(
        &self,
        shape: Rounded,
        mask: &[u8],
        depth: i32,
        mut span: Range<i32>,
        pixels: &mut [[u8; N]],
    ) {
        let (corner, line) = (shape.corner(), i32::from(shape.line));
        let hollow = line > 0 && depth >= line;
        if depth < corner {
            // Inward from both ends, until the rest is plain.
            for &coverage in &mask[(depth * corner) as usize..][..corner as usize] {
                if coverage == 255 && !hollow {
                    break;
                }
                if coverage > 0 {
                    for x in [span.start, span.end - 1] {
                        if let Some(pixel) = pixels.get_mut(x as usize) {
                            self.ink.dab(pixel, coverage);
                        }
                    }
                }
                span = span.start + 1..span.end - 1;
            }
        }
        let mut cover = |from: i32, to: i32| {
            let (from, to) = (from.max(0), to.min(pixels.len() as i32));
            if from < to {
                self.ink.cover(&mut pixels[from as usize..to as usize]);
            }
        };
        if !hollow {
            cover(span.start, span.end);
        } else if depth >= corner {
            cover(span.start, span.start + line);
            cover(span.end - line, span.end);
        }
    }
}
