//! Draws a rectangle from top to bottom through a buffer of one row.
//!
//! Most rows are much like the one above, so the buffer is only touched where a layer starts,
//! ends or changes. Each finished row goes to the framebuffer in one piece: every pixel is
//! written once, in order, with its final colour.

use std::ops::Range;

use embedded_graphics::prelude::{DrawTarget, OriginDimensions};

use super::area::Area;
use super::cache::Cache;
use super::coat::Coat;
use super::layers::{Layer, Layers, Paint};
use super::surface::{Packed, Surface};
use super::{Point, Rectangle, Size, row};

/// The end of a list of tracks.
const NONE: u32 = u32::MAX;

/// Its buffers are kept from frame to frame, so that drawing allocates nothing.
#[derive(Default)]
pub struct Sweep {
    row: Vec<u8>,
    /// One for each layer, front to back.
    tracks: Vec<Track>,
    /// For each row of the rectangle, a list of the tracks that start, end or change there.
    due: Vec<u32>,
    /// The tracks that cross the current row, back to front.
    crossing: Vec<Crossing>,
}

/// A layer, and how far the sweep has come through it.
struct Track {
    layer: Layer,
    /// The part of it that is in the rectangle.
    part: Area,
    /// From this row on, nothing in front of it overlaps it.
    clear_from: i32,
    next_due: u32,
}

#[derive(Clone, Copy)]
struct Crossing {
    left: i32,
    right: i32,
    track: u32,
}

/// What layers are painted from.
#[derive(Clone, Copy)]
struct Sources<'a, const N: usize> {
    coats: &'a [Coat],
    masks: &'a [u8],
    pixels: &'a [[u8; N]],
    run_ends: &'a [i32],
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
        let sources = Sources {
            coats: &layers.coats,
            masks: &cache.masks,
            pixels: cache.pixels.as_chunks().0,
            run_ends: &cache.run_ends,
        };
        self.prepare(clip, &layers.list);
        let mut buffer = std::mem::take(&mut self.row);
        buffer.resize(buffer.len().max(clip.right as usize * N), 0);
        let row = &mut buffer.as_chunks_mut().0[..clip.right as usize];
        self.run(clip, row, &sources, surface);
        self.row = buffer;
    }

    #[inline(never)]
    fn run<const N: usize>(
        &mut self,
        clip: Area,
        row: &mut [[u8; N]],
        sources: &Sources<N>,
        surface: &mut Surface<N>,
    ) {
        let mut rows = surface.cropped_to(clip);
        for (y, index) in (clip.top..clip.bottom).zip(0..) {
            let due = self.due[index];
            if due != NONE {
                self.update(due, y, clip.top, row, sources);
            }
            let colors = row[clip.left as usize..].iter().copied().map(Packed);
            let line = Rectangle::new(Point::new(0, index as i32), Size::new(rows.size().width, 1));
            let Ok(()) = rows.fill_contiguous(&line, colors);
        }
    }

    fn prepare(&mut self, clip: Area, layers: &[Layer]) {
        self.crossing.clear();
        self.due.clear();
        self.due.resize(clip.h() as usize + 1, NONE);
        self.tracks.clear();
        self.tracks
            .extend(layers.iter().zip(0..).map(|(&layer, index)| {
                let part = layer.area.clipped(clip);
                let next_due =
                    std::mem::replace(&mut self.due[(part.top - clip.top) as usize], index);
                Track {
                    layer,
                    part,
                    clear_from: part.top,
                    next_due,
                }
            }));
    }

    /// Brings the buffer up to row `y`, where the list of tracks from `due` on has work to do.
    #[inline(always)]
    fn update<const N: usize>(
        &mut self,
        mut due: u32,
        y: i32,
        top: i32,
        row: &mut [[u8; N]],
        sources: &Sources<N>,
    ) {
        // The columns that must be painted again from the back.
        let (mut left, mut right) = (i32::MAX, 0);
        while due != NONE {
            let index = due;
            if y == self.tracks[index as usize].part.top {
                self.enter(index);
            }
            let track = &mut self.tracks[index as usize];
            let columns = track.part.left..track.part.right;
            due = track.next_due;
            if y == track.part.bottom {
                let place = self.place_of(index);
                self.crossing.remove(place);
            } else {
                let changes_at = track.step(y, sources);
                track.next_due =
                    std::mem::replace(&mut self.due[(changes_at - top) as usize], index);
                if track.is_opaque() && track.clear_from <= y {
                    track.paint(y, columns, row, sources);
                    continue;
                }
            }
            (left, right) = (left.min(columns.start), right.max(columns.end));
        }
        if left < right {
            self.repaint(y, left..right, row, sources);
        }
    }

    /// Notes a track that starts, and what it covers or is covered by.
    fn enter(&mut self, track: u32) {
        let Area {
            left,
            right,
            bottom,
            ..
        } = self.tracks[track as usize].part;
        let overlapping = |other: &&Crossing| other.left < right && left < other.right;
        let place = self.place_of(track);
        let (behind, in_front) = self.crossing.split_at(place);
        for other in behind.iter().filter(overlapping) {
            self.tracks[other.track as usize].cover_until(bottom);
        }
        for other in in_front.iter().filter(overlapping) {
            let bottom = self.tracks[other.track as usize].part.bottom;
            self.tracks[track as usize].cover_until(bottom);
        }
        self.crossing.insert(place, Crossing { left, right, track });
    }

    fn place_of(&self, track: u32) -> usize {
        self.crossing.partition_point(|other| other.track > track)
    }

    #[inline(never)]
    fn repaint<const N: usize>(
        &self,
        y: i32,
        columns: Range<i32>,
        row: &mut [[u8; N]],
        sources: &Sources<N>,
    ) {
        let hides_all = |it: &Crossing| {
            it.left <= columns.start
                && it.right >= columns.end
                && self.tracks[it.track as usize].is_opaque()
        };
        let back = self.crossing.iter().rposition(hides_all).unwrap_or(0);
        for it in &self.crossing[back..] {
            let shared = columns.start.max(it.left)..columns.end.min(it.right);
            if !shared.is_empty() {
                self.tracks[it.track as usize].paint(y, shared, row, sources);
            }
        }
    }
}

impl Track {
    fn is_opaque(&self) -> bool {
        !matches!(self.layer.paint, Paint::Coat(_))
    }

    fn cover_until(&mut self, y: i32) {
        self.clear_from = self.clear_from.max(y);
    }

    /// Moves on to row `y`. Gives the next row at which it changes or ends.
    #[inline(always)]
    fn step<const N: usize>(&mut self, y: i32, sources: &Sources<N>) -> i32 {
        let area = self.layer.area;
        let changes_at = match &mut self.layer.paint {
            Paint::Solid(_) => area.bottom,
            Paint::Coat(coat) => sources.coats[*coat].next_change(area, y),
            Paint::Sprite(sprite) => loop {
                let end = area.top + sources.run_ends[sprite.runs];
                if end > y {
                    break end;
                }
                sprite.runs += 1;
                sprite.pixels += area.w() as usize;
            },
        };
        changes_at.min(self.part.bottom)
    }

    #[inline(always)]
    fn paint<const N: usize>(
        &self,
        y: i32,
        columns: Range<i32>,
        row: &mut [[u8; N]],
        sources: &Sources<N>,
    ) {
        let Layer { area, paint } = self.layer;
        let span = columns.start as usize..columns.end as usize;
        match paint {
            Paint::Solid(pixel) => row::fill(&mut row[span], pixel),
            Paint::Sprite(sprite) => {
                let start = sprite.pixels + (columns.start - area.left) as usize;
                let target = &mut row[span];
                target.copy_from_slice(&sources.pixels[start..][..target.len()]);
            }
            Paint::Coat(coat) => sources.coats[coat].paint(area, y, columns, row, sources.masks),
        }
    }
}
