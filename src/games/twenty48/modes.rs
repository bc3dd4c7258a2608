//! The modes: one for each size of board.

use super::board::Board;
use crate::games::Mode;
use crate::lang::Phrase;

/// One for each of `Board::SIZES`, in order.
pub static MODES: [Mode; 4] = [
    Mode::new("3x3", Phrase("twenty48-3x3"), Phrase("twenty48-3x3-aim")),
    Mode::new("4x4", Phrase("twenty48-4x4"), Phrase("twenty48-4x4-aim")),
    Mode::new("5x5", Phrase("twenty48-5x5"), Phrase("twenty48-5x5-aim")),
    Mode::new("6x6", Phrase("twenty48-6x6"), Phrase("twenty48-6x6-aim")),
];

pub fn mode_of(board: &Board) -> &'static Mode {
    &MODES[board.size() - Board::SIZES.start()]
}

pub fn board_size(mode: &Mode) -> usize {
    (Board::SIZES.zip(&MODES))
        .find_map(|(size, ours)| (ours.name == mode.name).then_some(size))
        .unwrap_or(Board::STANDARD_SIZE)
}
