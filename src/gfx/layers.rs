//! Turns the items in one rectangle of the panel into layers.
//!
//! Most anti-aliased items are on a solid colour. Such an item is blended once, into an opaque
//! sprite, and then only copied. Other items are blended in every frame. The pixels are the same.

use embedded_graphics::primitives::Rectangle;

use super::color::{BLACK, Rgba};
use super::geometry::clip;
use super::item::{Appearance, Item, Shape};
use super::masks::Masks;
use super::panel::{Panel, Rotation};
use super::pass::Pass;
use super::scene::Scene;
use super::sprites::{Sprite, SpriteKey, Sprites};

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
    Sprite(Sprite),
    /// An index into `Layers::passes`. This is the only source that is not opaque.
    Pass(usize),
}

pub struct Layers {
    /// Front to back. The last is a solid colour that fills the rectangle.
    pub list: Vec<Layer>,
    pub passes: Vec<Pass>,
    pub masks: Masks,
    pub sprites: Sprites,
    /// The items in the rectangle that have no layer yet, back to front.
    pending: Vec<Item>,
}

impl Layers {
    pub fn new(panel: &Panel, rotation: Rotation) -> Self {
        let budget = ((panel.size.width * panel.size.height) as usize).max(128 << 10);
        Self {
            list: Vec::new(),
            passes: Vec::new(),
            masks: Masks::new(panel.format.packing(), rotation, budget),
            sprites: Sprites::new(budget),
            pending: Vec::new(),
        }
    }

    /// Keeps the caches within their budgets. Call it once in each frame.
    pub fn trim_caches(&mut self) {
        self.masks.trim();
        self.sprites.trim();
    }

    /// Builds the layers of `region`. `items` are those of `scene`, in panel coordinates.
    pub fn build<const N: usize>(&mut self, region: Rectangle, items: &[Item], scene: &Scene) {
        self.list.clear();
        self.passes.clear();
        let mut background = Rgba::from(scene.background);
        for item in items.iter().filter(|item| item.touches(region)) {
            if item.is_solid_over(region) {
                background = item.appearance.color;
                self.pending.clear();
            } else {
                self.pending.push(*item);
            }
        }
        while let Some(item) = self.pending.pop() {
            let Item { area, appearance } = item;
            let part = clip(area, region);
            if item.is_solid_over(part) {
                self.add_solid(area, appearance.color);
            } else if let Some((below, background)) = self.take_backdrop(&item, part, background) {
                let key = SpriteKey {
                    size: area.size,
                    appearance,
                    below,
                    background,
                };
                let source = Source::Sprite(self.sprites.get::<N>(&key, scene, &mut self.masks));
                self.list.push(Layer { area, source });
            } else {
                let first = self.passes.len();
                (self.masks).add_passes(appearance, area.size, scene, &mut self.passes);
                let sources = (first..self.passes.len()).rev().map(Source::Pass);
                (self.list).extend(sources.map(|source| Layer { area, source }));
            }
        }
        self.add_solid(region, background);
    }

    fn add_solid(&mut self, area: Rectangle, color: Rgba) {
        let source = Source::Solid(self.masks.packing.pack(color));
        self.list.push(Layer { area, source });
    }

    /// Finds what shows through `part` of `item`. It must be a solid colour, with at most one
    /// item of the same area on it. That item is removed, because the sprite will include it.
    fn take_backdrop(
        &mut self,
        item: &Item,
        part: Rectangle,
        mut background: Rgba,
    ) -> Option<(Option<Appearance>, Rgba)> {
        if matches!(item.appearance.shape, Shape::Block(_)) && item.appearance.color.alpha == 255 {
            return Some((None, BLACK.into()));
        }
        let mut same_area = None;
        let front_to_back = self.pending.iter().enumerate().rev();
        for (index, below) in front_to_back.filter(|(_, below)| below.touches(part)) {
            if below.is_solid_over(part) {
                background = below.appearance.color;
                break;
            } else if below.area == item.area && same_area.is_none() {
                same_area = Some(index);
            } else {
                return None;
            }
        }
        let below = same_area.map(|index| self.pending.remove(index).appearance);
        Some((below, background))
    }
}
