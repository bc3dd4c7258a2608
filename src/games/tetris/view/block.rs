//! How blocks look, and the well that they are drawn in.

use super::layout::{Grid, ROWS};
use crate::games::View;
use crate::games::tetris::engine::{Block, Cell, Engine, Piece, Tetromino};
use crate::gfx::{Blend, Layout, Mark, Rectangle, Rgb888, Scene, WHITE, rgb};
use crate::theme::PIECES;

pub const GREY: Rgb888 = rgb(0x7C7C9C);
pub const GOLD: Rgb888 = rgb(0xFFC94D);
pub const RED: Rgb888 = rgb(0xFF4450);
pub const VIOLET: Rgb888 = rgb(0xD0A8FF);
pub const AQUA: Rgb888 = rgb(0x4DD8F0);

/// A bevel would cover all of a narrower block.
const NARROWEST_BEVEL: i32 = 4;

/// The colours of Classic. These and the marks are in the order of `Tetromino::ALL`.
const CLASSIC: [u32; 7] = [
    0x00F0F0, 0xF0F000, 0xA000F0, 0x00F000, 0xF00000, 0x0000F0, 0xF0A000,
];
/// For players who cannot tell the colours apart.
const MARKS: [Mark; 7] = [
    Mark::Bar,
    Mark::Square,
    Mark::Plus,
    Mark::Slash,
    Mark::Backslash,
    Mark::Dot,
    Mark::Post,
];

/// A colour, and how many 255ths of it are mixed in.
pub type Tint = (Rgb888, u8);
pub const PLAIN: Tint = (WHITE, 0);

/// One player's game at its place on the screen. It chooses the colours and marks of its blocks.
pub struct Well<'a> {
    pub view: &'a View<'a>,
    pub engine: &'a Engine,
    pub grid: Grid,
    /// A player's colour for the rim, which otherwise has the colour of the level's sky.
    pub rim: Option<Rgb888>,
}

impl<'a> Well<'a> {
    pub fn new(view: &'a View, engine: &'a Engine, grid: Grid, rim: Option<Rgb888>) -> Well<'a> {
        Well {
            view,
            engine,
            grid,
            rim,
        }
    }

    fn is_classic(&self) -> bool {
        !self.engine.rules().modern
    }

    /// The colour behind blocks. Classic's purple needs the darkest one.
    pub fn background(&self) -> Rgb888 {
        if self.is_classic() {
            rgb(0x080810)
        } else {
            self.view.theme.well
        }
    }

    pub fn color(&self, kind: Tetromino) -> Rgb888 {
        let colors = if self.is_classic() { &CLASSIC } else { &PIECES };
        rgb(colors[kind as usize])
    }

    pub fn block(&self, scene: &mut Scene, area: Rectangle, block: Block, (tint, amount): Tint) {
        let (color, mark) = match block {
            Block::Of(kind) => (
                self.color(kind),
                self.view.color_blind.then_some(MARKS[kind as usize]),
            ),
            Block::Garbage => (GREY, None),
        };
        let color = color.mix(tint, amount);
        if area.w() < NARROWEST_BEVEL {
            return scene.fill(area, color);
        }
        scene.block(area, color, mark);
        // Classic's blue is too dark to see on any dark background, so it gets a light edge.
        if self.is_classic() && block == Block::Of(Tetromino::J) {
            scene.outline(area, 0, (area.w() / 12).max(1), color.mix(WHITE, 110));
        }
    }
}

pub fn visible_cells(piece: Piece) -> impl Iterator<Item = Cell> {
    piece.cells().into_iter().filter(|&(_, y)| y < ROWS)
}
