//! A game on the screen, and the screens that interrupt it or follow it.

pub mod attract;
mod details;
pub mod game;
mod help;
mod initials;
pub mod outcome;
pub mod paused;
pub mod results;
pub mod side_panel;
