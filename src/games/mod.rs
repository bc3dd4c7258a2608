//! The games. A new one is a folder here and a line in `CATALOGUE`.

#[cfg(test)]
mod conformance;
mod entry;
mod game;
pub mod tetris;
pub mod twenty48;

pub use entry::{
    Autoplay, Choice, Entry, Help, Key, Mode, Options, Ranking, Setting, Slot, Strength,
};
pub use game::{
    Action, Answer, Context, Cue, Effort, FRAME, Game, Question, Stat, Status, Summary, View,
};

pub static CATALOGUE: [&Entry; 2] = [&twenty48::ENTRY, &tetris::ENTRY];

/// The game of that name, in any letter case.
pub fn find(name: &str) -> Result<&'static Entry, String> {
    (CATALOGUE.into_iter())
        .find(|game| game.name.eq_ignore_ascii_case(name))
        .ok_or_else(|| {
            let choices = CATALOGUE.map(|game| game.name).join(", ");
            format!("there is no game {name:?}: choose from {choices}")
        })
}
