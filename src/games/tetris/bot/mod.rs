//! The computer player: `reach` finds where a piece can go, `judge` weighs the stack that it
//! would leave, `think` chooses, and `pilot` presses the buttons.

mod judge;
mod pilot;
mod reach;
mod think;

use serde_json::{Map, Value};

pub use pilot::Pilot;
pub use think::{Advice, Sight};

use super::controls::Controls;
use super::engine::Engine;
use super::modes::Variant;
use crate::Millis;
use crate::games::{Autoplay, Effort, FRAME, Strength};

/// The time between the presses of a practised player.
const HUMAN_PACE: Millis = 150;
/// The player may never lose, so a game that is given no end gets this one.
const DEFAULT_LINES: u64 = 100_000;
const PIECES_PER_REPORT: u64 = 10_000;

/// Advice for a person, asked for once a piece.
#[derive(Default)]
pub struct Coach {
    asked: Option<Sight>,
    advice: Option<Advice>,
}

impl Coach {
    /// The piece in play has changed.
    pub fn forget(&mut self) {
        *self = Coach::default();
    }

    pub fn ask(&mut self, engine: &Engine) -> Option<Sight> {
        if self.asked.is_some() {
            return None;
        }
        self.asked = Sight::of(engine, HUMAN_PACE, HUMAN_PACE);
        self.asked
    }

    /// Returns whether the advice came in time.
    pub fn tell(&mut self, advice: Advice) -> bool {
        let in_time = self.asked == Some(advice.sight);
        if in_time {
            self.advice = Some(advice);
        }
        in_time
    }

    pub fn advice(&self) -> Option<&Advice> {
        self.advice.as_ref()
    }
}

/// A marathon at one press a frame, so that at top speed each piece has landed before it moves.
pub fn autoplay(run: &Autoplay, progress: &mut dyn FnMut(&str)) -> Map<String, Value> {
    let effort = match run.strength {
        Strength::Standard => Effort::STANDARD,
        Strength::Strongest => Effort(400),
    };
    let until = run.until.unwrap_or(DEFAULT_LINES);
    let mut controls = Controls::new(Engine::new(Variant::MARATHON, run.seed, 1));
    let mut pilot = Pilot::new(FRAME, FRAME);
    let mut report_at = PIECES_PER_REPORT;
    while controls.engine.tally.lines < until {
        let engine = &controls.engine;
        if engine.tally.pieces >= report_at {
            report_at += PIECES_PER_REPORT;
            progress(&format!("{} of {until} lines", engine.tally.lines));
        }
        if let Some(sight) = pilot.ask(engine) {
            pilot.follow(&sight.think(effort), engine);
        }
        let Some(due) = pilot.due_in(engine) else {
            break;
        };
        pilot.advance(due, &mut controls);
    }
    let tally = &controls.engine.tally;
    [
        ("score", tally.score),
        ("moves", tally.pieces),
        ("lines", tally.lines),
    ]
    .into_iter()
    .map(|(name, figure)| (name.to_owned(), figure.into()))
    .collect()
}
