//! The ten best of a mode, and how scores and times are written.

use std::fmt;

use super::{Context, Event, Next, Role, Screen};
use crate::Millis;
use crate::config::LONGEST_NAME;
use crate::games::{Clock, GameDef, Grouped, Mode, Ranking};
use crate::gfx::{Icon, Layout, Rectangle, text_width};
use crate::input::{Button, Gesture};
use crate::lang::Phrase;
use crate::profile::{Period, Score, TABLE_LENGTH};
use crate::theme::Sky;
use crate::ui::{OnPress, Standing, Standings, Ui, cycle, title_bar};

/// One score table.
#[derive(Clone, Copy)]
pub struct Scores {
    pub def: &'static GameDef,
    pub mode: &'static Mode,
    pub period: Period,
}

impl Screen for Scores {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("scores", Role::Page)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let (m, mut room) = (ui.metrics, ui.metrics.stage());
        ui.draw_scenery(Sky::NIGHT);
        let bar = title_bar(ui, &mut room, Some(OnPress::TurnPage));
        let room = room.inset(m.margin(), m.optional_margin());
        self.draw_places(ui, bar, room, TABLE_LENGTH, cx);
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        let step = match event {
            Event::TurnPage(step) => step,
            Event::Touch(finger) => match finger.gesture(cx.hardware.controls.geometry.px_per_mm) {
                Some(Gesture::Swipe(Button::Left)) => 1,
                Some(Gesture::Swipe(Button::Right)) => -1,
                _ => return Next::Usual,
            },
            _ => return Next::Usual,
        };
        let is_shown = |it: &Scores| it.to_string() == self.to_string();
        *self = *cycle(&Scores::all(cx.profile.today(), cx), is_shown, step);
        Next::Usual
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.period {
            Period::AllTime => write!(out, "{}-{}", self.def, self.mode),
            Period::Event => write!(out, "{}-{}-event", self.def, self.mode),
            Period::Day(_) => write!(out, "{}-{}-today", self.def, self.mode),
        }
    }
}

impl Scores {
    pub fn all_time(def: &'static GameDef, mode: &'static Mode) -> Scores {
        let period = Period::AllTime;
        Scores { def, mode, period }
    }

    pub fn of_event(def: &'static GameDef, mode: &'static Mode) -> Scores {
        let period = Period::Event;
        Scores { def, mode, period }
    }

    /// The event's standings in the mode that has the most players.
    pub fn main_contest(cx: &Context) -> Option<Scores> {
        cx.profile.event()?;
        let tables = Scores::all(None, cx).into_iter();
        let contests = tables.filter(|it| it.period == Period::Event);
        contests.max_by_key(|it| it.entries(cx).len())
    }

    /// The event's standings, the table of a game's current mode, or else any that has something to show.
    pub fn first_to_show(cx: &Context) -> Scores {
        let games = cx.config.kiosk.offered.iter();
        let current = games.map(|(def, _)| Scores::all_time(def, cx.current_mode(def)));
        let preferred = Scores::main_contest(cx).into_iter().chain(current);
        let mut tables = preferred.chain(Scores::all(None, cx));
        let filled = tables.find(|it| it.has_entries(cx));
        filled.unwrap_or_else(|| Scores::of_first_game(cx))
    }

    fn of_first_game(cx: &Context) -> Scores {
        let (def, _) = cx.config.kiosk.offered[0];
        Scores::all_time(def, cx.current_mode(def))
    }

    /// Every table on offer. A table for today is there only when somebody has played today.
    pub fn all(today: Option<Period>, cx: &Context) -> Vec<Scores> {
        let mut all = Vec::new();
        for (def, modes) in &cx.config.kiosk.offered {
            for mode in modes.iter().filter(|mode| !mode.two_players) {
                let filled =
                    |period| Some(Scores { def, mode, period }).filter(|it| it.has_entries(cx));
                all.extend(filled(Period::Event));
                all.push(Scores::all_time(def, mode));
                all.extend(today.and_then(filled));
            }
        }
        if all.is_empty() {
            all.push(Scores::of_first_game(cx));
        }
        all
    }

    pub fn title(&self, ui: &Ui) -> String {
        let mode = ui.translate(self.mode.title);
        match self.period {
            Period::AllTime => format!("{} · {mode}", ui.translate(self.def.title)),
            Period::Day(_) => format!("{mode} · {}", ui.translate(Phrase("scores-today"))),
            Period::Event => format!("{mode} · {}", ui.translate(Phrase("scores-event"))),
        }
    }

    pub fn entries<'a>(&self, cx: &'a Context) -> &'a [Score] {
        cx.profile.table(self.def, self.mode, self.period)
    }

    pub fn has_entries(&self, cx: &Context) -> bool {
        !self.entries(cx).is_empty()
    }

    /// The index of the last game's entry, if it is in this table.
    pub fn latest_rank(&self, cx: &Context) -> Option<usize> {
        cx.profile.latest_rank(self.def, self.mode, self.period)
    }

    /// An entry's initials, and its score or time.
    pub fn describe(&self, score: &Score, cx: &Context) -> (String, String) {
        let initials = match score.initials.as_str() {
            "" if self.period == Period::Event => cx.translate(Phrase("scores-guest")),
            "" => "---",
            initials => initials,
        };
        let value = if score.unfinished {
            "—".into()
        } else {
            ranked_value(self.mode, score.value(self.mode.ranking))
        };
        (format!("{initials:.LONGEST_NAME$}"), value)
    }

    /// The first few places under a small heading, for a panel beside something else.
    pub fn draw_leaders(&self, ui: &mut Ui, mut room: Rectangle, cx: &Context) {
        let heading = room.cut_top(ui.metrics.body * 3 / 2);
        ui.panel(heading.inset(0, 1), false);
        let is_tall = room.h() >= 5 * ui.metrics.unit;
        let places = if is_tall { 7 } else { 5 };
        self.draw_places(ui, heading.inset(ui.metrics.gap, 0), room, places, cx);
    }

    /// As many of the first places as fit on one line.
    pub fn draw_line(&self, ui: &mut Ui, area: Rectangle, cx: &Context) {
        let (style, mut line) = (ui.bold_style(area.h() * 3 / 5), String::new());
        for (entry, place) in self.entries(cx).iter().zip(1..=5) {
            let (name, value) = self.describe(entry, cx);
            let longer = format!("{line}   {place}. {name} {value}");
            if place > 1 && text_width(&longer, style) > area.w() {
                break;
            }
            line = longer.trim_start().into();
        }
        ui.scene.text(area, line, style);
    }

    pub fn draw_places(
        &self,
        ui: &mut Ui,
        heading: Rectangle,
        room: Rectangle,
        places: usize,
        cx: &Context,
    ) {
        let standing = |score: &Score| {
            let (name, value) = self.describe(score, cx);
            let mut marks = Vec::new();
            marks.extend(score.helped.then_some(Icon::Hint));
            marks.extend(score.undone.then_some(Icon::Undo));
            Standing { name, value, marks }
        };
        let (title, subtitle) = match &cx.config.event {
            Some(event) if self.period == Period::Event => {
                let count = self.entries(cx).len() as u64;
                let players = ui.lang.translate_with(Phrase("scores-players"), count);
                let mode = ui.translate(self.mode.title);
                (Some(&*event.name), format!("{mode} · {players}"))
            }
            _ => (cx.config.kiosk.title.as_deref(), self.title(ui)),
        };
        let standings = Standings {
            title: title.unwrap_or(ui.translate(Phrase("scores-title"))),
            subtitle: &subtitle,
            entries: &Vec::from_iter(self.entries(cx).iter().take(places).map(standing)),
            places,
            lit: self.latest_rank(cx).filter(|_| cx.session.is_some()),
        };
        standings.draw(ui, heading, room);
    }
}

/// A score or a time, whichever the mode is ranked by.
pub fn ranked_value(mode: &Mode, value: u64) -> String {
    match mode.ranking {
        Ranking::Score => Grouped(value).to_string(),
        Ranking::Time => stopwatch(value, true),
    }
}

pub fn stopwatch(time: Millis, hundredths: bool) -> String {
    match time / 3_600_000 {
        0 if hundredths => format!("{}.{:02}", Clock(time), time / 10 % 100),
        0 => Clock(time).to_string(),
        hours => format!("{hours}:{:02}:{:02}", time / 60_000 % 60, time / 1000 % 60),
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
