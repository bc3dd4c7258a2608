//! How a tile looks: its colours, and a number that fits it.

use std::fmt;

use super::board::{self, Rank};
use crate::gfx::{BLACK, Blend, Rgb888, WHITE, rgb};

/// Smaller text than this is hard to read on a small panel.
pub const LEGIBLE: i32 = 9;

const DARK_INK: Rgb888 = rgb(0x776E65);

/// From 2 to 2048. The first two are far enough apart for a 16-bit panel seen askew.
const WARM: [u32; 11] = [
    0xF3ECE2, 0xEDD8A8, 0xF2AE72, 0xF5925E, 0xF5775A, 0xEE5535, 0xE5C25E, 0xE2B23E, 0xD9A024,
    0xC98B16, 0xF2B200,
];

/// From 4096 on, darker each time round.
const COOL: [u32; 8] = [
    0xB06CC8, 0x8461CE, 0x5670D2, 0x3590C8, 0x22A0A0, 0x3AA368, 0x7A9A30, 0xC8508C,
];

pub fn fill(rank: Rank) -> Rgb888 {
    let index = usize::from(rank) - 1;
    match index.checked_sub(WARM.len()) {
        None => rgb(WARM[index]),
        Some(index) => {
            let lap = (index / COOL.len()) as u8;
            rgb(COOL[index % COOL.len()]).mix(BLACK, lap * 32)
        }
    }
}

pub fn ink(rank: Rank) -> Rgb888 {
    if rank <= 2 { DARK_INK } else { WHITE }
}

/// A tile's number, whole if it can be read that way, else as 16K, 2M and so on.
pub struct Label {
    number: u64,
    unit: &'static str,
    /// Its em size.
    pub size: i32,
}

impl Label {
    pub fn new(rank: Rank, tile: i32) -> Label {
        let whole = Label::fitted(board::value(rank), "", tile);
        if whole.size >= LEGIBLE || rank < 10 {
            return whole;
        }
        let unit = ["K", "M", "G", "T", "P", "E"][usize::from(rank / 10) - 1];
        Label::fitted(1 << (rank % 10), unit, tile)
    }

    fn fitted(number: u64, unit: &'static str, tile: i32) -> Label {
        let characters = number.ilog10() as i32 + 1 + unit.len() as i32;
        // A figure is 0.6 em wide. Numbers keep a wide margin until they are hard to read.
        let filling = |width: i32| width * 5 / (3 * characters);
        let roomy = filling(tile * 4 / 5).min(tile * 52 / 100);
        let tight = filling(tile - tile / 12 * 2).min(tile * 2 / 3);
        Label {
            number,
            unit,
            size: roomy.max(tight.min(LEGIBLE)),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.number, self.unit)
    }
}
