//! A description of the screen, back to front, in the player's pixels.

use std::fmt::{Display, Write};
use std::ops::Range;

use super::area::Area;
use super::font::Font;
use super::item::{Item, Line, Look, Rounded, Shape};
use super::shapes::FIGURES;
use super::{BLACK, Icon, Layout, Mark, Rectangle, Rgb888, Rgba, Style, paragraph_height, text};

/// Text as it came to lie, for tests of layouts.
#[cfg(test)]
#[derive(Clone, Debug)]
pub struct PlacedText {
    pub text: String,
    /// What its glyphs cover.
    pub ink: Rectangle,
    /// The room that it was given.
    pub room: Rectangle,
    /// The em size, after shrinking to fit.
    pub size: i32,
}

/// Built anew for each frame, without allocating once it has grown. Any colour may be
/// translucent, and any rectangle empty or partly off the screen.
#[derive(Clone)]
pub struct Scene {
    pub(super) background: Rgb888,
    pub(super) items: Vec<Item>,
    /// The words of every line, end to end.
    words: String,
    lines: Vec<Placement>,
}

#[derive(Clone)]
struct Placement {
    line: Line,
    words: Range<usize>,
    #[cfg(test)]
    ink_and_room: (Area, Area),
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            background: BLACK,
            items: Vec::new(),
            words: String::new(),
            lines: Vec::new(),
        }
    }
}

impl Scene {
    /// Starts again from a plain screen.
    pub fn clear(&mut self, background: Rgb888) {
        self.background = background;
        self.items.clear();
        self.words.clear();
        self.lines.clear();
    }

    pub fn fill(&mut self, area: Rectangle, color: impl Into<Rgba>) {
        self.push(area.into(), Shape::Fill, color);
    }

    pub fn rounded(&mut self, area: Rectangle, radius: i32, color: impl Into<Rgba>) {
        self.outline(area, radius, i32::MAX, color);
    }

    /// A line of that `width` just inside a rounded rectangle.
    pub fn outline(&mut self, area: Rectangle, radius: i32, width: i32, color: impl Into<Rgba>) {
        let area = Area::from(area);
        let side = area.w().min(area.h());
        let radius = radius.clamp(0, side / 2) as u16;
        let line = if width > (side - 1) / 2 {
            0
        } else {
            width as u16
        };
        if width > 0 {
            let shape = match (radius, line) {
                (0, 0) => Shape::Fill,
                _ => Shape::Rounded(Rounded { radius, line }),
            };
            self.push(area, shape, color);
        }
    }

    /// One line, its capitals centred in the height of `room`, shrunk until it fits.
    pub fn text(&mut self, room: Rectangle, text: impl Display, style: Style) {
        let start = self.words.len();
        // A `String` takes whatever is written to it.
        let _ = write!(self.words, "{text}");
        self.place(start, room.into(), style);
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
        self.push(area.into(), Shape::Block(mark), color);
    }

    /// In the largest square that `area` holds.
    pub fn icon(&mut self, area: Rectangle, icon: Icon, color: impl Into<Rgba>) {
        let side = area.shorter_side();
        self.push(area.centered(side, side).into(), Shape::Icon(icon), color);
    }

    /// Seven-segment figures, as large as `area` allows and to its right: at least `digits`
    /// of them, and more if `value` needs more.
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
            let figure = room.cut_right(pitch).cut_right(width).into();
            let on = if place < needed as i32 {
                FIGURES[(rest % 10) as usize]
            } else {
                0
            };
            for (segments, color) in [(FIGURES[8] & !on, unlit), (on, lit)] {
                if segments != 0 {
                    self.push(figure, Shape::Segments(segments), color);
                }
            }
            rest /= 10;
        }
    }

    /// Every line of text, tiles' labels included, back to front.
    #[cfg(test)]
    pub fn texts(&self) -> Vec<PlacedText> {
        let placed = |it: &Placement| PlacedText {
            text: self.words[it.words.clone()].to_owned(),
            ink: it.ink_and_room.0.into(),
            room: it.ink_and_room.1.into(),
            size: it.line.size.into(),
        };
        self.lines.iter().map(placed).collect()
    }

    pub(super) fn words_of(&self, line: Line) -> &str {
        let found = self.lines.iter().find(|it| it.line == line);
        found.map_or("", |it| &self.words[it.words.clone()])
    }

    /// Makes a line of the words from `start` on.
    fn place(&mut self, start: usize, room: Area, style: Style) {
        let words = &self.words[start..];
        let (size, ink) = text::fit(Font::get(style.bold).measure(words), room, style);
        if ink.is_empty() {
            return;
        }
        let line = Line {
            words: fnv1a(words),
            size: size as u16,
            bold: style.bold,
        };
        self.lines.push(Placement {
            line,
            words: start..self.words.len(),
            #[cfg(test)]
            ink_and_room: (ink, room),
        });
        if ink.clipped(room) == ink {
            self.push(ink, Shape::Text(line), style.color);
        }
    }

    fn push(&mut self, area: Area, shape: Shape, color: impl Into<Rgba>) {
        let color = color.into();
        if !area.is_empty() && color.alpha > 0 {
            self.items.push(Item {
                area,
                look: Look { shape, color },
            });
        }
    }
}

/// 64 bits on every architecture, unlike the hash of the caches' tables.
fn fnv1a(words: &str) -> u64 {
    words.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}
