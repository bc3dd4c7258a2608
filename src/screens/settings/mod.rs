//! The settings and the tools that they lead to, the power menu, and the lock that guards them.

pub mod calibration;
mod diagnosis;
mod edit_scores;
pub mod game_settings;
pub mod lock;
pub mod menu;
pub mod power;
pub mod preferences;
pub mod test_card;
mod volume;
pub mod wizard;
