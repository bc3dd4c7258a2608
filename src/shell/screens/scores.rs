//! The table of a mode's ten best, and how scores and times are written.

use std::fmt;

use crate::Millis;
use crate::games::{GameDef, Mode, Ranking};
use crate::gfx::{Icon, Layout, Rectangle, Style};
use crate::shell::Shell;
use crate::shell::command::Command;
use crate::shell::page::Page;
use crate::shell::prefs::beside;
use crate::shell::table::PLACES;
use crate::shell::ui::{Metrics, Ui};

pub struct Clock {
    time: Millis,
    hundredths: bool,
}

impl Clock {
    pub fn seconds(time: Millis) -> Self {
        Clock {
            time,
            hundredths: false,
        }
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (minutes, seconds) = (self.time / 60_000, self.time / 1000 % 60);
        match minutes / 60 {
            0 if self.hundredths => {
                write!(out, "{minutes}:{seconds:02}.{:02}", self.time / 10 % 100)
            }
            0 => write!(out, "{minutes}:{seconds:02}"),
            hours => write!(out, "{hours}:{:02}:{seconds:02}", minutes % 60),
        }
    }
}

/// What that mode is ranked by.
pub fn figure(mode: &Mode, value: u64) -> String {
    match mode.ranking {
        Ranking::Score => value.to_string(),
        Ranking::Time => Clock {
            time: value,
            hundredths: true,
        }
        .to_string(),
    }
}

impl Shell {
    /// The table `step` places on, through all the modes of all the games.
    pub(in crate::shell) fn scores_beside(&self, mode: &Mode, step: i32) -> Page {
        let all: Vec<_> = (self.config.kiosk.offered.iter())
            .flat_map(|(entry, modes)| modes.iter().map(move |&mode| (*entry, mode)))
            .collect();
        let &(entry, mode) = beside(&all, all.iter().position(|&(_, it)| it == mode), step);
        Page::Scores(entry, mode)
    }
}

pub fn title(ui: &Ui, entry: &GameDef, mode: &Mode) -> String {
    format!(
        "{} · {}",
        ui.translate(entry.title),
        ui.translate(mode.title)
    )
}

pub fn draw(shell: &Shell, ui: &mut Ui, entry: &GameDef, mode: &Mode) {
    let onward = Command::Replace(shell.scores_beside(mode, 1));
    let room = ui.header(&title(ui, entry, mode), Some(onward));
    draw_table(shell, ui, entry, mode, room);
}

pub fn draw_table(shell: &Shell, ui: &mut Ui, entry: &GameDef, mode: &Mode, room: Rectangle) {
    let Metrics {
        unit, gap, body, ..
    } = ui.metrics;
    let (theme, table) = (ui.theme, shell.saves.table(entry, mode));
    let just_played = shell
        .saves
        .place(entry, mode)
        .filter(|_| shell.session.is_some());
    let room = room.inset(2 * gap, gap);
    let pitch = (room.h() / PLACES as i32).min(unit);
    let size = body.min(pitch * 7 / 10);
    for place in 0..PLACES {
        let line = { room }.cut_top(pitch).moved(0, place as i32 * pitch);
        let (fill, ink) = ui.colors(just_played == Some(place));
        let muted = if ink == theme.text { theme.muted } else { ink };
        if place % 2 == 0 || just_played == Some(place) {
            ui.scene.rounded(line, pitch / 4, fill);
        }
        let mut line = line.inset(gap + gap / 2, 0);
        ui.scene.text(
            line.cut_left(size * 3 / 2),
            place + 1,
            Style::new(size, muted).right(),
        );
        line.cut_left(size);
        let Some(score) = table.get(place) else {
            continue;
        };
        let initials: String = score.initials.chars().take(3).collect();
        let initials = if initials.is_empty() {
            "---"
        } else {
            &initials
        };
        ui.scene.text(
            line.cut_left(size * 7 / 2),
            initials,
            Style::new(size, ink).bold().left(),
        );
        let mark = line.cut_left(size);
        if score.helped {
            ui.scene.icon(mark, Icon::Hint, muted);
        }
        let value = if mode.ranking == Ranking::Time {
            score.time
        } else {
            score.score
        };
        ui.scene.text(
            line,
            figure(mode, value),
            Style::new(size, ink).bold().right(),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_as_on_a_stopwatch() {
        assert_eq!(Clock::seconds(59_999).to_string(), "0:59");
        assert_eq!(
            Clock {
                time: 61_057,
                hundredths: true
            }
            .to_string(),
            "1:01.05"
        );
        assert_eq!(
            Clock {
                time: 3_723_000,
                hundredths: true
            }
            .to_string(),
            "1:02:03"
        );
    }
}
