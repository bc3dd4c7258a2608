//! A description of the screen, back to front, in the player's pixels.

use std::fmt::Display;

use super::{Color, Icon, Mark, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style {
    /// The em size in pixels: a Chinese character is this tall, a digit about three quarters of it.
    pub size: i32,
    pub color: Color,
    pub bold: bool,
    pub align: Align,
}

impl Style {
    /// Centred, in the regular weight.
    pub fn new(size: i32, color: Color) -> Self {
        Self {
            size,
            color,
            bold: false,
            align: Align::Center,
        }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub fn left(self) -> Self {
        Self {
            align: Align::Left,
            ..self
        }
    }

    pub fn right(self) -> Self {
        Self {
            align: Align::Right,
            ..self
        }
    }
}

/// Text as it came to lie, for tests of layouts.
#[derive(Debug)]
pub struct PlacedText {
    pub text: String,
    /// What its glyphs cover.
    pub ink: Rect,
    /// The room that it was given.
    pub room: Rect,
    /// The em size, after shrinking to fit.
    pub size: i32,
}

/// Built anew for each frame, without allocating once it has grown. Any colour may be
/// translucent, and any rectangle empty or partly off the screen.
#[derive(Clone, Default)]
pub struct Scene {}

#[allow(unused_variables)]
impl Scene {
    /// Starts again from a plain screen.
    pub fn clear(&mut self, background: Color) {}

    pub fn fill(&mut self, area: Rect, color: Color) {}

    pub fn rounded(&mut self, area: Rect, radius: i32, color: Color) {}

    /// A line of that `width` just inside a rounded rectangle.
    pub fn outline(&mut self, area: Rect, radius: i32, width: i32, color: Color) {}

    /// One line, its capitals centred in the height of `room`, shrunk until it fits.
    pub fn text(&mut self, room: Rect, text: impl Display, style: Style) {}

    /// Wrapped lines from the top of `room`, shrunk until they fit. `\n` breaks a line.
    pub fn paragraph(&mut self, room: Rect, text: &str, style: Style) {}

    /// A rounded rectangle with a centred label that keeps a margin, cached as one picture.
    pub fn tile(
        &mut self,
        area: Rect,
        radius: i32,
        fill: Color,
        label: impl Display,
        style: Style,
    ) {
    }

    /// A bevelled square.
    pub fn block(&mut self, area: Rect, color: Color, mark: Option<Mark>) {}

    /// In the largest square that `area` holds.
    pub fn icon(&mut self, area: Rect, icon: Icon, color: Color) {}

    /// Seven-segment figures, as large as `area` allows and to its right: at least `digits`
    /// of them, and more if `value` needs more.
    pub fn segments(&mut self, area: Rect, value: u64, digits: u32, lit: Color, unlit: Color) {}

    /// Every line of text, tiles' labels included, back to front.
    #[cfg(test)]
    pub fn texts(&self) -> Vec<PlacedText> {
        Vec::new()
    }
}

/// The width of one line, unshrunk.
pub fn text_width(_text: &str, _style: Style) -> i32 {
    todo!()
}

/// The height that `Scene::paragraph` needs at that width, unshrunk.
pub fn paragraph_height(_text: &str, _width: i32, _style: Style) -> i32 {
    todo!()
}
