//! The games. `docs/adding-a-game.md` shows how to add one.

mod catalogue;
mod challenge;
#[cfg(test)]
mod conformance;
mod definition;
mod game;
mod halves;
mod hands;
mod medals;
mod mode;
mod numbers;
mod options;
mod pace;
mod saved;
mod sparks;
pub mod tetris;
#[cfg(test)]
mod tutorial;
pub mod twenty48;

pub use crate::audio::SoundEffect;
pub use catalogue::{GAMES, all_modes, find};
pub use challenge::{Challenge, Progress};
pub use definition::{Autoplay, GameDef, Help, Key, Slot, Strength};
pub use game::{
    Action, BotResult, BotTask, Context, Effort, FRAME, Game, Stat, Status, Summary, View,
};
pub use halves::{Halves, Seat};
pub use hands::Hands;
pub use medals::Medals;
pub use mode::{Mode, Ranking};
pub use numbers::{Clock, Grouped};
pub use options::{Choice, Options, Setting};
pub use pace::moves_a_minute;
pub use saved::LaterRelease;
pub use sparks::Sparks;
