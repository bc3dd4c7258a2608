//! Carries out what screens ask for, and tells them when they come and go.

use super::{App, InputGuard, Output};
use crate::input::Controller;
use crate::platform::Request;
use crate::profile::{Keep, Settings};
use crate::screens::notice::Notice;
use crate::screens::play::paused::Paused;
use crate::screens::settings::lock::LockScreen;
use crate::screens::{Event, Next, Role, Screen};

impl App {
    /// Gives the event to the screen in front, and returns its answer.
    pub(super) fn ask(&mut self, event: Event) -> Next {
        self.stack.top_mut().screen.handle(event, &self.cx)
    }

    /// Gives the event to the screen in front, and carries out its answer.
    pub(super) fn tell(&mut self, event: Event) {
        let next = self.ask(event);
        self.go(next);
    }

    pub(super) fn go(&mut self, next: Next) {
        match next {
            Next::Stay | Next::Usual => {}
            Next::Both(both) => both.into_iter().for_each(|next| self.go(next)),
            Next::Focus(number) => self.stack.top_mut().focus = number,
            Next::Open(screen) => self.open(screen),
            Next::Back => {
                self.leave();
                self.stack.pop();
                self.tell(Event::Enter);
            }
            Next::Home => self.go_home(),
            Next::Pause => self.pause(Paused::by_button(&self.cx)),
            Next::Unlock(next) => self.unlock(*next),
            Next::Game(request) => self.choose_game(request),
            Next::Step(step) => self.step_game(step),
            Next::ChangeSettings(keep, change) => self.change_settings(keep, change),
            Next::Sign(initials) => self.sign(initials),
            Next::EditScores(edit) => _ = self.cx.profile.edit_scores(edit, self.cx.now),
            Next::Learn(setup) => self.outbox.push_back(Output::Learn(setup)),
            Next::Sound(effect) => self.sound.play(effect),
            Next::Toast(message) => self.show_toast(self.cx.translate(message).into()),
            Next::SwitchConsole(number) => {
                let request = Request::SwitchConsole(number);
                self.outbox.push_back(Output::Platform(request));
            }
            Next::Exit(exit) => {
                self.save();
                self.outbox.push_back(Output::Exit(exit));
            }
        }
    }

    pub(super) fn open(&mut self, screen: Box<dyn Screen>) {
        if screen.role() == Role::Modal {
            self.interrupt();
        }
        self.leave();
        if matches!(screen.role(), Role::Results | Role::Notice) {
            self.guard.start(self.cx.now);
        }
        self.stack.push(screen);
        self.tell(Event::Enter);
    }

    /// Tells the screen in front that it is leaving. Nothing that was held on it acts on the next.
    pub(super) fn leave(&mut self) {
        self.tell(Event::Leave);
        self.buttons.stop_repeat();
        for button in self.touches.forget() {
            self.buttons.release(Controller::First, button);
        }
        self.idle.screen_changed(self.cx.now);
        self.guard = InputGuard::default();
    }

    /// Opens the pause menu, if a game is in front.
    pub(super) fn pause(&mut self, menu: Paused) {
        if self.stack.role() == Role::Game {
            self.open(Box::new(menu));
        }
    }

    /// Pauses a game whose player did not ask for that, and may still be pressing buttons.
    pub(super) fn interrupt(&mut self) {
        if self.stack.role() == Role::Game {
            self.pause(Paused::default());
            self.guard.start(self.cx.now);
        }
    }

    pub(super) fn show_notices(&mut self) {
        for notice in self.cx.profile.take_notices() {
            self.open(Box::new(Notice::of_store(notice)));
        }
    }

    pub(super) fn change_settings(&mut self, keep: Keep, change: impl Fn(&mut Settings)) {
        let cx = &mut self.cx;
        if keep == Keep::Stored {
            cx.profile.change_settings(cx.now, &change);
        }
        if keep == Keep::ForVisit || cx.visit.settings().is_some() {
            change(cx.visit.own_settings(&cx.profile.settings));
        }
    }

    fn unlock(&mut self, next: Next) {
        self.wake();
        if !self.cx.is_locked() {
            self.go(next);
        } else if self.stack.role() != Role::Modal {
            self.open(Box::new(LockScreen::new(next)));
        }
    }
}
