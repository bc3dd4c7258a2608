//! The rules that differ between modes.

use super::field::{VISIBLE, WIDTH};
use super::piece::Piece;
use crate::Millis;

pub const LOCK_DELAY: Millis = 500;
/// The longest wait after a clear, in any mode and with any setting.
pub const LONGEST_CLEAR_DELAY: Millis = 500;
/// The rounds that win a match of Versus.
pub const ROUNDS_TO_WIN: u8 = 2;

/// The settings of the engine that make one mode differ from another.
#[derive(Debug, PartialEq)]
pub struct Rules {
    pub goal: Goal,
    pub gravity: Gravity,
    /// Classic has none of the modern rules: bags of seven, entry above the field, kicks, lock
    /// delay, hold, the ghost, and points for T-spins, back-to-back, combos and perfect clears.
    pub modern: bool,
    pub previews: usize,
    pub wait_after_clear: Millis,
    pub top_level: u32,
}

/// What the player must do to finish a mode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// To last as long as possible.
    Survive,
    /// This many lines win, and the player may continue.
    Milestone(u64),
    /// This many lines end the game.
    Lines(u64),
    Time(Millis),
    /// To clear this many rows of garbage.
    Dig(i32),
    /// Nothing ends the game: a full field is emptied.
    Endless,
    /// To last while rows of garbage rise at intervals.
    RisingGarbage,
    /// To outlast the other player. The level rises with time.
    Versus,
}

/// How the speed of falling grows with the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gravity {
    /// As many rows a second as the level.
    Linear,
    Curve,
    /// A piece is on the stack from its first instant.
    Instant,
    None,
}

/// Pieces fall by nanoseconds, since a row at top speed takes less than a millisecond.
pub const SECOND: u64 = 1_000_000_000;

/// The time for a row at each level: (0.8 − 0.007 (level − 1))^(level − 1) seconds.
const CURVE: [u64; 20] = {
    let mut times = [SECOND; 20];
    let mut index = 0;
    while index < times.len() {
        let mut power = 0;
        while power < index {
            times[index] = times[index] * (800 - 7 * index as u64) / 1000;
            power += 1;
        }
        index += 1;
    }
    times
};

/// How fast a piece falls just now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FallSpeed {
    /// The nanoseconds of falling that make a row.
    pub row: u64,
    /// The nanoseconds of falling in each millisecond.
    pub rate: u64,
}

pub const MODERN: Rules = Rules {
    goal: Goal::Survive,
    gravity: Gravity::Curve,
    modern: true,
    previews: 5,
    wait_after_clear: 200,
    top_level: u32::MAX,
};

pub const CLASSIC: Rules = Rules {
    goal: Goal::Survive,
    gravity: Gravity::Linear,
    modern: false,
    previews: 1,
    wait_after_clear: 500,
    top_level: 9,
};

impl Rules {
    /// `soft_drop` is how many times as fast the player makes it.
    pub fn fall_speed(&self, level: u32, soft_drop: Option<u32>) -> FallSpeed {
        let (row, times) = match self.gravity {
            Gravity::Linear => (SECOND / u64::from(level.min(1000)), 1),
            Gravity::Curve => (CURVE[level.min(CURVE.len() as u32) as usize - 1], 1),
            Gravity::Instant => (1, 1),
            Gravity::None => (SECOND, 0),
        };
        let rate = u64::from(soft_drop.unwrap_or(times)) * (SECOND / 1000);
        FallSpeed { row, rate }
    }

    pub fn lock_delay_at(&self, level: u32) -> Millis {
        match self.gravity {
            // It stops at 110 ms, so that play beyond the 200 lines stays possible.
            Gravity::Instant => LOCK_DELAY - 15 * Millis::from(level.min(27) - 1),
            _ => LOCK_DELAY,
        }
    }

    /// The time between rising rows in Survival, and between levels in Versus.
    pub fn interval(&self, level: u32) -> Option<Millis> {
        match self.goal {
            Goal::RisingGarbage => {
                let nanoseconds = (1..level.min(30)).fold(8 * SECOND, |time, _| time * 9 / 10);
                Some(nanoseconds / 1_000_000)
            }
            Goal::Versus => Some(30_000),
            _ => None,
        }
    }

    /// Where a piece appears: centred, rounded left.
    pub fn entry(&self, piece: Piece) -> Piece {
        let ((left, bottom), (right, top)) = piece.bounds();
        let dx = (WIDTH - (right - left + 1)) / 2 - left;
        let row = if self.modern { bottom } else { top + 1 };
        piece.moved(dx, VISIBLE - row)
    }
}
