//! Masks and finished sprites, kept in the panel's own rotation and format.
//!
//! Everything lives in a few buffers that are emptied together when they pass their budget:
//! memory stays flat, nothing is allocated, and what is still on show is soon made again.

use embedded_graphics::pixelcolor::RgbColor;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::area::Area;
use super::coat::{Coat, Cover};
use super::font::{EM, Font};
use super::format::Packing;
use super::item::{Line, Look, Shape};
use super::row::{self, Ink};
use super::shapes::{Bevel, Canvas, Glyph, Stencil};
use super::{BLACK, Blend, Panel, Rgba, Rotation, Scene, Size, WHITE};

/// The budget of each table. Twice this fits in 1,024 buckets.
const MOST_ENTRIES: usize = 448;

/// An item together with all that shows through it, which makes it opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stack {
    /// On the panel.
    pub size: Size,
    pub look: Look,
    /// An item right under it with the same area, such as the cell under a tile.
    pub twin: Option<Look>,
    pub backdrop: Rgba,
}

/// A stack, painted. A run of equal rows is stored once.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// Where its rows start in `Cache::pixels`, in pixels.
    pub pixels: usize,
    /// Where its runs start in `Cache::run_ends`.
    pub runs: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum MaskKey {
    Stencil(Stencil, Size),
    Text(Line),
}

pub struct Cache {
    pub packing: Packing,
    /// Coverage, a byte a pixel.
    pub masks: Vec<u8>,
    pub pixels: Vec<u8>,
    /// For each run of a sprite, the first row past it.
    pub run_ends: Vec<i32>,
    rotation: Rotation,
    /// For `masks` and `pixels` each, in bytes.
    budget: usize,
    known_masks: FxHashMap<MaskKey, usize>,
    known_sprites: FxHashMap<Stack, Sprite>,
}

impl Cache {
    pub fn new(panel: &Panel, rotation: Rotation) -> Self {
        let budget = ((panel.size.width * panel.size.height) as usize).max(128 << 10);
        Self {
            packing: panel.format.packing(),
            // A frame may run past the budget. Pages cost nothing until they are used.
            masks: Vec::with_capacity(2 * budget),
            pixels: Vec::with_capacity(2 * budget),
            run_ends: Vec::with_capacity(budget / 16),
            rotation,
            budget,
            known_masks: FxHashMap::with_capacity_and_hasher(2 * MOST_ENTRIES, FxBuildHasher),
            known_sprites: FxHashMap::with_capacity_and_hasher(2 * MOST_ENTRIES, FxBuildHasher),
        }
    }

    /// Call it between frames, when no place in the cache is held.
    pub fn trim(&mut self) {
        if self.masks.len() > self.budget || self.known_masks.len() > MOST_ENTRIES {
            self.masks.clear();
            self.known_masks.clear();
        }
        if self.pixels.len() > self.budget || self.known_sprites.len() > MOST_ENTRIES {
            self.pixels.clear();
            self.run_ends.clear();
            self.known_sprites.clear();
        }
    }

    /// Appends the coats that paint `look` at that size on the panel, the lowest first.
    pub fn coats(&mut self, look: Look, size: Size, scene: &Scene, coats: &mut Vec<Coat>) {
        let Look { shape, color } = look;
        let (packing, seen) = (self.packing, self.rotation.picture_size(size));
        let mut add = |cover, tone: Rgba| {
            let ink = Ink::new(tone.rgb.with_alpha(color.alpha), packing);
            coats.push(Coat { ink, cover });
        };
        match shape {
            Shape::Fill => add(Cover::All, color),
            Shape::Rounded(rounded) => {
                let side = Size::new_equal(rounded.corner() as u32);
                let mask = self.mask(Stencil::Corner(rounded), side);
                add(Cover::Rounded(rounded, mask), color);
            }
            Shape::Text(line) => add(Cover::Mask(self.text_mask(line, scene)), color),
            Shape::Icon(icon) => add(Cover::Mask(self.mask(Stencil::Icon(icon), seen)), color),
            Shape::Segments(on) => add(Cover::Mask(self.mask(Stencil::Segments(on), seen)), color),
            Shape::Block(mark) => {
                add(Cover::All, color);
                for (bevel, tone) in [(Bevel::Lit, WHITE), (Bevel::Shaded, BLACK)] {
                    add(
                        Cover::Mask(self.mask(Stencil::Bevel(bevel), seen)),
                        tone.into(),
                    );
                }
                if let Some(mark) = mark {
                    add(
                        Cover::Mask(self.mask(Stencil::Mark(mark), seen)),
                        contrast(color),
                    );
                }
            }
        }
    }

    /// `coats` is scratch space, and is left as it was found.
    #[inline]
    pub fn sprite<const N: usize>(
        &mut self,
        stack: &Stack,
        scene: &Scene,
        coats: &mut Vec<Coat>,
    ) -> Sprite {
        if let Some(&sprite) = self.known_sprites.get(stack) {
            return sprite;
        }
        let first = coats.len();
        for look in stack.twin.into_iter().chain([stack.look]) {
            self.coats(look, stack.size, scene, coats);
        }
        let sprite = self.paint_sprite::<N>(stack, &coats[first..]);
        coats.truncate(first);
        self.known_sprites.insert(*stack, sprite);
        sprite
    }

    fn paint_sprite<const N: usize>(&mut self, stack: &Stack, coats: &[Coat]) -> Sprite {
        let sprite = Sprite {
            pixels: self.pixels.len() / N,
            runs: self.run_ends.len(),
        };
        let (area, backdrop) = (Area::of(stack.size), self.packing.pack(stack.backdrop));
        let row_bytes = area.w() as usize * N;
        let mut y = 0;
        while y < area.bottom {
            let start = self.pixels.len();
            self.pixels.resize(start + row_bytes, 0);
            let (earlier, bytes) = self.pixels.split_at_mut(start);
            let row = bytes.as_chunks_mut::<N>().0;
            row::fill(row, backdrop);
            let mut end = area.bottom;
            for coat in coats {
                coat.paint(area, y, 0..area.right, row, &self.masks);
                end = end.min(coat.next_change(area, y));
            }
            if y > 0 && earlier.ends_with(bytes) {
                self.pixels.truncate(start);
                self.run_ends.pop();
            }
            self.run_ends.push(end);
            y = end;
        }
        sprite
    }

    /// `seen` is its size as the player sees it.
    fn mask(&mut self, stencil: Stencil, seen: Size) -> usize {
        let known = self.known_masks.entry(MaskKey::Stencil(stencil, seen));
        *known.or_insert_with(|| {
            let start = self.masks.len();
            self.masks
                .resize(start + (seen.width * seen.height) as usize, 0);
            // A rounded rectangle is the same whichever way it is turned.
            let rotation = match stencil {
                Stencil::Corner(_) => Rotation::Deg0,
                _ => self.rotation,
            };
            Canvas::new(&mut self.masks[start..], seen, rotation).draw(stencil);
            start
        })
    }

    /// Puts a line together from the masks of its glyphs, so that a new score draws no outline.
    fn text_mask(&mut self, line: Line, scene: &Scene) -> usize {
        if let Some(&mask) = self.known_masks.get(&MaskKey::Text(line)) {
            return mask;
        }
        let (font, words, size) = (Font::get(line.bold), scene.words_of(line), line.size.into());
        let ink = font.measure(words).ink(size);
        let whole = Area::of(self.rotation.picture_size(ink.size()));
        let start = self.masks.len();
        self.masks.resize(start + (ink.w() * ink.h()) as usize, 0);
        let mut pen = 0;
        for char in words.chars() {
            let (id, extent) = font.glyph(char);
            let quarters = (pen * size * 4 + EM / 2) / EM;
            pen += extent.advance;
            let (glyph, area) = Glyph::new(id, extent, line, quarters % 4);
            let mask = self.mask(Stencil::Glyph(glyph), area.size());
            let area = area.moved(quarters / 4 - ink.left, -ink.top);
            self.add_mask(
                (mask, area.turned(self.rotation, ink.size())),
                (start, whole),
            );
        }
        self.known_masks.insert(MaskKey::Text(line), start);
        start
    }

    /// Adds one mask to another where their areas meet.
    fn add_mask(&mut self, from: (usize, Area), to: (usize, Area)) {
        let shared = from.1.clipped(to.1);
        if shared.is_empty() {
            return;
        }
        for y in shared.top..shared.bottom {
            let rows = [from, to].map(|(mask, area)| {
                let start = mask + ((y - area.top) * area.w() + shared.left - area.left) as usize;
                start..start + shared.w() as usize
            });
            let [from, to] = self.masks.get_disjoint_mut(rows).expect("masks lie apart");
            for (sum, part) in to.iter_mut().zip(from) {
                *sum = sum.saturating_add(*part);
            }
        }
    }
}

/// A tone that stands out on `color`.
fn contrast(color: Rgba) -> Rgba {
    let [r, g, b] = [color.rgb.r(), color.rgb.g(), color.rgb.b()].map(u32::from);
    let light = 3 * r + 6 * g + b > 1200;
    color.rgb.mix(if light { BLACK } else { WHITE }, 205).into()
}
