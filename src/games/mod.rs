//! The games. A new one is a folder here and a line in `GAMES`.

#[cfg(test)]
mod conformance;
mod definition;
mod game;
pub mod tetris;
pub mod twenty48;

pub use definition::{
    Autoplay, Choice, GameDef, Help, Key, Mode, Options, Ranking, Setting, Slot, Strength,
};
pub use game::{
    Action, BotResult, BotTask, Context, Effort, FRAME, Game, SoundEffect, Stat, Status, Summary,
    View,
};

pub static GAMES: [&GameDef; 2] = [&twenty48::DEF, &tetris::DEF];

/// The game of that name, in any letter case.
pub fn find(name: &str) -> Result<&'static GameDef, String> {
    (GAMES.into_iter())
        .find(|game| game.name.eq_ignore_ascii_case(name))
        .ok_or_else(|| {
            let choices = GAMES.map(|game| game.name).join(", ");
            format!("there is no game {name:?}: choose from {choices}")
        })
}
