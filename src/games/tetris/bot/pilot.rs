//! The computer's hands: one button at a time, with time passing between them.

use super::HUMAN_PACE;
use super::think::{Advice, Sight};
use crate::Millis;
use crate::games::tetris::controls::Controls;
use crate::games::tetris::engine::{Engine, Phase};
use crate::input::Button;

pub struct Pilot {
    /// The time from a piece's entry to the first press, and between presses.
    reaction: Millis,
    pace: Millis,
    due_in: Millis,
    /// The next press is the last.
    presses: Vec<Button>,
    /// The number of the piece that it has asked about.
    asked: Option<u64>,
    /// Down is held until the piece lands.
    lowering: bool,
}

impl Pilot {
    pub fn new(reaction: Millis, pace: Millis) -> Pilot {
        Pilot {
            reaction,
            pace,
            due_in: reaction,
            presses: Vec::new(),
            asked: None,
            lowering: false,
        }
    }

    /// Slow enough to follow by eye.
    pub fn for_show() -> Pilot {
        Pilot::new(2 * HUMAN_PACE, HUMAN_PACE)
    }

    pub fn ask(&mut self, engine: &Engine) -> Option<Sight> {
        if self.asked == Some(engine.tally.pieces) {
            return None;
        }
        let sight = Sight::of(engine, self.due_in, self.pace)?;
        self.asked = Some(engine.tally.pieces);
        Some(sight)
    }

    pub fn follow(&mut self, advice: &Advice, engine: &Engine) {
        if self.asked == Some(engine.tally.pieces) {
            self.presses.clone_from(&advice.presses);
        }
    }

    /// How long until it has something to do.
    pub fn due_in(&self, engine: &Engine) -> Option<Millis> {
        match engine.phase {
            Phase::Falling(_) if self.due_in == 0 && self.presses.is_empty() => Some(self.pace),
            Phase::Falling(_) => Some(self.due_in.max(1)),
            Phase::Between { wait, .. } => Some(wait.max(1)),
            Phase::Completed | Phase::Lost => None,
        }
    }

    /// The game stands still while a press is due and the advice has not come, so a slow
    /// board plays the same game as a fast one.
    pub fn advance(&mut self, mut time: Millis, controls: &mut Controls) {
        while time > 0 {
            let pieces = controls.engine.tally.pieces;
            let step = match controls.engine.phase {
                Phase::Falling(_) if self.due_in == 0 && self.presses.is_empty() => return,
                Phase::Falling(_) => {
                    let step = self.due_in.min(time);
                    self.due_in -= step;
                    step
                }
                Phase::Between { wait, .. } => wait.clamp(1, time),
                Phase::Completed | Phase::Lost => time,
            };
            time -= step;
            controls.advance(step);
            if self.due_in == 0 && controls.engine.tally.pieces == pieces {
                self.press(controls);
            }
            if controls.engine.tally.pieces != pieces {
                *self = Pilot::new(self.reaction, self.pace);
                controls.let_go();
                controls.engine.won = false;
            }
        }
    }

    fn press(&mut self, controls: &mut Controls) {
        if self.lowering {
            let stack = controls.engine.field.stack();
            if (controls.engine.falling()).is_some_and(|falling| !falling.rests(stack)) {
                self.due_in = self.pace;
                return;
            }
            controls.release(Button::Down);
        }
        let Some(button) = self.presses.pop() else {
            return;
        };
        controls.press(button);
        self.lowering = button == Button::Down;
        if !self.lowering {
            controls.release(button);
        }
        self.due_in = self.pace;
    }
}
