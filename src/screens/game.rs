//! The open game, with its on-screen buttons.

use super::results::Results;
use super::{Context, Kind, Next, Press, Screen};
use crate::Millis;
use crate::games::{self, Action, SoundEffect, Status};
use crate::gfx::{Layout, Style, WHITE};
use crate::input::{Button, Controller, Finger, InputMode};
use crate::session::Session;
use crate::ui::{OnPress, Ui};

pub struct GameScreen {
    /// The controller that opened the game.
    pub owner: Controller,
}

impl GameScreen {
    /// Somebody who stands at the second player's controls must not steer a one-player game.
    fn is_bystander(&self, controller: Controller) -> bool {
        controller.is_second_player() && controller != self.owner
    }
}

impl Screen for GameScreen {
    fn name(&self) -> &'static str {
        "game"
    }

    fn kind(&self) -> Kind {
        Kind::Game
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let Some(session) = &cx.session else { return };
        let (pad, game) = (cx.pad(), session.game());
        let best = cx.profile.best(session.def, game.mode());
        game.draw(&mut ui.scene, &cx.profile.view(pad.game_area, best));
        for key in &pad.keys {
            ui.touch_target(key.button.name(), key.area, OnPress::Hold(key.button));
            let lit = ui.pointing.on_screen_buttons.contains(&key.button);
            ui.icon_button(key.area, key.icon, lit);
        }
        if let Some(seconds) = session.countdown(cx.now) {
            let side = ui.metrics.unit * 3 / 2;
            let disc = pad.game_area.centered(side, side);
            let style = Style::new(side * 3 / 5, WHITE).bold();
            (ui.scene).tile(disc, side / 2, ui.theme.accent, seconds, style);
        }
    }

    fn press(&mut self, press: Press, cx: &mut Context) -> Option<Next> {
        let (button, session) = (press.button, cx.session.as_ref()?);
        // Ctrl and Alt are a and b, and switching consoles must not undo a move, whichever comes
        // first. In a real-time game they are opposite turns, which a quick player overlaps.
        let keyboard = cx.hardware.input.controls().keyboard;
        let ctrl_alt = press.partner_down && keyboard && !session.def.real_time;
        let chord = press.partner_down && !press.on_screen && cx.hardware.has_chord();
        Some(match button {
            Button::Select => Next::Home,
            Button::Start => Next::Pause,
            _ if self.is_bystander(press.controller) => Next::Stay,
            _ if session.is_pause_button(button) => Next::Pause,
            _ if ctrl_alt => step(cx, |it, game_cx| it.act(Action::UndoPress(0), game_cx)),
            // The player pressed a and b together to pause. Undo the effect of the first press.
            _ if chord && (session.is_held(Button::A) || session.is_held(Button::B)) => {
                match step(cx, |session, game_cx| {
                    session.act(Action::UndoPress(0), game_cx)
                }) {
                    Next::Stay => Next::Pause,
                    results => results,
                }
            }
            // The first press of this chord closed the pause menu.
            _ if chord => Next::Stay,
            _ => step(cx, |session, game_cx| session.press(button, game_cx)),
        })
    }

    fn release(&mut self, controller: Controller, button: Button, cx: &mut Context) -> Next {
        if self.is_bystander(controller) {
            return Next::Stay;
        }
        step(cx, |session, game_cx| session.release(button, game_cx))
    }

    fn touch(&mut self, finger: Finger, cx: &mut Context) -> Next {
        step(cx, |it, game_cx| it.act(Action::Touch(finger), game_cx))
    }

    fn enter(&mut self, cx: &mut Context) -> Next {
        if cx.session.as_ref().is_some_and(|it| it.def.real_time) {
            cx.hardware.input.set_mode(InputMode::RealTime);
        }
        let now = cx.now;
        step(cx, |session, game_cx| session.resume(now, game_cx))
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.hardware.input.set_mode(InputMode::default());
        cx.step_game(Session::pause);
        cx.profile.save_soon(cx.now);
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        let now = cx.now;
        step(cx, |session, game_cx| session.advance(now, game_cx))
    }

    fn deadline(&self, cx: &Context) -> Option<Millis> {
        cx.session.as_ref()?.deadline(cx.now)
    }

    /// In a real-time game, a finger has good reasons to rest.
    fn offers_calibration(&self, cx: &Context) -> bool {
        cx.booted_into_game && cx.session.as_ref().is_some_and(|it| !it.def.real_time)
    }
}

/// Runs a step of the game with its sound, and opens the results if the game is won or over.
fn step(cx: &mut Context, step: impl FnOnce(&mut Session, &mut games::Context)) -> Next {
    let outcome = cx.step_game(step);
    let Some(session) = &cx.session else {
        return Next::Stay;
    };
    let (game, status) = (session.game(), session.game().status());
    let sound = match status {
        Status::Playing => outcome.sound,
        _ if !outcome.changed => None,
        Status::Over if !game.summary().completed => Some(SoundEffect::Lose),
        _ => Some(SoundEffect::Win),
    };
    if status == Status::Over {
        cx.profile.record_score(session.def, game, cx.now);
    }
    if let Some(sound) = sound {
        cx.play_sound(sound);
    }
    match status {
        Status::Playing => Next::Stay,
        Status::Won => Next::open(Results::Won),
        Status::Over => Next::open(Results::Over),
    }
}
