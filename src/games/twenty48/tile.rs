//! How a tile looks: its colours, and a number that fits it.

use super::board::{self, Rank};
use crate::games::numbers::{DIGIT_WIDTH, digits};
use crate::gfx::{
    BLACK, Blend, Layout, MIN_TEXT_SIZE, Rectangle, Rgb888, Scene, Style, WHITE, rgb,
};

/// The grey of the original game. It has enough contrast only in large type.
const SOFT_INK: Rgb888 = rgb(0x776E65);
const LARGE_TYPE: i32 = 24;
const DARK_INK: Rgb888 = rgb(0x3D3025);

/// From 2 to 2048, with the colour of the number. The first two are far enough apart for a
/// 16-bit panel seen at an angle. From 128 on, each has a hue of its own.
const TILES: [(u32, Rgb888); 11] = [
    (0xF3ECE2, DARK_INK),
    (0xEDD8A8, DARK_INK),
    (0xF5B273, DARK_INK),
    (0xF28F55, DARK_INK),
    (0xCF4629, WHITE),
    (0xA32638, WHITE),
    (0xF2D354, DARK_INK),
    (0x9CC96B, DARK_INK),
    (0x1F7F80, WHITE),
    (0x3A63B8, WHITE),
    (0xFFB400, DARK_INK),
];

/// From 4096 on, with white numbers. They repeat, darker each time.
const HUGE_TILES: [u32; 8] = [
    0x8F4FB3, 0xBD3D7E, 0x5B48B8, 0x2B7F4A, 0x1E6A96, 0x8C5A22, 0x66731F, 0x6B2A5E,
];

pub fn fill(rank: Rank) -> Rgb888 {
    let index = usize::from(rank) - 1;
    match index.checked_sub(TILES.len()) {
        None => rgb(TILES[index].0),
        Some(index) => {
            let lap = (index / HUGE_TILES.len()) as u8;
            rgb(HUGE_TILES[index % HUGE_TILES.len()]).mix(BLACK, lap * 32)
        }
    }
}

pub fn ink(rank: Rank, size: i32) -> Rgb888 {
    match TILES.get(usize::from(rank) - 1) {
        Some(_) if rank <= 2 && size >= LARGE_TYPE => SOFT_INK,
        Some(&(_, ink)) => ink,
        None => WHITE,
    }
}

/// A tile's number: whole if it is legible that way, else as 16K, 2M and so on.
pub struct Label {
    number: u64,
    unit: &'static str,
    /// The unit goes on a second line.
    stacked: bool,
    /// Its em size.
    pub size: i32,
}

impl Label {
    pub fn new(rank: Rank, tile: i32) -> Label {
        let whole = Label::fitted(board::value(rank), "", tile);
        if whole.size >= MIN_TEXT_SIZE || rank < 10 {
            return whole;
        }
        let unit = ["K", "M", "G", "T", "P", "E"][usize::from(rank / 10) - 1];
        let (number, two_lines_fit) = (1 << (rank % 10), tile >= 16);
        match Label::fitted(number, unit, tile) {
            label if label.size >= MIN_TEXT_SIZE || !two_lines_fit => label,
            label => Label {
                stacked: true,
                size: MIN_TEXT_SIZE,
                ..label
            },
        }
    }

    fn fitted(number: u64, unit: &'static str, tile: i32) -> Label {
        let unit_width = match unit {
            "" => 0,
            "M" => 86,
            _ => 72,
        };
        let filling = |width: i32| width * 100 / (digits(number) * DIGIT_WIDTH + unit_width);
        // Numbers keep a wide margin until they are hard to read.
        let roomy = filling(tile * 4 / 5).min(tile * 52 / 100);
        let tight = filling(tile).min(tile * 4 / 5);
        Label {
            number,
            unit,
            stacked: false,
            size: roomy.max(tight.min(MIN_TEXT_SIZE)),
        }
    }

    pub fn draw(&self, scene: &mut Scene, area: Rectangle, color: Rgb888) {
        let (Label { number, unit, .. }, style) = (self, Style::new(self.size, color).bold());
        if self.stacked {
            let room = area.centered(area.w(), 16);
            scene.text(room.row(0, 2, 0), number, style);
            scene.text(room.row(1, 2, 0), unit, style);
        } else {
            scene.text(area, format_args!("{number}{unit}"), style);
        }
    }
}
