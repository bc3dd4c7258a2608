//! The name of a clear, beside the well or in it, and the back-to-back and combo that are running.

use super::block::{AQUA, GOLD, VIOLET, Well};
use super::layout::{Grid, radius};
use super::timing::{fade_out, next_frame};
use crate::Millis;
use crate::games::View;
use crate::games::numbers::{Abbreviated, DIGIT_WIDTH, digits};
use crate::games::tetris::engine::{Award, Engine, Spin};
use crate::gfx::{
    BLACK, Blend, Layout, MIN_TEXT_SIZE, Rectangle, Rgb888, Scene, Style, WHITE, text_width,
};
use crate::lang::Phrase;

const SHOWN: Millis = 1100;
const FADE: Millis = 160;
const STAGGER: Millis = 48;

const B2B: Phrase = Phrase("tetris-callout-b2b");
const COMBO: Phrase = Phrase("tetris-callout-combo");
const T_SPIN: Phrase = Phrase("tetris-callout-t-spin");

pub fn next_change(engine: &Engine) -> Option<Millis> {
    let (_, age) = engine.callout?;
    if age < SHOWN {
        Some(SHOWN - age)
    } else {
        next_frame(age, SHOWN + FADE)
    }
}

/// While a four, a T-spin or a perfect clear is announced, the well's rim has its colour.
pub fn celebration_color(engine: &Engine) -> Option<Rgb888> {
    let (award, _) = engine.callout.filter(|&(_, age)| age < SHOWN)?;
    match (award.spin, award.lines) {
        _ if award.perfect => Some(GOLD),
        (Spin::None, 4) => Some(AQUA),
        (Spin::None, _) | (_, 0) => None,
        _ => Some(VIOLET),
    }
}

/// One line of a callout.
#[derive(Clone, Copy)]
struct Text {
    /// The first of these that fits is shown.
    wordings: &'static [Phrase],
    /// A number after the words, and the sign before it.
    number: Option<(&'static str, u64)>,
    large: bool,
    /// It stands at the right of its line, not in the middle.
    in_corner: bool,
    color: Rgb888,
}

impl Text {
    fn small(wordings: &'static [Phrase], color: Rgb888) -> Text {
        Text {
            wordings,
            number: None,
            large: false,
            in_corner: false,
            color,
        }
    }

    fn large(wordings: &'static [Phrase], color: Rgb888) -> Text {
        Text {
            large: true,
            ..Text::small(wordings, color)
        }
    }

    fn with(self, sign: &'static str, number: impl Into<u64>) -> Text {
        Text {
            number: Some((sign, number.into())),
            ..self
        }
    }

    fn size(&self, cell: i32) -> i32 {
        let fifths = match (self.large, self.in_corner) {
            (true, true) if self.color != WHITE => 10,
            (true, _) => 6,
            (false, _) => 4,
        };
        (cell * fifths / 5).max(MIN_TEXT_SIZE + i32::from(cell > 6) + i32::from(self.large))
    }

    fn height(&self, cell: i32) -> i32 {
        self.size(cell) * 4 / 3
    }

    /// Takes its line from the top of `rest`.
    fn draw(&self, scene: &mut Scene, view: &View, rest: &mut Rectangle, cell: i32, alpha: u8) {
        let room = rest.cut_top(self.height(cell));
        let style = Style::new(self.size(cell), self.color.with_alpha(alpha)).bold();
        let style = if self.in_corner { style.right() } else { style };
        let width = |words| text_width(words, Style::new(MIN_TEXT_SIZE, self.color).bold());
        let (sign, number) = self.number.unwrap_or_default();
        let number_width = self.number.map_or(0, |_| {
            width(sign) + digits(number) * MIN_TEXT_SIZE * DIGIT_WIDTH / 100 + 3
        });
        let mut wordings = self.wordings.iter().map(|&it| view.lang.translate(it));
        let words = wordings.find(|it| width(it) + number_width <= room.w());
        let width = room.w() - width(sign);
        let number = Abbreviated { number, width };
        match (words, self.number) {
            (Some(words), Some(_)) => {
                scene.text(room, format_args!("{words} {sign}{number}"), style)
            }
            (None, Some(_)) => scene.text(room, format_args!("{sign}{number}"), style),
            (words, None) => scene.text(room, words.unwrap_or_default(), style),
        }
    }
}

fn name(award: &Award) -> Option<Text> {
    Some(match (award.spin, award.lines) {
        (Spin::None, 0 | 1) => return None,
        (Spin::None, 2) => Text::large(&[Phrase("tetris-callout-double")], WHITE),
        (Spin::None, 3) => Text::large(&[Phrase("tetris-callout-triple")], WHITE),
        (Spin::None, _) => Text::large(&[Phrase("tetris-callout-four")], AQUA),
        (_, 0) => Text::large(&[T_SPIN], VIOLET),
        (_, 1) => Text::large(&[Phrase("tetris-callout-t-spin-single"), T_SPIN], VIOLET),
        (_, 2) => Text::large(&[Phrase("tetris-callout-t-spin-double"), T_SPIN], VIOLET),
        (_, _) => Text::large(&[Phrase("tetris-callout-t-spin-triple"), T_SPIN], VIOLET),
    })
}

fn announcement(award: &Award) -> [Option<Text>; 7] {
    let back_to_back = &[Phrase("tetris-callout-back-to-back"), B2B];
    let perfect = &[
        Phrase("tetris-callout-perfect-clear"),
        Phrase("tetris-callout-perfect"),
    ];
    let level = Text::large(&[Phrase("tetris-callout-level")], GOLD);
    [
        award.back_to_back.then(|| Text::small(back_to_back, GOLD)),
        (award.spin == Spin::Mini).then(|| Text::small(&[Phrase("tetris-callout-mini")], VIOLET)),
        name(award),
        award.perfect.then(|| Text::large(perfect, GOLD)),
        (award.combo > 0).then(|| Text::small(&[COMBO], AQUA).with("×", award.combo)),
        Some(Text::small(&[], WHITE).with("+", award.points)),
        award.new_level.map(|it| level.with("", it)),
    ]
}

pub fn draw(scene: &mut Scene, well: &Well, beside: Option<Rectangle>) {
    // The result of a round of Versus takes the same place.
    if well.engine.is_over() && well.engine.variant.mode().two_players {
        return;
    }
    let callout = well.engine.callout.filter(|&(_, age)| age < SHOWN + FADE);
    match (callout, beside) {
        (Some((award, age)), Some(room)) => draw_beside(scene, well, room, award, age),
        (Some((award, age)), None) => draw_inside(scene, well, award, age),
        (None, _) => draw_streaks(scene, well),
    }
}

/// The fade starts with a visible step at `SHOWN`, because `next_change` asks for a frame then.
fn opacity(age: Millis) -> u8 {
    let fading = age.checked_sub(SHOWN);
    fading.map_or(255, |age| fade_out(230, age, FADE) as u8)
}

/// Large, and on the sky, where it hides nothing.
fn draw_beside(scene: &mut Scene, well: &Well, mut room: Rectangle, award: Award, age: Millis) {
    let (view, cell) = (well.view, well.grid.cell);
    let in_corner = true;
    let lines = announcement(&award).map(|line| line.map(|it| Text { in_corner, ..it }));
    let height: i32 = lines.iter().flatten().map(|it| it.height(cell)).sum();
    let cell = cell.min(cell * room.h() / height.max(1) - 1);
    let mut due = 0;
    for mut line in lines.into_iter().flatten() {
        // Large lines come one after another, which also spreads the work of drawing new letters.
        if line.large && age < due && !view.reduce_motion {
            return;
        }
        due += if line.large { STAGGER } else { 0 };
        if !view.theme.dark {
            line.color = line.color.mix(BLACK, 150);
        }
        line.draw(scene, view, &mut room, cell, opacity(age));
    }
}

/// On a plate in the well, where there is no room beside it.
fn draw_inside(scene: &mut Scene, well: &Well, award: Award, age: Millis) {
    let (lines, Grid { area, cell }) = (announcement(&award), well.grid);
    let pad = (cell - 5).clamp(0, cell / 3);
    let height: i32 = lines.iter().flatten().map(|it| it.height(cell)).sum();
    let mut plate = area.inset(pad, 5 * cell).cut_top(height + 2 * pad);
    // The top of a tall stack must stay visible, so the text then covers the bottom rows.
    if plate.bottom() > above_stack(well).y() {
        plate = plate.moved(0, area.bottom() - pad - plate.bottom());
    }
    // An opaque plate is far quicker to draw than a translucent one.
    scene.rounded(plate, radius(cell), well.background().mix(BLACK, 110));
    let mut rest = plate.inset(pad / 2, pad);
    for line in lines.iter().flatten() {
        line.draw(scene, well.view, &mut rest, cell, opacity(age));
    }
}

/// The first cell of the lowest row that is empty.
fn above_stack(well: &Well) -> Rectangle {
    well.grid.at((0, well.engine.field.stack().height()))
}

/// Quiet text in the top right corner of the well, which pieces seldom cover.
fn draw_streaks(scene: &mut Scene, well: &Well) {
    let (engine, Grid { area, cell }) = (well.engine, well.grid);
    let totals = &engine.totals;
    let combo = totals.streak.saturating_sub(1);
    let lines = [
        totals.difficult.then(|| Text::small(&[B2B], GOLD)),
        (combo > 0).then(|| Text::small(&[COMBO], AQUA).with("×", combo)),
    ];
    let stack_top = above_stack(well).bottom();
    let mut rest = area.inset(1, 1).cut_right((4 * cell).max(28));
    for line in lines.iter().flatten().filter(|_| engine.rules().modern) {
        if rest.y() + line.height(cell) <= stack_top {
            let in_corner = true;
            Text { in_corner, ..*line }.draw(scene, well.view, &mut rest, cell, 210);
        }
    }
}
