//! Expectimax: the best move against the average new tile, as deep as a budget allows.
//!
//! Floats are only added, multiplied and divided, which gives the same bits everywhere.

use super::model::{HASH_MULTIPLIER, Model, larger};
use crate::games::twenty48::board::{Board, Direction};

/// For each pass: how many new tiles it looks ahead, and the least probability that it follows.
const PASSES: [(u32, f32); 8] = [
    (2, 1e-2),
    (3, 1e-3),
    (4, 3e-4),
    (5, 1e-4),
    (6, 3e-5),
    (7, 1e-5),
    (8, 3e-6),
    (9, 1e-6),
];

/// A pass takes about this many times the positions of those before it.
const GROWTH: u32 = 3;
/// A move that looks this much worse than another is searched two tiles less deep, which
/// saves three quarters of the work. One that a pass found this much worse is dropped.
const BAD_MOVE_MARGIN: f32 = 100_000.0;
/// If the best move looks this much worse after a pass than before, the whole budget is used.
const DANGER_MARGIN: f32 = 20_000.0;

/// The value of a position, and how many tiles deep it was searched.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    value: f32,
    depth: u32,
}

/// The positions that a pass has evaluated, since different moves often lead to the same one.
/// It takes 2 MB at most.
#[derive(Default)]
pub struct TranspositionTable(Vec<Entry>);

impl TranspositionTable {
    fn reset(&mut self, positions: u32) {
        let slots = (positions / 2).clamp(1 << 6, 1 << 17).next_power_of_two();
        self.0.clear();
        self.0.resize(slots as usize, Entry::default());
    }

    fn slot(&mut self, key: u64) -> &mut Entry {
        let index = (key.wrapping_mul(HASH_MULTIPLIER) >> 44) as usize & (self.0.len() - 1);
        &mut self.0[index]
    }
}

/// One search for the best move, and what it has spent of its budget.
pub struct Search<'a, M> {
    model: &'a M,
    table: &'a mut TranspositionTable,
    /// The positions that may be looked at, and those that have been.
    budget: u32,
    spent: u32,
    /// The part of the budget that is used while no danger is found.
    base_budget: u32,
    least_chance: f32,
    /// The value of a lost game.
    defeat: f32,
}

impl<'a, M: Model> Search<'a, M> {
    pub fn new(
        model: &'a M,
        board: &Board,
        budget: u32,
        table: &'a mut TranspositionTable,
    ) -> Self {
        // Tiles of different values cannot merge, so the more of them, the harder the game.
        let ranks = board.cells().iter().filter(|&&rank| rank > 0);
        let values = ranks.fold(0u64, |seen, rank| seen | 1 << rank);
        let easiness = 11u32.saturating_sub(values.count_ones()).clamp(1, 5);
        Search {
            model,
            table,
            budget,
            spent: 0,
            base_budget: budget >> easiness,
            least_chance: 0.0,
            defeat: model.value_of_defeat(board),
        }
    }

    pub fn choose(&mut self, position: M::Position) -> Option<Direction> {
        let moves = Direction::ALL.into_iter().zip(self.model.moves(position));
        let mut candidates: Vec<_> = moves
            .filter(|&(_, after)| after != position)
            .map(|(direction, after)| (direction, after, self.model.value(after)))
            .collect();
        let best_of = |candidates: &[(Direction, M::Position, f32)]| {
            let best = candidates.iter().max_by(|a, b| a.2.total_cmp(&b.2));
            best.map(|&(direction, _, value)| (direction, value))
        };
        let (mut choice, static_value) = best_of(&candidates)?;
        let mut allowed = self.base_budget;
        for (depth, least_chance) in PASSES {
            let expected = self.spent.saturating_mul(GROWTH);
            if candidates.len() == 1 || self.spent.saturating_add(expected) > allowed {
                break;
            }
            self.table.reset(expected);
            self.least_chance = least_chance;
            for (_, after, value) in &mut candidates {
                *value = self.before_tile(*after, depth, 1.0);
            }
            if self.spent >= self.budget {
                break;
            }
            let (direction, best_value) = best_of(&candidates)?;
            choice = direction;
            if best_value < static_value - DANGER_MARGIN {
                allowed = self.budget;
            } else if depth > 3 {
                candidates.retain(|&(_, _, value)| value >= best_value - BAD_MOVE_MARGIN);
            }
        }
        Some(choice)
    }

    /// The mean over the tiles that may appear, in a position that has this `chance` to arise.
    fn before_tile(&mut self, position: M::Position, depth: u32, chance: f32) -> f32 {
        let key = self.model.key(position);
        let entry = *self.table.slot(key);
        if entry.key == key && entry.depth >= depth {
            return entry.value;
        }
        let mut free = self.model.free_cells(position);
        let share = 1.0 / free.count_ones() as f32;
        let (two, four) = (0.9 * share, 0.1 * share);
        let is_last = depth == 1 || chance * two < self.least_chance;
        let mut value = 0.0;
        while free != 0 && self.spent < self.budget {
            let cell = free & free.wrapping_neg();
            free ^= cell;
            let with = |rank| self.model.place(position, cell, rank);
            let (with_two, with_four) = (with(1), with(2));
            value += if is_last {
                // Most positions are here, where a 4 would double the work and change little.
                share * self.before_last_move(with_two)
            } else {
                // A 4 counts as two tiles: the same position then always has the same depth.
                two * self.before_move(with_two, depth - 1, chance * two)
                    + four * self.before_move(with_four, depth - 2, chance * four)
            };
        }
        *self.table.slot(key) = Entry { key, value, depth };
        value
    }

    fn before_move(&mut self, position: M::Position, depth: u32, chance: f32) -> f32 {
        if depth == 0 || chance < self.least_chance {
            return self.before_last_move(position);
        }
        self.spent += 1;
        let moves = self.model.moves(position);
        let mut static_values = [f32::NEG_INFINITY; 4];
        for (value, after) in static_values.iter_mut().zip(moves) {
            if after != position {
                *value = self.model.value(after);
            }
        }
        let threshold = static_values.into_iter().fold(self.defeat, larger) - BAD_MOVE_MARGIN;
        let mut best = self.defeat;
        for (value, after) in static_values.into_iter().zip(moves) {
            let depth = depth.saturating_sub(if value >= threshold { 0 } else { 2 });
            let value = if depth > 0 && after != position {
                self.before_tile(after, depth, chance)
            } else {
                value
            };
            best = larger(best, value);
        }
        best
    }

    fn before_last_move(&mut self, position: M::Position) -> f32 {
        self.spent += 1;
        larger(self.defeat, self.model.value_after_move(position))
    }
}
