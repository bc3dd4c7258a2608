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
    /// The mask holds its four corners, pushed together.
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

    /// Paints the `columns` of row `y` that `area` holds. `row` starts at column 0.
    pub fn paint<const N: usize>(
        &self,
        area: Area,
        y: i32,
        columns: Range<i32>,
        row: &mut [[u8; N]],
        masks: &[u8],
    ) {
        let Area { left, right, .. } = area;
        let mut part = |left, right, mask| self.paint_part(left..right, mask, &columns, row);
        match self.cover {
            Cover::All => part(left, right, None),
            Cover::Mask(mask) => {
                part(
                    left,
                    right,
                    Some(&masks[mask + ((y - area.top) * area.w()) as usize..]),
                );
            }
            Cover::Rounded(shape, mask) => {
                let (corner, line) = (shape.corner(), i32::from(shape.line));
                let depth = (y - area.top).min(area.bottom - 1 - y);
                let solid = line == 0 || depth < line;
                if depth < corner {
                    let mask = &masks[mask + (depth * 2 * corner) as usize..];
                    part(left, left + corner, Some(mask));
                    part(right - corner, right, Some(&mask[corner as usize..]));
                    if solid {
                        part(left + corner, right - corner, None);
                    }
                } else if solid {
                    part(left, right, None);
                } else {
                    part(left, left + line, None);
                    part(right - line, right, None);
                }
            }
        }
    }

    /// `mask` starts where `part` does.
    #[inline(always)]
    fn paint_part<const N: usize>(
        &self,
        part: Range<i32>,
        mask: Option<&[u8]>,
        columns: &Range<i32>,
        row: &mut [[u8; N]],
    ) {
        let (from, to) = (part.start.max(columns.start), part.end.min(columns.end));
        if from < to {
            let pixels = &mut row[from as usize..to as usize];
            match (
                mask.map(|mask| &mask[(from - part.start) as usize..]),
                self.cover,
            ) {
                (None, _) => self.ink.cover(pixels),
                (Some(mask), Cover::Rounded(..)) => self.ink.blend_edge(pixels, mask),
                (Some(mask), _) => self.ink.blend(pixels, mask),
            }
        }
    }
}
