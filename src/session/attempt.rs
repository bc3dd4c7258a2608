//! An attempt at a challenge, by the player or by its solution.

use crate::Millis;
use crate::games::{Action, Challenge, Game, Progress};
use crate::input::Button;

/// The pace of a solution. In Tetris it must beat the lock delay.
const BETWEEN_PRESSES: Millis = 400;
const BETWEEN_MOVES: Millis = 700;
/// A soft drop takes up to this long to reach the stack.
const LOWERING: Millis = 1000;

/// The challenge that the open game is played for.
pub struct Attempt {
    pub challenge: &'static Challenge,
    pub progress: Progress,
    /// The solution is playing, and the player only watches.
    pub is_shown: bool,
    /// What the solution has yet to do, last first, each with the time to wait after it.
    script: Vec<(Action, Millis)>,
    due: Millis,
}

impl Attempt {
    pub fn new(challenge: &'static Challenge, game: &dyn Game, is_shown: bool) -> Attempt {
        let pace = if challenge.def().real_time {
            BETWEEN_PRESSES
        } else {
            BETWEEN_MOVES
        };
        let mut script = Vec::new();
        for word in challenge.solution.split(' ').filter(|_| is_shown).rev() {
            let (button, held, after) = match word {
                "lower" => (Button::Down, LOWERING, 0),
                name => (name.parse().expect("a test plays it"), 0, pace),
            };
            script.push((Action::Release(button, 0), after));
            script.push((Action::Press(button, 0), held));
        }
        Attempt {
            challenge,
            progress: challenge.progress(game),
            is_shown,
            script,
            due: 0,
        }
    }

    pub fn has_ended(&self) -> bool {
        !matches!(self.progress, Progress::Left(_))
    }

    pub fn is_solved(&self) -> bool {
        self.progress == Progress::Solved && !self.is_shown
    }

    /// Gives the watcher a moment to look before the solution goes on.
    pub(super) fn resume(&mut self, now: Millis) {
        self.due = now + BETWEEN_MOVES;
    }

    pub(super) fn deadline(&self) -> Option<Millis> {
        self.script.last().map(|_| self.due)
    }

    /// The solution's next action, if it is due.
    pub(super) fn take_action(&mut self, now: Millis) -> Option<Action> {
        let (action, wait) = self.script.pop_if(|_| self.due <= now)?;
        self.due = now + wait;
        Some(action)
    }
}
