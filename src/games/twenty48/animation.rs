//! The motion that follows a move, as a short run of distinct steps.

use super::board::{Path, Rank};
use super::rules::Turn;
use crate::Millis;

/// Steps change on ticks, which are a sixtieth of a second.
const TICKS_A_SECOND: Millis = 60;
const SLIDE_TICKS: i32 = 6;
const FADE_TICKS: i32 = 24;
const LAST_TICK: i32 = SLIDE_TICKS + FADE_TICKS;
/// Merged tiles may lie on every row, which is slow on an SPI panel, so they pop in few steps.
const POP: [i32; 6] = [WHOLE / 2, WHOLE / 2, WHOLE, WHOLE, WHOLE / 2, WHOLE / 2];

/// The parts of a `Step` run from 0 to this.
pub const WHOLE: i32 = 255;

/// The state of the animation. Equal steps give the same picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// How far the tiles have come.
    Sliding(i32),
    Settling {
        /// How much the merged tiles are enlarged.
        pop: i32,
        /// How far the new tile has appeared, and the points have floated away.
        fade: i32,
    },
    Still,
}

/// What the last move did, and how much of it has been shown.
#[derive(Debug, Default)]
pub struct Animation {
    pub paths: Vec<Path>,
    pub gained: u64,
    pub spawned: Option<usize>,
    /// The rank of a new top tile that the move made.
    pub record: Option<Rank>,
    elapsed: Millis,
}

impl Animation {
    pub fn of(turn: Turn, record: Option<Rank>) -> Animation {
        Animation {
            paths: turn.paths,
            gained: turn.gained,
            spawned: Some(turn.spawned),
            record,
            elapsed: 0,
        }
    }

    /// The tiles slide back to where they came from.
    pub fn undoing(mut turn: Turn) -> Animation {
        for path in &mut turn.paths {
            std::mem::swap(&mut path.from, &mut path.to);
        }
        Animation {
            paths: turn.paths,
            ..Animation::default()
        }
    }

    pub fn advance(&mut self, elapsed: Millis) {
        self.elapsed = start_of(LAST_TICK).min(self.elapsed.saturating_add(elapsed));
    }

    pub fn step(&self) -> Step {
        self.step_at(self.tick())
    }

    pub fn next_change(&self) -> Option<Millis> {
        let step = self.step();
        (self.tick() + 1..=LAST_TICK)
            .find(|&tick| self.step_at(tick) != step)
            .map(|tick| start_of(tick) - self.elapsed)
    }

    pub fn merged_at(&self, cell: usize) -> bool {
        self.paths.iter().any(|path| path.merges && path.to == cell)
    }

    fn tick(&self) -> i32 {
        (self.elapsed * TICKS_A_SECOND / 1000) as i32
    }

    fn step_at(&self, tick: i32) -> Step {
        if tick < SLIDE_TICKS && !self.paths.is_empty() {
            // Tiles start to move in the frame of the press, and slow down as they arrive.
            let (left, all) = (SLIDE_TICKS - tick, SLIDE_TICKS + 1);
            Step::Sliding(WHOLE - WHOLE * left * left / (all * all))
        } else if tick < LAST_TICK && self.spawned.is_some() {
            let settled = tick - SLIDE_TICKS;
            Step::Settling {
                pop: POP.get(settled as usize).copied().unwrap_or(0),
                fade: WHOLE * settled / FADE_TICKS,
            }
        } else {
            Step::Still
        }
    }
}

fn start_of(tick: i32) -> Millis {
    (tick as Millis * 1000).div_ceil(TICKS_A_SECOND)
}
