//! Versus: two fields that send each other garbage.

mod game;
mod position;
mod rounds;

pub use position::open;
pub use rounds::Versus;
