//! Attract mode: the games take turns playing themselves, between score tables. Its games are
//! its own, and it only reads what is saved.

use rand::Rng;

use super::Shell;
use super::page::Page;
use super::runner::Runner;
use crate::Millis;
use crate::games::{GameDef, Mode, Status};

const DEMO_TIME: Millis = 45_000;
const TABLE_TIME: Millis = 8_000;

pub struct Attract {
    /// Which of the games on offer has the screen.
    turn: usize,
    pub entry: &'static GameDef,
    pub mode: &'static Mode,
    /// `None` while the game's score table shows.
    pub demo: Option<Runner>,
    until: Millis,
}

impl Attract {
    pub fn deadline(&self) -> Millis {
        let change = self.demo.as_ref().and_then(Runner::deadline);
        change.map_or(self.until, |change| change.min(self.until))
    }
}

impl Shell {
    pub(super) fn start_attract(&mut self) {
        self.push(Page::Attract);
        self.attract = Some(self.demonstration(0));
        self.advance_attract();
    }

    fn demonstration(&self, turn: usize) -> Attract {
        let (entry, ref modes) = self.config.kiosk.offered[turn % self.config.kiosk.offered.len()];
        let usual = modes.iter().find(|mode| mode.name == entry.default_mode);
        let mode = *usual.unwrap_or(&modes[0]);
        // Drawn from a copy, so that the player's next game is the same with or without us.
        let seed = self.seeds.clone().next_u64() ^ self.now;
        let demo = Runner::new(entry.demo.unwrap()(mode, seed), self.now);
        Attract {
            turn,
            entry,
            mode,
            demo: Some(demo),
            until: self.now + DEMO_TIME,
        }
    }

    pub(super) fn advance_attract(&mut self) {
        let Some(mut attract) = self.attract.take() else {
            return;
        };
        let ended = attract
            .demo
            .as_ref()
            .is_some_and(|demo| demo.game.status() != Status::Playing);
        if ended || attract.until <= self.now {
            let has_scores = !self.saves.table(attract.entry, attract.mode).is_empty();
            if attract.demo.take().is_some() && has_scores {
                attract.until = self.now + TABLE_TIME;
            } else {
                attract = self.demonstration(attract.turn + 1);
            }
        }
        if let Some(demo) = &mut attract.demo {
            demo.advance(self.now, &mut self.context(self.attract_area(), 0));
            demo.think(&mut self.thinker, &self.saves.settings().options);
        }
        self.attract = Some(attract);
    }
}
