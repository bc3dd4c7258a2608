//! Every screen is one file, with its own state, drawing and input. Those in `play` may open those
//! in `start`, and both may open those in `settings`. `docs/architecture.md` shows how to add one.

mod confirm;
mod context;
pub mod notice;
pub mod play;
mod scores;
mod screen;
pub mod settings;
pub mod start;

pub use context::{Context, Doctor, Hardware};
pub use screen::{Event, Exit, GameRequest, Menu, Next, Press, Role, Screen, Step};
