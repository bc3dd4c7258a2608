//! What is stored. Every release must open what an earlier one wrote, so fields are only
//! added, with defaults; anything else needs a new `VERSION` and a migration.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::games::Options;
use crate::gfx::Rotation;
use crate::input::Learned;
use crate::store::Document;

/// Games in progress and scores: one file, so that a game's end and its score land together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Games {
    /// By the game's name.
    pub games: BTreeMap<String, GameRecord>,
    /// The game on the screen. A clean shutdown clears it; after any other end we go back there.
    pub playing: Option<String>,
    /// The initials that were entered last.
    pub initials: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameRecord {
    pub last_mode: Option<String>,
    /// By the mode's name.
    pub modes: BTreeMap<String, ModeRecord>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModeRecord {
    /// What `Game::save` gave.
    pub game: Option<serde_json::Value>,
    /// Counts the games started, so that one which ends twice, by undo, has one place in the table.
    pub serial: u64,
    /// The best score, those of unfinished games included.
    pub best: u64,
    /// The best first.
    pub table: Vec<Score>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Score {
    pub serial: u64,
    pub initials: String,
    pub score: u64,
    pub time: Millis,
    pub helped: bool,
}

/// What the player chose on the device. `None` follows the configuration.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The code of the language.
    pub language: Option<String>,
    pub dark_theme: Option<bool>,
    pub color_blind: Option<bool>,
    pub sound: Option<bool>,
    pub rotation: Option<Rotation>,
    pub brightness: Option<u8>,
    pub pad: Option<bool>,
    pub options: Options,
    #[serde(rename = "tuning")]
    pub learned: Learned,
}

impl Document for Games {
    const NAME: &str = "games";
    const VERSION: u32 = 1;
}

impl Document for Settings {
    const NAME: &str = "settings";
    const VERSION: u32 = 1;
}
