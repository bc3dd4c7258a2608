//! Exact play while six large tiles fill the block of `formation`, which is where games are lost.
//!
//! The block must not move. The other ten cells must make a tile that merges with the anchor, and
//! then stay in play for a while. The chance of that is found for every position on the way, by
//! expectimax to the very end. Positions are shared between blocks, because only the anchor's
//! rank matters. All is in integers.

use super::bitboard::{Bitboards, rank_at};
use super::chances::{CERTAIN, Chance, Chances};
use super::formation::ANCHOR;
use super::model::Model;
use crate::games::twenty48::board::{self, Direction, Rank};

const BLOCK: u64 = 0x0FFF_0FFF;
const BLOCK_NEIGHBOURS: [(usize, usize); 7] =
    [(0, 1), (1, 2), (4, 5), (5, 6), (0, 4), (1, 5), (2, 6)];
const UPPER_CELLS: [usize; 6] = [3, 7, 8, 9, 10, 11];
const BOTTOM_ROW: [usize; 4] = [12, 13, 14, 15];
const ANCHOR_BIT: u64 = 1 << (4 * ANCHOR);
/// Replaces the six large tiles with ones that merge with nothing. The anchor keeps its own rank
/// until a tile has merged with it, and is replaced too after that.
const WALL: u64 = 0x0EFE_0FEF;

/// The anchors that are solved: 64 to 512.
const FIRST_ANCHOR: Rank = 6;
const LAST_ANCHOR: Rank = 9;
/// For each, the highest rank allowed in each cell, with the last cell first. Keeping the larger
/// tiles along the block leaves few enough positions to store.
const RANK_LIMITS: [u64; 4] = [
    0x4444_4445_4FFF_5FFF,
    0x4444_4456_5FFF_6FFF,
    0x4555_5567_6FFF_7FFF,
    0x4555_6678_7FFF_8FFF,
];
/// Once the loose tiles add up to the anchor, they may be anywhere but in the bottom row.
const FINAL_LIMITS: u64 = 0x0000_FFFF_FFFF_FFFF;
/// The merge must come before they exceed it by this much.
const SURPLUS: u64 = 24;
/// After the merge, play must last until they add up to this.
const SAFE_SUM: u64 = 48;

/// Below these chances the search does better, by moving the block. It has more ways to do so
/// while the block holds a second tile below `HUGE_RANK`.
const LEAST_CHANCE: Chance = CERTAIN / 5;
const LEAST_CHANCE_IN_SMALL_BLOCK: Chance = CERTAIN / 10 * 9;
const HUGE_RANK: Rank = 9;

/// Works out the best move exactly, once few cells are left to play in.
pub struct Endgame {
    boards: &'static Bitboards,
    chances: Chances,
}

impl Endgame {
    pub fn new() -> Endgame {
        Endgame {
            boards: Bitboards::get(),
            chances: Chances::new(),
        }
    }

    /// `None` if this is no such position, or a poor one.
    pub fn choose(&mut self, bits: u64) -> Option<Direction> {
        let rank = |cell| rank_at(bits, cell);
        let next_smallest = [0, 1, 2, 4, 5].map(rank).into_iter().min()?;
        let mut anchor = rank(ANCHOR);
        let can_merge = BLOCK_NEIGHBOURS
            .iter()
            .any(|&(one, other)| rank(one) == rank(other));
        if anchor < FIRST_ANCHOR || anchor > next_smallest || can_merge {
            return None;
        }
        let mut loose = UPPER_CELLS.into_iter().chain(BOTTOM_ROW).map(rank);
        let sum = loose.clone().map(board::value).sum();
        // The way to a tile starts like the way to half of it, so those positions are stored once.
        while anchor > FIRST_ANCHOR + 1 && sum + 32 < board::value(anchor - 1) {
            anchor -= 1;
        }
        if anchor > LAST_ANCHOR || loose.any(|rank| rank > anchor) {
            return None;
        }
        let (chance, direction) = self.best_move(bits & !BLOCK | block(anchor), anchor, sum);
        let least = if next_smallest < HUGE_RANK {
            LEAST_CHANCE_IN_SMALL_BLOCK
        } else {
            LEAST_CHANCE
        };
        (chance >= least).then_some(direction)
    }

    /// `sum` is that of the tiles outside the block.
    fn best_move(&mut self, bits: u64, anchor: Rank, sum: u64) -> (Chance, Direction) {
        let mut best = (0, Direction::Left);
        for (after, direction) in self.boards.moves(bits).into_iter().zip(Direction::ALL) {
            if after != bits {
                let chance = self.after_move(after, anchor, sum);
                if chance > best.0 {
                    best = (chance, direction);
                }
            }
        }
        best
    }

    fn after_move(&mut self, mut bits: u64, anchor: Rank, mut sum: u64) -> Chance {
        if bits & BLOCK == block(anchor + 1) {
            (bits, sum) = (bits & !BLOCK | WALL, sum - board::value(anchor));
        }
        let stage = if bits & BLOCK == WALL {
            if sum >= SAFE_SUM {
                return CERTAIN;
            }
            0
        } else if bits & BLOCK == block(anchor) && is_within_limits(bits, anchor, sum) {
            1 + anchor - FIRST_ANCHOR
        } else {
            return 0;
        };
        let key = key(bits, stage);
        self.chances.get(key).unwrap_or_else(|| {
            let chance = self.before_tile(bits, anchor, sum);
            self.chances.insert(key, chance);
            chance
        })
    }

    fn before_tile(&mut self, bits: u64, anchor: Rank, sum: u64) -> Chance {
        let mut free = self.boards.free_cells(bits);
        let (outcomes, mut total) = (10 * free.count_ones(), 0);
        while free != 0 {
            let cell = free & free.wrapping_neg();
            free ^= cell;
            for (rank, tenths) in [(1, 9), (2, 1)] {
                let with_tile = self.boards.place(bits, cell, rank);
                let (chance, _) = self.best_move(with_tile, anchor, sum + board::value(rank));
                total += tenths * u32::from(chance);
            }
        }
        ((total + outcomes / 2) / outcomes) as Chance
    }
}

fn block(anchor: Rank) -> u64 {
    WALL & !(0xF * ANCHOR_BIT) | (u64::from(anchor) * ANCHOR_BIT)
}

fn is_within_limits(bits: u64, anchor: Rank, sum: u64) -> bool {
    const EVEN_CELLS: u64 = 0x0F0F_0F0F_0F0F_0F0F;
    const CARRIES: u64 = 0x1010_1010_1010_1010;
    let goal = board::value(anchor);
    let relaxed = if sum < goal { 0 } else { FINAL_LIMITS };
    let limits = RANK_LIMITS[usize::from(anchor - FIRST_ANCHOR)] | relaxed;
    // Eight cells at a time: one that is over its limit borrows the bit above it.
    let room = |shift: u32| (limits >> shift & EVEN_CELLS | CARRIES) - (bits >> shift & EVEN_CELLS);
    sum <= goal + SURPLUS && room(0) & room(4) & CARRIES == CARRIES
}

/// Below 5 × 10⁶ × 6⁴, which fits the 33 bits of a key in `Chances`: no loose tile is above 512,
/// and none in the bottom row above 32.
fn key(bits: u64, stage: u8) -> u64 {
    let digits = |base| move |key, cell| key * base + u64::from(rank_at(bits, cell));
    let upper = UPPER_CELLS.into_iter().fold(u64::from(stage), digits(10));
    BOTTOM_ROW.into_iter().fold(upper, digits(6))
}
