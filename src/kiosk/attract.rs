//! The programme of attract mode: a game plays itself, its score table follows, and then the title.
//! These games are never saved.

use super::choose_mode;
use crate::Millis;
use crate::config::Kiosk;
use crate::games::{Context, Game, GameDef, Mode, Status};
use crate::session::{BotWorker, Runner};

const DEMO_TIME: Millis = 45_000;
const TABLE_TIME: Millis = 8_000;
const TITLE_TIME: Millis = 5_000;

/// What attract mode is showing, and what comes next.
pub struct Attract {
    /// The game on the screen is the first.
    programme: Vec<(&'static GameDef, &'static Mode)>,
    seed: u64,
    /// `None` while the game's score table or the title shows.
    demo: Option<Runner>,
    pub shows_title: bool,
    until: Millis,
}

impl Attract {
    pub fn new(kiosk: &Kiosk, seed: u64, now: Millis) -> Self {
        let mut programme = Vec::new();
        for (def, modes) in &kiosk.offered {
            let usual = choose_mode(kiosk, def, None);
            let matches = modes.iter().filter(|&&it| it.two_players && it != usual);
            programme.push((*def, usual));
            programme.extend(matches.map(|&mode| (*def, mode)));
        }
        let mut attract = Attract {
            programme,
            seed,
            demo: None,
            shows_title: false,
            until: now,
        };
        attract.start_demo(now);
        attract
    }

    pub fn showing(&self) -> (&'static GameDef, &'static Mode) {
        self.programme[0]
    }

    pub fn demo(&self) -> Option<&dyn Game> {
        self.demo.as_ref().map(|runner| &*runner.game)
    }

    pub fn deadline(&self) -> Millis {
        let change = self.demo.as_ref().and_then(Runner::deadline);
        change.map_or(self.until, |change| change.min(self.until))
    }

    /// `has_scores` tells whether the game on the screen has a table worth showing.
    pub fn advance(&mut self, now: Millis, has_scores: bool, cx: &mut Context, bots: &BotWorker) {
        let ended = self.demo().is_some_and(|it| it.status() != Status::Playing);
        if ended || self.until <= now {
            if self.demo.take().is_some() && has_scores {
                self.until = now + TABLE_TIME;
            } else if !self.shows_title {
                (self.shows_title, self.until) = (true, now + TITLE_TIME);
            } else {
                self.shows_title = false;
                self.programme.rotate_left(1);
                self.start_demo(now);
            }
        }
        if let Some(demo) = &mut self.demo {
            demo.advance(now, cx);
            demo.run_bot(bots, cx.view.options);
        }
    }

    fn start_demo(&mut self, now: Millis) {
        let (def, mode) = self.showing();
        let game = def.demo.map(|start| start(mode, self.seed ^ now));
        self.demo = game.map(|game| Runner::new(game, now));
        // A game without a computer player shows only its table.
        self.until = now + def.demo.map_or(TABLE_TIME, |_| DEMO_TIME);
    }
}
