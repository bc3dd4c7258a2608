//! How one block looks.

use crate::games::View;
use crate::games::tetris::engine::{Block, Cell, Kind, Piece, VISIBLE};
use crate::gfx::{Blend, Mark, Rectangle, Rgb888, Scene, WHITE, rgb};

pub const GREY: Rgb888 = rgb(0x85807A);

/// The colour of each kind, and its mark for those who cannot tell the colours apart.
pub fn color_and_mark(kind: Kind) -> (Rgb888, Mark) {
    let (hex, mark) = match kind {
        Kind::I => (0x00F0F0, Mark::Bar),
        Kind::O => (0xF0F000, Mark::Square),
        Kind::T => (0xA000F0, Mark::Plus),
        Kind::S => (0x00F000, Mark::Slash),
        Kind::Z => (0xF00000, Mark::Backslash),
        Kind::J => (0x0000F0, Mark::Dot),
        Kind::L => (0xF0A000, Mark::Post),
    };
    (rgb(hex), mark)
}

/// A colour, and how many 255ths of it are mixed in.
pub type Tint = (Rgb888, u8);
pub const PLAIN: Tint = (WHITE, 0);

pub fn draw_block(
    scene: &mut Scene,
    view: &View,
    area: Rectangle,
    block: Block,
    (tint, amount): Tint,
) {
    let (color, mark) = match block {
        Block::Of(kind) => (
            color_and_mark(kind).0,
            view.color_blind.then_some(color_and_mark(kind).1),
        ),
        Block::Garbage => (GREY, None),
    };
    scene.block(area, color.mix(tint, amount), mark);
}

/// One row shows above the field, so that a piece is whole as it enters.
pub fn visible_cells(piece: Piece) -> impl Iterator<Item = Cell> {
    piece.cells().into_iter().filter(|&(_, y)| y <= VISIBLE)
}
