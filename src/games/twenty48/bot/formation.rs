//! The strongest player's evaluation of a 4×4 board. It gathers the large tiles in the block of
//! two rows and three columns at the top left, where `endgame` can take over.
//!
//! The value of a line follows the macroxue/2048-ai project, with other weights.

use super::bitboard::{Bitboards, nibbles, rank_at, sum_over_lines};
use super::model::Model;
use crate::games::twenty48::board::{Board, Rank};

/// The block's last cell, which should hold its smallest tile.
pub const ANCHOR: usize = 6;
/// The cells outside the block where a large tile would stay for good.
const BESIDE_BLOCK: [usize; 2] = [3, 8];
/// Smaller tiles may lie anywhere.
const LARGE_RANK: Rank = 5;

const EQUAL_NEIGHBOURS: i32 = 2;
const OUT_OF_ORDER: i32 = 12;
const OUTSIDE_BLOCK: i32 = 8;
const DEFEAT: f32 = 500_000.0;

/// A little more than twice that of the rank below, so that merging pays.
fn weight(rank: Rank) -> i32 {
    i32::from(rank) << rank
}

/// Rewards a line that falls from its first cell.
fn line_value(line: u64) -> f32 {
    let weights = [0, 1, 2, 3].map(|cell| weight(rank_at(line, cell)));
    let pairs = weights.windows(2).map(|pair| match pair[0] - pair[1] {
        0 => (2 + EQUAL_NEIGHBOURS) * pair[0],
        1.. => pair[0] + pair[1],
        fall => OUT_OF_ORDER * fall,
    });
    (weights[0] + pairs.sum::<i32>()) as f32
}

/// Evaluates a board by how well its large tiles are gathered.
pub struct Formation {
    boards: &'static Bitboards,
    line_values: Box<[f32; 1 << 16]>,
    /// By the ranks of the anchor and of a tile beside the block.
    outside_penalties: [[f32; 16]; 16],
}

impl Formation {
    pub fn new() -> Formation {
        let line_values: Box<[f32]> = (0..1 << 16).map(line_value).collect();
        let penalty = |anchor, rank| {
            if rank >= LARGE_RANK && rank > anchor {
                (OUTSIDE_BLOCK * (weight(rank) - weight(anchor))) as f32
            } else {
                0.0
            }
        };
        Formation {
            boards: Bitboards::get(),
            line_values: line_values.try_into().expect("one for each line"),
            outside_penalties: std::array::from_fn(|anchor| {
                std::array::from_fn(|rank| penalty(anchor as Rank, rank as Rank))
            }),
        }
    }
}

impl Model for Formation {
    type Position = u64;

    fn moves(&self, bits: u64) -> [u64; 4] {
        self.boards.moves(bits)
    }

    fn free_cells(&self, bits: u64) -> u64 {
        self.boards.free_cells(bits)
    }

    fn place(&self, bits: u64, cell: u64, rank: Rank) -> u64 {
        self.boards.place(bits, cell, rank)
    }

    fn value(&self, bits: u64) -> f32 {
        let rank = |cell| usize::from(rank_at(bits, cell));
        let penalty = |cell| self.outside_penalties[rank(ANCHOR)][rank(cell)];
        let outside = penalty(BESIDE_BLOCK[0]) + penalty(BESIDE_BLOCK[1]);
        sum_over_lines(bits, |line| self.line_values[usize::from(line)]) - outside
    }

    fn value_of_defeat(&self, board: &Board) -> f32 {
        self.value(nibbles(board.cells())) - DEFEAT
    }

    fn key(&self, bits: u64) -> u64 {
        bits
    }
}
