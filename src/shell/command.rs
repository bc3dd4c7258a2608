//! What choosing something in a menu does.

use super::page::{Guarded, Page};
use super::prefs::Adjustable;
use super::{Exit, Order, Shell};
use crate::games::{GameDef, Mode};
use crate::input::{Button, DeviceId};
use crate::platform::Request;

#[derive(Clone, Debug)]
pub enum Command {
    Back,
    Show(Page),
    Replace(Page),
    Focus(usize),
    Launcher,
    Play(&'static GameDef, &'static Mode),
    /// Asks first, if there is something to lose.
    AskNewGame,
    NewGame,
    /// Goes back to the game, and presses this button there.
    InGame(Button),
    /// An on-screen button: down for as long as the finger is.
    Hold(Button),
    Adjust(Adjustable),
    Type(char),
    Erase,
    Sign,
    Ask(Guarded),
    Calibrate,
    MapButtons,
    Exit(Exit),
}

const INITIALS: usize = 3;

impl Shell {
    pub(super) fn perform(&mut self, command: Command) {
        match command {
            Command::Back => self.back(),
            Command::Show(page) => self.push(page),
            Command::Replace(page) => *self.page_mut() = page,
            Command::Focus(index) => self.layer_mut().focus = index,
            Command::Launcher => self.go_home(),
            Command::Play(game, mode) => self.visit(game, mode),
            Command::AskNewGame if self.has_game_to_lose() => self.push(Page::Confirm),
            Command::AskNewGame | Command::NewGame => self.restart(),
            Command::InGame(button) => self.resume_with(button),
            Command::Hold(_) => {}
            Command::Adjust(what) => self.adjust(what, 1),
            Command::Type(letter) => self.edit_initials(Some(letter)),
            Command::Erase => self.edit_initials(None),
            Command::Sign => self.sign(),
            Command::Ask(guarded) => self.ask_for(guarded),
            Command::Calibrate => {
                self.push(Page::Calibration(None));
                self.orders.push_back(Order::Calibrate);
            }
            Command::MapButtons => self.map_buttons(None),
            Command::Exit(exit) => {
                self.pop();
                self.exit(exit);
            }
        }
    }

    fn back(&mut self) {
        match self.page() {
            Page::Launcher => {}
            Page::TestCard { alone: true, .. } => self.exit(Exit::Quit),
            Page::Won => {
                if let Some(session) = &mut self.session {
                    session.runner.game.keep_going();
                }
                self.saves.touch(self.now);
                self.pop();
            }
            Page::Over => self.go_home(),
            _ => self.pop(),
        }
    }

    pub(super) fn map_buttons(&mut self, device: Option<DeviceId>) {
        self.pause();
        self.push(Page::Wizard(None));
        self.orders.push_back(Order::MapButtons(device));
    }

    fn edit_initials(&mut self, letter: Option<char>) {
        let Page::Initials(typed) = self.page_mut() else {
            return;
        };
        match letter {
            Some(letter) if typed.len() < INITIALS => typed.push(letter),
            Some(_) => {}
            None => drop(typed.pop()),
        }
        if typed.len() == INITIALS {
            self.layer_mut().focus = super::screens::SIGN_KEY;
        }
    }

    /// Until a letter is typed, the last player's initials are on offer.
    pub(super) fn initials_with<'a>(&'a self, typed: &'a str) -> &'a str {
        if typed.is_empty() {
            self.saves.initials()
        } else {
            typed
        }
    }

    fn sign(&mut self) {
        let (Page::Initials(typed), Some(session)) = (self.page(), &self.session) else {
            return;
        };
        let (game, mode) = (session.entry, session.game().mode());
        let initials = self.initials_with(typed).to_owned();
        self.saves.sign(game, mode, initials, self.now);
        self.pop();
        self.push(Page::Scores(game, mode));
    }

    pub(super) fn is_locked(&self) -> bool {
        let builders_own = matches!(self.page(), Page::TestCard { alone: true, .. });
        !self.config.kiosk.lock.is_empty() && !builders_own
    }

    /// Does it, or first asks for the builder's button sequence.
    pub(super) fn ask_for(&mut self, guarded: Guarded) {
        self.wake();
        if !self.is_locked() {
            self.allow(guarded);
        } else if !self.page().is_modal() {
            self.pause();
            self.push(Page::Unlock {
                entered: Vec::new(),
                then: guarded,
            });
        }
    }

    /// A sequence of the right length ends the question either way, so six buttons can leave it.
    pub(super) fn try_lock(&mut self, button: Button) {
        let lock = self.config.kiosk.lock.clone();
        let Page::Unlock { entered, then } = self.page_mut() else {
            return;
        };
        entered.push(button);
        if entered.len() >= lock.len() {
            let opened = (*entered == lock).then_some(*then);
            self.pop();
            if let Some(guarded) = opened {
                self.allow(guarded);
            }
        }
    }

    fn allow(&mut self, guarded: Guarded) {
        match guarded {
            Guarded::Settings => self.push(Page::Settings),
            Guarded::Power => self.push(Page::Power),
            Guarded::Calibration => {
                self.pause();
                self.perform(Command::Calibrate);
            }
            Guarded::Quit => self.exit(Exit::Quit),
            Guarded::Console(console) => {
                self.orders
                    .push_back(Order::Platform(Request::SwitchConsole(console)));
            }
        }
    }
}
