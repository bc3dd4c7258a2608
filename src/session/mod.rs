//! A game in progress: its clock, its pause and countdown, the buttons held in it, and its hints.

mod attempt;
mod bot_worker;
mod runner;
mod seats;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use attempt::Attempt;
pub use bot_worker::BotWorker;
pub use runner::Runner;
pub use seats::Seats;

use crate::Millis;
use crate::games::{Action, Context, Game, GameDef, Key, Mode, Options, Seat, SoundEffect, Status};
use crate::input::Button;

const SECOND: Millis = 1000;
const COUNTDOWN: Millis = 3 * SECOND;
/// A direction that went down this long before play starts is held, not tapped.
const HELD: Millis = 150;
/// In a game that waits for its player, a longer gap between inputs is time away, not thought.
const LONGEST_THOUGHT: Millis = 60 * SECOND;

/// The game that is open, and who is playing it.
pub struct Session {
    pub def: &'static GameDef,
    pub seats: Seats,
    /// A game that is played for a challenge is neither saved nor scored.
    pub attempt: Option<Attempt>,
    /// Hints and undo are offered. In an event or a challenge they are not.
    pub has_aids: bool,
    runner: Runner,
    /// Play stands still, and in real time it goes on only after a countdown.
    pub paused: bool,
    countdown_ends: Option<Millis>,
    /// The buttons that went down since play last resumed, and are still down, and since when.
    held: BTreeMap<(Seat, Button), Millis>,
    now: Millis,
    /// A button that the player chose in a menu. The game gets it when play goes on.
    pub press_on_resume: Option<Button>,
    last_input: Millis,
    /// The game's revision when `take_changed` last looked.
    revision: u64,
}

impl Session {
    pub fn new(def: &'static GameDef, game: Box<dyn Game>, now: Millis) -> Self {
        Session {
            def,
            revision: game.revision(),
            runner: Runner::new(game, now),
            seats: Seats::default(),
            attempt: None,
            has_aids: true,
            paused: false,
            countdown_ends: None,
            held: BTreeMap::new(),
            now,
            press_on_resume: None,
            last_input: now,
        }
    }

    pub fn game(&self) -> &dyn Game {
        &*self.runner.game
    }

    pub fn mode(&self) -> &'static Mode {
        self.runner.game.mode()
    }

    pub fn keys(&self, options: &Options) -> Vec<Key> {
        let mut keys = self.def.keys(self.mode(), options);
        keys.retain(|key| self.has_aids || key.in_menu.is_none());
        keys
    }

    /// Whether this button asks for an aid that is not on offer.
    pub fn is_withheld(&self, button: Button, options: &Options) -> bool {
        let is_aid = |key: &Key| key.button == button && key.in_menu.is_some();
        !self.has_aids && self.def.keys(self.mode(), options).iter().any(is_aid)
    }

    pub fn is_showing_solution(&self) -> bool {
        self.attempt.as_ref().is_some_and(|it| it.is_shown)
    }

    pub fn is_pause_button(&self, button: Button) -> bool {
        self.mode().pause_button == Some(button)
    }

    pub fn is_real_time(&self) -> bool {
        self.def.is_real_time(self.mode())
    }

    pub fn is_held(&self, seat: Seat, button: Button) -> bool {
        self.held.contains_key(&(seat, button))
    }

    /// Whether starting again would lose anything. Players retry a timed mode all the time, and a
    /// new match first asks who plays.
    pub fn has_progress(&self) -> bool {
        let (game, mode) = (self.game(), self.mode());
        self.attempt.is_none()
            && game.summary().begun
            && game.status() != Status::Over
            && !mode.timed
            && !mode.two_players
    }

    /// Whether anything worth saving has changed since the last call.
    pub fn take_changed(&mut self) -> bool {
        let revision = self.game().revision();
        let has_changed = std::mem::replace(&mut self.revision, revision) != revision;
        if has_changed && let Some(attempt) = self.attempt.as_mut().filter(|it| !it.has_ended()) {
            attempt.progress = attempt.challenge.progress(&*self.runner.game);
        }
        has_changed
    }

    /// The game takes no input during the countdown, and no release of a press that it missed.
    pub fn act(&mut self, action: Action, cx: &mut Context) {
        self.last_input = self.runner.clock;
        match action {
            _ if self.is_showing_solution() && action != Action::Suspend => return,
            Action::Press(button, _) if self.is_withheld(button, cx.view.options) => return,
            Action::Press(button, seat) => _ = self.held.insert((seat, button), self.now),
            Action::Release(button, seat) if self.held.remove(&(seat, button)).is_none() => return,
            _ => {}
        }
        if self.countdown_ends.is_none() {
            self.runner.game.act(action, cx);
        }
    }

    pub fn keep_going(&mut self) {
        self.runner.game.keep_going();
    }

    pub fn pause(&mut self, cx: &mut Context) {
        (self.paused, self.countdown_ends) = (true, None);
        self.held.clear();
        self.act(Action::Suspend, cx);
    }

    /// After a pause, a real-time game counts down first.
    pub fn resume(&mut self, now: Millis, cx: &mut Context) {
        self.skip_to(now);
        self.last_input = now;
        self.attempt.iter_mut().for_each(|it| it.resume(now));
        if let Some(button) = self.press_on_resume.take() {
            self.act(Action::Press(button, 0), cx);
            self.act(Action::Release(button, 0), cx);
        }
        let was_paused = std::mem::take(&mut self.paused);
        if was_paused
            && self.is_real_time()
            && self.attempt.is_none()
            && self.game().status() == Status::Playing
        {
            self.countdown_ends = Some(now + COUNTDOWN);
            cx.play(SoundEffect::Countdown);
        }
    }

    /// Goes on from `now` as if no time had passed.
    pub fn skip_to(&mut self, now: Millis) {
        self.now = now;
        self.runner.clock = now;
    }

    /// The number of seconds that the countdown shows.
    pub fn countdown(&self, now: Millis) -> Option<u64> {
        self.countdown_ends
            .map(|end| end.saturating_sub(now).div_ceil(SECOND))
    }

    pub fn deadline(&self, now: Millis) -> Option<Millis> {
        match self.countdown_ends.zip(self.countdown(now)) {
            Some((end, seconds)) => Some(end - seconds.saturating_sub(1) * SECOND),
            None => {
                let solution = self.attempt.as_ref().and_then(Attempt::deadline);
                self.runner.deadline().into_iter().chain(solution).min()
            }
        }
    }

    pub fn advance(&mut self, now: Millis, cx: &mut Context) {
        if let Some(end) = self.countdown_ends {
            return self.count_down(end, now, cx);
        }
        self.now = now;
        if now > self.last_input + LONGEST_THOUGHT && self.runner.deadline().is_none() {
            self.skip_to(now);
        }
        self.runner.advance(now, cx);
        while let Some(action) = self.attempt.as_mut().and_then(|it| it.take_action(now)) {
            self.runner.game.act(action, cx);
        }
    }

    fn count_down(&mut self, end: Millis, now: Millis, cx: &mut Context) {
        let before = std::mem::replace(&mut self.now, now);
        if now < end {
            if self.countdown(now) != self.countdown(before) {
                cx.play(SoundEffect::Countdown);
            }
            return;
        }
        cx.play(SoundEffect::Go);
        self.countdown_ends = None;
        self.skip_to(now);
        // A direction that the player already holds takes effect now.
        for ((seat, button), since) in self.held.clone() {
            let is_sideways = matches!(button, Button::Left | Button::Right);
            if is_sideways || button == Button::Down {
                self.act(Action::Press(button, seat), cx);
            }
            // A second press with no release tells the game that the key is repeating already.
            if is_sideways && self.def.real_time && since + HELD <= end {
                self.act(Action::Press(button, seat), cx);
            }
        }
    }

    pub fn run_bot(&mut self, worker: &BotWorker, options: &Options) {
        if self.has_aids {
            self.runner.run_bot(worker, options);
        }
    }
}
