//! The computer player. `reach` finds where a piece can go, `evaluate` scores the stack that it
//! would leave, `search` chooses the best place, and `player` presses the buttons.

mod autoplay;
mod coach;
mod evaluate;
mod opponent;
mod player;
mod reach;
mod search;

pub use autoplay::autoplay;
pub use coach::Coach;
pub use opponent::Opponent;
pub use player::ComputerPlayer;
pub use search::Advice;
