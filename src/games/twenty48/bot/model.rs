//! The operations that the search needs, and an implementation for boards of any size.

use super::heuristic::{cost_of_defeat, line_value};
use crate::games::twenty48::board::{Board, Direction, Rank};

/// An odd number whose multiples scatter bits well.
pub const HASH_MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

/// A way to store, move and evaluate positions, which the search can work with.
pub trait Model {
    type Position: Copy + PartialEq;

    /// Where each of `Direction::ALL` leads: to the same position, if nothing moves.
    fn moves(&self, position: Self::Position) -> [Self::Position; 4];
    /// One bit for each free cell.
    fn free_cells(&self, position: Self::Position) -> u64;
    /// `cell` is one of those bits.
    fn place(&self, position: Self::Position, cell: u64, rank: Rank) -> Self::Position;
    fn value(&self, position: Self::Position) -> f32;
    /// The best value after one move, or minus infinity if there is no move.
    fn value_after_move(&self, position: Self::Position) -> f32 {
        let moves = self.moves(position).into_iter();
        moves
            .filter(|&after| after != position)
            .map(|after| self.value(after))
            .fold(f32::NEG_INFINITY, larger)
    }
    /// The value of a lost game, in a search from `board`.
    fn value_of_defeat(&self, board: &Board) -> f32 {
        AnyBoard.value(*board) - cost_of_defeat(board.top_rank()) as f32
    }
    /// A hash that identifies the position.
    fn key(&self, position: Self::Position) -> u64;
}

/// The model for any size and any tile, which moves by the game's own rules.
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

    fn value(&self, board: Board) -> f32 {
        let (size, cells) = (board.size(), board.cells());
        let mut column = [0; Board::MAX_SIZE];
        let mut value = 0;
        for (x, row) in cells.chunks(size).enumerate() {
            (0..size).for_each(|y| column[y] = cells[y * size + x]);
            value += line_value(row) + line_value(&column[..size]);
        }
        value as f32
    }

    fn key(&self, board: Board) -> u64 {
        let mix =
            |key: u64, &rank| (key.rotate_left(23) ^ u64::from(rank)).wrapping_mul(HASH_MULTIPLIER);
        board.cells().iter().fold(1, mix)
    }
}

/// One instruction, where `f32::max` spends several on NaN, which cannot occur here.
pub fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}
