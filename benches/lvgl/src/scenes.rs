//! The 2048 scenes of `fbarcade bench`, as LVGL objects.

use crate::lvgl::{Display, Object};

const BACKGROUND: u32 = 0xFAF8EF;
const PANEL: u32 = 0xB5A596;
const CELL: u32 = 0xCCC0B4;
const CARD: u32 = 0xEDE4D8;
const TEXT: u32 = 0x4A4138;
const MUTED: u32 = 0x6C6156;
const WHITE: u32 = 0xFFFFFF;
const DARK: u32 = 0x3D3025;
/// From 2 to 2048, with the colour of the number.
const TILES: [(u32, u32); 11] = [
    (0xF3ECE2, 0x776E65),
    (0xEDD8A8, 0x776E65),
    (0xF5B273, DARK),
    (0xF28F55, DARK),
    (0xCF4629, WHITE),
    (0xA32638, WHITE),
    (0xF2D354, DARK),
    (0x9CC96B, DARK),
    (0x1F7F80, WHITE),
    (0x3A63B8, WHITE),
    (0xFFB400, DARK),
];
const POSITIONS: usize = 8;
/// Where the sliding tiles are in the two frames, from the board's edge.
const SLIDE: [i32; 2] = [87, 103];

#[derive(Clone, Copy)]
pub enum Kind {
    Full,
    Slide,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Full => "2048-full",
            Self::Slide => "2048-slide",
        }
    }
}

pub struct Scene {
    pub display: Display,
    kind: Kind,
    /// The screens that take turns, or the tiles that slide. With a finished screen for each
    /// position, LVGL spends no time on restyling or laying out.
    objects: Vec<Object>,
    frame: usize,
}

impl Scene {
    /// It comes warmed up, showing its first position.
    pub fn new(kind: Kind, display: Display) -> Self {
        let objects = match kind {
            Kind::Full => (0..POSITIONS)
                .map(|turn| full_board(&display, turn))
                .collect(),
            Kind::Slide => sliding_tiles(&display),
        };
        let mut scene = Self {
            display,
            kind,
            objects,
            frame: 0,
        };
        (0..POSITIONS).for_each(|_| scene.next_frame());
        scene
    }

    #[inline(never)]
    pub fn next_frame(&mut self) {
        self.frame += 1;
        match self.kind {
            Kind::Full => self.objects[self.frame % POSITIONS].show(),
            Kind::Slide => self
                .objects
                .iter()
                .for_each(|tile| tile.move_to(SLIDE[self.frame % 2])),
        }
        self.display.refresh();
    }
}

fn full_board(display: &Display, turn: usize) -> Object {
    let (screen, board) = surroundings(display, turn);
    for cell in 0..16 {
        tile(board, cell, turn);
    }
    screen
}

fn sliding_tiles(display: &Display) -> Vec<Object> {
    let (screen, board) = surroundings(display, 0);
    for cell in 0..16 {
        match cell % 4 {
            0 | 1 => board.add_box(place(cell), 6, CELL),
            _ => tile(board, cell, 0),
        };
    }
    screen.show();
    (0..4).map(|row| tile(board, row * 4, 0)).collect()
}

/// The screen, with its score boxes, and the empty board on it.
fn surroundings(display: &Display, turn: usize) -> (Object, Object) {
    let screen = display.screen(BACKGROUND);
    for (top, caption, value) in [(133, "SCORE", 12_340 + 108 * turn), (246, "BEST", 56_780)] {
        let score_box = screen.add_box([542, top, 202, 101], 8, CARD);
        score_box.add_label(caption, 20, MUTED, -24);
        score_box.add_label(value, 40, TEXT, 16);
    }
    (screen, screen.add_box([56, 10, 460, 460], 12, PANEL))
}

fn tile(board: Object, cell: usize, turn: usize) -> Object {
    let index = (cell + turn) % TILES.len();
    let (fill, ink) = TILES[index];
    let tile = board.add_box(place(cell), 6, fill);
    let size = [52, 52, 44, 33][(2u32 << index).ilog10() as usize];
    tile.add_label(2 << index, size, ink, 0);
    tile
}

fn place(cell: usize) -> [i32; 4] {
    [
        12 + cell as i32 % 4 * 112,
        12 + cell as i32 / 4 * 112,
        100,
        100,
    ]
}
