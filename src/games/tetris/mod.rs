//! Falling blocks. `engine` holds the rules, `controls` maps buttons and touch to moves, `view`
//! draws, and `bot` is the computer player. `solo` and `versus` join them for the app.

mod bot;
mod controls;
mod engine;
mod help;
mod music;
mod position;
mod results;
mod save;
mod settings;
mod side;
mod solo;
#[cfg(test)]
mod tests;
mod touch;
mod versus;
mod view;

use serde_json::Value;

use crate::games::{Game, GameDef, Mode, Options};
use crate::lang::Phrase;
use engine::Variant;
use solo::Solo;
use versus::Versus;

pub static DEF: GameDef = GameDef {
    modes: &engine::MODES,
    default_mode: "marathon",
    emblems: &[
        ".T./TTT",
        "ZZZ/.Z.",
        "IIII",
        "..L/LLL",
        "J../JJJ",
        "OO/OO",
        "I..Z/II.Z",
        "ZZ./.ZZ",
        ".SS/SS.",
    ],
    real_time: true,
    won: Phrase("tetris-won"),
    settings: &settings::SETTINGS,
    keys: Some(help::keys),
    help: Some(help::help),
    music: Some(&music::TUNE),
    demo: Some(demo),
    at_position: Some(at_position),
    autoplay: Some(bot::autoplay),
    // The title is a trademark: this is the only place that shows it.
    ..GameDef::new("tetris", Phrase("tetris-title"), start, restore)
};

fn start(mode: &'static Mode, seed: u64, options: &Options) -> Box<dyn Game> {
    match Variant::of(mode) {
        Variant::VERSUS => Box::new(Versus::start(seed, options)),
        _ => Box::new(Solo::start(mode, seed, options)),
    }
}

fn demo(mode: &'static Mode, seed: u64) -> Box<dyn Game> {
    match Variant::of(mode) {
        Variant::VERSUS => Box::new(Versus::demo(seed)),
        _ => Box::new(Solo::demo(mode, seed)),
    }
}

fn restore(save: &Value) -> anyhow::Result<Box<dyn Game>> {
    save::check_version(save)?;
    Ok(match save.get("sides") {
        Some(_) => Box::new(Versus::restore(save)?),
        None => Box::new(Solo::restore(save)?),
    })
}

fn at_position(given: &Value, seed: u64) -> anyhow::Result<Box<dyn Game>> {
    Ok(match position::variant(given)? {
        Variant::VERSUS => Box::new(versus::open(given, seed)?),
        _ => Box::new(Solo::new(position::open(given, &[], seed)?)),
    })
}
