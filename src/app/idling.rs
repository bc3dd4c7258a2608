//! Applies the kiosk's idle times, and ends visits.

use rand::Rng;

use super::{App, InputGuard};
use crate::Millis;
use crate::games::Status;
use crate::input::InputMode;
use crate::kiosk::{Attract, IdleStep, Light, Place};
use crate::screens::play::attract::AttractScreen;
use crate::screens::{Event, Next, Role};
use crate::session::Session;

impl App {
    /// Somebody is here. If that ends darkness or attract mode, this returns true, and their
    /// touch or press must do nothing else.
    pub(super) fn wake(&mut self) -> bool {
        let was_dark = self.idle.wake(self.cx.now);
        let was_attracting = self.stack.role() == Role::Attract;
        if was_attracting {
            self.go(Next::Back);
        }
        was_dark || was_attracting
    }

    /// What happens next if there is no input, and when.
    pub(super) fn next_idle_step(&self) -> Option<(Millis, IdleStep)> {
        // The calibration and the wizard end by their own timeouts.
        if let InputMode::RawTaps | InputMode::RawPresses(_) = self.input_mode() {
            return None;
        }
        let (cx, role) = (&self.cx, self.stack.role());
        let (kiosk, session) = (&cx.config.kiosk, cx.session.as_ref());
        let unplayed = || session.is_none_or(|it| !it.game().summary().begun);
        let place = match role {
            Role::Launcher => Place::Launcher,
            Role::Attract => Place::Attract,
            // Without a launcher, a game that nobody is playing takes its place.
            _ if !kiosk.launcher && (self.idle.has_gone_home() || unplayed()) => Place::Launcher,
            _ => Place::Elsewhere,
        };
        let in_visit = cx.visit.has_begun() || cx.attempt().is_some() || is_menu(role);
        self.idle
            .next_step(kiosk, place, in_visit && cx.is_public())
    }

    pub(super) fn take_idle_step(&mut self, step: IdleStep) {
        self.idle.take(step);
        if self.cx.is_public() {
            self.end_visit();
        }
        match step {
            IdleStep::StartAttract => self.start_attract(),
            IdleStep::GoHome => {
                self.go_home();
                // Nobody is there to read a notice.
                self.close_menus();
            }
            IdleStep::Darken(Light::Off) if self.stack.role() == Role::Attract => {
                self.go(Next::Back)
            }
            IdleStep::Darken(_) | IdleStep::EndVisit => {}
        }
        if step != IdleStep::EndVisit {
            self.interrupt();
        }
        // Nobody is pressing anything, so there is no stray input to guard against.
        self.guard = InputGuard::default();
    }

    /// Leaves the kiosk as the next visitor should find it. A game in progress stays open,
    /// unless each visitor starts afresh.
    fn end_visit(&mut self) {
        self.close_menus();
        self.enter_abandoned_game();
        if std::mem::take(&mut self.cx.visit).has_begun() {
            self.renew_launcher();
            self.stack.top_mut().focus = 0;
        }
        // The next visitor must neither sign this result nor, if each starts afresh, play this game.
        let fresh_games = self.cx.config.kiosk.fresh_games;
        if let Some(game) = self.cx.session.as_ref().map(Session::game)
            && (self.cx.attempt().is_some()
                || game.status() != Status::Playing
                || (fresh_games && game.summary().begun))
        {
            self.go_home();
            self.interrupt();
        }
    }

    fn close_menus(&mut self) {
        if is_menu(self.stack.role()) {
            self.leave();
            self.stack.pop_until(|role| !is_menu(role));
            self.tell(Event::Enter);
        }
    }

    fn start_attract(&mut self) {
        self.close_game();
        // From a copy, so that attract mode does not change the player's next game.
        let seed = self.seeds.clone().next_u64();
        let attract = Attract::new(&self.cx.config.kiosk, seed, self.cx.now);
        self.open(Box::new(AttractScreen(attract)));
    }
}

/// Whether a screen closes when its visitor has gone.
fn is_menu(role: Role) -> bool {
    match role {
        Role::Launcher | Role::Game | Role::Pause | Role::Results | Role::Attract => false,
        Role::Page | Role::Dialog | Role::Notice | Role::Modal => true,
    }
}
