//! What is stored. Every release must open what an earlier one wrote, so fields are only
//! added, with defaults; anything else needs a new `VERSION` and a migration.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::by_name::{Named, known_only};
use crate::Millis;
use crate::games::{GAMES, GameDef, Mode, Options, Ranking};
use crate::gfx::Rotation;
use crate::input::Learned;
use crate::store::{Document, UnknownFields};

/// Games in progress and scores: one file, so that a game's end and its score land together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Games {
    #[serde(deserialize_with = "known_only")]
    pub games: BTreeMap<String, GameRecord>,
    /// The game on the screen. A clean shutdown clears it; after any other end we go back there.
    pub playing: Option<String>,
    /// The initials that were entered last, unless a visitor entered them.
    pub initials: String,
    #[serde(skip_serializing_if = "Achievements::is_empty")]
    pub achievements: Achievements,
}

impl Games {
    pub fn record(&self, def: &GameDef, mode: &Mode) -> Option<&ModeRecord> {
        self.games.get(def.name)?.modes.get(mode.name)
    }

    pub fn record_mut(&mut self, def: &GameDef, mode: &Mode) -> &mut ModeRecord {
        let game = self.games.entry(def.name.into()).or_default();
        game.modes.entry(mode.name.into()).or_default()
    }
}

/// What a player has done that no score table shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Achievements {
    /// The numbers of the solved challenges.
    pub solved: BTreeSet<usize>,
    /// The results that medals follow from, by the mode's name. Only Versus needs one stored,
    /// which is the strongest computer that was beaten.
    pub bests: BTreeMap<String, u64>,
}

impl Achievements {
    pub fn is_empty(&self) -> bool {
        self.solved.is_empty() && self.bests.is_empty()
    }

    pub fn note_result(&mut self, mode: &Mode, value: u64) {
        let best = self.bests.entry(mode.name.into()).or_insert(value);
        *best = match mode.ranking {
            Ranking::Score => value.max(*best),
            Ranking::Time => value.min(*best),
        };
    }
}

/// All that is stored for one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameRecord {
    pub last_mode: Option<String>,
    #[serde(deserialize_with = "known_only")]
    pub modes: BTreeMap<String, ModeRecord>,
}

/// One mode's game in progress and its scores.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModeRecord {
    /// What `Game::save` gave.
    pub game: Option<Value>,
    /// Counts the games started, so that one which ends twice, by undo, has one place in the table.
    pub serial: u64,
    /// The best score, those of unfinished games included.
    pub best: u64,
    /// The best first.
    pub table: Vec<Score>,
    /// The table of the last day on which a score was entered.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub today: Vec<Score>,
    /// The score with which the latest game was entered. Unless the game improves on it, it is not
    /// entered again, so a removed entry does not come back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entered: Option<u64>,
    /// The best score that no entry stands for, such as an imported one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unlisted_best: Option<u64>,
    /// The day on which `game` was last played, if the clock could be trusted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played_on: Option<NaiveDate>,
    /// The name of the event in which `game` was started.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
    /// If `game` is for two people, the names of their controllers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<[Option<String>; 2]>,
    /// What the operator's last edit of the scores took from this mode.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub removed: Option<Removed>,
    #[serde(skip)]
    pub unknown_in_game: UnknownFields,
    /// `game` is from a later release and must stay as it is.
    #[serde(skip)]
    pub is_from_later_release: bool,
    /// The game that is played in place of a later release's. It is never written.
    #[serde(skip)]
    pub unsaved_game: Option<Value>,
}

/// Scores that were removed, kept so that they can be restored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Removed {
    pub best: u64,
    pub unlisted_best: Option<u64>,
    pub table: Vec<Score>,
    pub today: Vec<Score>,
    /// The name of an event, and the result that was removed from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<(String, EventResult)>,
}

/// A contest. Each has a file of its own, which is written only when a result changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EventFile {
    pub name: String,
    /// For each mode, under a name such as `tetris-ultra`, its games in the order of play.
    pub results: BTreeMap<String, Vec<EventResult>>,
}

/// A game in an event: its serial number, the player's name, the score, the time, whether it
/// was completed, and the date. It is stored as an array, so that 10,000 make a small file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventResult(
    pub u64,
    pub String,
    pub u64,
    pub Millis,
    pub bool,
    pub Option<NaiveDate>,
);

impl ModeRecord {
    /// The game that this release plays: `game`, unless a later release wrote that.
    pub fn game_in_use(&mut self) -> &mut Option<Value> {
        if self.is_from_later_release {
            &mut self.unsaved_game
        } else {
            &mut self.game
        }
    }
}

impl Named for GameRecord {
    fn is_known(name: &str) -> bool {
        GAMES.iter().any(|game| game.name == name)
    }
}

impl Named for ModeRecord {
    fn is_known(name: &str) -> bool {
        GAMES.iter().any(|game| game.mode(name).is_some())
    }
}

/// An entry in a score table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Score {
    pub serial: u64,
    pub initials: String,
    pub score: u64,
    pub time: Millis,
    pub helped: bool,
    /// The player took a move back.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub undone: bool,
    /// In an event, a race that was given up. It ranks behind all that were completed.
    #[serde(skip)]
    pub unfinished: bool,
    /// The local date, if the clock could be trusted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<NaiveDate>,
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
    /// Whether the mute key has turned the sound off.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub muted: bool,
    /// What the volume keys have added to both volumes, in percent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub volume_offset: Option<i8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effects_volume: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub music_volume: Option<u8>,
    pub rotation: Option<Rotation>,
    pub brightness: Option<u8>,
    pub pad: Option<bool>,
    pub reduce_motion: Option<bool>,
    pub options: Options,
    #[serde(rename = "tuning")]
    pub learned: Learned,
}

impl Document for Games {
    const NAME: &str = "games";
    const VERSION: u32 = 1;
}

impl Document for EventFile {
    const NAME: &str = "event";
    const VERSION: u32 = 1;
}

impl Document for Settings {
    const NAME: &str = "settings";
    const VERSION: u32 = 1;
}
