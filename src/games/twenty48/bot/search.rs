//! Expectimax: the best move against the average new tile, as deep as a budget allows.
//!
//! Floats are only added, multiplied and divided, which gives the same bits everywhere.

use super::heuristic::{cost_of_defeat, line_worth};
use crate::games::twenty48::board::{Board, Direction, Rank};

/// Each pass looks this many new tiles ahead, and ignores what is less likely than this.
const PASSES: [(u32, f32); 9] = [
    (1, 0.0),
    (2, 0.01),
    (3, 0.003),
    (4, 0.001),
    (5, 0.000_3),
    (6, 0.000_1),
    (7, 0.000_03),
    (8, 0.000_01),
    (9, 0.000_003),
];

/// A pass takes about this many times the positions of those before it.
const GROWTH: u32 = 5;
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

/// A way of holding positions.
pub trait Model {
    type Position: Copy + PartialEq;

    /// Where each of `Direction::ALL` leads: to the same position, if nothing moves.
    fn moves(&self, position: Self::Position) -> [Self::Position; 4];
    /// One bit for each.
    fn free_cells(&self, position: Self::Position) -> u64;
    /// `cell` is one of those bits.
    fn place(&self, position: Self::Position, cell: u64, rank: Rank) -> Self::Position;
    fn worth(&self, position: Self::Position) -> f32;
    /// Tells it from the other positions of a search.
    fn key(&self, position: Self::Position) -> u64;
}

/// Any size and any tile, by the game's own rules.
pub struct AnyBoard;

impl Model for AnyBoard {
    type Position = Board;

    fn moves(&self, board: Board) -> [Board; 4] {
        Direction::ALL.map(|direction| board.slide(direction).unwrap_or(board))
    }

    fn free_cells(&self, board: Board) -> u64 {
        board.free_cells().map(|cell| 1 << cell).sum()
    }

    fn place(&self, board: Board, cell: u64, rank: Rank) -> Board {
        board.with(cell.trailing_zeros() as usize, rank)
    }

    fn worth(&self, board: Board) -> f32 {
        let (size, cells) = (board.size(), board.cells());
        let mut column = [0; Board::MAX_SIZE];
        let mut worth = 0;
        for (x, row) in cells.chunks(size).enumerate() {
            (0..size).for_each(|y| column[y] = cells[y * size + x]);
            worth += line_worth(row) + line_worth(&column[..size]);
        }
        worth as f32
    }

    fn key(&self, board: Board) -> u64 {
        let mix = |key: u64, &rank| (key.rotate_left(23) ^ u64::from(rank)).wrapping_mul(MIXER);
        board.cells().iter().fold(1, mix)
    }
}

#[derive(Clone, Copy, Default)]
struct Known {
    key: u64,
    worth: f32,
    depth: u32,
}

/// The positions that a pass has judged, since many orders of moves meet again: 2 MB at most.
#[derive(Default)]
pub struct Memory(Vec<Known>);

impl Memory {
    fn reset(&mut self, positions: u32) {
        let slots = (positions / 8).clamp(1 << 6, 1 << 17).next_power_of_two();
        self.0.clear();
        self.0.resize(slots as usize, Known::default());
    }

    fn slot(&mut self, key: u64) -> &mut Known {
        let index = (key.wrapping_mul(MIXER) >> 44) as usize & (self.0.len() - 1);
        &mut self.0[index]
    }
}

pub struct Search<'a, M> {
    model: &'a M,
    memory: &'a mut Memory,
    /// The positions that may be looked at, and those that have been.
    budget: u32,
    spent: u32,
    least_chance: f32,
    /// The worth of a lost game.
    defeat: f32,
    /// The part of the budget that is used while no defeat is in sight.
    calm_budget: u32,
    /// The summed chances of the defeats that were met.
    peril: f32,
}

impl<'a, M: Model> Search<'a, M> {
    pub fn new(model: &'a M, board: &Board, budget: u32, memory: &'a mut Memory) -> Self {
        // Tiles of different values cannot merge, so the more of them, the harder the game.
        let values = (board.cells().iter()).fold(0u64, |seen, rank| seen | 1 << rank) >> 1;
        let ease = 11u32.saturating_sub(values.count_ones()).min(4);
        Search {
            model,
            memory,
            budget,
            spent: 0,
            least_chance: 0.0,
            defeat: AnyBoard.worth(*board) - cost_of_defeat(board.top_rank()) as f32,
            calm_budget: budget >> ease,
            peril: 0.0,
        }
    }

    pub fn choose(&mut self, position: M::Position) -> Option<Direction> {
        let moves = Direction::ALL.into_iter().zip(self.model.moves(position));
        let moves: Vec<_> = moves.filter(|&(_, after)| after != position).collect();
        let mut choice = self.best_of(&moves, 0);
        for (depth, least_chance) in PASSES {
            let calm = self.peril < 0.01;
            let allowed = if calm { self.calm_budget } else { self.budget };
            let expected = self.spent.saturating_mul(GROWTH);
            if moves.len() < 2 || expected > allowed {
                break;
            }
            self.memory.reset(expected);
            self.least_chance = least_chance;
            let deeper = self.best_of(&moves, depth);
            if self.spent < self.budget {
                choice = deeper;
            }
        }
        choice
    }

    fn best_of(&mut self, moves: &[(Direction, M::Position)], depth: u32) -> Option<Direction> {
        let judged = (moves.iter()).map(|&(direction, after)| match depth {
            0 => (direction, self.model.worth(after)),
            _ => (direction, self.before_tile(after, depth, 1.0)),
        });
        let best = judged.max_by(|one, other| one.1.total_cmp(&other.1));
        best.map(|(direction, _)| direction)
    }

    /// The mean over the tiles that may appear, in a position that has this `chance` to arise.
    fn before_tile(&mut self, position: M::Position, depth: u32, chance: f32) -> f32 {
        let key = self.model.key(position);
        let known = *self.memory.slot(key);
        if known.key == key && known.depth >= depth {
            return known.worth;
        }
        let mut free = self.model.free_cells(position);
        let share = 1.0 / free.count_ones() as f32;
        let mut worth = 0.0;
        while free != 0 && self.spent < self.budget {
            let cell = free & free.wrapping_neg();
            free ^= cell;
            for (rank, odds) in [(1, 0.9 * share), (2, 0.1 * share)] {
                let next = self.model.place(position, cell, rank);
                worth += odds * self.before_move(next, depth - 1, chance * odds);
            }
        }
        *self.memory.slot(key) = Known { key, worth, depth };
        worth
    }

    #[inline(always)]
    fn before_move(&mut self, position: M::Position, depth: u32, chance: f32) -> f32 {
        self.spent += 1;
        let moves = self.model.moves(position);
        let mut best = self.defeat;
        if depth == 0 || chance < self.least_chance {
            for after in moves {
                let worth = self.model.worth(after);
                if after != position && worth > best {
                    best = worth;
                }
            }
        } else {
            for after in moves.into_iter().filter(|&after| after != position) {
                best = best.max(self.before_tile(after, depth, chance));
            }
        }
        if best == self.defeat {
            self.peril += chance;
        }
        best
    }
}
