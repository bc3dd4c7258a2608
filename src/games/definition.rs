//! What the shell knows of a game before one is started.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Game;
use crate::gfx::Icon;
use crate::input::Button;
use crate::lang::Phrase;

type Opened = anyhow::Result<Box<dyn Game>>;
type Progress<'a> = &'a mut dyn FnMut(&str);

#[derive(Debug)]
pub struct GameDef {
    /// Its name in scripts, saves and the configuration.
    pub name: &'static str,
    pub title: Phrase,
    /// In the order of the menu.
    pub modes: &'static [Mode],
    pub default_mode: &'static str,
    /// It moves by itself, so it comes back paused and resumes with a countdown.
    pub real_time: bool,
    /// The headlines of `Status::Won` and of a game that is lost.
    pub won: Phrase,
    pub lost: Phrase,
    pub settings: &'static [Setting],
    /// Its on-screen buttons besides left, down, right and pause, which every game has.
    pub keys: fn(&Mode, &Options) -> Vec<Key>,
    /// Its controls, in six lines at most.
    pub help: fn(&Mode, &Options) -> Vec<Help>,
    pub start: fn(&'static Mode, seed: u64, &Options) -> Box<dyn Game>,
    /// A game that plays itself through `next_bot_task` and `take_bot_result`, at a pace that a person
    /// can follow.
    pub demo: fn(&'static Mode, seed: u64) -> Box<dyn Game>,
    /// Opens what `Game::save` gave, refusing whatever could make the game misbehave.
    pub restore: fn(&Value) -> Opened,
    /// A fresh game at a script's position. The shell sees to its `best`.
    pub at_position: fn(&Value, seed: u64) -> Opened,
    /// Plays one game with no screen, telling its `Progress` now and then. Gives the figures of its
    /// JSON line, all but `ms`.
    pub autoplay: fn(&Autoplay, Progress) -> serde_json::Map<String, Value>,
}

impl GameDef {
    pub fn mode(&self, name: &str) -> Option<&'static Mode> {
        self.modes
            .iter()
            .find(|mode| mode.name.eq_ignore_ascii_case(name))
    }
}

#[derive(Debug, PartialEq)]
pub struct Mode {
    /// Its name in saves and the configuration, unlike that of any other game's mode.
    pub name: &'static str,
    pub title: Phrase,
    /// Its aim, in a few words.
    pub aim: Phrase,
    pub ranking: Ranking,
    /// It runs against the clock, so a retry is never questioned.
    pub timed: bool,
    /// A button that starts, pauses and resumes it, besides `start`.
    pub pause_button: Option<Button>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    Score,
    /// The quickest of the completed games.
    Time,
}

/// An on-screen button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    pub button: Button,
    pub icon: Icon,
    pub slot: Slot,
    /// For what no gesture does: the key stays when the pad is hidden, and the pause menu
    /// lists it under this name.
    pub in_menu: Option<Phrase>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Up,
    /// The two under the right thumb, left one first.
    First,
    Second,
    /// Above those.
    Third,
}

/// A line of "how to play". The shell shows those of its controls that the device has.
#[derive(Clone, Debug)]
pub struct Help {
    pub does: Phrase,
    /// Each of these does it, or (the directions) a part of it.
    pub buttons: Vec<Button>,
    pub gesture: Option<Phrase>,
}

/// A choice that the shell's settings offer on the game's behalf.
#[derive(Debug)]
pub struct Setting {
    /// Its name in `Options`, starting with the game's: `tetris.repeat_delay`.
    pub key: &'static str,
    pub label: Phrase,
    pub choices: &'static [Choice],
    pub default: i32,
    /// It shapes a new game of this mode, so it also stands beside the choice of mode.
    pub for_mode: Option<&'static str>,
}

/// A value, and the message that shows it. The message may use the value as `$value`.
#[derive(Debug)]
pub struct Choice(pub i32, pub Phrase);

/// The values that the player gave to `Setting`s.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options(BTreeMap<String, i32>);

impl Options {
    /// Always one of the setting's choices.
    pub fn get(&self, setting: &Setting) -> i32 {
        (self.0.get(setting.key).copied())
            .filter(|&value| setting.choices.iter().any(|choice| choice.0 == value))
            .unwrap_or(setting.default)
    }

    pub fn set(&mut self, setting: &Setting, value: i32) {
        self.0.insert(setting.key.to_owned(), value);
    }
}

pub struct Autoplay {
    pub seed: u64,
    /// The tile or number of lines that ends the game.
    pub until: Option<u64>,
    pub strength: Strength,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Strength {
    #[default]
    Standard,
    Strongest,
}
