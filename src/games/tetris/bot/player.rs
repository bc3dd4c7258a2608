//! Presses the buttons that the search chose, one at a time, as a person would.

use super::search::{Advice, Snapshot};
use crate::Millis;
use crate::games::tetris::controls::Controls;
use crate::games::tetris::engine::{Engine, Phase};
use crate::input::Button;

/// The time between the presses of a practised player.
pub const HUMAN_PACE: Millis = 150;

/// Plays the advice of a search, at a person's pace.
#[derive(Clone, Default)]
pub struct ComputerPlayer {
    /// The time from a piece's entry to the first press, and between presses.
    reaction: Millis,
    pace: Millis,
    due_in: Millis,
    /// In reverse order: the next press is at the end.
    presses: Vec<Button>,
    /// The number of the piece that the last search was for.
    asked: Option<u64>,
    /// Down is held until the piece lands.
    soft_dropping: bool,
}

impl ComputerPlayer {
    pub fn new(reaction: Millis, pace: Millis) -> ComputerPlayer {
        ComputerPlayer {
            reaction,
            pace,
            due_in: reaction,
            ..ComputerPlayer::default()
        }
    }

    /// Slow enough to follow by eye.
    pub fn for_demo() -> ComputerPlayer {
        ComputerPlayer::new(2 * HUMAN_PACE, HUMAN_PACE)
    }

    pub fn needs_search(&self, engine: &Engine) -> bool {
        self.asked != Some(engine.totals.pieces) && engine.falling().is_some()
    }

    /// Whether it makes its next press within that time.
    pub fn presses_within(&self, time: Millis) -> bool {
        self.due_in <= time
    }

    pub fn next_search(&mut self, engine: &Engine) -> Option<Snapshot> {
        if !self.needs_search(engine) {
            return None;
        }
        let snapshot = Snapshot::of(engine, self.due_in, self.pace)?;
        self.asked = Some(engine.totals.pieces);
        Some(snapshot)
    }

    pub fn accept(&mut self, advice: &Advice, engine: &Engine) {
        if self.asked == Some(engine.totals.pieces) {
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

    /// The game's time stops while a press is due and the search has not finished,
    /// so a slow board plays the same game as a fast one.
    pub fn advance(&mut self, mut time: Millis, controls: &mut Controls) {
        while time > 0 {
            let pieces = controls.engine.totals.pieces;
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
            if self.due_in == 0 && controls.engine.totals.pieces == pieces {
                self.press(controls);
            }
            if controls.engine.totals.pieces != pieces {
                *self = ComputerPlayer::new(self.reaction, self.pace);
                controls.release_all();
                controls.engine.won = false;
            }
        }
    }

    fn press(&mut self, controls: &mut Controls) {
        if self.soft_dropping {
            if controls.engine.is_airborne() {
                self.due_in = self.pace;
                return;
            }
            controls.release(Button::Down);
        }
        let Some(button) = self.presses.pop() else {
            return;
        };
        // It never holds a shift, so its finesse is not judged.
        controls.engine.stats.start = None;
        controls.press(button);
        if self.presses.is_empty() {
            // If the last press did not lock the piece, it needs a new search.
            self.asked = None;
        }
        self.soft_dropping = button == Button::Down;
        if !self.soft_dropping {
            controls.release(button);
        }
        self.due_in = self.pace;
    }
}
