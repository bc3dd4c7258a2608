//! A description of the screen, back to front, in the player's pixels.

use std::fmt::{Display, Write};
use std::ops::Range;

use embedded_graphics::Drawable;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::primitives::Rectangle;

use super::color::Rgba;
use super::drawings::Drawings;
use super::font::Font;
use super::geometry::{Layout, bounded, clip};
use super::icon::{Icon, Mark};
use super::item::{Item, Rounded, Shape, TextKey};
use super::shapes::DIGITS;
use super::text::{self, Style, paragraph_height};

/// A line of text after layout, for tests.
#[cfg(test)]
#[derive(Clone, Debug)]
pub struct PlacedText {
    pub text: String,
    /// The bounding box of its glyphs.
    pub ink: Rectangle,
    /// The rectangle that it had to fit into.
    pub room: Rectangle,
    /// The em size, after shrinking to fit.
    pub size: i32,
}

/// It is built again for each frame, and reuses its memory. Any colour may be translucent, and
/// any rectangle may be empty or partly off the screen.
#[derive(Clone, Default)]
pub struct Scene {
    pub(super) background: Rgb888,
    pub(super) items: Vec<Item>,
    pub(super) drawings: Drawings,
    /// The text of all lines, one after another.
    text: String,
    lines: Vec<TextLine>,
}

#[derive(Clone)]
struct TextLine {
    key: TextKey,
    /// Its part of `Scene::text`.
    range: Range<usize>,
    #[cfg(test)]
    ink_and_room: (Rectangle, Rectangle),
}

impl Scene {
    /// Starts again with an empty screen of this colour.
    pub fn clear(&mut self, background: Rgb888) {
        self.background = background;
        self.items.clear();
        self.drawings.clear();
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

    /// One line, its capitals centred in the height of `room`, shrunk until it fits.
    pub fn text(&mut self, room: Rectangle, text: impl Display, style: Style) {
        let start = self.text.len();
        // Writing to a `String` cannot fail.
        let _ = write!(self.text, "{text}");
        self.add_line(start, bounded(room), style);
    }

    /// Wrapped lines from the top of `room`, shrunk until they fit. `\n` breaks a line.
    pub fn paragraph(&mut self, mut room: Rectangle, text: &str, style: Style) {
        let mut style = style.bounded();
        while style.size > 1 && paragraph_height(text, room.w(), style) > room.h() {
            style.size -= 1;
        }
        for line in text::lines(text, room.w(), style) {
            self.text(room.cut_top(style.line_height().min(room.h())), line, style);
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

    /// A bevelled square.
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

    /// Every line of text, including the labels of tiles, back to front.
    #[cfg(test)]
    pub fn texts(&self) -> Vec<PlacedText> {
        let placed = |it: &TextLine| PlacedText {
            text: self.text[it.range.clone()].to_owned(),
            ink: it.ink_and_room.0,
            room: it.ink_and_room.1,
            size: it.key.size.into(),
        };
        self.lines.iter().map(placed).collect()
    }

    pub(super) fn text_of(&self, key: TextKey) -> &str {
        let found = self.lines.iter().find(|it| it.key == key);
        found.map_or("", |it| &self.text[it.range.clone()])
    }

    /// Lays out `self.text` from `start` on as one line.
    fn add_line(&mut self, start: usize, room: Rectangle, style: Style) {
        let text = &self.text[start..];
        let (size, ink) = text::fit(Font::get(style.bold).measure(text), room, style);
        if ink.is_zero_sized() {
            return;
        }
        let key = TextKey {
            hash: fnv1a(text),
            size: size as u16,
            bold: style.bold,
        };
        self.lines.push(TextLine {
            key,
            range: start..self.text.len(),
            #[cfg(test)]
            ink_and_room: (ink, room),
        });
        if clip(ink, room) == ink {
            self.push(ink, Shape::Text(key), style.color);
        }
    }

    fn push(&mut self, area: Rectangle, shape: Shape, color: impl Into<Rgba>) {
        let color = color.into();
        if !area.is_zero_sized() && color.alpha > 0 {
            self.items.push(Item::new(bounded(area), shape, color));
        }
    }
}

/// A quick hash that has 64 bits on every architecture. `FxHasher` has only 32 on ARMv7.
fn fnv1a(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}
