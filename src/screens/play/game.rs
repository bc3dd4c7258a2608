//! The open game, with its on-screen buttons.

use super::help::HelpScreen;
use crate::Millis;
use crate::audio::Music;
use crate::games::{Action, Game, Seat};
use crate::gfx::{Layout, Style};
use crate::input::{Button, Controller, Finger, InputMode};
use crate::lang::Phrase;
use crate::screens::{Context, Event, Next, Press, Role, Screen, Step};
use crate::session::Session;
use crate::theme::Sky;
use crate::ui::{Choice, Item, OnPress, Pad, Ui};

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
enum GameItem {
    Help,
}

impl Item for GameItem {}

/// The screen on which the open game is played.
pub struct GameScreen {
    /// The controller that opened the game.
    pub owner: Controller,
    /// It is the player's first game, so a button offers help until the first pause.
    pub offers_help: bool,
    /// Somebody without a seat has pressed a button since play last resumed.
    pub has_refused: bool,
}

impl GameScreen {
    /// In a game for one, somebody who stands at the second player's controls has no seat.
    fn seat(&self, controller: Controller, session: &Session, cx: &Context) -> Option<Seat> {
        match session.game().players() {
            1 => (!controller.is_second_player() || controller == self.owner).then_some(0),
            _ => session.seats.seat_for(controller, &cx.hardware.controls),
        }
    }

    fn press(&mut self, press: Press, session: &Session, cx: &Context) -> Next {
        let button = press.button;
        let chord = press.partner_down && !press.on_screen && cx.hardware.has_chord();
        let seat = match (button, self.seat(press.controller, session, cx)) {
            (Button::Select, _) if cx.config.kiosk.launcher => return Next::Home,
            (Button::Start | Button::Select, _) => return Next::Pause,
            // The menu is the way to a seat, so a and b open it just as start does.
            (_, None) if chord && self.has_refused => return Next::Pause,
            (_, None) if session.game().players() == 2 => {
                self.has_refused = true;
                return Next::Toast(Phrase("seats-taken"));
            }
            (_, None) => return Next::Stay,
            (_, Some(seat)) => seat,
        };
        // On a keyboard, Ctrl is a and Alt is b. Somebody who holds both wants to switch consoles,
        // so the first press is taken back. Not in a game like Tetris, where a and b are turns and
        // a quick player overlaps them.
        let ctrl_alt =
            press.partner_down && cx.hardware.controls.keyboard && !session.def.real_time;
        let undo_first_press = Next::Step(Step::Act(Action::UndoPress(seat)));
        if session.is_pause_button(button) {
            Next::Pause
        } else if ctrl_alt {
            undo_first_press
        } else if !chord {
            // Only a press that plays takes a seat. One that works a menu never does.
            let act = Next::Step(Step::Act(Action::Press(button, seat)));
            match session.game().players() {
                1 => act,
                _ => Next::Step(Step::Sit(press.controller)).then(act),
            }
        } else if session.is_held(seat, Button::A) || session.is_held(seat, Button::B) {
            undo_first_press.then(Next::Pause)
        } else {
            // The first of the two presses closed the pause menu. The second must not reopen it.
            Next::Stay
        }
    }
}

/// The hour of the game's level. A match fills the width of the screen, so it has no sun or moon.
pub fn sky_of(game: &dyn Game) -> Sky {
    let sky = Sky::at_level(game.level());
    if game.mode().two_players {
        sky.without_disc()
    } else {
        *sky
    }
}

/// Between two people, a finger does nothing in the half of somebody who has a controller.
fn may_play(finger: Finger, session: &Session, cx: &Context) -> bool {
    let game = session.game();
    game.players() == 1 || {
        let seat = game.halves(cx.pad().game_area).seat_at(finger.start);
        session.seats.is_open_to_touch(seat, &cx.hardware.controls)
    }
}

/// Draws the game and its on-screen buttons, and returns where those are.
pub fn draw_game(ui: &mut Ui, session: &Session, cx: &Context) -> Pad {
    let (game, keys) = (session.game(), cx.game_keys());
    let pad = cx.pad();
    let mut view = cx.view(pad.game_area, cx.profile.best(session.def, game.mode()));
    view.corner = pad.corner;
    game.draw(&mut ui.scene, &view);
    for key in &pad.keys {
        let area = key.area;
        let lit = ui.pointing.on_screen_buttons.contains(&key.button);
        let own = keys.iter().find(|it| it.button == key.button);
        if let Some(label) = own.and_then(|it| it.in_menu)
            && area.w() >= 4 * ui.metrics.small
        {
            let (face, ink) = ui.button(area, area.w() / 5, lit);
            let mut face = face.inset(area.w() / 16, area.h() / 10);
            let style = Style::new(ui.metrics.small, ink).bold();
            ui.label(face.cut_bottom(face.h() * 2 / 5), label, style);
            ui.scene.icon(face, key.icon, ink);
        } else if key.button == Button::Start {
            let (side, (fill, ink)) = (area.shorter_side(), ui.colors(lit));
            ui.scene.rounded(area.centered(side, side), side, fill);
            ui.scene
                .icon(area.centered(side / 2, side / 2), key.icon, ink);
        } else {
            ui.icon_button(area.inset(1, 1), key.icon, lit);
        }
    }
    pad
}

impl Screen for GameScreen {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("game", Role::Game)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let Some(session) = &cx.session else { return };
        let pad = draw_game(ui, session, cx);
        for key in &pad.keys {
            ui.touch_target(key.area, OnPress::Hold(key.button));
        }
        if let Some(area) = pad.spare.filter(|_| self.offers_help) {
            let lit = ui.touch_target(area, OnPress::Choose(Choice::of(GameItem::Help)));
            let (fill, ink) = ui.colors(lit);
            let style = Style::new(area.h() * 3 / 5, ink).bold();
            ui.scene.tile(area, area.w(), fill, "?", style);
        }
        if let Some(seconds) = session.countdown(cx.now) {
            let side = ui.metrics.unit * 3 / 2;
            let disc = pad.game_area.centered(side, side);
            ui.scene.cover_texts(disc);
            let style = Style::new(side * 3 / 5, ui.theme.on_accent).bold();
            ui.scene
                .tile(disc, side / 2, ui.theme.accent, seconds, style);
        }
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        let Some(session) = &cx.session else {
            return Next::Usual;
        };
        let act = |action| Next::Step(Step::Act(action));
        match event {
            Event::Enter => Next::Step(Step::Resume),
            Event::Leave => {
                (self.offers_help, self.has_refused) = (false, false);
                Next::Step(Step::Pause)
            }
            Event::Tick => Next::Step(Step::Advance),
            Event::Press(press) => self.press(press, session, cx),
            Event::Release(controller, button) => match self.seat(controller, session, cx) {
                Some(seat) => act(Action::Release(button, seat)),
                None => Next::Stay,
            },
            Event::Touch(finger) if may_play(finger, session, cx) => act(Action::Touch(finger)),
            Event::Choose(choice) => match choice.item() {
                GameItem::Help => Next::open(HelpScreen),
            },
            _ => Next::Usual,
        }
    }

    fn deadline(&self, cx: &Context) -> Option<Millis> {
        cx.session.as_ref()?.deadline(cx.now)
    }

    fn music(&self, cx: &Context) -> Option<Music> {
        let session = cx.session.as_ref()?;
        let music = session.def.music_for(session.game());
        music.filter(|_| session.countdown(cx.now).is_none())
    }

    fn input_mode(&self, cx: &Context) -> InputMode {
        match &cx.session {
            Some(session) if session.def.real_time => InputMode::RealTime,
            _ => InputMode::Steps,
        }
    }
}
