//! Every screen is one file here, with its own state, drawing and input. To add one, implement
//! `Menu` or `Screen` in a new file, name the file below, and return it in `Next::Open`.

pub mod attract;
pub mod calibration;
pub mod card;
mod challenges;
mod confirm;
mod context;
mod details;
mod diagnosis;
mod edit_scores;
pub mod game;
mod game_settings;
mod help;
mod initials;
pub mod join;
pub mod launcher;
pub mod lock;
mod medals;
mod modes;
mod more;
pub mod notice;
pub mod outcome;
pub mod paused;
mod power;
mod preferences;
pub mod results;
mod scores;
mod screen;
mod settings;
pub mod side_panel;
pub mod test_card;
mod volume;
pub mod wizard;

pub use context::{Context, Doctor, Hardware};
pub use screen::{Event, Exit, GameRequest, Menu, Next, Press, Role, Screen, Step};
