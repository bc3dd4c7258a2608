//! A 4×4 board in one `u64`, four bits a cell, moved and evaluated a row at a time by tables.

use std::sync::OnceLock;

use super::heuristic::line_value;
use super::model::{Model, larger};
use crate::games::twenty48::board::{self, Board, Direction, Rank};

const ROWS: usize = 1 << 16;
const LOW_BITS: u64 = 0x1111_1111_1111_1111;

/// `None` for another size, or if a search could make a 65536, which four bits cannot hold.
pub fn pack(board: &Board) -> Option<u64> {
    let values = board.cells().iter().map(|&rank| board::value(rank));
    let fits = board.size() == 4 && values.fold(0, u64::saturating_add) < 65536 - 64;
    fits.then(|| nibbles(board.cells()))
}

pub fn nibbles(ranks: &[Rank]) -> u64 {
    ranks
        .iter()
        .rev()
        .fold(0, |bits, &rank| bits << 4 | u64::from(rank & 0xF))
}

pub fn rank_at(bits: u64, cell: usize) -> Rank {
    (bits >> (4 * cell) & 0xF) as Rank
}

/// Mirrors each 2×2 block of cells in its diagonal, then the blocks in the board's.
pub fn transpose(bits: u64) -> u64 {
    let swap = |bits: u64, mask: u64, distance: u32| {
        let differing = (bits ^ bits >> distance) & mask;
        bits ^ differing ^ differing << distance
    };
    let blocks = swap(bits, 0x0000_F0F0_0000_F0F0, 12);
    swap(blocks, 0x0000_0000_FF00_FF00, 24)
}

/// Adds up the values of the four rows and the four columns.
pub fn sum_over_lines(bits: u64, value: impl Fn(u16) -> f32) -> f32 {
    let rows = |bits: u64| {
        let row = |shift: u32| value((bits >> shift) as u16);
        (row(0) + row(16)) + (row(32) + row(48))
    };
    rows(bits) + rows(transpose(bits))
}

/// The precomputed results for one row, kept together so that it costs one cache line.
#[derive(Clone, Copy)]
struct Row {
    left: u16,
    right: u16,
    value: f32,
}

impl Row {
    fn new(bits: usize) -> Row {
        let ranks = [0, 1, 2, 3].map(|cell| rank_at(bits as u64, cell));
        let board = (0..4).fold(Board::empty(4), |board, cell| board.with(cell, ranks[cell]));
        let slid = |direction| nibbles(&board.slide(direction).unwrap_or(board).cells()[..4]);
        Row {
            left: slid(Direction::Left) as u16,
            right: slid(Direction::Right) as u16,
            value: line_value(&ranks) as f32,
        }
    }
}

/// Moves and evaluates 4×4 boards by a table of every possible row: 512 KB, made on first use.
pub struct Bitboards(Box<[Row; ROWS]>);

impl Bitboards {
    pub fn get() -> &'static Bitboards {
        static TABLE: OnceLock<Bitboards> = OnceLock::new();
        TABLE.get_or_init(|| {
            let rows: Box<[Row]> = (0..ROWS).map(Row::new).collect();
            Bitboards(rows.try_into().ok().expect("one for each row"))
        })
    }

    fn row(&self, bits: u64, shift: u32) -> &Row {
        &self.0[usize::from((bits >> shift) as u16)]
    }

    fn left_and_right(&self, bits: u64) -> (u64, u64) {
        let (mut left, mut right) = (0, 0);
        for shift in [0, 16, 32, 48] {
            let row = self.row(bits, shift);
            left |= u64::from(row.left) << shift;
            right |= u64::from(row.right) << shift;
        }
        (left, right)
    }

    fn best_sideways(&self, bits: u64) -> f32 {
        let (left, right) = self.left_and_right(bits);
        // A lookup, because a branch here could not be predicted.
        let penalty = |after| [0.0, f32::INFINITY][usize::from(after == bits)];
        larger(
            self.value(left) - penalty(left),
            self.value(right) - penalty(right),
        )
    }
}

impl Model for Bitboards {
    type Position = u64;

    fn moves(&self, bits: u64) -> [u64; 4] {
        let (left, right) = self.left_and_right(bits);
        let (up, down) = self.left_and_right(transpose(bits));
        [left, right, transpose(up), transpose(down)]
    }

    fn free_cells(&self, bits: u64) -> u64 {
        let pairs = bits | bits >> 2;
        !(pairs | pairs >> 1) & LOW_BITS
    }

    fn place(&self, bits: u64, cell: u64, rank: Rank) -> u64 {
        bits | (cell * u64::from(rank))
    }

    fn value(&self, bits: u64) -> f32 {
        sum_over_lines(bits, |line| self.row(line.into(), 0).value)
    }

    fn value_after_move(&self, bits: u64) -> f32 {
        // A transposed board has the same value, so it need not be transposed back.
        let vertical = self.best_sideways(transpose(bits));
        larger(self.best_sideways(bits), vertical)
    }

    fn key(&self, bits: u64) -> u64 {
        bits
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{Rng, SeedableRng};

    use super::super::model::AnyBoard;
    use super::*;

    #[test]
    fn the_tables_agree_with_the_rules() {
        let (fast, mut rng) = (Bitboards::get(), Xoshiro256PlusPlus::seed_from_u64(4));
        for ranks in (2..13).cycle().take(2000) {
            let fill = |board: Board, cell| board.with(cell, (rng.next_u32() % ranks) as Rank);
            let board = (0..16).fold(Board::empty(4), fill);
            let bits = pack(&board).unwrap();
            assert_eq!(
                fast.moves(bits).map(Some),
                AnyBoard.moves(board).map(|it| pack(&it))
            );
            assert_eq!(fast.value(bits), AnyBoard.value(board));
            assert_eq!(
                fast.value_after_move(bits),
                AnyBoard.value_after_move(board)
            );
            let free = board.free_cells().map(|cell| 1 << (4 * cell));
            assert_eq!(fast.free_cells(bits), free.sum::<u64>());
        }
    }
}
