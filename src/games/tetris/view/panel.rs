//! The boxes beside the field: next, hold and the figures.

use std::fmt::{self, Display};

use super::block::{GREY, PLAIN, Tint, draw_block};
use super::layout::{Areas, Grid, radius};
use crate::Millis;
use crate::games::tetris::engine::{Block, Engine, Facing, Goal, LINES_PER_LEVEL, Piece};
use crate::games::{Ranking, View};
use crate::gfx::{Blend, Layout, Rectangle, Rgb888, Scene, Style, WHITE, rgb};
use crate::lang::Phrase;

const SCORE: Phrase = Phrase("tetris-panel-score");
const LEVEL: Phrase = Phrase("tetris-panel-level");
const LINES: Phrase = Phrase("tetris-panel-lines");
const TIME: Phrase = Phrase("tetris-panel-time");
const LIT: Rgb888 = rgb(0xFFB23E);

#[derive(Clone, Copy)]
enum Value {
    Count(u64),
    /// A number, and a progress bar in percent.
    Progress(u64, u64),
    /// Seven-segment figures, and the least number of them.
    Segments(u64, u32),
    Seconds(Millis),
    Tenths(Millis),
    Nothing,
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Value::Count(n) | Value::Progress(n, _) | Value::Segments(n, _) => write!(f, "{n}"),
            Value::Seconds(time) => write!(f, "{}:{:02}", time / 60_000, time / 1000 % 60),
            Value::Tenths(time) => write!(f, "{}.{}", Value::Seconds(time), time / 100 % 10),
            Value::Nothing => f.write_str("-"),
        }
    }
}

/// When the clock next shows another figure.
pub fn next_change(engine: &Engine) -> Option<Millis> {
    let tick = match engine.rules().goal {
        Goal::Time(_) => 1000,
        Goal::Lines(_) | Goal::Dig(_) => 100,
        _ => return None,
    };
    engine.is_running().then(|| tick - engine.time % tick)
}

fn figures(engine: &Engine, best: u64) -> [(Phrase, Value); 4] {
    let (rules, totals) = (engine.rules(), &engine.totals);
    let best = match engine.variant.mode().ranking {
        _ if best == 0 => Value::Nothing,
        Ranking::Score => Value::Count(best),
        Ranking::Time => Value::Tenths(best),
    };
    let (score, lines) = (Value::Count(totals.score), Value::Count(totals.lines));
    let (score, lines) = ((SCORE, score), (LINES, lines));
    let race = |left: u64, of: u64| {
        let progress = Value::Progress(left, of.saturating_sub(left) * 100 / of);
        let to_go = (Phrase("tetris-panel-to-go"), progress);
        [(TIME, Value::Tenths(engine.time)), to_go, score]
    };
    let to_next_level = totals.lines % LINES_PER_LEVEL * 100 / LINES_PER_LEVEL;
    let [first, second, third] = match rules.goal {
        Goal::Lines(lines) => race(lines.saturating_sub(totals.lines), lines),
        Goal::Dig(rows) => race(engine.field.garbage_rows(), rows as u64),
        Goal::Time(limit) => {
            let left = limit.saturating_sub(engine.time).next_multiple_of(1000);
            [score, (TIME, Value::Seconds(left)), lines]
        }
        Goal::Survive => [
            (SCORE, Value::Segments(totals.score, 6)),
            (LEVEL, Value::Segments(totals.level.into(), 1)),
            (LINES, Value::Progress(totals.lines, to_next_level)),
        ],
        Goal::Milestone(_) | Goal::Endless => {
            let level = Value::Progress(totals.level.into(), to_next_level);
            [score, (LEVEL, level), lines]
        }
    };
    [first, second, third, (Phrase("tetris-panel-best"), best)]
}

/// `advise_hold` means that the coach would hold this piece.
pub fn draw(scene: &mut Scene, view: &View, areas: &Areas, engine: &Engine, advise_hold: bool) {
    let mut panel = Panel { scene, view, areas };
    panel.next(engine);
    if let Some(area) = areas.hold {
        panel.hold(area, engine, advise_hold);
    }
    for (area, (caption, value)) in areas.figures.into_iter().zip(figures(engine, view.best)) {
        if let Some(area) = area {
            panel.figure(area, caption, value);
        }
    }
}

struct Panel<'a> {
    scene: &'a mut Scene,
    view: &'a View<'a>,
    areas: &'a Areas,
}

impl Panel<'_> {
    /// Draws a box with its caption, and returns the room that is left in it.
    fn open_box(&mut self, area: Rectangle, caption: Phrase, dark: bool) -> Rectangle {
        let (theme, size, cell) = (self.view.theme, self.areas.caption, self.areas.grid.cell);
        let (fill, ink) = match dark {
            true => (theme.well, theme.well.mix(WHITE, 175)),
            false => (theme.card, theme.muted.mix(theme.text, 90)),
        };
        self.scene.rounded(area, radius(cell), fill);
        if dark && theme.dark {
            self.scene
                .outline(area, radius(cell), (cell / 12).max(1), theme.panel);
        }
        let mut room = area.inset((cell / 5).max(2), (area.h() / 14).clamp(1, size / 3));
        let style = Style::new(size, ink).bold();
        let words = self.view.lang.translate(caption);
        self.scene.text(room.cut_top(size * 5 / 4), words, style);
        room
    }

    /// The size of the blocks of a piece that lies flat in that room.
    fn preview_cell(&self, room: Rectangle) -> i32 {
        ((room.w() - 2) / 4)
            .min(room.h() * 2 / 5)
            .min(self.areas.grid.cell)
    }

    fn next(&mut self, engine: &Engine) {
        let rules = engine.rules();
        let mut room = self.open_box(self.areas.next, Phrase("tetris-panel-next"), true);
        let mut previews = engine.queue.previews(rules);
        let Some(first) = previews.next() else { return };
        if rules.previews == 1 {
            let cell = ((room.shorter_side() - 2) / 4).min(self.areas.grid.cell);
            return self.piece(room, first, cell, PLAIN);
        }
        // The first is the largest, and the others follow as room allows.
        let large = self.preview_cell(room).min(room.h() / 6).max(1);
        let small = (large * 4 / 5).max(1);
        let count = ((room.h() - 3 * large) / (small * 5 / 2)).min(rules.previews as i32 - 1);
        let slack = (room.h() - 2 * large - 2 * small * count) / (count + 1).max(1);
        self.piece(room.cut_top(2 * large + slack), first, large, PLAIN);
        for (index, piece) in (0..count).zip(previews) {
            self.piece(room.row(index, count, 0), piece, small, PLAIN);
        }
    }

    fn hold(&mut self, area: Rectangle, engine: &Engine, advised: bool) {
        let room = self.open_box(area, Phrase("tetris-panel-hold"), true);
        if let Some(kind) = engine.hold {
            let tint = if engine.hold_used { (GREY, 200) } else { PLAIN };
            let piece = Piece::new(kind, Facing::Up);
            self.piece(room, piece, self.preview_cell(room), tint);
        }
        if advised {
            let (cell, color) = (self.areas.grid.cell, self.view.theme.accent);
            (self.scene).outline(area, radius(cell), (cell / 6).max(2), color);
        }
    }

    fn piece(&mut self, room: Rectangle, piece: Piece, cell: i32, tint: Tint) {
        let ((left, bottom), (right, top)) = piece.bounds();
        let area = room.centered((right - left + 1) * cell, (top - bottom + 1) * cell);
        let grid = Grid { area, cell };
        for at in piece.moved(-left, -bottom).cells() {
            let block = grid.at(at);
            draw_block(self.scene, self.view, block, Block::Of(piece.kind), tint);
        }
    }

    fn figure(&mut self, area: Rectangle, caption: Phrase, value: Value) {
        let (theme, cell) = (self.view.theme, self.areas.grid.cell);
        let mut room = self.open_box(area, caption, matches!(value, Value::Segments(..)));
        let size = (self.areas.caption * 3 / 2).max(cell * 7 / 5).min(room.h());
        let thickness = (cell / 6).max(2);
        match value {
            Value::Segments(number, digits) => {
                let shown = number.checked_ilog10().map_or(1, |log| log + 1).max(digits) as i32;
                let height = (room.h() - cell / 4).min(size);
                let pitch = (height * 2 / 3).min(room.w() / shown);
                // Each figure has its spacing on its left.
                let room = room.centered(shown * pitch, height).moved(-pitch / 8, 0);
                return self
                    .scene
                    .segments(room, number, digits, LIT, theme.well.mix(LIT, 22));
            }
            Value::Progress(_, hundredths) if room.h() >= size + thickness => {
                let mut bar = room.cut_bottom(thickness).inset(cell / 4, 0);
                self.scene.fill(bar, theme.card.mix(theme.muted, 70));
                let done = bar.cut_left(bar.w() * hundredths as i32 / 100);
                self.scene.fill(done, theme.accent);
            }
            _ => {}
        }
        let style = Style::new(size, theme.text).bold();
        self.scene.text(room.inset(cell / 10, 0), value, style);
    }
}
