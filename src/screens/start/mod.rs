//! The way to a game: the launcher, the modes, the challenges and the seats of a match.

pub mod card;
pub mod challenges;
pub mod join;
pub mod launcher;
pub mod medals;
mod modes;
pub mod more;
