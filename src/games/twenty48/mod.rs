//! 2048: slide the tiles, and equal ones merge.

mod animation;
mod board;
mod board_json;
mod bot;
mod data_json;
mod duel;
mod game;
mod help;
mod layout;
mod modes;
mod music;
mod position;
mod rules;
#[cfg(test)]
mod tests;
mod tile;
mod view;

pub use data_json::Imported;

use serde_json::Value;

use crate::games::{Game, GameDef, Mode, Options};
use crate::lang::Phrase;
use duel::Duel;
use game::Twenty48;
use modes::DUEL;

pub static DEF: GameDef = GameDef {
    modes: &modes::MODES,
    default_mode: "4x4",
    emblems: &[
        "O../LO./ZLO",
        "O.../LO../ZLO./TZLO",
        "O..../LO.../ZLO../TZLO./JTZLO",
        "O...../LO..../ZLO.../TZLO../JTZLO./IJTZLO",
        ".OO/OO./.OO/OO.",
        "II.ZZ/II.ZZ",
    ],
    lost: Phrase("twenty48-lost"),
    keys: Some(help::keys),
    help: Some(help::help),
    music: Some(&music::TUNE),
    demo: Some(demo),
    at_position: Some(at_position),
    autoplay: Some(bot::autoplay),
    ..GameDef::new("2048", view::TITLE, start, restore)
};

fn start(mode: &'static Mode, seed: u64, _: &Options) -> Box<dyn Game> {
    if mode == DUEL {
        Box::new(Duel::start(seed))
    } else {
        Box::new(Twenty48::new(modes::start(mode, seed)))
    }
}

fn demo(mode: &'static Mode, seed: u64) -> Box<dyn Game> {
    if mode == DUEL {
        Box::new(Duel::demo(seed))
    } else {
        Box::new(Twenty48::demo(modes::start(mode, seed)))
    }
}

fn restore(save: &Value) -> anyhow::Result<Box<dyn Game>> {
    Ok(match save.get("sides") {
        Some(_) => Box::new(Duel::restore(save)?),
        None => Box::new(Twenty48::new(rules::Rules::restore(save)?)),
    })
}

fn at_position(given: &Value, seed: u64) -> anyhow::Result<Box<dyn Game>> {
    Ok(if position::mode(given)? == Some(DUEL) {
        Box::new(Duel::at_position(given, seed)?)
    } else {
        Box::new(Twenty48::new(position::open(given, seed)?))
    })
}
