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

use super::{Entry, Help, Key, Mode, Ranking, Slot};
use crate::gfx::Icon;
use crate::input::Button;
use crate::lang::Phrase;
use board::Board;
use play::Play;
use rules::Rules;

const UNDO: Phrase = Phrase("Undo", "撤销");
const HINT: Phrase = Phrase("Hint", "提示");

/// One for each of `Board::SIZES`, in order.
static MODES: [Mode; 4] = [
    mode("3x3", "3×3", Phrase("Small and tight", "小巧紧凑")),
    mode("4x4", "4×4", Phrase("The original", "经典玩法")),
    mode("5x5", "5×5", Phrase("Room to plan", "从容布局")),
    mode("6x6", "6×6", Phrase("For huge tiles", "挑战大数")),
];

pub static ENTRY: Entry = Entry {
    name: "2048",
    title: Phrase("2048", "2048"),
    modes: &MODES,
    default_mode: "4x4",
    real_time: false,
    won: Phrase("You win!", "恭喜，你赢了!"),
    lost: Phrase("Game over", "失败!"),
    settings: &[],
    keys: |_, _| keys(),
    help: |_, _| help(),
    start: |mode, seed, _| Box::new(Play::new(Rules::new(size_of_mode(mode), seed))),
    demo: |mode, seed| Box::new(Play::demo(Rules::new(size_of_mode(mode), seed))),
    restore: |save| Ok(Box::new(Play::new(Rules::restore(save)?))),
    at_position: |position, seed| Ok(Box::new(Play::new(position::open(position, seed)?))),
    autoplay: bot::autoplay,
};

const fn mode(name: &'static str, title: &'static str, aim: Phrase) -> Mode {
    Mode {
        name,
        title: Phrase(title, title),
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
            Phrase("Slide and merge", "移动并合并"),
            &[Button::Left, Button::Right, Button::Up, Button::Down],
            Some(Phrase("Swipe", "滑动")),
        ),
        line(UNDO, &[Button::B], None),
        line(HINT, &[Button::Y], None),
    ]
}
