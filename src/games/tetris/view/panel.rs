//! The boxes beside the well: next, hold and the figures.

use std::fmt::Display;

use super::block::{GREY, PLAIN, Tint, Well};
use super::figures::{Figure, Value};
use super::layout::{Areas, Grid, has_caption, radius};
use crate::games::View;
use crate::games::numbers::{Abbreviated, Clock, Grouped, digits};
use crate::games::tetris::engine::{Block, Facing, Piece};
use crate::gfx::{Blend, Icon, Layout, Rectangle, Rgb888, Scene, Style, rgb};
use crate::lang::Phrase;
use crate::theme::DARK;

const LIT: Rgb888 = rgb(0xFFB23E);
/// Seven-segment digits that are narrower than this cannot be read.
const NARROWEST_SEGMENTS: i32 = 6;

/// The boxes of the next pieces and the held one. `advise_hold` means that the coach would hold.
pub fn draw_pieces(scene: &mut Scene, well: &Well, areas: &Areas, advise_hold: bool) {
    let panel = Panel { well, areas };
    panel.next(scene);
    if let Some(area) = areas.hold {
        panel.hold(scene, area, advise_hold);
    }
}

pub fn draw_figures(scene: &mut Scene, well: &Well, areas: &Areas, figures: [Figure; 4]) {
    let panel = Panel { well, areas };
    if let Some(plate) = areas.plate {
        scene.rounded(plate, panel.radius(), well.view.theme.plate());
    }
    if let Some(room) = areas.title {
        panel.title(scene, room, figures[3]);
    }
    for (area, figure) in areas.figures.into_iter().flatten().zip(figures) {
        panel.figure(scene, area, figure);
    }
}

/// Draws the boxes that belong to one well.
struct Panel<'a> {
    well: &'a Well<'a>,
    areas: &'a Areas,
}

impl Panel<'_> {
    fn radius(&self) -> i32 {
        radius(self.well.grid.cell) * 3 / 2
    }

    /// The mode's name, and the result to beat.
    fn title(&self, scene: &mut Scene, mut room: Rectangle, (_, best): Figure) {
        let (View { theme, lang, .. }, size) = (self.well.view, self.areas.caption);
        let name = lang.translate(self.well.engine.variant.mode().title);
        let style = Style::new(size * 3 / 2, theme.text);
        scene.text(room.cut_top(size * 2), name, style.bold().left());
        let line = room.cut_top(size * 3 / 2);
        let label = lang.translate(Phrase("launcher-best"));
        let style = Style::new(size, theme.muted).left();
        match best {
            Value::Count(score) => {
                scene.text(line, format_args!("{label} {}", Grouped(score)), style);
            }
            Value::Time(time) => {
                let (clock, tenths) = (Clock(time), time / 100 % 10);
                scene.text(line, format_args!("{label} {clock}.{tenths}"), style);
            }
            Value::Record => {
                let style = Style::new(size, theme.accent_text).bold().left();
                scene.text(line, lang.translate(Phrase("result-new-best")), style);
            }
            _ => {}
        }
    }

    /// Draws a box that is dark in every theme. Returns the room under its caption.
    fn dark_box(&self, scene: &mut Scene, area: Rectangle, caption: Phrase) -> Rectangle {
        scene.rounded(area, self.radius(), DARK.surface);
        let caption = self.well.view.lang.translate(caption);
        self.caption(scene, area, caption, DARK.muted)
    }

    fn caption(
        &self,
        scene: &mut Scene,
        area: Rectangle,
        text: impl Display,
        ink: Rgb888,
    ) -> Rectangle {
        let (size, cell) = (self.areas.caption, self.well.grid.cell);
        let mut room = area.inset((cell / 5).max(1), (area.h() / 14).clamp(1, size / 3));
        if has_caption(area) {
            let style = Style::new(size, ink).bold();
            scene.text(room.cut_top(size * 5 / 4), text, style);
        }
        room
    }

    /// The size of the blocks of a piece that lies flat in that room.
    fn preview_cell(&self, room: Rectangle) -> i32 {
        let largest = self.well.grid.cell.max(4);
        ((room.w() - 1) / 4).min(room.h() * 2 / 5).clamp(1, largest)
    }

    fn next(&self, scene: &mut Scene) {
        let rules = self.well.engine.rules();
        let mut room = self.dark_box(scene, self.areas.next, Phrase("tetris-panel-next"));
        let mut previews = self.well.engine.queue.previews(rules);
        let Some(first) = previews.next() else { return };
        if rules.previews == 1 {
            let cell = ((room.shorter_side() - 2) / 4).min(self.well.grid.cell);
            return self.piece(scene, room, first, cell, PLAIN);
        }
        // The first is the largest, and the others follow as room allows.
        let large = self.preview_cell(room).min((room.h() / 6).max(5));
        let small = (large * 4 / 5).max(1);
        let count = ((room.h() - 3 * large) / (small * 5 / 2)).clamp(0, rules.previews as i32 - 1);
        let slack = (room.h() - 2 * large - 2 * small * count) / (count + 1);
        self.piece(scene, room.cut_top(2 * large + slack), first, large, PLAIN);
        for (index, piece) in (0..count).zip(previews) {
            self.piece(scene, room.row(index, count, 0), piece, small, PLAIN);
        }
    }

    fn hold(&self, scene: &mut Scene, area: Rectangle, advised: bool) {
        let Well { engine, grid, .. } = self.well;
        let room = self.dark_box(scene, area, Phrase("tetris-panel-hold"));
        if let Some(kind) = engine.hold {
            let tint = if engine.hold_used { (GREY, 200) } else { PLAIN };
            let piece = Piece::new(kind, Facing::Up);
            self.piece(scene, room, piece, self.preview_cell(room), tint);
        }
        if advised {
            scene.outline(area, self.radius(), (grid.cell / 6).max(2), LIT);
        }
    }

    fn piece(&self, scene: &mut Scene, room: Rectangle, piece: Piece, cell: i32, tint: Tint) {
        let ((left, bottom), (right, top)) = piece.bounds();
        let area = room.centered((right - left + 1) * cell, (top - bottom + 1) * cell);
        let (grid, block) = (Grid { area, cell }, Block::Of(piece.kind));
        for at in piece.moved(-left, -bottom).cells() {
            self.well.block(scene, grid.at(at), block, tint);
        }
    }

    fn figure(&self, scene: &mut Scene, area: Rectangle, (caption, value): Figure) {
        let (theme, cell) = (self.well.view.theme, self.well.grid.cell);
        let mut room = match value {
            Value::Segments(..) => self.dark_box(scene, area, caption),
            _ => self.light_box(scene, area, (caption, value)),
        };
        let wanted = (self.areas.caption * 3 / 2).max(cell * 7 / 5);
        let size = wanted.max(area.w() / 4).min(room.h());
        let thickness = (cell / 6).max(2);
        if let Value::Progress(_, percent) = value
            && room.h() >= size + thickness
        {
            let mut bar = room.cut_bottom(thickness).inset(cell / 4, 0);
            scene.fill(bar, theme.card.mix(theme.muted, 70));
            scene.fill(bar.cut_left(bar.w() * percent as i32 / 100), theme.accent);
        }
        let line = room.inset(cell / 10, 0);
        let (width, style) = (line.w(), Style::new(size, theme.text).bold());
        match value {
            Value::Segments(number, least) => self.segments(scene, room, number, least, size),
            Value::Count(number) if Grouped(number).suits(width) => {
                scene.text(line, Grouped(number), style);
            }
            Value::Count(number) | Value::Progress(number, _) => {
                scene.text(line, Abbreviated { number, width }, style);
            }
            Value::Record => scene.icon(line.centered(size, size), Icon::Trophy, theme.accent_text),
            Value::TimeLeft(time) => scene.text(line, Clock::remaining(time), style),
            Value::Time(time) | Value::Split(time, _) => {
                let (clock, tenths) = (Clock(time), time / 100 % 10);
                scene.text(line, format_args!("{clock}.{tenths}"), style);
            }
            Value::Nothing => scene.text(line, "-", style),
        }
    }

    /// Draws a box, unless the figure shares one. A split takes the place of the caption.
    fn light_box(&self, scene: &mut Scene, area: Rectangle, (caption, value): Figure) -> Rectangle {
        let (View { theme, lang, .. }, plate) = (self.well.view, self.areas.plate);
        if !plate.is_some_and(|it| it.contains(area.top_left)) {
            scene.rounded(area, self.radius(), theme.plate());
        }
        let Value::Split(_, behind) = value else {
            return self.caption(scene, area, lang.translate(caption), theme.muted);
        };
        let (sign, ink) = match behind {
            1.. => ('+', theme.warning),
            _ => ('−', theme.success),
        };
        let tenths = (behind.unsigned_abs() / 100).min(9999);
        let (seconds, tenths) = (tenths / 10, tenths % 10);
        self.caption(scene, area, format_args!("{sign}{seconds}.{tenths}"), ink)
    }

    fn segments(&self, scene: &mut Scene, room: Rectangle, number: u64, least: u32, size: i32) {
        let shown = digits(number).max(least as i32);
        let height = (room.h() - self.well.grid.cell / 4).min(size);
        let pitch = (height * 2 / 3).min(room.w() / shown);
        if pitch < NARROWEST_SEGMENTS {
            let (width, style) = (room.w(), Style::new(size, LIT).bold());
            return scene.text(room, Abbreviated { number, width }, style);
        }
        // Each digit has its spacing on its left.
        let room = room.centered(shown * pitch, height).moved(-pitch / 8, 0);
        let unlit = DARK.card;
        scene.segments(room, number, least, LIT, unlit);
    }
}
