//! Scripted play on a simulated board, for `fbarcade replay` and for tests.

mod player;
mod script;

pub use player::Player;
pub use script::Command;
