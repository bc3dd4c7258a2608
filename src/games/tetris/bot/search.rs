//! Choosing a placement.

use std::cmp::Reverse;

use super::evaluate::{Evaluation, LOSS, evaluate, is_low_and_solid};
use super::reach::{Physics, Reach};
use crate::Millis;
use crate::games::Effort;
use crate::games::tetris::engine::{Engine, Facing, Falling, Piece, Stack};
use crate::input::Button;

/// The placements that `Effort::STANDARD` may evaluate for the next piece.
const BUDGET: usize = 200;

/// The input of a search. It holds only what a player can see.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapshot {
    stack: Stack,
    falling: Falling,
    held: Option<Piece>,
    can_hold: bool,
    next: [Option<Piece>; 2],
    physics: Physics,
    /// The time before the first press.
    wait: Millis,
    /// A column to keep empty until an I can clear four lines in it.
    pub well: Option<usize>,
    /// For a deliberate mistake: how many better placements to pass over.
    pub skip: usize,
}

/// The best place that a search found, and the presses that lead there.
#[derive(Debug)]
pub struct Advice {
    pub snapshot: Snapshot,
    /// The piece in play goes on hold, and `place` is for the one that replaces it.
    pub hold: bool,
    pub place: Piece,
    /// In reverse order, starting with the hard drop.
    pub presses: Vec<Button>,
}

/// One of the two pieces that could be played now.
#[derive(Clone)]
struct Branch {
    hold: bool,
    reach: Reach,
    /// The pieces that could be played after it.
    followers: [Option<Piece>; 2],
}

/// A place where the piece of a branch could lock, and how good that would be.
#[derive(Clone, Copy)]
struct Candidate {
    /// An index into `Search::branches`.
    branch: usize,
    place: Piece,
    node: usize,
    evaluation: Evaluation,
}

impl Snapshot {
    /// `None` while there is no piece to play.
    pub fn of(engine: &Engine, wait: Millis, pace: Millis) -> Option<Snapshot> {
        let rules = engine.rules();
        let mut previews = engine.queue.previews(rules);
        Some(Snapshot {
            stack: *engine.field.stack(),
            falling: *engine.falling()?,
            held: engine.hold.map(|kind| Piece::new(kind, Facing::Up)),
            can_hold: engine.can_hold(),
            next: [previews.next(), previews.next()],
            physics: Physics {
                rules,
                level: engine.totals.level,
                pace,
            },
            wait,
            well: None,
            skip: 0,
        })
    }

    /// The whole search at once.
    pub fn search(self, effort: Effort) -> Advice {
        Search::new(self, effort).finish()
    }

    fn played(&self) -> Branch {
        let [first, second] = self.next;
        Branch {
            hold: false,
            reach: Reach::of(self.falling, self.wait, &self.stack, self.physics),
            followers: [first, self.held.or(second)],
        }
    }

    fn swapped(&self) -> Option<Branch> {
        let [first, second] = self.next;
        let current = Piece::new(self.falling.piece.kind, Facing::Up);
        let (other, after_other) = match self.held {
            Some(held) => (Some(held), first),
            None => (first, second),
        };
        let other = other.filter(|other| self.can_hold && other.kind != current.kind)?;
        Some(Branch {
            hold: true,
            reach: self.reach_from_entry(other, &self.stack)?,
            followers: [after_other, Some(current)],
        })
    }

    fn reach_from_entry(&self, piece: Piece, stack: &Stack) -> Option<Reach> {
        let falling = Falling::enter(piece, stack, self.physics.rules, self.physics.level)?;
        Some(Reach::of(falling, self.physics.pace, stack, self.physics))
    }
}

/// Evaluates every placement of this piece and of the one that hold would give. If the best
/// leaves a hole or a high stack, it also tries the next piece, until the budget is used. It works
/// in short steps, and gives the same advice however they are spread over time.
#[derive(Clone)]
pub struct Search {
    snapshot: Snapshot,
    stage: Stage,
    budget: usize,
    branches: Vec<Branch>,
    candidates: Vec<Candidate>,
    /// Indices into `candidates`, the most promising first.
    order: Vec<(Reverse<i32>, usize)>,
    /// The place in `order` of the best so far, and its value with the piece after it.
    best: (usize, i32),
}

/// What the next step of a search does. Each finds and evaluates the places of one piece.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Played,
    Swapped,
    Ahead(Trial),
    Done,
}

/// A try of one of the pieces that could follow a candidate.
#[derive(Clone, Copy, PartialEq)]
struct Trial {
    /// The candidate's place in `Search::order`.
    rank: usize,
    follower: usize,
    /// The best value of the followers that were tried before.
    value: i32,
}

impl Search {
    pub fn new(snapshot: Snapshot, effort: Effort) -> Search {
        Search {
            snapshot,
            stage: Stage::Played,
            budget: BUDGET.saturating_mul(effort.0 as usize) / 100,
            branches: Vec::with_capacity(2),
            candidates: Vec::with_capacity(80),
            order: Vec::new(),
            best: (0, i32::MIN),
        }
    }

    pub fn is_done(&self) -> bool {
        self.stage == Stage::Done
    }

    pub fn step(&mut self) {
        self.stage = match self.stage {
            Stage::Played => {
                self.add(self.snapshot.played());
                Stage::Swapped
            }
            Stage::Swapped => {
                if let Some(branch) = self.snapshot.swapped() {
                    self.add(branch);
                }
                self.rank_candidates()
            }
            Stage::Ahead(trial) => self.look_ahead(trial),
            Stage::Done => Stage::Done,
        };
    }

    pub fn finish(mut self) -> Advice {
        while !self.is_done() {
            self.step();
        }
        let best = self.candidate(self.best.0);
        let Branch { hold, reach, .. } = &self.branches[best.branch];
        Advice {
            snapshot: self.snapshot,
            hold: *hold,
            place: best.place,
            presses: [Button::Y]
                .into_iter()
                .chain(reach.presses_reversed(best.node))
                .chain(hold.then_some(Button::X))
                .collect(),
        }
    }

    fn candidate(&self, rank: usize) -> Candidate {
        self.candidates[self.order[rank].1]
    }

    fn add(&mut self, branch: Branch) {
        let Snapshot { stack, well, .. } = &self.snapshot;
        self.candidates
            .extend(branch.reach.places.iter().map(|&(place, node)| Candidate {
                branch: self.branches.len(),
                place,
                node,
                evaluation: evaluate(place, stack, *well),
            }));
        self.branches.push(branch);
    }

    fn rank_candidates(&mut self) -> Stage {
        let totals = self.candidates.iter().map(|it| it.evaluation.total);
        self.order.extend(totals.map(Reverse).zip(0..));
        self.order.sort_unstable();
        let Snapshot { skip, well, .. } = self.snapshot;
        self.best.0 = skip.min(self.order.len() - 1);
        if skip == 0 && (well.is_some() || !is_low_and_solid(&self.candidate(0).evaluation.stack)) {
            self.go_on_to(0)
        } else {
            Stage::Done
        }
    }

    fn go_on_to(&self, rank: usize) -> Stage {
        if self.budget == 0 || rank == self.order.len() {
            return Stage::Done;
        }
        Stage::Ahead(Trial {
            rank,
            follower: 0,
            value: LOSS,
        })
    }

    fn look_ahead(&mut self, mut trial: Trial) -> Stage {
        let candidate = self.candidate(trial.rank);
        let followers = self.branches[candidate.branch].followers;
        let mut followers = followers.into_iter().flatten().skip(trial.follower);
        let (stack, well) = (&candidate.evaluation.stack, self.snapshot.well);
        if let Some(piece) = followers.next()
            && let Some(reach) = self.snapshot.reach_from_entry(piece, stack)
        {
            self.budget = self.budget.saturating_sub(reach.places.len());
            for &(place, _) in &reach.places {
                trial.value = trial.value.max(evaluate(place, stack, well).total);
            }
            if followers.next().is_some() {
                trial.follower += 1;
                return Stage::Ahead(trial);
            }
        }
        let total = candidate.evaluation.move_value + trial.value;
        if total > self.best.1 {
            self.best = (trial.rank, total);
        }
        self.go_on_to(trial.rank + 1)
    }
}
