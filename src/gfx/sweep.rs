//! Draws a rectangle from top to bottom through a buffer of one row.
//!
//! Most rows are much like the one above, so the buffer is only touched where a layer starts,
//! ends or changes. Each finished row goes to the framebuffer in one piece: every pixel is
//! written once, in order, with its final colour.

use std::ops::Range;

use embedded_graphics::draw_target::DrawTarget;

use super::area::Area;
use super::cache::Cache;
use super::layers::{Layer, Layers, Paint};
use super::surface::{Packed, Surface};
use super::{rect, row};

#[derive(Default)]
pub struct Sweep {
    row: Vec<u8>,
    /// The layers still to start, as their first row and their index, the earliest last.
    waiting: Vec<(u16, u16)>,
    /// The layers that cross the current row, back to front.
    active: Vec<Active>,
}

#[derive(Clone, Copy)]
struct Active {
    layer: Layer,
    /// The part of it that is in the rectangle.
    part: Area,
    /// Its index: lower is nearer the front.
    depth: u16,
    /// The next row that differs from the current one.
    changes_at: i32,
    /// From this row on, no layer in front overlaps it.
    clear_from: i32,
}

impl Sweep {
    pub fn draw<const N: usize>(
        &mut self,
        clip: Area,
        layers: &Layers,
        cache: &Cache,
        surface: &mut Surface<N>,
    ) {
        if let [
            Layer {
                paint: Paint::Solid(pixel),
                ..
            },
        ] = layers.list[..]
        {
            let Ok(()) = surface.fill_solid(&clip.into(), Packed(row::to_bytes(pixel)));
            return;
        }
        if self.row.len() < clip.right as usize * N {
            self.row.resize(clip.right as usize * N, 0);
        }
        let tops = layers
            .list
            .iter()
            .map(|layer| layer.area.top.max(clip.top) as u16);
        self.waiting.extend(tops.zip(0..=u16::MAX));
        self.waiting.sort_unstable_by(|a, b| b.cmp(a));
        self.active.clear();

        let mut changes_at = clip.top;
        for y in clip.top..clip.bottom {
            if y == changes_at {
                while let Some((_, depth)) = self.waiting.pop_if(|it| i32::from(it.0) == y) {
                    self.start(layers.list[usize::from(depth)], depth, clip, cache);
                }
                let next_start = self.waiting.last().map_or(clip.bottom, |it| it.0.into());
                changes_at = self.update::<N>(y, layers, cache).min(next_start);
            }
            let row = &self.row.as_chunks().0[clip.left as usize..clip.right as usize];
            let line = rect(clip.left, y, clip.w(), 1);
            let Ok(()) = surface.fill_contiguous(&line, row.iter().copied().map(Packed));
        }
    }

    fn start(&mut self, mut layer: Layer, depth: u16, clip: Area, cache: &Cache) {
        let part = layer.area.clipped(clip);
        if let Paint::Sprite(sprite) = &mut layer.paint {
            while layer.area.top + cache.run_ends[sprite.runs] <= part.top {
                sprite.runs += 1;
                sprite.pixels += layer.area.w() as usize;
            }
        }
        let mut clear_from = part.top;
        for other in self.active.iter_mut().filter(|it| it.part.overlaps(part)) {
            if other.depth < depth {
                clear_from = clear_from.max(other.part.bottom);
            } else {
                other.clear_from = other.clear_from.max(part.bottom);
            }
        }
        let place = self.active.partition_point(|other| other.depth > depth);
        let changes_at = part.top;
        self.active.insert(
            place,
            Active {
                layer,
                part,
                depth,
                changes_at,
                clear_from,
            },
        );
    }

    /// Brings the buffer up to row `y`. Gives the next row at which an active layer changes.
    fn update<const N: usize>(&mut self, y: i32, layers: &Layers, cache: &Cache) -> i32 {
        let row = self.row.as_chunks_mut::<N>().0;
        // The columns that must be painted again from the back.
        let (mut left, mut right) = (i32::MAX, 0);
        let (mut next, mut ended) = (i32::MAX, false);
        for active in &mut self.active {
            if active.changes_at == y {
                let columns = active.part.left..active.part.right;
                let goes_on = active.step(y, layers, cache);
                ended |= !goes_on;
                if goes_on && active.is_opaque() && active.clear_from <= y {
                    active.paint(y, columns, row, layers, cache);
                } else {
                    (left, right) = (left.min(columns.start), right.max(columns.end));
                }
            }
            next = next.min(active.changes_at);
        }
        if ended {
            self.active.retain(|active| active.part.bottom > y);
        }
        if left < right {
            let hides_all =
                |it: &Active| it.part.left <= left && it.part.right >= right && it.is_opaque();
            let back = self.active.iter().rposition(hides_all).unwrap_or(0);
            for active in &self.active[back..] {
                let columns = left.max(active.part.left)..right.min(active.part.right);
                if !columns.is_empty() {
                    active.paint(y, columns, row, layers, cache);
                }
            }
        }
        next
    }
}

impl Active {
    fn is_opaque(&self) -> bool {
        !matches!(self.layer.paint, Paint::Coat(_))
    }

    /// Moves on to row `y`, at which it changes. False if it has ended.
    #[inline(always)]
    fn step(&mut self, y: i32, layers: &Layers, cache: &Cache) -> bool {
        if y == self.part.bottom {
            self.changes_at = i32::MAX;
            return false;
        }
        let area = self.layer.area;
        let changes_at = match &mut self.layer.paint {
            Paint::Solid(_) => area.bottom,
            Paint::Coat(coat) => layers.coats[*coat].next_change(area, y),
            Paint::Sprite(sprite) => {
                if y > self.part.top {
                    sprite.runs += 1;
                    sprite.pixels += area.w() as usize;
                }
                area.top + cache.run_ends[sprite.runs]
            }
        };
        self.changes_at = changes_at.min(self.part.bottom);
        true
    }

    #[inline(always)]
    fn paint<const N: usize>(
        &self,
        y: i32,
        columns: Range<i32>,
        row: &mut [[u8; N]],
        layers: &Layers,
        cache: &Cache,
    ) {
        let Layer { area, paint } = self.layer;
        let span = columns.start as usize..columns.end as usize;
        match paint {
            Paint::Solid(pixel) => row::fill(&mut row[span], pixel),
            Paint::Sprite(sprite) => {
                let start = sprite.pixels + (columns.start - area.left) as usize;
                let pixels = &cache.pixels.as_chunks().0[start..start + span.len()];
                row[span].copy_from_slice(pixels);
            }
            Paint::Coat(coat) => layers.coats[coat].paint(area, y, columns, row, &cache.masks),
        }
    }
}
