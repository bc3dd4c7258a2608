//! The dialog over a game that is won or over.

use super::initials::Initials;
use super::scores::{ranked_value, stopwatch};
use super::{Context, Kind, Next, Press, Screen, confirm};
use crate::Millis;
use crate::games::{Game, Ranking, Stat};
use crate::gfx::{Layout, Rectangle, Style};
use crate::input::Button;
use crate::lang::Phrase;
use crate::ui::{Dialog, Ui};

#[derive(Clone, Copy, PartialEq)]
pub enum Results {
    /// The player can keep going.
    Won,
    Over,
}

impl Screen for Results {
    fn name(&self) -> &'static str {
        match self {
            Results::Won => "won",
            Results::Over => "over",
        }
    }

    fn kind(&self) -> Kind {
        Kind::Dialog
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let Some(session) = &cx.session else { return };
        let (def, game) = (session.def, session.game());
        let rank = (cx.profile.latest_rank(def, game.mode())).filter(|_| *self == Results::Over);
        let mut dialog = match self {
            Results::Won => Dialog::new(def.won).button("continue", Phrase("result-keep-going")),
            Results::Over if game.summary().completed => Dialog::new(Phrase("result-finished")),
            Results::Over => Dialog::new(def.lost),
        }
        .button("new", Phrase("new-game"));
        if rank.is_some() {
            dialog = dialog.button("initials", Phrase("result-add-initials"));
        }
        if let Some(undo) = self.undo_label(cx) {
            dialog = dialog.button("b", undo);
        }
        let m = ui.metrics;
        let rank_height = rank.map_or(0, |_| m.small * 3 / 2);
        let height = m.unit * 4 / 5 + rank_height + m.unit * 9 / 10 + 2 * m.gap;
        let body = (dialog.button("launcher", Phrase("all-games"))).draw(ui, height);
        draw_figures(ui, body, game, rank);
    }

    fn choose(&mut self, target: &str, cx: &mut Context) -> Next {
        match (target, &mut cx.session) {
            ("new", _) => confirm::new_game(cx),
            ("initials", _) => Next::open(Initials::default()),
            ("continue", Some(session)) => {
                session.keep_going();
                cx.profile.save_soon(cx.now);
                Next::Back
            }
            ("b", Some(session)) => {
                session.press_on_resume(Button::B);
                Next::Back
            }
            _ => Next::Home,
        }
    }

    fn back(&mut self, cx: &mut Context) -> Next {
        match self {
            Results::Won => self.choose("continue", cx),
            Results::Over => Next::Home,
        }
    }

    fn press(&mut self, Press { button, .. }: Press, cx: &mut Context) -> Option<Next> {
        let restarts = cx.session.as_ref()?.is_pause_button(button);
        match (*self, button) {
            (_, Button::Select) => Some(Next::Home),
            (Results::Over, _) if restarts => Some(Next::NewGame),
            (_, Button::B) => self.undo_label(cx).map(|_| self.choose("b", cx)),
            _ => None,
        }
    }

    fn enter(&mut self, cx: &mut Context) -> Next {
        if let Some(session) = &mut cx.session {
            session.skip_to(cx.now);
        }
        Next::Stay
    }

    /// The game finishes its animations behind the dialog.
    fn update(&mut self, cx: &mut Context) -> Next {
        let now = cx.now;
        cx.step_game(|session, game_cx| session.advance(now, game_cx));
        Next::Stay
    }

    fn deadline(&self, cx: &Context) -> Option<Millis> {
        cx.session.as_ref()?.deadline(cx.now)
    }

    fn offers_calibration(&self, cx: &Context) -> bool {
        cx.booted_into_game
    }
}

impl Results {
    /// A game that lists `b` in its menus can take back a loss with it.
    fn undo_label(self, cx: &Context) -> Option<Phrase> {
        let key = cx.game_keys().into_iter().find(|it| it.button == Button::B);
        key?.in_menu.filter(|_| self == Results::Over)
    }
}

/// The score or time in large type, the place in the table, and a row of statistics.
fn draw_figures(ui: &mut Ui, mut body: Rectangle, game: &dyn Game, rank: Option<usize>) {
    let (m, theme, summary) = (ui.metrics, ui.theme, game.summary());
    let score = summary.score.to_string();
    let (headline, label, value) = if game.mode().ranking == Ranking::Time && summary.completed {
        let time = ranked_value(game.mode(), summary.time);
        (time, Phrase("result-score"), score)
    } else {
        (score, Phrase("result-time"), stopwatch(summary.time, false))
    };
    let accent = |size| Style::new(size, theme.accent).bold();
    (ui.scene).text(
        body.cut_top(m.unit * 4 / 5),
        headline,
        accent(m.unit * 3 / 4),
    );
    if let Some(rank) = rank {
        let text = match rank {
            0 => ui.translate(Phrase("result-new-best")).to_owned(),
            _ => (ui.lang).translate_with(Phrase("result-rank"), rank as u64 + 1),
        };
        (ui.scene).text(body.cut_top(m.small * 3 / 2), text, accent(m.small));
    }
    let mut stats = game.stats();
    stats.insert(0, Stat { label, value });
    let row = body.centered(body.w(), m.unit * 17 / 20);
    for (index, stat) in (0..).zip(&stats) {
        let mut cell = row.column(index, stats.len() as i32, m.gap / 2);
        let style = Style::new(m.body, theme.text).bold();
        (ui.scene).text(cell.cut_top(m.unit * 19 / 40), &stat.value, style);
        (ui.scene).text(cell, ui.translate(stat.label), ui.note_style());
    }
}
