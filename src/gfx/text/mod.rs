//! Text layout: fits a line into a rectangle, and breaks a paragraph into lines.

pub mod face;
pub mod font;
pub mod font_files;

use embedded_graphics::primitives::Rectangle;

use super::color::Rgba;
use super::geometry::Layout;
use face::{EM, Metrics, pixels_up};
use font::{Font, has_built_in_glyph};

/// The smallest em size that is readable. Only text in a miniature is ever smaller.
pub const MIN_TEXT_SIZE: i32 = 9;
/// Below this size, the strokes of bold Chinese run together, so the regular weight is used.
const MIN_BOLD_CHINESE_SIZE: i32 = 12;
/// Larger text is drawn at this size.
const MAX_TEXT_SIZE: i32 = 1000;
/// The height of capitals, in font units.
const CAP_HEIGHT: i32 = 733;
pub(super) const ELLIPSIS: char = '…';

/// Where a line sits in the width of its room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Align {
    Left,
    Center,
    Right,
}

/// How text looks: its size, colour, weight and alignment.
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

    pub(super) fn bounded(self, smallest: i32) -> Self {
        let size = self.size.clamp(smallest, MAX_TEXT_SIZE);
        Self { size, ..self }
    }

    pub(super) fn line_height(self) -> i32 {
        (self.size * 27 + 10) / 20
    }
}

/// The width of one line, before any shrinking.
pub fn text_width(text: &str, style: Style) -> i32 {
    let metrics = Font::get(style.bold).measure(text);
    metrics.span(style.bounded(MIN_TEXT_SIZE).size).len() as i32
}

/// The height that `Scene::paragraph` needs at that width, before any shrinking.
pub fn paragraph_height(text: &str, width: i32, style: Style) -> i32 {
    let style = style.bounded(MIN_TEXT_SIZE);
    lines(text, width, style).count() as i32 * style.line_height()
}

/// Where a line goes.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub size: i32,
    pub bold: bool,
    /// The bounding box of its glyphs.
    pub ink: Rectangle,
    /// Whether it is wider than its room, even at the smallest size.
    pub overflows: bool,
}

/// Places a line at the largest size that fits, from `smallest` up to the style's size.
pub(super) fn place(text: &str, room: Rectangle, style: Style, smallest: i32) -> Placement {
    let placement = fit(text, room, style, smallest);
    let Placement { size, bold, .. } = placement;
    // The font for titles has only the bold weight, and a line should not mix the two.
    let has_regular = || text.chars().all(has_built_in_glyph);
    if bold && size < MIN_BOLD_CHINESE_SIZE && text.contains(is_chinese) && has_regular() {
        let mut regular = Style { size, ..style };
        regular.bold = false;
        return fit(text, room, regular, smallest);
    }
    placement
}

fn fit(text: &str, room: Rectangle, style: Style, smallest: i32) -> Placement {
    let metrics = Font::get(style.bold).measure(text);
    let mut size = style.bounded(smallest).size;
    let (bounds, span, spare) = loop {
        let (bounds, span) = (metrics.bounds(size), metrics.span(size));
        let spare = room.w() - (span.end - span.start);
        if size == smallest || (spare >= 0 && bounds.h() <= room.h()) {
            break (bounds, span, spare);
        }
        size -= 1;
    };
    let indent = match style.align {
        Align::Left => 0,
        Align::Center => spare / 2,
        Align::Right => spare,
    };
    let centred = room.y() + (room.h() * EM + CAP_HEIGHT * size + EM) / (2 * EM);
    // If descenders or accents would stick out, move the line instead of shrinking it.
    let (highest, lowest) = (room.y() - bounds.y(), room.bottom() - bounds.bottom());
    let baseline = if highest <= lowest {
        centred.clamp(highest, lowest)
    } else {
        (highest + lowest) / 2
    };
    Placement {
        size,
        bold: style.bold,
        ink: bounds.moved(room.x() + indent - span.start, baseline),
        overflows: spare < 0,
    }
}

/// The length of the longest start of `text` that fits into `width` with an ellipsis after it.
/// It keeps at least one character. Returns `None` if that is no narrower than the whole text.
pub(super) fn cut_for_ellipsis(text: &str, width: i32, style: Style) -> Option<usize> {
    let font = Font::get(style.bold);
    let (mut start, mut best) = (Metrics::EMPTY, None);
    for (at, char) in text.char_indices() {
        start = start.followed_by(font.metrics(char));
        let shortened = start.followed_by(font.metrics(ELLIPSIS));
        if best.is_some() && shortened.span(style.size).len() as i32 > width {
            break;
        }
        if char != ' ' {
            best = Some((at + char.len_utf8(), shortened.advance));
        }
    }
    let (length, advance) = best?;
    (advance < font.measure(text).advance).then_some(length)
}

/// Whether `lines` would have to break a word in the middle.
pub(super) fn has_too_long_a_word(text: &str, width: i32, style: Style) -> bool {
    let mut words = text.split(|char: char| char.is_whitespace() || is_chinese(char));
    words.any(|word| text_width(word, style) > width)
}

pub fn lines(text: &str, width: i32, style: Style) -> impl Iterator<Item = &str> {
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
        pen += font.metrics(char).advance;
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
    if OPENING.contains(before) || CLOSING.contains(after) {
        return false;
    }
    before == ' ' || is_chinese(before) || is_chinese(after)
}

fn is_chinese(char: char) -> bool {
    char >= '\u{2E80}'
}
