//! Keeps a game in step with the clock and supplied with answers, whoever is playing it.

use std::sync::mpsc::{Receiver, TryRecvError};

use super::thinker::Thinker;
use crate::Millis;
use crate::games::{BotResult, Context, Game, Options};

/// Lateness beyond this is our fault and not the player's, so the game never hears of it.
const MOST_LATENESS: Millis = 100;

pub struct Runner {
    pub game: Box<dyn Game>,
    /// How far the game has been advanced.
    clock: Millis,
    awaited: Option<Receiver<BotResult>>,
}

impl Runner {
    pub fn new(game: Box<dyn Game>, now: Millis) -> Self {
        Runner {
            game,
            clock: now,
            awaited: None,
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.game.next_change().map(|wait| self.clock + wait.max(1))
    }

    pub fn advance(&mut self, now: Millis, cx: &mut Context) {
        let until = self
            .deadline()
            .map_or(now, |due| now.min(due + MOST_LATENESS));
        if until > self.clock {
            self.game.advance(until - self.clock, cx);
        }
        self.clock = now;
    }

    /// Goes on from `now`, as if no time had passed.
    pub fn skip_to(&mut self, now: Millis) {
        self.clock = now;
    }

    pub fn think(&mut self, thinker: &mut Thinker, options: &Options) {
        self.take_answer();
        if self.awaited.is_none() {
            self.awaited = self
                .game
                .next_bot_task(options)
                .map(|question| thinker.ask(question));
            self.take_answer();
        }
    }

    fn take_answer(&mut self) {
        match self.awaited.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(answer)) => self.game.take_bot_result(answer),
            Some(Err(TryRecvError::Disconnected)) => {}
        }
        self.awaited = None;
    }
}
