//! Text layout: fits a line into a rectangle, and breaks a paragraph into lines.

use embedded_graphics::primitives::Rectangle;

use super::color::Rgba;
use super::font::{CAP_HEIGHT, EM, Font, Metrics, pixels_up};
use super::geometry::Layout;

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

    pub(super) fn bounded(self) -> Self {
        let size = self.size.clamp(1, LARGEST);
        Self { size, ..self }
    }

    pub(super) fn line_height(self) -> i32 {
        (self.size * 27 + 10) / 20
    }
}

/// The width of one line, before any shrinking.
pub fn text_width(text: &str, style: Style) -> i32 {
    let metrics = Font::get(style.bold).measure(text);
    metrics.span(style.bounded().size).len() as i32
}

/// The height that `Scene::paragraph` needs at that width, before any shrinking.
pub fn paragraph_height(text: &str, width: i32, style: Style) -> i32 {
    let style = style.bounded();
    lines(text, width, style).count() as i32 * style.line_height()
}

/// The largest size, up to the style's, at which a line fits, and its bounding box there.
pub(super) fn fit(metrics: Metrics, room: Rectangle, style: Style) -> (i32, Rectangle) {
    let mut size = style.bounded().size;
    let (bounds, span) = loop {
        let (bounds, span) = (metrics.bounds(size), metrics.span(size));
        if size == 1 || (span.len() as i32 <= room.w() && bounds.h() <= room.h()) {
            break (bounds, span);
        }
        size -= 1;
    };
    let spare = room.w() - span.len() as i32;
    let indent = match style.align {
        Align::Left => 0,
        Align::Center => spare / 2,
        Align::Right => spare,
    };
    let centred = room.y() + (room.h() * EM + CAP_HEIGHT * size + EM) / (2 * EM);
    // If descenders or accents would stick out, move the line instead of shrinking it.
    let baseline = centred
        .min(room.bottom() - bounds.bottom())
        .max(room.y() - bounds.y());
    (size, bounds.moved(room.x() + indent - span.start, baseline))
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
