//! Before a match: each player joins by touching a half or pressing a button, or the computer plays.

use crate::games::{Game, GameDef, Halves, Mode, Seat, Setting};
use crate::gfx::{Layout, Rectangle, Style, paragraph_height};
use crate::input::{Button, Controller, Phase};
use crate::lang::Phrase;
use crate::screens::settings::game_settings;
use crate::screens::{Context, Event, GameRequest, Next, Press, Role, Screen};
use crate::session::Seats;
use crate::ui::{Item, Row, Ui, draw_title, title_bar};

const SECOND_PLAYERS_KEYS: &str = "W A S D · V B N";

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
enum JoinItem {
    Computer,
    #[strum(to_string = "{0}")]
    Setting(&'static Setting),
}

impl Item for JoinItem {}

/// The screen on which the players of a match take their seats.
pub struct Join {
    pub def: &'static GameDef,
    pub mode: &'static Mode,
    pub seats: Seats,
}

impl Screen for Join {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("join", Role::Page)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let m = ui.metrics;
        let mut room = m.stage();
        let bar = title_bar(ui, &mut room, None);
        draw_title(ui, bar, ui.translate(self.mode.title));
        room = room.inset(m.margin(), 0);
        room.cut_bottom(m.optional_margin());
        self.draw_rows(ui, &mut room, cx);

        let Some(note) = self.note(cx).map(|it| ui.translate(it)) else {
            return self.draw_seats(ui, room, cx);
        };
        let style = ui.bold_style(m.small);
        let height = paragraph_height(note, room.w() - 2 * m.gap, style) + 2 * m.gap;
        if room.h() - height >= m.unit + m.gap {
            let line = room.cut_bottom(height);
            room.cut_bottom(m.gap);
            self.draw_seats(ui, room, cx);
            room = line;
        } else if self.takes_a_finger(cx) {
            // There is room for only one of them, so the note waits until touching cannot help.
            return self.draw_seats(ui, room, cx);
        }
        ui.scene.rounded(room, m.radius, ui.theme.plate());
        ui.scene.title(room.inset(m.gap, 0), note, style);
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        match event {
            Event::Choose(choice) => match choice.item() {
                JoinItem::Computer => Next::Game(GameRequest::Start(self.def, self.mode, None)),
                JoinItem::Setting(it) => {
                    game_settings::adjust(it, choice.step, cx.keep_visitor_choice(), cx)
                }
            },
            Event::Press(press) => self.join(press, cx),
            Event::Touch(finger) if finger.phase == Phase::Down && self.takes_a_finger(cx) => {
                self.seats
                    .claim_by_touch(self.halves(cx).seat_at(finger.at));
                match self.seats.taken() {
                    2 => self.start(),
                    _ => Next::Stay,
                }
            }
            Event::Unplugged => {
                self.seats.free_unplugged(&cx.hardware.controls);
                Next::Stay
            }
            _ => Next::Usual,
        }
    }
}

impl Join {
    /// A game of this mode that nobody has joined. It knows its halves, and has one player if the
    /// computer can be the other.
    fn sample(&self, cx: &Context) -> Box<dyn Game> {
        (self.def.start)(self.mode, 0, cx.options())
    }

    fn halves(&self, cx: &Context) -> Halves {
        self.sample(cx).halves(cx.metrics().screen)
    }

    fn items(&self, cx: &Context) -> Vec<JoinItem> {
        let computer = (self.sample(cx).players() == 1).then_some(JoinItem::Computer);
        let settings = self.def.settings.iter();
        let settings = settings.filter(|it| it.for_mode == Some(self.mode.name));
        let settings = settings.map(JoinItem::Setting);
        computer.into_iter().chain(settings).collect()
    }

    /// Whether one more player can join by touch.
    fn takes_a_finger(&self, cx: &Context) -> bool {
        cx.hardware.has_touch() && !(feels_one_finger(cx) && self.seats.taken_by_touch() > 0)
    }

    fn note(&self, cx: &Context) -> Option<Phrase> {
        let has_touch = cx.hardware.has_touch();
        match self.seats.taken() {
            _ if feels_one_finger(cx) && self.seats.taken() == self.seats.taken_by_touch() => {
                Some(Phrase("join-one-finger"))
            }
            _ if has_touch && !cx.hardware.controls.keys => None,
            0 if has_touch => Some(Phrase("join-prompt-both")),
            _ => Some(Phrase("join-prompt")),
        }
    }

    /// Takes the rows from the bottom of `room`, two to a line if it is wide.
    fn draw_rows(&self, ui: &mut Ui, room: &mut Rectangle, cx: &Context) {
        let (m, items) = (ui.metrics, self.items(cx));
        let is_wide = room.w() >= (7 * m.unit).max(200);
        let columns = if is_wide { 2 } else { 1 };
        let (count, pitch) = (items.len() as i32, m.unit + m.gap);
        let mut lines = room.cut_bottom((count + columns - 1) / columns * pitch);
        for group in items.chunks(columns as usize) {
            let line = lines.cut_top(pitch).cut_bottom(m.unit);
            for (index, &item) in (0..).zip(group) {
                let row = match item {
                    JoinItem::Computer => Row::link(item, ui.translate(Phrase("join-computer"))),
                    JoinItem::Setting(it) => game_settings::row(item, it, cx),
                };
                row.draw(ui, line.column(index, group.len() as i32, m.gap));
            }
        }
    }

    /// Each seat's panel lies in the half that it will have in the game.
    fn draw_seats(&self, ui: &mut Ui, room: Rectangle, cx: &Context) {
        let inset = (ui.metrics.gap + 1) / 2;
        let room = room.inset(-inset, 0);
        for (seat, half) in self.halves(cx).0.iter().enumerate() {
            self.draw_seat(ui, half.intersection(&room).inset(inset, inset), seat, cx);
        }
    }

    fn draw_seat(&self, ui: &mut Ui, area: Rectangle, seat: Seat, cx: &Context) {
        let (m, theme, is_taken) = (ui.metrics, ui.theme, self.seats.holders[seat].is_some());
        let (color, radius) = (theme.players[seat], m.radius * 3 / 2);
        let (fill, name_ink, ink) = if is_taken {
            (color, theme.surface, theme.surface)
        } else {
            (theme.surface, color, theme.text)
        };
        ui.scene.rounded(area, radius, fill);
        ui.scene.outline(area, radius, m.gap / 2 + 1, color);
        let state = if is_taken {
            Some(ui.translate(Phrase("join-ready")))
        } else {
            let prompt = ui.translate(Phrase("join-touch"));
            self.takes_a_finger(cx).then_some(prompt)
        };
        let mut room = area.inset(m.gap + 1, m.gap);
        let line = m.small * 3 / 2;
        let fits = room.h() >= state.map_or(2, |_| 4) * line && room.w() >= 8 * m.small;
        if seat == 1 && cx.hardware.controls.keyboard && !is_taken && fits {
            let foot = room.cut_bottom(line);
            ui.scene.text(foot, SECOND_PLAYERS_KEYS, ui.note_style());
        }
        room = room.centered(room.w(), room.h().min(2 * m.unit));
        if state.is_none() || room.h() >= 3 * line {
            let height = state.map_or(room.h(), |_| room.h() * 2 / 5);
            let player = ui.translate(Phrase("tetris-panel-player"));
            let name = format!("{player} {}", seat + 1);
            let style = Style::new((height * 3 / 4).min(m.title * 5 / 4), name_ink).bold();
            ui.scene.text(room.cut_top(height), name, style);
        }
        if let Some(state) = state {
            ui.scene.title(room, state, Style::new(m.body, ink).bold());
        }
    }

    fn start(&self) -> Next {
        let seats = Some(self.seats.clone());
        Next::Game(GameRequest::Start(self.def, self.mode, seats))
    }

    fn join(&mut self, press: Press, cx: &Context) -> Next {
        let taken_before = self.seats.taken();
        let seat = self.seats.claim(press.controller, &cx.hardware.controls);
        let has_joined = self.seats.taken() != taken_before;
        // With nothing to choose, these two would leave the screen.
        let chooses_nothing =
            matches!(press.button, Button::A | Button::Start) && self.items(cx).is_empty();
        if has_joined && (seat == Some(1) || self.seats.taken() == 2) {
            self.start()
        } else if chooses_nothing || has_joined && press.controller != Controller::First {
            // The press with which the first of two pads joins must not choose the computer.
            Next::Stay
        } else {
            Next::Usual
        }
    }
}

/// A script's pointer counts as several fingers, so that a script can play both halves.
fn feels_one_finger(cx: &Context) -> bool {
    let controls = &cx.hardware.controls;
    !controls.multitouch && (controls.touchscreen || controls.mouse && !cx.hardware.pointer)
}
