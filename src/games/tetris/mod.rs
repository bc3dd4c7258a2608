//! Falling blocks. `engine` holds the rules, `controls` maps buttons and touch to moves,
//! `view` draws the game and `bot` is the computer player. `game` joins them for the app.

mod bot;
mod controls;
mod engine;
mod game;
mod help;
mod position;
mod save;
mod settings;
#[cfg(test)]
mod tests;
mod touch;
mod view;

use crate::games::GameDef;
use crate::lang::Phrase;
use game::Tetris;

pub static DEF: GameDef = GameDef {
    modes: &engine::MODES,
    default_mode: "marathon",
    real_time: true,
    won: Phrase("tetris-won"),
    settings: &settings::SETTINGS,
    keys: Some(help::keys),
    help: Some(help::help),
    demo: Some(|mode, seed| Box::new(Tetris::demo(mode, seed))),
    at_position: Some(|given, seed| Ok(Box::new(Tetris::new(position::open(given, seed)?)))),
    autoplay: Some(bot::autoplay),
    ..GameDef::new(
        "tetris",
        // A trademark: this is the only place that shows it.
        Phrase("tetris-title"),
        |mode, seed, options| Box::new(Tetris::start(mode, seed, options)),
        |save| Ok(Box::new(Tetris::restore(save)?)),
    )
};
