//! Statistics of how a game was played. They never affect the rules.

use serde::{Deserialize, Serialize};

use super::field::{Stack, VISIBLE};
use super::piece::{Piece, Turn};
use super::scoring::{Award, Spin};
use crate::Millis;
use crate::games::pace::Pace;

/// The counts of skilful and wasteful play that the results show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stats {
    pub fours: u32,
    pub t_spins: u32,
    pub best_combo: u32,
    /// Pieces that were placed with more presses than they needed.
    pub finesse_faults: u32,
    pub pace: Pace,
    /// The game's time when lines were last cleared.
    pub last_clear: Millis,
    /// Where the piece in play started, or `None` if its finesse is not judged.
    pub start: Option<Piece>,
    /// The presses of shift and turn buttons for the piece in play.
    pub presses: u32,
}

impl Stats {
    pub fn count_press(&mut self) {
        self.presses = self.presses.saturating_add(1);
    }

    pub fn count_lock(&mut self, piece: Piece, award: &Award, now: Millis) {
        let presses = std::mem::take(&mut self.presses);
        let start = self.start.take();
        let fault = start.is_some_and(|start| presses > fewest_presses(start, piece));
        let is_spin = award.spin != Spin::None;
        self.finesse_faults = self.finesse_faults.saturating_add(fault.into());
        self.fours = self.fours.saturating_add((award.lines == 4).into());
        self.t_spins = self.t_spins.saturating_add(is_spin.into());
        self.best_combo = self.best_combo.max(award.combo);
        self.pace.record(now);
        if award.lines > 0 {
            self.last_clear = now;
        }
    }
}

/// A breadth-first search on an empty field. Holding a shift to the wall is one press.
fn fewest_presses(start: Piece, place: Piece) -> u32 {
    let fits = |piece: &Piece| Stack::default().fits(*piece);
    let in_the_air = |piece| Piece {
        y: VISIBLE,
        ..piece
    };
    let goal = in_the_air(place.canonical());
    let mut found = vec![(in_the_air(start), 0)];
    let mut index = 0;
    while let Some(&(piece, presses)) = found.get(index) {
        if in_the_air(piece.canonical()) == goal {
            return presses;
        }
        let shifts = |dx: i32| (1..).map(move |n| piece.moved(n * dx, 0)).take_while(fits);
        let moves = [
            shifts(-1).next(),
            shifts(1).next(),
            shifts(-1).last(),
            shifts(1).last(),
            piece.kicks(Turn::Left).find(fits),
            piece.kicks(Turn::Right).find(fits),
        ];
        for next in moves.into_iter().flatten().map(in_the_air) {
            if found.iter().all(|&(known, _)| known != next) {
                found.push((next, presses + 1));
            }
        }
        index += 1;
    }
    u32::MAX
}
