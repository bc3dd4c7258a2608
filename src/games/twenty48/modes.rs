//! The modes: one for each size of board, Blitz, and the duel.

use super::board::Board;
use super::rules::Rules;
use crate::games::Mode;
use crate::lang::Phrase;

/// One for each of `Board::SIZES`, in order, and then Blitz and the duel.
pub static MODES: [Mode; 6] = [
    Mode::scored("3x3", Phrase("twenty48-3x3"), Phrase("twenty48-3x3-aim")),
    Mode::scored("4x4", Phrase("twenty48-4x4"), Phrase("twenty48-4x4-aim")),
    Mode::scored("5x5", Phrase("twenty48-5x5"), Phrase("twenty48-5x5-aim")),
    Mode::scored("6x6", Phrase("twenty48-6x6"), Phrase("twenty48-6x6-aim")),
    Mode {
        timed: true,
        countdown: true,
        ..Mode::scored(
            "blitz",
            Phrase("twenty48-blitz"),
            Phrase("twenty48-blitz-aim"),
        )
    },
    Mode {
        timed: true,
        countdown: true,
        two_players: true,
        // A duel has a winner and no table.
        least_score: u64::MAX,
        ..Mode::new("duel", Phrase("twenty48-duel"), Phrase("twenty48-duel-aim"))
    },
];
static BLITZ: &Mode = &MODES[4];
pub static DUEL: &Mode = &MODES[5];

pub fn mode_of(rules: &Rules) -> &'static Mode {
    if rules.saved.blitz {
        BLITZ
    } else {
        &MODES[rules.board().size() - Board::SIZES.start()]
    }
}

pub fn board_size(mode: &Mode) -> usize {
    Board::SIZES
        .zip(&MODES)
        .find_map(|(size, ours)| (ours == mode).then_some(size))
        .unwrap_or(Board::STANDARD_SIZE)
}

/// One board of that mode. Each board of a duel is played as in Blitz.
pub fn start(mode: &Mode, seed: u64) -> Rules {
    let mut rules = Rules::new(board_size(mode), seed);
    rules.saved.blitz = mode.timed;
    rules
}
