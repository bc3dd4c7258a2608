//! Caches items that are already blended with their background, in the panel's format and
//! rotation. Like the mask cache, it is emptied when it passes its budget.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::color::Rgba;
use super::geometry::Layout;
use super::item::Appearance;
use super::masks::Masks;
use super::pass::Pass;
use super::row;
use super::scene::Scene;

/// The budget in entries. The table has room for twice as many, which fit 1,024 buckets.
const MOST_ENTRIES: usize = 448;

/// An item and everything that shows through it. Together they are opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpriteKey {
    /// On the panel.
    pub size: Size,
    pub appearance: Appearance,
    /// An item directly below with the same area, such as the cell below a tile.
    pub below: Option<Appearance>,
    pub background: Rgba,
}

/// Where a sprite is in the cache. A run of equal rows is stored as one row.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// The offset of its first row in `Sprites::pixels`, counted in pixels.
    pub pixels: usize,
    /// The index of its first run in `Sprites::run_ends`.
    pub runs: usize,
}

pub struct Sprites {
    pub pixels: Vec<u8>,
    /// For each run, the first row after it.
    pub run_ends: Vec<i32>,
    /// In bytes.
    budget: usize,
    known: FxHashMap<SpriteKey, Sprite>,
    /// Scratch space.
    passes: Vec<Pass>,
}

impl Sprites {
    pub fn new(budget: usize) -> Self {
        Self {
            // One frame may pass the budget. Memory costs nothing until it is written.
            pixels: Vec::with_capacity(2 * budget),
            run_ends: Vec::with_capacity(budget / 16),
            budget,
            known: FxHashMap::with_capacity_and_hasher(2 * MOST_ENTRIES, FxBuildHasher),
            passes: Vec::new(),
        }
    }

    /// Call this only between frames, because it makes every `Sprite` invalid.
    pub fn trim(&mut self) {
        if self.pixels.len() > self.budget || self.known.len() > MOST_ENTRIES {
            self.pixels.clear();
            self.run_ends.clear();
            self.known.clear();
        }
    }

    /// Paints the sprite if it is not in the cache.
    #[inline]
    pub fn get<const N: usize>(
        &mut self,
        key: &SpriteKey,
        scene: &Scene,
        masks: &mut Masks,
    ) -> Sprite {
        match self.known.get(key) {
            Some(&sprite) => sprite,
            None => self.paint::<N>(key, scene, masks),
        }
    }

    #[cold]
    fn paint<const N: usize>(
        &mut self,
        key: &SpriteKey,
        scene: &Scene,
        masks: &mut Masks,
    ) -> Sprite {
        self.passes.clear();
        for appearance in key.below.into_iter().chain([key.appearance]) {
            masks.add_passes(appearance, key.size, scene, &mut self.passes);
        }
        let sprite = Sprite {
            pixels: self.pixels.len() / N,
            runs: self.run_ends.len(),
        };
        let area = Rectangle::new(Point::zero(), key.size);
        let background = masks.packing.pack(key.background);
        let mut y = 0;
        while y < area.h() {
            let start = self.pixels.len();
            self.pixels.resize(start + area.w() as usize * N, 0);
            let (earlier, bytes) = self.pixels.split_at_mut(start);
            let row = bytes.as_chunks_mut::<N>().0;
            row::fill(row, background);
            let mut end = area.h();
            for pass in &self.passes {
                pass.paint(area, y, 0..area.w(), row, &masks.bytes);
                end = end.min(pass.next_change(area, y));
            }
            // A row that equals the one above only makes that run longer.
            if y > 0 && earlier.ends_with(bytes) {
                self.pixels.truncate(start);
                self.run_ends.pop();
            }
            self.run_ends.push(end);
            y = end;
        }
        self.known.insert(*key, sprite);
        sprite
    }
}
