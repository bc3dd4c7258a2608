//! 2048: slide the tiles, and equal ones merge.

mod animation;
mod board;
mod bot;
mod data_json;
mod layout;
mod play;
mod position;
mod rules;
#[cfg(test)]
mod tests;
mod tile;
mod view;

pub use data_json::Imported;

use super::{GameDef, Help, Key, Mode, Ranking, Slot};
use crate::gfx::Icon;
use crate::input::Button;
use crate::lang::Phrase;
use board::Board;
use play::Play;
use rules::Rules;

const UNDO: Phrase = Phrase("twenty48-undo");
const HINT: Phrase = Phrase("twenty48-hint");

/// One for each of `Board::SIZES`, in order.
static MODES: [Mode; 4] = [
    mode("3x3", Phrase("twenty48-3x3"), Phrase("twenty48-3x3-aim")),
    mode("4x4", Phrase("twenty48-4x4"), Phrase("twenty48-4x4-aim")),
    mode("5x5", Phrase("twenty48-5x5"), Phrase("twenty48-5x5-aim")),
    mode("6x6", Phrase("twenty48-6x6"), Phrase("twenty48-6x6-aim")),
];

pub static DEF: GameDef = GameDef {
    name: "2048",
    title: Phrase("twenty48-title"),
    modes: &MODES,
    default_mode: "4x4",
    real_time: false,
    won: Phrase("twenty48-won"),
    lost: Phrase("twenty48-lost"),
    settings: &[],
    keys: |_, _| keys(),
    help: |_, _| help(),
    start: |mode, seed, _| Box::new(Play::new(Rules::new(size_of_mode(mode), seed))),
    demo: |mode, seed| Box::new(Play::demo(Rules::new(size_of_mode(mode), seed))),
    restore: |save| Ok(Box::new(Play::new(Rules::restore(save)?))),
    at_position: |position, seed| Ok(Box::new(Play::new(position::open(position, seed)?))),
    autoplay: bot::autoplay,
};

const fn mode(name: &'static str, title: Phrase, aim: Phrase) -> Mode {
    Mode {
        name,
        title,
        aim,
        ranking: Ranking::Score,
        timed: false,
        pause_button: None,
    }
}

fn mode_of(board: &Board) -> &'static Mode {
    &MODES[board.size() - Board::SIZES.start()]
}

fn size_of_mode(mode: &Mode) -> usize {
    (Board::SIZES.zip(&MODES))
        .find_map(|(size, ours)| (ours.name == mode.name).then_some(size))
        .unwrap_or(Board::STANDARD_SIZE)
}

fn keys() -> Vec<Key> {
    let key = |button, icon, slot, in_menu| Key {
        button,
        icon,
        slot,
        in_menu,
    };
    vec![
        key(Button::Up, Icon::Up, Slot::Up, None),
        key(Button::Y, Icon::Hint, Slot::First, Some(HINT)),
        key(Button::B, Icon::Undo, Slot::Second, Some(UNDO)),
    ]
}

fn help() -> Vec<Help> {
    let line = |does, buttons: &[Button], gesture| Help {
        does,
        buttons: buttons.to_vec(),
        gesture,
    };
    vec![
        line(
            Phrase("twenty48-slide-and-merge"),
            &[Button::Left, Button::Right, Button::Up, Button::Down],
            Some(Phrase("twenty48-swipe")),
        ),
        line(UNDO, &[Button::B], None),
        line(HINT, &[Button::Y], None),
    ]
}
