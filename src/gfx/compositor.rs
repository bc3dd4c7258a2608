//! Draws the layers of a rectangle from top to bottom, through a buffer of one row.
//!
//! Most rows are much like the row above, so the buffer is updated only where a layer starts,
//! changes or ends. Each finished row goes to the target in one piece. Every pixel is written
//! once, in order, with its final colour.

use std::ops::Range;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::geometry::{Layout, clip};
use super::layers::{Layer, Layers, Source};
use super::row::{self, Packed};
use super::sprites::{self, HEADER};

/// The end of a linked list of layers.
const NONE: u32 = u32::MAX;

/// Its buffers are kept from frame to frame, so drawing allocates nothing.
#[derive(Default)]
pub struct Compositor {
    row: Vec<u8>,
    /// One for each layer, front to back.
    states: Vec<LayerState>,
    /// For each row, a linked list of the layers that start, change or end there.
    events: Vec<u32>,
    /// The layers that cross the current row, back to front.
    active: Vec<ActiveLayer>,
}

struct LayerState {
    layer: Layer,
    /// The part of the layer that is in the rectangle.
    columns: Range<i32>,
    rows: Range<i32>,
    /// From this row on, no layer in front overlaps this one.
    uncovered_from: i32,
    /// The next layer in the same list of `events`.
    next: u32,
}

struct ActiveLayer {
    columns: Range<i32>,
    index: u32,
}

impl Compositor {
    pub fn draw<const N: usize, D: DrawTarget<Color = Packed<N>>>(
        &mut self,
        region: Rectangle,
        layers: &Layers,
        target: &mut D,
    ) -> Result<(), D::Error> {
        self.start(region, &layers.list);
        let mut buffer = std::mem::take(&mut self.row);
        buffer.resize(buffer.len().max(region.right() as usize * N), 0);
        let row = &mut buffer.as_chunks_mut().0[..region.right() as usize];
        for y in region.y()..region.bottom() {
            self.update_row(y, region.y(), row, layers);
            let area = Rectangle::new(Point::new(region.x(), y), Size::new(region.size.width, 1));
            let colors = row[region.x() as usize..].iter().copied().map(Packed);
            target.fill_contiguous(&area, colors)?;
        }
        self.row = buffer;
        Ok(())
    }

    fn start(&mut self, region: Rectangle, layers: &[Layer]) {
        self.active.clear();
        self.events.clear();
        self.events.resize(region.h() as usize + 1, NONE);
        self.states.clear();
        let states = layers.iter().zip(0..).map(|(&layer, index)| {
            let part = clip(layer.area, region);
            let list = &mut self.events[(part.y() - region.y()) as usize];
            LayerState {
                layer,
                columns: part.x()..part.right(),
                rows: part.y()..part.bottom(),
                uncovered_from: part.y(),
                next: std::mem::replace(list, index),
            }
        });
        self.states.extend(states);
    }

    /// Turns the row above into row `y`. `top` is the rectangle's first row.
    #[inline(always)]
    fn update_row<const N: usize>(
        &mut self,
        y: i32,
        top: i32,
        row: &mut [[u8; N]],
        layers: &Layers,
    ) {
        // The columns in which all layers must be painted again.
        let (mut left, mut right) = (i32::MAX, 0);
        let mut next = self.events[(y - top) as usize];
        while next != NONE {
            let index = next;
            if y == self.states[index as usize].rows.start {
                self.activate(index);
            }
            let state = &mut self.states[index as usize];
            let columns = state.columns.clone();
            next = state.next;
            if y == state.rows.end {
                self.active.remove(self.active_position(index));
            } else {
                let list = &mut self.events[(state.advance::<N>(y, layers) - top) as usize];
                state.next = std::mem::replace(list, index);
                if state.is_opaque() && state.uncovered_from <= y {
                    state.paint(y, columns, row, layers);
                    continue;
                }
            }
            (left, right) = (left.min(columns.start), right.max(columns.end));
        }
        if left < right {
            self.repaint(y, left..right, row, layers);
        }
    }

    /// Adds a layer that starts in this row, and notes which layers cover which.
    fn activate(&mut self, index: u32) {
        let state = &self.states[index as usize];
        let (columns, bottom) = (state.columns.clone(), state.rows.end);
        let overlaps =
            |it: &&ActiveLayer| it.columns.start < columns.end && columns.start < it.columns.end;
        let position = self.active_position(index);
        let (behind, in_front) = self.active.split_at(position);
        for other in behind.iter().filter(overlaps) {
            self.states[other.index as usize].cover_until(bottom);
        }
        for other in in_front.iter().filter(overlaps) {
            let bottom = self.states[other.index as usize].rows.end;
            self.states[index as usize].cover_until(bottom);
        }
        self.active.insert(position, ActiveLayer { columns, index });
    }

    fn active_position(&self, index: u32) -> usize {
        self.active.partition_point(|other| other.index > index)
    }

    /// Paints every layer that is visible in `columns`, back to front.
    #[inline(never)]
    fn repaint<const N: usize>(
        &self,
        y: i32,
        columns: Range<i32>,
        row: &mut [[u8; N]],
        layers: &Layers,
    ) {
        let hides_all_behind = |it: &ActiveLayer| {
            it.columns.start <= columns.start
                && it.columns.end >= columns.end
                && self.states[it.index as usize].is_opaque()
        };
        let back = self.active.iter().rposition(hides_all_behind).unwrap_or(0);
        for it in &self.active[back..] {
            let shared = columns.start.max(it.columns.start)..columns.end.min(it.columns.end);
            if !shared.is_empty() {
                self.states[it.index as usize].paint(y, shared, row, layers);
            }
        }
    }
}

impl LayerState {
    fn is_opaque(&self) -> bool {
        !matches!(self.layer.source, Source::Pass(_))
    }

    fn cover_until(&mut self, y: i32) {
        self.uncovered_from = self.uncovered_from.max(y);
    }

    /// Moves on to row `y`. Returns the next row at which the layer changes or ends.
    #[inline(always)]
    fn advance<const N: usize>(&mut self, y: i32, layers: &Layers) -> i32 {
        let area = self.layer.area;
        let changes_at = match &mut self.layer.source {
            Source::Solid(_) => self.rows.end,
            Source::Pass(pass) => layers.passes[*pass].next_change(area, y),
            Source::Sprite(run) => loop {
                let end = area.y() + sprites::run_end(&layers.sprites.bytes, *run);
                if end > y {
                    break end;
                }
                *run += HEADER + area.w() as usize * N;
            },
        };
        changes_at.min(self.rows.end)
    }

    #[inline(always)]
    fn paint<const N: usize>(
        &self,
        y: i32,
        columns: Range<i32>,
        row: &mut [[u8; N]],
        layers: &Layers,
    ) {
        let Layer { area, source } = self.layer;
        let span = columns.start as usize..columns.end as usize;
        match source {
            Source::Solid(pixel) => row::fill(&mut row[span], pixel),
            Source::Sprite(run) => {
                let start = run + HEADER + (columns.start - area.x()) as usize * N;
                let target = row[span].as_flattened_mut();
                target.copy_from_slice(&layers.sprites.bytes[start..start + target.len()]);
            }
            Source::Pass(pass) => {
                layers.passes[pass].paint(area, y, columns, row, &layers.masks.cache.bytes);
            }
        }
    }
}
