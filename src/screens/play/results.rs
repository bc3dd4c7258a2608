//! A game that is won or over. Its last move plays out, and then the result and the place appear.

use super::details::{Details, draw_value, least_width};
use super::game::{draw_game, sky_of};
use super::initials::Initials;
use super::side_panel;
use crate::Millis;
use crate::games::{FRAME, Grouped, Ranking, SoundEffect, Sparks, Stat};
use crate::gfx::{Icon, Layout, Rectangle, Style};
use crate::input::Button;
use crate::lang::{Lang, Phrase};
use crate::profile::Rank;
use crate::screens::confirm;
use crate::screens::scores::{Scores, ranked_value, stopwatch};
use crate::screens::start::medals;
use crate::screens::start::more::WayOut;
use crate::screens::{Context, Event, GameRequest, Next, Role, Screen, Step};
use crate::session::Session;
use crate::ui::{Item, Ui, button_grid};

/// How long the game stays as it ended, and how long the score then takes to count up.
pub const HOLD: Millis = 750;
const COUNTING: Millis = 500;
/// A board that is smaller than this has no room for readable numbers.
const SMALLEST_READABLE_BOARD: i32 = 104;

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
enum ResultsItem {
    Continue,
    New,
    Initials,
    Details,
    #[strum(to_string = "b")]
    Undo,
    #[strum(to_string = "{0}")]
    Leave(WayOut),
}

impl Item for ResultsItem {}

/// The screen that follows a win or the end of a game.
pub struct Results {
    /// The game is won and the player can keep going. Otherwise it is over.
    pub can_continue: bool,
    pub since: Millis,
}

impl Screen for Results {
    fn name_and_role(&self) -> (&'static str, Role) {
        let name = if self.can_continue { "won" } else { "over" };
        (name, Role::Results)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let Some(session) = &cx.session else { return };
        let (m, game, buttons) = (ui.metrics, session.game(), self.buttons(session, cx));
        let mut room = m.stage().inset(m.margin(), m.optional_margin());
        // The board is at the left of a wide screen and at the top of a tall one.
        let board = if room.w() * 10 >= room.h() * 13 && room.w() >= 300 {
            let left = room.cut_left(room.h().min(room.w() * 2 / 5));
            left.inset(m.margin(), 0).moved(-m.margin(), 0)
        } else if room.h() >= 8 * m.unit {
            let top = room.cut_top(room.h() - m.unit * 13 / 2);
            top.inset(0, m.gap).moved(0, -m.gap)
        } else {
            Rectangle::zero()
        };
        let view = cx.view(board, 0);
        let contest = self.contest(session, cx);
        let has_leaders = contest.is_some() && board.shorter_side() >= 170;
        if let Some(contest) = contest.filter(|_| has_leaders) {
            contest.draw_leaders(ui, board, cx);
        } else if board.shorter_side() >= SMALLEST_READABLE_BOARD {
            game.draw_card(&mut ui.scene, &view)
        } else if board.shorter_side() >= m.unit {
            ui.scene.miniature(|scene| game.draw_card(scene, &view))
        }

        let is_record = self.is_record(session, cx);
        ui.panel(room, is_record);
        let padding = if m.is_tiny() {
            m.gap
        } else {
            m.margin() + m.gap / 2
        };
        room = room.inset(padding, padding);
        let rows = (buttons.len() as i32 + 1) / 2;
        let height = rows * (m.unit + m.gap);
        let grid = room.cut_bottom(height).cut_bottom(height - m.gap);
        button_grid(ui, grid, rows, buttons);
        if let Some(contest) = contest.filter(|_| !has_leaders) {
            contest.draw_line(ui, room.cut_bottom(m.small * 3 / 2), cx);
        }
        let medal_line = m.small * 4 / 3;
        if room.h() >= m.unit + 3 * m.body + medal_line {
            let height = m.unit.max(room.h() / 3).max(m.small * 2 + 6);
            draw_figures(ui, room.cut_bottom(height), session, cx);
        }
        let has_medals = game.players() == 1 || !session.def.gives_medals_for_wins(game.mode());
        if has_medals && room.h() >= 3 * (m.small + 2) + medal_line {
            let line = room.cut_bottom(medal_line);
            medals::draw(ui, line, session.def, game.mode(), true, cx);
        }
        // Without a place, the mode's name stands beneath the result instead.
        if room.w() >= 28 * m.small && self.rank(session, cx).is_some() {
            let corner = { room }.cut_top(m.small * 3 / 2).cut_left(room.w() / 4);
            ui.label(corner, game.mode().title, ui.note_style().left());
        }
        self.draw_result(ui, room, session, cx);

        let Some(age) = (cx.now - self.since).checked_sub(HOLD) else {
            return draw_as_it_ended(ui, session, cx);
        };
        if (is_record || self.is_win(session)) && !cx.preferences().reduce_motion {
            let (area, origin) = (m.screen, room.center());
            Sparks { area, origin, age }.draw_many(&mut ui.scene, if is_record { 5 } else { 1 });
        }
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        let Some(session) = &cx.session else {
            return Next::Usual;
        };
        let item = match event {
            // The game finishes its animations.
            Event::Tick => return Next::Step(Step::Advance),
            Event::Enter if cx.now == self.since && self.is_record(session, cx) => {
                return Next::Sound(SoundEffect::Record);
            }
            Event::Choose(choice) => choice.item(),
            Event::Back if self.can_continue => ResultsItem::Continue,
            Event::Back => ResultsItem::Leave(WayOut::of(cx)),
            Event::Press(press) => match press.button {
                Button::Select => ResultsItem::Leave(WayOut::of(cx)),
                button if session.is_pause_button(button) && !self.can_continue => ResultsItem::New,
                Button::B if self.undo_label(cx).is_some() => ResultsItem::Undo,
                _ => return Next::Usual,
            },
            _ => return Next::Usual,
        };
        match item {
            ResultsItem::Continue => Next::Game(GameRequest::KeepGoing),
            ResultsItem::New => confirm::new_game(cx),
            ResultsItem::Initials => {
                let table = Scores::all_time(session.def, session.mode());
                Next::open(Initials::new(self.contest(session, cx).unwrap_or(table)))
            }
            ResultsItem::Details => Next::open(Details(stats(session, cx))),
            ResultsItem::Undo => Next::Game(GameRequest::ResumeWith(Button::B)),
            ResultsItem::Leave(way) => way.take(),
        }
    }

    fn deadline(&self, cx: &Context) -> Option<Millis> {
        let (age, is_still) = (cx.now - self.since, cx.preferences().reduce_motion);
        let own = match age.checked_sub(HOLD) {
            None => Some(self.since + HOLD),
            Some(age) => (age < Sparks::DURATION && !is_still).then_some(cx.now + 2 * FRAME),
        };
        let of_game = cx.session.as_ref()?.deadline(cx.now);
        own.into_iter().chain(of_game).min()
    }
}

impl Results {
    fn buttons(&self, session: &Session, cx: &Context) -> Vec<(ResultsItem, Phrase)> {
        let (new, mut buttons) = ((ResultsItem::New, Phrase("new-game")), Vec::new());
        if self.can_continue {
            buttons.extend([(ResultsItem::Continue, Phrase("result-keep-going")), new]);
        } else if !cx.profile.can_sign(session.def, session.mode()) {
            buttons.push(new);
        } else if self.contest(session, cx).is_some() {
            buttons.extend([(ResultsItem::Initials, Phrase("result-add-name")), new]);
        } else {
            buttons.extend([new, (ResultsItem::Initials, Phrase("result-add-initials"))]);
        }
        buttons.extend(self.undo_label(cx).map(|label| (ResultsItem::Undo, label)));
        buttons.push(WayOut::button(ResultsItem::Leave, cx));
        buttons
    }

    /// A game that lists `b` in its menus can take back a loss with it.
    fn undo_label(&self, cx: &Context) -> Option<Phrase> {
        let key = cx.game_keys().into_iter().find(|it| it.button == Button::B);
        key?.in_menu.filter(|_| !self.can_continue)
    }

    fn is_win(&self, session: &Session) -> bool {
        self.can_continue || session.game().summary().completed
    }

    /// The event's standings, if this game has a place in them.
    fn contest(&self, session: &Session, cx: &Context) -> Option<Scores> {
        let table = Scores::of_event(session.def, session.mode());
        (!self.can_continue && table.latest_rank(cx).is_some()).then_some(table)
    }

    fn rank(&self, session: &Session, cx: &Context) -> Option<Rank> {
        let rank = cx.profile.rank(session.def, session.mode());
        rank.filter(|_| !self.can_continue)
    }

    /// An imported best score has no entry in the table, so the first place is not enough.
    fn is_record(&self, session: &Session, cx: &Context) -> bool {
        self.rank(session, cx).is_some_and(|it| it.place == 1) && gap_to_best(session, cx) == 0
    }

    /// The headline, the result, and the place or else the mode.
    fn draw_result(&self, ui: &mut Ui, mut room: Rectangle, session: &Session, cx: &Context) {
        let (m, theme, game) = (ui.metrics, ui.theme, session.game());
        let summary = game.summary();
        let title = game.headline().unwrap_or(if self.can_continue {
            session.def.won
        } else if summary.completed {
            Phrase("result-finished")
        } else {
            session.def.lost
        });
        let counted = if cx.preferences().reduce_motion {
            COUNTING
        } else {
            (cx.now - self.since).saturating_sub(HOLD).min(COUNTING)
        };
        let result = match summary.rounds {
            Some([first, second]) => format!("{first}–{second}"),
            None if is_race(session) => ranked_value(game.mode(), summary.time),
            None => {
                Grouped(summary.score - summary.score / COUNTING * (COUNTING - counted)).to_string()
            }
        };
        let place = match self.rank(session, cx) {
            _ if self.is_record(session, cx) && self.contest(session, cx).is_none() => {
                ui.translate(Phrase("result-new-best")).into()
            }
            Some(rank) => describe(rank, ui.lang),
            None => ui.translate(game.mode().title).to_owned(),
        };
        let line = (room.h() / 4).max(m.small + 2);
        let color = if self.is_win(session) {
            theme.success
        } else {
            theme.muted
        };
        let size = (line * 3 / 4).max(m.small);
        let headline_style = Style::new(size.min(m.title), color).bold();
        ui.label(room.cut_top(line), title, headline_style);
        ui.scene
            .text(room.cut_bottom(line), place, ui.bold_style(size));
        ui.scene
            .text(room, result, Style::new(room.h(), theme.accent_text).bold());
    }
}

/// Paints the game over what was drawn. Only the picture waits: the targets are there already.
pub fn draw_as_it_ended(ui: &mut Ui, session: &Session, cx: &Context) {
    ui.draw_scenery(&sky_of(session.game()));
    draw_game(ui, session, cx);
    side_panel::draw(ui, cx);
}

/// The first three figures that are not zero. They lead to the page with all of them.
fn draw_figures(ui: &mut Ui, mut room: Rectangle, session: &Session, cx: &Context) {
    let (m, theme) = (ui.metrics, ui.theme);
    if ui.target(ResultsItem::Details, room) {
        ui.scene
            .outline(room, m.radius, m.gap / 2 + 1, theme.accent);
    }
    ui.scene
        .icon(room.cut_right(m.body), Icon::Forward, theme.muted);
    let mut stats = stats(session, cx);
    stats.retain(|it| it.value != "0" || it.rival.as_ref().is_some_and(|it| it != "0"));
    // Two players have two values for each figure.
    let most = if session.game().players() == 2 { 2 } else { 3 };
    stats.truncate(most);
    let widths = stats.iter().map(|it| least_width(it, ui));
    let widest = widths.max().unwrap_or(0);
    let fitting = (room.w() + m.gap) / (widest + m.gap).max(1);
    let count = (stats.len() as i32)
        .min(fitting)
        .min(room.w() / (5 * m.small));
    let row = room.centered(room.w(), room.h().min(m.unit));
    for (index, stat) in (0..count).zip(&stats) {
        let mut column = row.column(index, count, m.gap);
        ui.label(column.cut_top(m.small * 4 / 3), stat.label, ui.note_style());
        draw_value(ui, column, stat, ui.bold_style(m.title));
    }
}

fn stats(session: &Session, cx: &Context) -> Vec<Stat> {
    let mut stats = session.game().stats();
    if !is_race(session) {
        let time = stopwatch(session.game().summary().time, false);
        stats.push(Stat::new(Phrase("result-time"), time));
    }
    let gap = gap_to_best(session, cx);
    if gap > 0 {
        let gap = ranked_value(session.mode(), gap);
        stats.push(Stat::new(Phrase("result-gap"), gap));
    }
    stats
}

/// Such as "12th of 57".
fn describe(Rank { place, of }: Rank, lang: Lang) -> String {
    let ordinal = match (place % 100, place % 10) {
        (11..=13, _) => Phrase("result-place"),
        (_, 1) => Phrase("result-first"),
        (_, 2) => Phrase("result-second"),
        (_, 3) => Phrase("result-third"),
        _ => Phrase("result-place"),
    };
    let of = lang.translate_with(Phrase("result-of"), of as u64);
    format!("{} {of}", lang.translate_with(ordinal, place as u64))
}

fn gap_to_best(session: &Session, cx: &Context) -> u64 {
    let (mode, summary) = (session.mode(), session.game().summary());
    let best = cx.profile.best(session.def, mode);
    match mode.ranking {
        Ranking::Score if summary.rounds.is_none() => best.saturating_sub(summary.score),
        Ranking::Time if summary.completed && best > 0 => summary.time.saturating_sub(best),
        _ => 0,
    }
}

/// Whether the result is a time and not a score.
fn is_race(session: &Session) -> bool {
    session.mode().ranking == Ranking::Time && session.game().summary().completed
}
