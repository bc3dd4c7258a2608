//! What the app knows about a game before one is started.

use std::fmt;

use anyhow::Context;
use serde_json::Value;

use super::game::Game;
use super::mode::Mode;
use super::options::{Options, Setting};

use crate::audio::{Music, Tune};
use crate::gfx::Icon;
use crate::input::Button;
use crate::lang::Phrase;

type Opened = anyhow::Result<Box<dyn Game>>;
type Start = fn(&'static Mode, seed: u64, &Options) -> Box<dyn Game>;
type Restore = fn(&Value) -> Opened;
type StartDemo = fn(&'static Mode, seed: u64) -> Box<dyn Game>;
type ListFor<T> = fn(&Mode, &Options) -> Vec<T>;
type RunAutoplay = fn(&Autoplay, progress: &mut dyn FnMut(&str)) -> Value;

/// Describes a game to the app: its name, its modes, and how to start it. `GameDef::new` takes the
/// four fields that every game needs. The rest are optional.
#[derive(Debug)]
pub struct GameDef {
    /// Its name in scripts, saves and the configuration.
    pub name: &'static str,
    pub title: Phrase,
    pub start: Start,
    /// Opens what `Game::save` gave. It must refuse values that could crash the game.
    pub restore: Restore,
    /// In the order of the menu.
    pub modes: &'static [Mode],
    pub default_mode: &'static str,
    /// A pattern for each mode's tile, in the same order, as `theme::draw_emblem` takes it.
    pub emblems: &'static [&'static str],
    /// It moves without input, so it is restored paused and resumes with a countdown.
    pub real_time: bool,
    /// The headlines for `Status::Won` and for a lost game.
    pub won: Phrase,
    pub lost: Phrase,
    pub settings: &'static [Setting],
    /// Its on-screen buttons besides left, down, right and pause, which every game has.
    pub keys: Option<ListFor<Key>>,
    /// Its controls, in six lines at most.
    pub help: Option<ListFor<Help>>,
    pub music: Option<&'static Tune>,

    /// Starts a game that the computer plays, slowly enough to watch, for attract mode.
    pub demo: Option<StartDemo>,
    /// Starts a game at a script's position. The app handles the position's `best`.
    pub at_position: Option<fn(&Value, seed: u64) -> Opened>,
    /// Plays one game with no screen. Returns the fields of its JSON line, except `ms` and `seed`.
    pub autoplay: Option<RunAutoplay>,
}

impl fmt::Display for GameDef {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name)
    }
}

impl GameDef {
    pub const fn new(name: &'static str, title: Phrase, start: Start, restore: Restore) -> Self {
        GameDef {
            name,
            title,
            start,
            restore,
            modes: &[Mode::STANDARD],
            default_mode: Mode::STANDARD.name,
            emblems: &[],
            real_time: false,
            won: Phrase("game-won"),
            lost: Phrase("game-over"),
            settings: &[],
            keys: None,
            help: None,
            music: None,

            demo: None,
            at_position: None,
            autoplay: None,
        }
    }

    pub fn mode(&self, name: &str) -> Option<&'static Mode> {
        self.modes
            .iter()
            .find(|mode| mode.name.eq_ignore_ascii_case(name))
    }

    /// A clock makes any mode real-time, even in a game that otherwise waits for the player.
    pub fn is_real_time(&self, mode: &Mode) -> bool {
        self.real_time || mode.timed
    }

    /// Whether the mode's medals are for beating the computer, and not for a score or a time.
    pub fn gives_medals_for_wins(&self, mode: &Mode) -> bool {
        mode.two_players && self.real_time
    }

    /// A game that lists no keys gets `up`, which completes the four directions.
    pub fn keys(&self, mode: &Mode, options: &Options) -> Vec<Key> {
        match self.keys {
            Some(keys) => keys(mode, options),
            None => vec![Key::new(Button::Up, Icon::Up, Slot::Up)],
        }
    }

    pub fn help(&self, mode: &Mode, options: &Options) -> Vec<Help> {
        self.help.map_or_else(Vec::new, |help| help(mode, options))
    }

    pub fn music_for(&self, game: &dyn Game) -> Option<Music> {
        let level = game.level();
        self.music.map(|tune| Music { tune, level })
    }

    pub fn at_position(&self, position: &Value, seed: u64) -> Opened {
        let refusal = || format!("{} cannot start at a position", self.name);
        self.at_position.with_context(refusal)?(position, seed)
    }
}

/// An on-screen button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key {
    pub button: Button,
    pub icon: Icon,
    pub slot: Slot,
    /// Set for an action that has no gesture. The key then stays when the pad is hidden, and
    /// the pause menu lists it under this name.
    pub in_menu: Option<Phrase>,
}

impl Key {
    pub fn new(button: Button, icon: Icon, slot: Slot) -> Key {
        Key {
            button,
            icon,
            slot,
            in_menu: None,
        }
    }
}

/// A place on the on-screen pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Up,
    /// The left one of the two keys under the right thumb.
    First,
    Second,
    /// Above `First` and `Second`.
    Third,
}

/// A line of "how to play". The app shows only the controls that the device has.
#[derive(Clone, Debug)]
pub struct Help {
    pub does: Phrase,
    pub buttons: Vec<Button>,
    pub gesture: Option<Phrase>,
}

/// The settings of a game that the computer plays with no screen.
pub struct Autoplay {
    pub seed: u64,
    /// The tile or number of lines that ends the game.
    pub until: Option<u64>,
    pub strength: Strength,
}

/// Chooses which of a game's computer players plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Strength {
    #[default]
    Standard,
    Strongest,
}
