//! Draws the layers of a rectangle from top to bottom, through a buffer of one row.
//!
//! Most rows are much like the row above, so the buffer is updated only where a layer starts,
//! changes or ends. Each finished row goes to the target in one piece. Every pixel is written
//! once, in order, with its final colour.

use std::ops::Range;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::framebuffer::RowTarget;
use super::layers::{Layer, Layers, Source};
use super::row::{self, Packed};
use super::sprites::{self, HEADER};
use crate::gfx::geometry::{Layout, clip};

/// The end of a linked list of layers.
const NONE: u32 = u32::MAX;

/// Paints layers into rows of pixels. Its buffers are kept from frame to frame, so drawing
/// allocates nothing.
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

/// A layer, and how far it has been painted.
struct LayerState {
    layer: Layer,
    /// The part of the layer that is in the rectangle.
    columns: Range<u32>,
    rows: Range<u32>,
    /// From this row on, the layer is a sprite with nothing in front of it.
    on_top_from: u32,
    /// For a sprite: the offset of its current run in the sprite cache.
    run: usize,
    /// The next layer in the same list of `events`.
    next: u32,
}

struct ActiveLayer {
    columns: Range<u32>,
    bottom: u32,
    index: u32,
}

impl Compositor {
    pub fn draw<const N: usize, D: RowTarget<N>>(
        &mut self,
        region: Rectangle,
        layers: &Layers,
        target: &mut D,
    ) -> Result<(), D::Error> {
        if let [only] = layers.list[..]
            && let Source::Solid(pixel) = only.source
        {
            return target.fill_solid(&region, Packed(row::to_bytes(pixel)));
        }
        self.start(region, &layers.list);
        // The buffer starts at the panel's left edge, even if the rectangle does not. A pixel is
        // then aligned in the same way in both, which lets `memcpy` move whole words.
        let (left, right) = (region.x() as usize, region.right() as usize);
        let mut buffer = std::mem::take(&mut self.row);
        buffer.resize(buffer.len().max(right * N), 0);
        let row = &mut buffer.as_chunks_mut().0[..right];
        for y in region.y()..region.bottom() {
            if self.events[y as usize] != NONE {
                self.update_row(y as u32, row, layers);
            }
            target.write_row(Point::new(region.x(), y), &row[left..])?;
        }
        self.row = buffer;
        Ok(())
    }

    fn start(&mut self, region: Rectangle, layers: &[Layer]) {
        self.active.clear();
        self.events.truncate(region.y() as usize);
        self.events.resize(region.bottom() as usize + 1, NONE);
        self.states.clear();
        let states = layers.iter().zip(0..).map(|(&layer, index)| {
            let part = clip(layer.area, region);
            let rows = part.y() as u32..part.bottom() as u32;
            let (on_top_from, run) = match layer.source {
                Source::Sprite(offset) => (rows.start + 1, offset),
                _ => (u32::MAX, 0),
            };
            LayerState {
                layer,
                columns: part.x() as u32..part.right() as u32,
                next: std::mem::replace(&mut self.events[rows.start as usize], index),
                rows,
                on_top_from,
                run,
            }
        });
        self.states.extend(states);
    }

    /// Turns the row above into row `y`.
    fn update_row<const N: usize>(&mut self, y: u32, row: &mut [[u8; N]], layers: &Layers) {
        let (events, states) = (&mut self.events[..], &mut self.states[..]);
        let sprites = &layers.sprites.bytes[..];
        // Most events are a new row of a sprite that is on top. The others wait in this list.
        let mut others = NONE;
        let mut index = events[y as usize];
        while let Some(state) = states.get_mut(index as usize) {
            let list = if (state.on_top_from..state.rows.end).contains(&y) {
                state.run += state.run_length::<N>();
                state.copy_sprite(state.columns.clone(), row, sprites);
                &mut events[state.run_end(sprites) as usize]
            } else {
                &mut others
            };
            index = std::mem::replace(&mut state.next, std::mem::replace(list, index));
        }
        if others != NONE {
            self.handle_other_events(others, y, row, layers);
        }
    }

    /// Handles a list of layers that start, end, are blended or are covered.
    fn handle_other_events<const N: usize>(
        &mut self,
        mut index: u32,
        y: u32,
        row: &mut [[u8; N]],
        layers: &Layers,
    ) {
        self.active.retain(|it| it.bottom > y);
        let (mut left, mut right) = (u32::MAX, 0);
        while let Some(state) = self.states.get_mut(index as usize) {
            let next = state.next;
            (left, right) = (left.min(state.columns.start), right.max(state.columns.end));
            if y < state.rows.end {
                let list = &mut self.events[state.advance::<N>(y, layers) as usize];
                state.next = std::mem::replace(list, index);
                if y == state.rows.start {
                    self.activate(index);
                }
            }
            index = next;
        }
        self.repaint(y, left..right, row, layers);
    }

    /// Adds a layer that starts in this row, and notes which layers cover which.
    fn activate(&mut self, index: u32) {
        let state = &self.states[index as usize];
        let (columns, bottom) = (state.columns.clone(), state.rows.end);
        for other in &self.active {
            if other.columns.start < columns.end && columns.start < other.columns.end {
                let (behind, until) = if other.index > index {
                    (other.index, bottom)
                } else {
                    (index, other.bottom)
                };
                let on_top_from = &mut self.states[behind as usize].on_top_from;
                *on_top_from = until.max(*on_top_from);
            }
        }
        let position = self.active.partition_point(|other| other.index > index);
        self.active.insert(
            position,
            ActiveLayer {
                columns,
                bottom,
                index,
            },
        );
    }

    /// Paints every layer that is visible in `columns`, back to front.
    fn repaint<const N: usize>(
        &self,
        y: u32,
        columns: Range<u32>,
        row: &mut [[u8; N]],
        layers: &Layers,
    ) {
        let hides_all_behind = |it: &ActiveLayer| {
            it.columns.start <= columns.start
                && it.columns.end >= columns.end
                && !matches!(self.states[it.index as usize].layer.source, Source::Pass(_))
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
    /// Moves on to row `y`. Returns the next row at which the layer changes or ends.
    fn advance<const N: usize>(&mut self, y: u32, layers: &Layers) -> u32 {
        match self.layer.source {
            Source::Solid(_) => self.rows.end,
            Source::Pass(pass) => {
                let changes_at = layers.passes[pass].next_change(self.layer.area, y as i32);
                self.rows.end.min(changes_at as u32)
            }
            Source::Sprite(_) => loop {
                let end = self.run_end(&layers.sprites.bytes);
                if end > y as i32 {
                    break end as u32;
                }
                self.run += self.run_length::<N>();
            },
        }
    }

    fn paint<const N: usize>(
        &self,
        y: u32,
        columns: Range<u32>,
        row: &mut [[u8; N]],
        layers: &Layers,
    ) {
        let (start, end) = (columns.start, columns.end);
        match self.layer.source {
            Source::Solid(pixel) => row[start as usize..end as usize].fill(row::to_bytes(pixel)),
            Source::Sprite(_) => self.copy_sprite(columns, row, &layers.sprites.bytes),
            Source::Pass(pass) => {
                let (area, masks) = (self.layer.area, &layers.masks.cache.bytes);
                layers.passes[pass].paint(area, y as i32, start as i32..end as i32, row, masks);
            }
        }
    }

    fn run_length<const N: usize>(&self) -> usize {
        HEADER + self.layer.area.w() as usize * N
    }

    /// The first row after the sprite's current run. It may be above the rectangle.
    fn run_end(&self, sprites: &[u8]) -> i32 {
        let end = self.layer.area.y() + sprites::run_end(sprites, self.run);
        end.min(self.rows.end as i32)
    }

    fn copy_sprite<const N: usize>(
        &self,
        columns: Range<u32>,
        row: &mut [[u8; N]],
        sprites: &[u8],
    ) {
        let skipped = (columns.start as i32 - self.layer.area.x()) as usize;
        let start = self.run + HEADER + skipped * N;
        let target = row[columns.start as usize..columns.end as usize].as_flattened_mut();
        target.copy_from_slice(&sprites[start..start + target.len()]);
    }
}
