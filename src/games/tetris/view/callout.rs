//! The text that announces a clear.

use super::layout::{Grid, radius};
use super::timing::{fade_out, next_frame};
use crate::Millis;
use crate::games::View;
use crate::games::tetris::engine::{Award, Engine, Spin};
use crate::gfx::{BLACK, Blend, Layout, Rgb888, Scene, Style, WHITE, rect, rgb};
use crate::lang::Phrase;

const SHOWN: Millis = 1100;
const FADE: Millis = 160;

const GOLD: Rgb888 = rgb(0xFFD45E);
const VIOLET: Rgb888 = rgb(0xDDA6FF);
const AQUA: Rgb888 = rgb(0x7DF0F0);

pub fn next_change(engine: &Engine) -> Option<Millis> {
    let (_, age) = engine.callout?;
    if age < SHOWN {
        Some(SHOWN - age)
    } else {
        next_frame(age, SHOWN + FADE)
    }
}

fn name(award: &Award) -> Option<(Phrase, Rgb888)> {
    Some(match (award.spin, award.lines) {
        (Spin::None, 0 | 1) => return None,
        (Spin::None, 2) => (Phrase("tetris-callout-double"), WHITE),
        (Spin::None, 3) => (Phrase("tetris-callout-triple"), WHITE),
        (Spin::None, _) => (Phrase("tetris-callout-quad"), AQUA),
        (_, 0) => (Phrase("tetris-callout-t-spin"), VIOLET),
        (_, 1) => (Phrase("tetris-callout-t-spin-single"), VIOLET),
        (_, 2) => (Phrase("tetris-callout-t-spin-double"), VIOLET),
        (_, _) => (Phrase("tetris-callout-t-spin-triple"), VIOLET),
    })
}

pub fn draw(scene: &mut Scene, view: &View, grid: Grid, engine: &Engine) {
    let Some((award, age)) = engine.callout.filter(|&(_, age)| age < SHOWN + FADE) else {
        return;
    };
    let (large, small) = ((grid.cell * 6 / 5).max(11), (grid.cell * 4 / 5).max(10));
    let words = |phrase| view.lang.translate(phrase);
    let back_to_back = words(Phrase("tetris-callout-back-to-back"));
    let mini = words(Phrase("tetris-callout-mini"));
    let perfect = words(Phrase("tetris-callout-perfect-clear"));
    let combo = Some((" ×", u64::from(award.combo)));
    let combo = (words(Phrase("tetris-callout-combo")), combo, small, AQUA);
    let level = words(Phrase("tetris-callout-level"));
    // Each line has words, perhaps a sign and a number after them, a size and a colour.
    let lines = [
        (award.back_to_back).then_some((back_to_back, None, small, GOLD)),
        (award.spin == Spin::Mini).then_some((mini, None, small, VIOLET)),
        name(&award).map(|(name, color)| (words(name), None, large, color)),
        (award.perfect).then_some((perfect, None, large, GOLD)),
        (award.combo > 0).then_some(combo),
        Some(("", Some(("+", award.points)), small, WHITE)),
        (award.new_level).map(|it| (level, Some((" ", it.into())), large, GOLD)),
    ];

    // It first shows a change at `SHOWN`, which is when `next_change` asks for a frame.
    let alpha = age
        .checked_sub(SHOWN)
        .map_or(255, |age| fade_out(230, age, FADE));
    let pad = grid.cell / 3;
    let total = lines
        .iter()
        .flatten()
        .map(|line| line.2 * 4 / 3)
        .sum::<i32>()
        + 2 * pad;
    let area = grid.area;
    let high = rect(area.x(), area.y() + 4 * grid.cell, area.w(), total).inset(pad, 0);
    // The top of a tall stack must stay visible, so the text then covers the bottom rows.
    let plate = match high.bottom() > grid.at((0, engine.field.stack().height())).y() {
        true => high.moved(0, area.bottom() - pad - high.bottom()),
        false => high,
    };
    let shade = (view.theme.well.mix(BLACK, 110)).with_alpha((alpha * 3 / 4) as u8);
    scene.rounded(plate, radius(grid.cell), shade);
    let mut rest = plate.inset(pad / 2, pad);
    for (words, number, size, color) in lines.into_iter().flatten() {
        let style = Style::new(size, color.with_alpha(alpha as u8)).bold();
        let room = rest.cut_top(size * 4 / 3);
        match number {
            Some((sign, number)) => scene.text(room, format_args!("{words}{sign}{number}"), style),
            None => scene.text(room, words, style),
        }
    }
}
