//! A description of the screen, back to front, in the player's pixels.

pub mod drawings;
pub mod icon;
pub mod item;

use std::fmt::{Display, Write};
use std::ops::Range;

use embedded_graphics::Drawable;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::primitives::Rectangle;

use super::color::{Rgba, WHITE};
use super::geometry::{Layout, bounded, is_ordinary};
use super::image::Image;
use super::text::{self, ELLIPSIS, MIN_TEXT_SIZE, Placement, Style, paragraph_height};
use drawings::Drawings;
use icon::{Icon, Mark};
use item::{DIGITS, Item, Rounded, Shape};

/// A line of text after layout.
#[derive(Clone, Debug)]
pub struct PlacedText {
    /// As it is shown, with any ellipsis.
    pub text: String,
    /// The bounding box of its glyphs, which may reach outside the screen.
    pub ink: Rectangle,
    /// The rectangle that it had to fit into.
    #[cfg(test)]
    pub room: Rectangle,
    #[cfg(test)]
    pub color: Rgba,
    /// The em size, after shrinking to fit.
    pub size: i32,
}

/// The list of all that one frame shows, back to front. It is built again for each frame, and
/// reuses its memory. Any colour may be translucent, and any rectangle may be empty or partly off
/// the screen.
#[derive(Clone, Default)]
pub struct Scene {
    pub(super) background: Rgb888,
    pub(super) items: Vec<Item>,
    pub(super) drawings: Drawings,
    pub(super) images: Vec<Image>,
    /// The text of all lines, one after another.
    text: String,
    lines: Vec<TextLine>,
    in_miniature: bool,
    /// The layout of each line, kept from frame to frame, because most lines stay the same.
    layouts: Vec<(LayoutKey, Placement)>,
}

/// All that a line's layout depends on: the hash of its text, its room, its style and its
/// smallest size.
type LayoutKey = (u64, Rectangle, Style, i32);

#[derive(Clone)]
struct TextLine {
    hash: u64,
    size: i32,
    bold: bool,
    /// Its part of `Scene::text`.
    range: Range<usize>,
    ink: Rectangle,
    #[cfg(test)]
    room: Rectangle,
    #[cfg(test)]
    color: Rgba,
    /// It is in a miniature, or painted over.
    unreadable: bool,
}

impl Scene {
    /// Starts again with an empty screen of this colour.
    pub fn clear(&mut self, background: Rgb888) {
        self.background = background;
        self.items.clear();
        self.drawings.clear();
        self.images.clear();
        self.text.clear();
        self.lines.clear();
    }

    /// Adds any embedded-graphics `Drawable`: a styled primitive, an `Image`, a `Text` and so on.
    /// Returns what its own `draw` returns.
    pub fn add<D: Drawable<Color: Into<Rgb888>>>(&mut self, drawable: &D) -> D::Output {
        self.drawings.record(drawable, &mut self.items)
    }

    pub fn fill(&mut self, area: Rectangle, color: impl Into<Rgba>) {
        self.push(area, Shape::Fill, color);
    }

    pub fn rounded(&mut self, area: Rectangle, radius: i32, color: impl Into<Rgba>) {
        self.outline(area, radius, i32::MAX, color);
    }

    /// A rounded rectangle with a darker lower edge of that `depth`, like a key. Returns its face.
    pub fn raised(&mut self, area: Rectangle, radius: i32, depth: i32, color: Rgb888) -> Rectangle {
        if depth <= 0 {
            self.rounded(area, radius, color);
            return area;
        }
        let (area, mut face) = (bounded(area), bounded(area));
        let depth = face.cut_bottom(depth.min(area.h() / 2)).h() as u16;
        let radius = radius.clamp(0, face.shorter_side() / 2) as u16;
        self.push(
            area,
            Shape::Raised(Rounded { radius, stroke: 0 }, depth),
            color,
        );
        face
    }

    /// A row of dots that are `pitch` apart. Each is as wide as `area` is high.
    pub fn dots(&mut self, area: Rectangle, pitch: u16, color: impl Into<Rgba>) {
        self.push(area, Shape::Dots(pitch.max(1)), color);
    }

    /// A line of that `width` just inside a rounded rectangle.
    pub fn outline(&mut self, area: Rectangle, radius: i32, width: i32, color: impl Into<Rgba>) {
        let area = bounded(area);
        let side = area.w().min(area.h());
        let radius = radius.clamp(0, side / 2) as u16;
        let is_filled = width > (side - 1) / 2;
        let stroke = if is_filled { 0 } else { width as u16 };
        match (radius, stroke) {
            _ if width <= 0 => {}
            (0, 0) => self.fill(area, color),
            _ => self.push(area, Shape::Rounded(Rounded { radius, stroke }), color),
        }
    }

    /// One line, with its capitals centred in the height of `room`. It shrinks until it fits,
    /// but not below `MIN_TEXT_SIZE`. If it is still too wide, it ends in an ellipsis. If even
    /// that does not fit, it reaches outside `room`.
    pub fn text(&mut self, room: Rectangle, text: impl Display, style: Style) {
        let start = self.text.len();
        // Writing to a `String` cannot fail.
        let _ = write!(self.text, "{text}");
        self.add_line(start, bounded(room), style);
    }

    /// Wrapped lines from the top of `room`. `\n` breaks a line. They shrink until they fit, but
    /// not below `MIN_TEXT_SIZE`. If lines are then left out, the last ends in an ellipsis.
    pub fn paragraph(&mut self, mut room: Rectangle, text: &str, style: Style) {
        let mut style = style.bounded(MIN_TEXT_SIZE);
        while style.size > MIN_TEXT_SIZE && paragraph_height(text, room.w(), style) > room.h() {
            style.size -= 1;
        }
        let mut lines = text::lines(text, room.w(), style).peekable();
        while let Some(line) = lines.next() {
            let row = room.cut_top(style.line_height().min(room.h()));
            if room.h() < style.line_height() && lines.peek().is_some() {
                return self.text(row, format_args!("{line}{ELLIPSIS}"), style);
            }
            self.text(row, line, style);
        }
    }

    /// Like `paragraph`, but centred in the height of `room`. It also shrinks, to two thirds of
    /// its size at most, to keep each word on one line.
    pub fn title(&mut self, room: Rectangle, text: &str, style: Style) {
        let mut style = style.bounded(MIN_TEXT_SIZE);
        // Shrinking a little keeps a long word whole. A word that is longer still is broken.
        let size = style.size * 2 / 3;
        let can_keep_words = !text::has_too_long_a_word(text, room.w(), Style { size, ..style });
        loop {
            let height = paragraph_height(text, room.w(), style);
            if height == style.line_height() {
                return self.text(room, text, style);
            }
            let splits_a_word = can_keep_words && text::has_too_long_a_word(text, room.w(), style);
            if style.size == MIN_TEXT_SIZE || (height <= room.h() && !splits_a_word) {
                return self.paragraph(room.centered(room.w(), height.min(room.h())), text, style);
            }
            style.size -= 1;
        }
    }

    /// A rounded rectangle with a centred label that keeps a margin.
    pub fn tile(
        &mut self,
        area: Rectangle,
        radius: i32,
        fill: impl Into<Rgba>,
        label: impl Display,
        style: Style,
    ) {
        self.rounded(area, radius, fill);
        let margin = area.shorter_side() / 12;
        self.text(area.inset(margin, margin), label, style);
    }

    /// An image, centred and scaled to the largest size that fits into `room`.
    pub fn image(&mut self, room: Rectangle, image: &Image) {
        let size = image.size_in(bounded(room).size);
        let area = room.centered(size.width as i32, size.height as i32);
        self.images.push(image.clone());
        self.push(area, Shape::Image(image.hash), WHITE);
    }

    /// Draws a small picture of a screen. Its text is not meant to be read, so it may shrink to
    /// any size, and `texts` leaves it out.
    pub fn miniature(&mut self, draw: impl FnOnce(&mut Scene)) {
        let outer = std::mem::replace(&mut self.in_miniature, true);
        draw(self);
        self.in_miniature = outer;
    }

    /// Leaves the text that is now in `area` out of `texts`, because it will be painted over.
    pub fn cover_texts(&mut self, area: Rectangle) {
        for line in &mut self.lines {
            line.unreadable |= !line.ink.intersection(&area).is_zero_sized();
        }
    }

    /// A glossy square, for a dark background.
    pub fn block(&mut self, area: Rectangle, color: impl Into<Rgba>, mark: Option<Mark>) {
        self.push(area, Shape::Block(mark), color);
    }

    /// An icon, in the largest square that fits into `area`.
    pub fn icon(&mut self, area: Rectangle, icon: Icon, color: impl Into<Rgba>) {
        let side = area.shorter_side();
        self.push(area.centered(side, side), Shape::Icon(icon), color);
    }

    /// A seven-segment number, aligned right and as large as `area` allows. It has at least
    /// `digits` digits.
    pub fn segments(
        &mut self,
        area: Rectangle,
        value: u64,
        digits: u32,
        lit: Rgb888,
        unlit: Rgb888,
    ) {
        let needed = value.checked_ilog10().unwrap_or(0) + 1;
        let count = digits.max(needed) as i32;
        let pitch = (area.w() / count).min(area.h() * 2 / 3);
        let (width, height) = (pitch - (pitch / 5).max(1), pitch * 3 / 2);
        let mut room = area.centered(area.w(), height);
        let mut rest = value;
        for place in 0..count {
            let digit = room.cut_right(pitch).cut_right(width);
            let (figure, is_lit) = ((rest % 10) as usize, place < needed as i32);
            let on = if is_lit { DIGITS[figure] } else { 0 };
            for (segments, color) in [(DIGITS[8] & !on, unlit), (on, lit)] {
                if segments != 0 {
                    self.push(digit, Shape::Segments(segments), color);
                }
            }
            rest /= 10;
        }
    }

    /// Every line of text outside miniatures, including the labels of tiles, in drawing order.
    pub fn texts(&self) -> Vec<PlacedText> {
        let placed = |it: &TextLine| PlacedText {
            text: self.text[it.range.clone()].to_owned(),
            ink: it.ink,
            #[cfg(test)]
            room: it.room,
            #[cfg(test)]
            color: it.color,
            size: it.size,
        };
        self.lines
            .iter()
            .filter(|it| !it.unreadable)
            .map(placed)
            .collect()
    }

    /// The text and em size of a line in this scene, and whether it is bold.
    pub(super) fn line(&self, hash: u64) -> (&str, i32, bool) {
        let line = self.lines.iter().find(|it| it.hash == hash);
        let line = line.expect("every text item has its line");
        (&self.text[line.range.clone()], line.size, line.bold)
    }

    /// Lays out `self.text` from `start` on as one line.
    fn add_line(&mut self, start: usize, room: Rectangle, style: Style) {
        let smallest = if self.in_miniature { 1 } else { MIN_TEXT_SIZE };
        let (mut text_hash, mut placement) = self.lay_out(start, room, style, smallest);
        let small = Style {
            size: smallest,
            ..style
        };
        if placement.overflows
            && let Some(length) = text::cut_for_ellipsis(&self.text[start..], room.w(), small)
        {
            self.text.truncate(start + length);
            self.text.push(ELLIPSIS);
            (text_hash, placement) = self.lay_out(start, room, small, smallest);
        }
        if room.is_zero_sized() || placement.ink.is_zero_sized() || style.color.alpha() == 0 {
            return;
        }
        let hash = fnv1a_step(
            text_hash,
            placement.size as u64 * 2 + u64::from(placement.bold),
        );
        self.lines.push(TextLine {
            hash,
            size: placement.size,
            bold: placement.bold,
            range: start..self.text.len(),
            ink: placement.ink,
            #[cfg(test)]
            room,
            #[cfg(test)]
            color: style.color,
            unreadable: self.in_miniature,
        });
        self.push(placement.ink, Shape::Text(hash), style.color);
    }

    /// The hash and the placement of `self.text` from `start` on.
    fn lay_out(
        &mut self,
        start: usize,
        room: Rectangle,
        style: Style,
        smallest: i32,
    ) -> (u64, Placement) {
        let (text, index) = (&self.text[start..], self.lines.len());
        let hash = text
            .bytes()
            .map(u64::from)
            .fold(FNV_OFFSET_BASIS, fnv1a_step);
        let key = (hash, room, style, smallest);
        if let Some((known, placement)) = self.layouts.get(index)
            && *known == key
        {
            return (hash, *placement);
        }
        let placement = text::place(text, room, style, smallest);
        match self.layouts.get_mut(index) {
            Some(layout) => *layout = (key, placement),
            None => self.layouts.push((key, placement)),
        }
        (hash, placement)
    }

    fn push(&mut self, area: Rectangle, shape: Shape, color: impl Into<Rgba>) {
        // Bounding every item makes a frame of many blocks about 15% slower on x86-64.
        let area = if is_ordinary(area) {
            area
        } else {
            bounded(area)
        };
        let color = color.into();
        if !area.is_zero_sized() && color.alpha() > 0 {
            self.items.push(Item::new(area, shape, color));
        }
    }
}

const FNV_OFFSET_BASIS: u64 = 0xCBF2_9CE4_8422_2325;

/// FNV-1a is quick and has 64 bits on every architecture. `FxHasher` has only 32 on ARMv7.
fn fnv1a_step(hash: u64, value: u64) -> u64 {
    (hash ^ value).wrapping_mul(0x0100_0000_01B3)
}
