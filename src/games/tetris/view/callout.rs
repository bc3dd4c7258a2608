//! The text that announces a clear.

use std::fmt::{self, Display};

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

struct CalloutText {
    words: &'static str,
    /// A number after the words, and the sign between them.
    number: Option<(&'static str, u64)>,
    size: i32,
    color: Rgb888,
}

impl Display for CalloutText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.words)?;
        (self.number).map_or(Ok(()), |(sign, number)| write!(f, "{sign}{number}"))
    }
}

pub fn draw(scene: &mut Scene, view: &View, grid: Grid, engine: &Engine) {
    let Some((award, age)) = engine.callout.filter(|&(_, age)| age < SHOWN + FADE) else {
        return;
    };
    let (large, small) = ((grid.cell * 6 / 5).max(11), (grid.cell * 4 / 5).max(10));
    let line = |phrase, number, size, color| CalloutText {
        words: view.lang.translate(phrase),
        number,
        size,
        color,
    };
    let combo = Some((" ×", award.combo.into()));
    let lines = [
        (award.back_to_back)
            .then(|| line(Phrase("tetris-callout-back-to-back"), None, small, GOLD)),
        (award.spin == Spin::Mini)
            .then(|| line(Phrase("tetris-callout-mini"), None, small, VIOLET)),
        name(&award).map(|(name, color)| line(name, None, large, color)),
        (award.perfect).then(|| line(Phrase("tetris-callout-perfect-clear"), None, large, GOLD)),
        (award.combo > 0).then(|| line(Phrase("tetris-callout-combo"), combo, small, AQUA)),
        Some(CalloutText {
            words: "",
            number: Some(("+", award.points)),
            size: small,
            color: WHITE,
        }),
        (award.new_level).map(|it| {
            line(
                Phrase("tetris-callout-level"),
                Some((" ", it.into())),
                large,
                GOLD,
            )
        }),
    ];

    // It first shows a change at `SHOWN`, which is when `next_change` asks for a frame.
    let alpha = if age < SHOWN {
        255
    } else {
        fade_out(230, age - SHOWN, FADE)
    };
    let height = |line: &CalloutText| line.size * 4 / 3;
    let pad = grid.cell / 3;
    let total = lines.iter().flatten().map(height).sum::<i32>() + 2 * pad;
    let area = grid.area;
    let high = rect(area.x(), area.y() + 4 * grid.cell, area.w(), total).inset(pad, 0);
    // The top of a tall stack must stay visible, so the text then covers the bottom rows.
    let plate = match high.bottom() > grid.at((0, engine.field.stack().height())).y() {
        true => high.moved(0, area.bottom() - pad - high.bottom()),
        false => high,
    };
    let shade = view.theme.well.mix(BLACK, 110);
    scene.rounded(
        plate,
        radius(grid.cell),
        shade.with_alpha((alpha * 3 / 4) as u8),
    );
    let mut rest = plate.inset(pad / 2, pad);
    for line in lines.iter().flatten() {
        let style = Style::new(line.size, line.color.with_alpha(alpha as u8)).bold();
        scene.text(rest.cut_top(height(line)), line, style);
    }
}
