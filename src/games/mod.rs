//! The games. `docs/adding-a-game.md` shows how to add one.

#[cfg(test)]
mod conformance;
mod definition;
mod game;
mod mode;
mod options;
pub mod tetris;
pub mod twenty48;

pub use definition::{Autoplay, GameDef, Help, Key, Slot, Strength};
pub use game::{
    Action, BotResult, BotTask, Context, Effort, FRAME, Game, SoundEffect, Stat, Status, Summary,
    View,
};
pub use mode::{Mode, Ranking};
pub use options::{Choice, Options, Setting};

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
