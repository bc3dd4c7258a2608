//! Turns an item into passes, and caches the masks and bitmaps that they need.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::bitmap::Bitmap;
use super::cache::Cache;
use super::pass::{Coverage, Pass};
use super::row::BlendColor;
use super::shapes::{Bevel, Glyph, MaskShape};
use crate::gfx::color::{BLACK, Blend, Rgba, WHITE, rgb};
use crate::gfx::format::Packing;
use crate::gfx::geometry::{Layout, clip};
use crate::gfx::panel::Rotation;
use crate::gfx::scene::Scene;
use crate::gfx::scene::item::{Item, Rounded, Shape};
use crate::gfx::text::face::EM;
use crate::gfx::text::font::Font;

/// A block is opaque, which makes it quick to draw, so it paints its own dark corners.
const BETWEEN_BLOCKS: Rgb888 = rgb(0x101020);

/// Identifies a mask or a bitmap in the cache.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    Shape(MaskShape, Size),
    Text(u64),
    Drawing(u64),
    Image(u64, Size),
}

/// Draws each anti-aliased shape once, and keeps its coverage for later frames.
pub struct Masks {
    /// In the panel's rotation.
    pub cache: Cache<Key, usize>,
    pub packing: Packing,
    pub rotation: Rotation,
}

impl Masks {
    /// Appends the passes that paint an item, back to front. The item is in panel coordinates.
    pub fn add_passes(&mut self, item: Item, scene: &Scene, passes: &mut Vec<Pass>) {
        let (shape, color) = (item.shape, item.color);
        let (packing, size) = (self.packing, self.rotation.picture_size(item.area.size));
        let mut add = |coverage, tone: Rgba| {
            let color = BlendColor::new(tone.rgb().with_alpha(color.alpha()), packing);
            passes.push(Pass { color, coverage });
        };
        let mut mask = |shape| Coverage::Mask(self.shape(shape, size));
        match shape {
            Shape::Fill => add(Coverage::All, color),
            Shape::Icon(icon) => add(mask(MaskShape::Icon(icon)), color),
            Shape::Segments(lit) => add(mask(MaskShape::Segments(lit)), color),
            Shape::Dots(pitch) => add(mask(MaskShape::Dots(pitch)), color),
            Shape::Block(mark) => {
                add(Coverage::All, color);
                add(mask(MaskShape::Bevel(Bevel::Lit)), WHITE.into());
                add(mask(MaskShape::Bevel(Bevel::Shaded)), BLACK.into());
                add(mask(MaskShape::Bevel(Bevel::Gap)), BETWEEN_BLOCKS.into());
                if let Some(mark) = mark {
                    add(mask(MaskShape::Mark(mark)), contrasting(color));
                }
            }
            Shape::Rounded(rounded) => add(Coverage::Rounded(rounded, self.corner(rounded)), color),
            Shape::Raised(rounded, depth) => {
                let corner = self.corner(rounded);
                let face = Rectangle::new(Point::zero(), size - Size::new(0, depth.into()));
                let face = self.rotation.area_to_panel(face, item.area.size);
                let edge = color.rgb().mix(BLACK, 72);
                add(Coverage::Rounded(rounded, corner), edge.into());
                add(Coverage::Face(rounded, corner, face), color);
            }
            Shape::Text(hash) => add(Coverage::Mask(self.text(hash, scene)), color),
            Shape::Drawing(hash) => {
                let pixels = scene.drawings.pixels(hash);
                let pixels = pixels.map(|Pixel(at, it)| (at, [it.r(), it.g(), it.b(), 255]));
                add(self.bitmap(Key::Drawing(hash), size, pixels), color);
            }
            Shape::Image(hash) => {
                let image = scene.images.iter().find(|image| image.hash == hash);
                let pixels = image.into_iter().flat_map(|image| image.scaled(size));
                add(self.bitmap(Key::Image(hash, size), size, pixels), color);
            }
        }
    }

    fn corner(&mut self, rounded: Rounded) -> usize {
        let side = Size::new_equal(rounded.corner() as u32);
        self.shape(MaskShape::Corner(rounded), side)
    }

    /// The offset of a shape's mask. `size` is its size before rotation.
    fn shape(&mut self, shape: MaskShape, size: Size) -> usize {
        let entry = self.cache.entries.entry(Key::Shape(shape, size));
        *entry.or_insert_with(|| {
            // A rounded rectangle's top left corner is the same in every rotation.
            let rotation = match shape {
                MaskShape::Corner(_) => Rotation::Deg0,
                _ => self.rotation,
            };
            let bytes = &mut self.cache.bytes;
            let offset = bytes.len();
            shape.draw(&mut Bitmap::append_to(bytes, size, rotation));
            offset
        })
    }

    /// `pixels` are computed only if the bitmap is not in the cache.
    fn bitmap(
        &mut self,
        key: Key,
        size: Size,
        pixels: impl Iterator<Item = (Point, [u8; 4])>,
    ) -> Coverage {
        let Cache { bytes, entries, .. } = &mut self.cache;
        Coverage::Bitmap(*entries.entry(key).or_insert_with(|| {
            let offset = bytes.len();
            let mut bitmap = Bitmap::append_to(bytes, size, self.rotation);
            pixels.for_each(|(at, pixel)| bitmap.set(at, pixel));
            offset
        }))
    }

    /// Builds a line's mask from the masks of its glyphs, so a new score reuses its digits.
    fn text(&mut self, hash: u64, scene: &Scene) -> usize {
        if let Some(&offset) = self.cache.entries.get(&Key::Text(hash)) {
            return offset;
        }
        let (text, size, bold) = scene.line(hash);
        let font = Font::get(bold);
        let bounds = font.measure(text).bounds(size);
        let line_area = Rectangle::new(Point::zero(), self.rotation.picture_size(bounds.size));
        let offset = self.cache.bytes.len();
        Bitmap::<1>::append_to(&mut self.cache.bytes, bounds.size, self.rotation);
        let mut pen = 0;
        for char in text.chars() {
            let metrics = font.metrics(char);
            let quarters = (pen * size * 4 + EM / 2) / EM;
            pen += metrics.advance;
            let (glyph, area) = Glyph::new(char, metrics, size, bold, quarters % 4);
            let mask = self.shape(MaskShape::Glyph(glyph), area.size);
            let area = area.moved(quarters / 4 - bounds.x(), -bounds.y());
            let area = self.rotation.area_to_panel(area, line_area.size);
            self.add_mask((mask, area), (offset, line_area));
        }
        self.cache.entries.insert(Key::Text(hash), offset);
        offset
    }

    /// Adds one mask to another where they overlap. Each is an offset and an area.
    fn add_mask(&mut self, from: (usize, Rectangle), to: (usize, Rectangle)) {
        let shared = clip(from.1, to.1);
        if shared.is_zero_sized() {
            return;
        }
        for y in shared.rows() {
            let rows = [from, to].map(|(mask, area)| {
                let start = mask + ((y - area.y()) * area.w() + shared.x() - area.x()) as usize;
                start..start + shared.w() as usize
            });
            let [from, to] = self
                .cache
                .bytes
                .get_disjoint_mut(rows)
                .expect("masks do not overlap");
            for (sum, part) in to.iter_mut().zip(from) {
                *sum = sum.saturating_add(*part);
            }
        }
    }
}

/// A colour that is easy to see on `color`.
fn contrasting(color: Rgba) -> Rgba {
    let color = color.rgb();
    let [r, g, b] = [color.r(), color.g(), color.b()].map(u32::from);
    let is_light = 3 * r + 6 * g + b > 1200;
    color.mix(if is_light { BLACK } else { WHITE }, 205).into()
}
