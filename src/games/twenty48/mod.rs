//! 2048: slide the tiles, and equal ones merge.

mod animation;
mod board;
mod board_json;
mod bot;
mod data_json;
mod game;
mod layout;
mod modes;
mod position;
mod rules;
#[cfg(test)]
mod tests;
mod tile;
mod view;

pub use data_json::Imported;

use crate::games::{GameDef, Help, Key, Slot};
use crate::gfx::Icon;
use crate::input::Button;
use crate::lang::Phrase;
use game::Twenty48;
use modes::board_size;
use rules::Rules;

const UNDO: Phrase = Phrase("twenty48-undo");
const HINT: Phrase = Phrase("twenty48-hint");

pub static DEF: GameDef = GameDef {
    modes: &modes::MODES,
    default_mode: "4x4",
    lost: Phrase("twenty48-lost"),
    keys: Some(|_, _| keys()),
    help: Some(|_, _| help()),
    demo: Some(|mode, seed| Box::new(Twenty48::demo(Rules::new(board_size(mode), seed)))),
    at_position: Some(|position, seed| {
        Ok(Box::new(Twenty48::new(position::open(position, seed)?)))
    }),
    autoplay: Some(bot::autoplay),
    ..GameDef::new(
        "2048",
        view::TITLE,
        |mode, seed, _| Box::new(Twenty48::new(Rules::new(board_size(mode), seed))),
        |save| Ok(Box::new(Twenty48::new(Rules::restore(save)?))),
    )
};

fn keys() -> Vec<Key> {
    let in_menu = |name, key| Key {
        in_menu: Some(name),
        ..key
    };
    vec![
        Key::new(Button::Up, Icon::Up, Slot::Up),
        in_menu(HINT, Key::new(Button::Y, Icon::Hint, Slot::First)),
        in_menu(UNDO, Key::new(Button::B, Icon::Undo, Slot::Second)),
    ]
}

fn help() -> Vec<Help> {
    let line = |does, buttons: &[Button], gesture| Help {
        does,
        buttons: buttons.to_vec(),
        gesture,
    };
    let directions = [Button::Left, Button::Right, Button::Up, Button::Down];
    let swipe = Some(Phrase("twenty48-swipe"));
    vec![
        line(Phrase("twenty48-slide-and-merge"), &directions, swipe),
        line(UNDO, &[Button::B], None),
        line(HINT, &[Button::Y], None),
    ]
}
