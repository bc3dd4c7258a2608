//! Turns the items in one rectangle of the panel into layers.
//!
//! Nearly every soft edge lies on a plain colour. Such an item is blended once, into an opaque
//! sprite, and copied from then on. The rest are blended as they are drawn, to the same result.

use super::area::Area;
use super::cache::{Cache, Sprite, Stack};
use super::coat::Coat;
use super::item::{Item, Look, Shape};
use super::{BLACK, Rgba, Scene};

#[derive(Clone, Copy, Debug)]
pub struct Layer {
    /// The whole item, which may reach outside the rectangle.
    pub area: Area,
    pub paint: Paint,
}

#[derive(Clone, Copy, Debug)]
pub enum Paint {
    Solid(u32),
    Sprite(Sprite),
    /// An index into `Layers::coats`. Only through these does anything show.
    Coat(usize),
}

#[derive(Default)]
pub struct Layers {
    /// Front to back. The last is a plain colour that fills the rectangle.
    pub list: Vec<Layer>,
    pub coats: Vec<Coat>,
    /// The items in the rectangle that are still to do, back to front.
    pending: Vec<Item>,
}

impl Layers {
    /// `items` are those of `scene`, turned to lie on the panel.
    pub fn gather<const N: usize>(
        &mut self,
        clip: Area,
        items: &[Item],
        scene: &Scene,
        cache: &mut Cache,
    ) {
        self.list.clear();
        self.coats.clear();
        let mut ground = Rgba::from(scene.background);
        for item in items.iter().filter(|item| item.touches(clip)) {
            if item.is_plain_over(clip) {
                ground = item.look.color;
                self.pending.clear();
            } else {
                self.pending.push(*item);
            }
        }
        while let Some(item) = self.pending.pop() {
            let Item { area, look } = item;
            if item.is_plain_over(area.clipped(clip)) {
                let paint = Paint::Solid(cache.packing.pack(look.color));
                self.list.push(Layer { area, paint });
            } else if let Some((twin, backdrop)) = self.take_backdrop(&item, clip, ground) {
                let stack = Stack {
                    size: area.size(),
                    look,
                    twin,
                    backdrop,
                };
                let paint = Paint::Sprite(cache.sprite::<N>(&stack, scene, &mut self.coats));
                self.list.push(Layer { area, paint });
            } else {
                let first = self.coats.len();
                cache.coats(look, area.size(), scene, &mut self.coats);
                let paints = (first..self.coats.len()).rev().map(Paint::Coat);
                self.list.extend(paints.map(|paint| Layer { area, paint }));
            }
        }
        let paint = Paint::Solid(cache.packing.pack(ground));
        self.list.push(Layer { area: clip, paint });
    }

    /// What shows through `item`, if that is one colour with at most a twin on it. The twin
    /// then needs no layer of its own.
    fn take_backdrop(
        &mut self,
        item: &Item,
        clip: Area,
        ground: Rgba,
    ) -> Option<(Option<Look>, Rgba)> {
        if matches!(item.look.shape, Shape::Block(_)) && item.look.color.alpha == 255 {
            return Some((None, BLACK.into()));
        }
        let part = item.area.clipped(clip);
        let (mut twin, mut backdrop) = (None, ground);
        let beneath = self.pending.iter().enumerate().rev();
        for (index, under) in beneath.filter(|(_, under)| under.touches(part)) {
            if under.is_plain_over(part) {
                backdrop = under.look.color;
                break;
            } else if under.area == item.area && twin.is_none() {
                twin = Some(index);
            } else {
                return None;
            }
        }
        Some((twin.map(|index| self.pending.remove(index).look), backdrop))
    }
}
