//! Choosing a placement.

use std::cmp::Reverse;

use super::judge::{LOSS, Verdict, is_calm, judge};
use super::reach::{Physics, Reach};
use crate::Millis;
use crate::games::Effort;
use crate::games::tetris::engine::{Engine, Facing, Falling, Piece, Stack};
use crate::input::Button;

/// The placements that `Effort::STANDARD` may judge for the piece after this one.
const BUDGET: usize = 200;

/// All that the computer is told, which is no more than the screen shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    stack: Stack,
    falling: Falling,
    held: Option<Piece>,
    can_hold: bool,
    next: [Option<Piece>; 2],
    physics: Physics,
    /// The time before the first press.
    wait: Millis,
}

#[derive(Debug)]
pub struct Advice {
    pub sight: Sight,
    /// The piece in play goes on hold, and `place` is for the one that replaces it.
    pub hold: bool,
    pub place: Piece,
    /// From the hard drop back to the first.
    pub presses: Vec<Button>,
}

/// One of the two pieces that could be played now.
struct Line {
    hold: bool,
    reach: Reach,
    /// The pieces that could be played after it.
    then: [Option<Piece>; 2],
}

struct Candidate<'a> {
    line: &'a Line,
    place: Piece,
    node: usize,
    verdict: Verdict,
}

impl Sight {
    /// `None` while there is no piece to play.
    pub fn of(engine: &Engine, wait: Millis, pace: Millis) -> Option<Sight> {
        let rules = engine.rules();
        let mut previews = engine.dealer.previews(rules);
        Some(Sight {
            stack: *engine.field.stack(),
            falling: *engine.falling()?,
            held: engine.hold.map(|kind| Piece::new(kind, Facing::Up)),
            can_hold: engine.can_hold(),
            next: [previews.next(), previews.next()],
            physics: Physics {
                rules,
                pull: rules.pull(engine.tally.level, None),
                pace,
            },
            wait,
        })
    }

    /// Judges every placement of this piece and of the one that hold would give. Unless the
    /// best leaves all calm, it then looks a piece further, best first, as the budget allows.
    pub fn think(self, effort: Effort) -> Advice {
        let lines = self.lines();
        let mut candidates = Vec::with_capacity(80);
        for line in lines.iter().flatten() {
            candidates.extend(line.reach.places.iter().map(|&(place, node)| Candidate {
                line,
                place,
                node,
                verdict: judge(place, &self.stack),
            }));
        }
        let mut order: Vec<_> = (candidates.iter().enumerate())
            .map(|(index, it)| (Reverse(it.verdict.placing + it.verdict.shape), index))
            .collect();
        order.sort_unstable();
        let mut best = &candidates[order[0].1];
        if !is_calm(&best.verdict.stack) {
            let mut budget = BUDGET.saturating_mul(effort.0 as usize) / 100;
            let mut best_worth = i32::MIN;
            for candidate in order.iter().map(|&(_, index)| &candidates[index]) {
                if budget == 0 {
                    break;
                }
                let worth = candidate.verdict.placing + self.best_after(candidate, &mut budget);
                if worth > best_worth {
                    (best, best_worth) = (candidate, worth);
                }
            }
        }
        let Line { hold, reach, .. } = best.line;
        Advice {
            sight: self,
            hold: *hold,
            place: best.place,
            presses: ([Button::Y].into_iter())
                .chain(reach.way_back(best.node))
                .chain(hold.then_some(Button::X))
                .collect(),
        }
    }

    fn lines(&self) -> [Option<Line>; 2] {
        let [first, second] = self.next;
        let current = Piece::new(self.falling.piece.kind, Facing::Up);
        let (other, after_other) = match self.held {
            Some(held) => (Some(held), first),
            None => (first, second),
        };
        let played = Line {
            hold: false,
            reach: Reach::of(self.falling, self.wait, &self.stack, self.physics),
            then: [first, self.held.or(second)],
        };
        let swapped = other
            .filter(|other| self.can_hold && other.kind != current.kind)
            .and_then(|other| self.reach_from_entry(other, &self.stack))
            .map(|reach| Line {
                hold: true,
                reach,
                then: [after_other, Some(current)],
            });
        [Some(played), swapped]
    }

    fn reach_from_entry(&self, piece: Piece, stack: &Stack) -> Option<Reach> {
        let falling = Falling::enter(piece, stack, self.physics.rules)?;
        Some(Reach::of(falling, self.physics.pace, stack, self.physics))
    }

    fn best_after(&self, candidate: &Candidate, budget: &mut usize) -> i32 {
        let stack = &candidate.verdict.stack;
        let mut best = LOSS;
        for piece in candidate.line.then.into_iter().flatten() {
            let Some(reach) = self.reach_from_entry(piece, stack) else {
                break;
            };
            *budget = budget.saturating_sub(reach.places.len());
            for &(place, _) in &reach.places {
                let verdict = judge(place, stack);
                best = best.max(verdict.placing + verdict.shape);
            }
        }
        best
    }
}
