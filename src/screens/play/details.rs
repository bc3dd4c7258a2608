//! The second page of the results: every figure, and a graph of the game's pace.

use crate::games::{Game, Stat, moves_a_minute};
use crate::gfx::{Layout, MIN_TEXT_SIZE, Rectangle, Style, text_width};
use crate::lang::Phrase;
use crate::screens::scores::stopwatch;
use crate::screens::{Context, Role, Screen};
use crate::ui::{Ui, header};

/// The figures of the game that has just ended, for those who want them all.
pub struct Details(pub Vec<Stat>);

impl Screen for Details {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("details", Role::Page)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let Some(session) = &cx.session else { return };
        let (m, count) = (ui.metrics, self.0.len() as i32);
        let room = header(ui, ui.translate(Phrase("result-details")), None);
        let mut room = room.inset(m.margin() + m.gap, m.margin());
        let is_wide = room.w() >= 280 && room.w() > room.h();
        let mut table = if is_wide {
            let table = room.cut_left(room.w() / 2);
            room.cut_left(2 * m.margin());
            table
        } else {
            room.cut_top(room.h().min(count * m.body * 4 / 3))
        };
        let pitch = (table.h() / count.max(1)).min(2 * m.body);
        let size = m.body.min(pitch * 5 / 6).max(MIN_TEXT_SIZE);
        let label_style = Style::new(size, ui.theme.muted).left();
        for stat in &self.0 {
            let mut line = table.cut_top(pitch);
            let value = line.cut_right((line.w() * 9 / 20).max(least_width(stat, ui)));
            ui.label(line, stat.label, label_style);
            draw_value(ui, value, stat, ui.bold_style(size).right());
        }
        if room.h() >= 4 * m.small {
            draw_pace(ui, room.cut_top(room.h().min(room.w())), session.game());
        }
    }
}

/// The width that `draw_value` needs so that no digit is cut off.
pub fn least_width(stat: &Stat, ui: &Ui) -> i32 {
    let width = |value| text_width(value, ui.bold_style(MIN_TEXT_SIZE));
    match &stat.rival {
        Some(rival) => 2 * width(&stat.value).max(width(rival)) + 2,
        None => width(&stat.value),
    }
}

/// In a match between two people, each has a value in their own colour.
pub fn draw_value(ui: &mut Ui, area: Rectangle, stat: &Stat, style: Style) {
    let Some(rival) = &stat.rival else {
        return ui.scene.text(area, &stat.value, style);
    };
    let width = (5 * style.size).max(least_width(stat, ui));
    let area = area.centered(area.w().min(width), area.h());
    for (seat, value) in [&stat.value, rival].into_iter().enumerate() {
        let color = ui.theme.players[seat].into();
        let half = area.column(seat as i32, 2, (area.w() / 12 - 3).max(1));
        ui.scene.text(half, value, Style { color, ..style });
    }
}

/// A bar for each span of time, with the highest speed above and the times below.
fn draw_pace(ui: &mut Ui, mut area: Rectangle, game: &dyn Game) {
    let (bars, time, note) = (game.pace(), game.summary().time, ui.note_style());
    let Some(&highest) = bars.iter().max().filter(|&&it| it > 0 && bars.len() >= 2) else {
        return;
    };
    let (line, count) = (note.size * 3 / 2, bars.len() as i32);
    let (scene, speed) = (&mut ui.scene, moves_a_minute(highest, bars.len(), time));
    let top = ui.lang.translate_with(Phrase("result-pace"), speed);
    scene.text(area.cut_top(line), top, note.left());
    let times = area.cut_bottom(line);
    scene.text(times.column(0, 2, 0), stopwatch(0, false), note.left());
    scene.text(times.column(1, 2, 0), stopwatch(time, false), note.right());
    scene.fill({ area }.cut_top(1), ui.theme.muted);
    let gap = (area.w() / count / 5).min(ui.metrics.gap);
    for (index, &value) in (0..).zip(&bars) {
        let height = (i64::from(area.h()) * i64::from(value) / i64::from(highest)) as i32;
        let bar = area.column(index, count, gap).cut_bottom(height.max(1));
        scene.fill(bar, ui.theme.accent);
    }
}
