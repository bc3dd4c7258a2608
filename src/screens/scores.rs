//! The ten best of a mode, and how scores and times are written.

use super::{Context, Next, Screen};
use crate::Millis;
use crate::games::{GameDef, Mode, Ranking};
use crate::gfx::{Icon, Layout, Rectangle, Style};
use crate::profile::TABLE_LENGTH;
use crate::ui::{OnPress, Ui, cycle, header};

#[derive(Clone, Copy)]
pub struct Scores {
    pub def: &'static GameDef,
    pub mode: &'static Mode,
}

impl Screen for Scores {
    fn name(&self) -> &'static str {
        "scores"
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let room = header(ui, &self.title(ui), Some(OnPress::Choose));
        self.draw_table(ui, room, cx);
    }

    fn choose(&mut self, _: &str, cx: &mut Context) -> Next {
        self.scroll(1, cx);
        Next::Stay
    }

    /// Steps through all modes of all games.
    fn scroll(&mut self, step: i32, cx: &mut Context) {
        let all: Vec<_> = (cx.config.kiosk.offered.iter())
            .flat_map(|(def, modes)| modes.iter().map(move |mode| Scores { def, mode }))
            .collect();
        let is_shown = |it: &Scores| (it.def.name, it.mode) == (self.def.name, self.mode);
        *self = *cycle(&all, is_shown, step);
    }
}

impl Scores {
    pub fn title(&self, ui: &Ui) -> String {
        let [game, mode] = [self.def.title, self.mode.title].map(|it| ui.translate(it));
        format!("{game} · {mode}")
    }

    pub fn draw_table(&self, ui: &mut Ui, room: Rectangle, cx: &Context) {
        let (m, table) = (ui.metrics, cx.profile.table(self.def, self.mode));
        let latest = cx.profile.latest_rank(self.def, self.mode);
        let just_played = latest.filter(|_| cx.session.is_some());
        let mut room = room.inset(2 * m.gap, m.gap);
        let pitch = (room.h() / TABLE_LENGTH as i32).min(m.unit);
        let size = m.body.min(pitch * 7 / 10);
        for rank in 0..TABLE_LENGTH {
            let (row, lit) = (room.cut_top(pitch), just_played == Some(rank));
            let (fill, ink) = ui.colors(lit);
            let muted = if lit { ink } else { ui.theme.muted };
            if rank % 2 == 0 || lit {
                ui.scene.rounded(row, pitch / 4, fill);
            }
            let mut row = row.inset(m.gap + m.gap / 2, 0);
            let number = row.cut_left(size * 3 / 2);
            (ui.scene).text(number, rank + 1, Style::new(size, muted).right());
            row.cut_left(size);
            let Some(score) = table.get(rank) else {
                continue;
            };
            let bold = Style::new(size, ink).bold();
            let initials = match score.initials.as_str() {
                "" => "---",
                initials => initials,
            };
            let area = row.cut_left(size * 7 / 2);
            (ui.scene).text(area, format_args!("{initials:.3}"), bold.left());
            let mark = row.cut_left(size);
            if score.helped {
                ui.scene.icon(mark, Icon::Hint, muted);
            }
            let value = match self.mode.ranking {
                Ranking::Score => score.score,
                Ranking::Time => score.time,
            };
            (ui.scene).text(row, ranked_value(self.mode, value), bold.right());
        }
    }
}

/// A score or a time, whichever the mode is ranked by.
pub fn ranked_value(mode: &Mode, value: u64) -> String {
    match mode.ranking {
        Ranking::Score => value.to_string(),
        Ranking::Time => stopwatch(value, true),
    }
}

pub fn stopwatch(time: Millis, hundredths: bool) -> String {
    let (minutes, seconds) = (time / 60_000, time / 1000 % 60);
    match minutes / 60 {
        0 if hundredths => format!("{minutes}:{seconds:02}.{:02}", time / 10 % 100),
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_as_on_a_stopwatch() {
        assert_eq!(stopwatch(59_999, false), "0:59");
        assert_eq!(stopwatch(61_057, true), "1:01.05");
        assert_eq!(stopwatch(3_723_000, true), "1:02:03");
    }
}
