//! Where text goes: fitting a line into its room, and breaking a paragraph into lines.

use super::area::Area;
use super::font::{CAP_HEIGHT, EM, Extent, Font, pixels_up};
use crate::gfx::Rgba;

/// Larger text is drawn at this size.
const LARGEST: i32 = 1000;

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
    pub color: Rgba,
    pub bold: bool,
    pub align: Align,
}

impl Style {
    /// Centred, in the regular weight.
    pub fn new(size: i32, color: impl Into<Rgba>) -> Self {
        Self {
            size,
            color: color.into(),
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

impl Style {
    pub(super) fn bounded(self) -> Self {
        let size = self.size.clamp(1, LARGEST);
        Self { size, ..self }
    }

    pub(super) fn line_height(self) -> i32 {
        (self.size * 27 + 10) / 20
    }
}

/// The width of one line, unshrunk.
pub fn text_width(text: &str, style: Style) -> i32 {
    let extent = Font::get(style.bold).measure(text);
    extent.span(style.bounded().size).len() as i32
}

/// The height that `Scene::paragraph` needs at that width, unshrunk.
pub fn paragraph_height(text: &str, width: i32, style: Style) -> i32 {
    let style = style.bounded();
    lines(text, width, style).count() as i32 * style.line_height()
}

/// The largest size, up to the style's, at which a line fits, and what its ink then covers.
pub(super) fn fit(extent: Extent, room: Area, style: Style) -> (i32, Area) {
    let mut size = style.bounded().size;
    let (ink, span) = loop {
        let (ink, span) = (extent.ink(size), extent.span(size));
        if size == 1 || (span.len() as i32 <= room.w() && ink.h() <= room.h()) {
            break (ink, span);
        }
        size -= 1;
    };
    let spare = room.w() - span.len() as i32;
    let indent = match style.align {
        Align::Left => 0,
        Align::Center => spare / 2,
        Align::Right => spare,
    };
    let centred = room.top + (room.h() * EM + CAP_HEIGHT * size + EM) / (2 * EM);
    // In a low room, descenders and accents move the line sooner than shrink it.
    let baseline = centred
        .min(room.bottom - ink.bottom)
        .max(room.top - ink.top);
    (size, ink.moved(room.left + indent - span.start, baseline))
}

pub(super) fn lines(text: &str, width: i32, style: Style) -> impl Iterator<Item = &str> {
    text.lines().flat_map(move |paragraph| {
        let mut rest = Some(paragraph);
        std::iter::from_fn(move || {
            let text = rest?;
            let (line, after) = text.split_at(first_break(text, width, style));
            rest = Some(after.trim_start_matches(' ')).filter(|after| !after.is_empty());
            Some(line.trim_end_matches(' '))
        })
    })
}

/// The length of the first line. A word that is wider than a line is broken anywhere.
fn first_break(text: &str, width: i32, style: Style) -> usize {
    let font = Font::get(style.bold);
    let (mut pen, mut last_break, mut before) = (0, None, ' ');
    for (at, char) in text.char_indices() {
        if at > 0 && may_break(before, char) {
            last_break = Some(at);
        }
        pen += font.glyph(char).1.advance;
        if at > 0 && char != ' ' && pixels_up(pen, style.size) > width {
            return last_break.unwrap_or(at);
        }
        before = char;
    }
    text.len()
}

fn may_break(before: char, after: char) -> bool {
    const OPENING: &str = "([“‘《「（";
    const CLOSING: &str = ")],.:;!?%…”’、。》」！），：；？";
    let chinese = |char| char >= '\u{2E80}';
    if OPENING.contains(before) || CLOSING.contains(after) {
        return false;
    }
    before == ' ' || chinese(before) || chinese(after)
}
