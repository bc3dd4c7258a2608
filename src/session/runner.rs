//! Keeps a game in step with the clock and runs its computer player.

use std::sync::mpsc::{Receiver, TryRecvError};

use super::BotWorker;
use crate::Millis;
use crate::games::{BotResult, Context, Game, Options};

/// When the loop wakes later than this, the rest of the delay does not count as play time.
const MAX_LATENESS: Millis = 100;

/// A game with its clock.
pub struct Runner {
    pub game: Box<dyn Game>,
    /// How far the game has been advanced. Setting it skips the time between.
    pub clock: Millis,
    pending: Option<Receiver<BotResult>>,
}

impl Runner {
    pub fn new(game: Box<dyn Game>, now: Millis) -> Self {
        Runner {
            game,
            clock: now,
            pending: None,
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.game.next_change().map(|wait| self.clock + wait.max(1))
    }

    pub fn advance(&mut self, now: Millis, cx: &mut Context) {
        let latest = self.deadline().map_or(now, |due| due + MAX_LATENESS);
        let until = now.min(latest);
        if until > self.clock {
            self.game.advance(until - self.clock, cx);
        }
        self.clock = now;
    }

    pub fn run_bot(&mut self, worker: &BotWorker, options: &Options) {
        self.take_result();
        if self.pending.is_none() {
            let task = self.game.next_bot_task(options);
            self.pending = task.map(|task| worker.run(task));
            self.take_result();
        }
    }

    fn take_result(&mut self) {
        match self.pending.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(result)) => self.game.take_bot_result(result),
            Some(Err(TryRecvError::Disconnected)) => {}
        }
        self.pending = None;
    }
}
