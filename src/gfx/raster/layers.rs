//! Turns the items in one rectangle of the panel into layers.
//!
//! Most anti-aliased items are on a solid colour. Such an item is blended once, into an opaque
//! sprite, and then only copied. Other items are blended in every frame. The pixels are the same.

use embedded_graphics::geometry::Size;
use embedded_graphics::primitives::Rectangle;

use super::cache::Cache;
use super::masks::Masks;
use super::pass::Pass;
use super::sprites;
use crate::gfx::color::{BLACK, Rgba};
use crate::gfx::geometry::{Layout, clip, overlaps};
use crate::gfx::panel::{Panel, Rotation};
use crate::gfx::scene::Scene;
use crate::gfx::scene::item::{Item, Shape};

/// A rounded rectangle of this many pixels is worth checking for what it hides.
const LARGE: u32 = 12_000;

/// An item, or one pass of it, that is ready for the compositor.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    /// The area of the whole item, which may reach outside the rectangle.
    pub area: Rectangle,
    pub source: Source,
}

/// Where a layer's pixels come from.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    Solid(u32),
    /// The offset of a run in the sprite cache.
    Sprite(usize),
    /// An index into `Layers::passes`. This is the only source that is not opaque.
    Pass(usize),
}

/// The layers of the rectangle that is being painted, and the caches that they point into.
pub struct Layers {
    /// Front to back. The last is a solid colour that fills the rectangle.
    pub list: Vec<Layer>,
    pub passes: Vec<Pass>,
    pub masks: Masks,
    /// The keys are an item's size, shape and colour, and its background.
    pub sprites: Cache<(Size, u64, Rgba, Rgba), usize>,
    /// The items in the rectangle that have no layer yet, back to front.
    pending: Vec<Item>,
}

impl Layers {
    pub fn new(panel: &Panel, rotation: Rotation) -> Self {
        // A smaller budget cannot hold the city's sprites, which would be painted again and again.
        // Masks are needed mostly to make sprites, so they get the smaller budget.
        let frame = Panel::packed(panel.size, panel.format).stride * panel.size.height as usize;
        let budget = (frame / 4).max((frame * 3 / 8).clamp(128 << 10, 512 << 10));
        Self {
            list: Vec::new(),
            passes: Vec::new(),
            masks: Masks {
                cache: Cache::new(budget / 2),
                packing: panel.format.packing(),
                rotation,
            },
            sprites: Cache::new(budget),
            pending: Vec::new(),
        }
    }

    /// Builds the layers of `region`. `items` are those of `scene`, in panel coordinates.
    pub fn build<const N: usize>(&mut self, region: Rectangle, items: &[Item], scene: &Scene) {
        self.list.clear();
        self.passes.clear();
        let mut background = Rgba::from(scene.background);
        for item in items.iter().filter(|item| item.touches(region)) {
            if item.is_solid_over(region) {
                background = item.color;
                self.pending.clear();
            } else {
                self.pending.push(*item);
            }
        }
        while let Some(item) = self.pending.pop() {
            let (area, part) = (item.area, clip(item.area, region));
            if matches!(item.shape, Shape::Rounded(_))
                && part.size.width * part.size.height >= LARGE
            {
                let is_hidden = |it: &Item| {
                    overlaps(it.area, part) && item.is_solid_over(clip(it.area, region))
                };
                self.pending.retain(|it| !is_hidden(it));
            }
            if item.is_solid_over(part) {
                self.add_solid(area, item.color);
            } else if let Some(background) = self.color_behind(&item, part, background) {
                let source = Source::Sprite(self.sprite::<N>(item, background, scene));
                self.list.push(Layer { area, source });
            } else {
                // A rounded rectangle on the scenery is blended only in the rows of its corners.
                if let Shape::Rounded(rounded) = item.shape {
                    let middle = clip(area.inset(0, rounded.corner()), region);
                    if !middle.is_zero_sized() && item.is_solid_over(middle) {
                        self.add_solid(middle, item.color);
                    }
                }
                let first = self.passes.len();
                self.masks.add_passes(item, scene, &mut self.passes);
                let sources = (first..self.passes.len()).rev().map(Source::Pass);
                self.list
                    .extend(sources.map(|source| Layer { area, source }));
            }
        }
        self.add_solid(region, background);
    }

    fn add_solid(&mut self, area: Rectangle, color: Rgba) {
        let source = Source::Solid(self.masks.packing.pack(color));
        self.list.push(Layer { area, source });
    }

    /// The colour behind `part` of `item`, if it is the same everywhere or cannot be seen.
    fn color_behind(&self, item: &Item, part: Rectangle, background: Rgba) -> Option<Rgba> {
        if matches!(item.shape, Shape::Block(_)) && item.color.alpha() == 255 {
            return Some(BLACK.into());
        }
        match self.pending.iter().rfind(|below| below.touches(part)) {
            Some(below) => below.is_solid_over(part).then_some(below.color),
            None => Some(background),
        }
    }

    /// Paints the sprite if it is not in the cache.
    fn sprite<const N: usize>(&mut self, item: Item, background: Rgba, scene: &Scene) -> usize {
        let key = (item.area.size, item.shape_id, item.color, background);
        if let Some(&offset) = self.sprites.entries.get(&key) {
            return offset;
        }
        let first = self.passes.len();
        if first == 0 {
            // No layer points into the mask cache yet, so it can be emptied here. That keeps a
            // frame with many new sprites within the budget.
            self.masks.cache.trim();
        }
        self.masks.add_passes(item, scene, &mut self.passes);
        let (passes, masks) = (&self.passes[first..], &self.masks.cache.bytes);
        let background = self.masks.packing.pack(background);
        let offset =
            sprites::append::<N>(&mut self.sprites.bytes, key.0, background, passes, masks);
        self.sprites.entries.insert(key, offset);
        self.passes.truncate(first);
        offset
    }
}
