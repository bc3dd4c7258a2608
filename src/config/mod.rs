//! The builder's configuration file. `docs/configuration.md` describes every key.

mod given;
mod item;
mod keys;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, anyhow};

use crate::Millis;
use crate::files::{line_at, read_text};
use crate::games::{GameDef, Mode};
use crate::gfx::Rotation;
use crate::input::{Button, Pointercal};
use crate::lang::Lang;

const DEFAULT_FILE: &str = "/etc/fbarcade/config.toml";
const SYSTEM_POINTERCAL: &str = "/etc/pointercal";
const CONFIG_LIMIT: u64 = 64 << 10;
const POINTERCAL_LIMIT: u64 = 4 << 10;

/// The builder's defaults, checked. What the player sets on the device comes before them.
#[derive(Clone, Debug)]
pub struct Config {
    pub language: Lang,
    pub dark_theme: bool,
    pub color_blind: bool,
    pub sound: bool,
    /// A framebuffer's path, or its driver's name.
    pub device: Option<String>,
    pub rotation: Rotation,
    /// In percent; `None` leaves the backlight at its brightest.
    pub brightness: Option<u8>,
    pub matrix: Option<[f32; 6]>,
    pub pointercal: Option<Pointercal>,
    /// Whether the on-screen pad shows, given a touchscreen.
    pub pad: bool,
    /// evdev key codes.
    pub buttons: BTreeMap<Button, Vec<u16>>,
    pub kiosk: Kiosk,
}

#[derive(Clone, Debug)]
pub struct Kiosk {
    pub title: Option<String>,
    /// The games on offer, each with its modes on offer. Neither list is empty.
    pub offered: Vec<(&'static GameDef, Vec<&'static Mode>)>,
    /// One of those on offer.
    pub boot_game: Option<&'static GameDef>,
    /// The buttons that open the settings; none when they are not locked.
    pub lock: Vec<Button>,
    /// Each visitor starts a fresh game.
    pub fresh_games: bool,
    /// Idle times; `None` is never.
    pub attract_after: Option<Millis>,
    pub leave_game_after: Option<Millis>,
    pub dim_after: Option<Millis>,
    pub blank_after: Option<Millis>,
}

impl Default for Config {
    fn default() -> Self {
        let offered = crate::games::GAMES.iter();
        Config {
            language: Lang::ENGLISH,
            dark_theme: false,
            color_blind: false,
            sound: true,
            device: None,
            rotation: Rotation::Deg0,
            brightness: None,
            matrix: None,
            pointercal: None,
            pad: true,
            buttons: BTreeMap::new(),
            kiosk: Kiosk {
                title: None,
                offered: offered
                    .map(|&game| (game, game.modes.iter().collect()))
                    .collect(),
                boot_game: None,
                lock: Vec::new(),
                fresh_games: false,
                attract_after: Some(120_000),
                leave_game_after: Some(300_000),
                dim_after: Some(600_000),
                blank_after: Some(630_000),
            },
        }
    }
}

impl Config {
    /// Reads that file, or else the default one, which may be absent. Unless it says how to
    /// calibrate touch, the system's own tslib calibration is taken.
    pub fn load(path: Option<&Path>) -> anyhow::Result<Config> {
        let default_file = Some(Path::new(DEFAULT_FILE)).filter(|file| may_exist(file));
        let config = (path.or(default_file).map(Config::read)).transpose()?;
        Ok((config.unwrap_or_default()).or_pointercal(Path::new(SYSTEM_POINTERCAL)))
    }

    /// What to play with when the file is broken: the defaults, with touch still calibrated.
    pub fn fallback() -> Config {
        Config::default().or_pointercal(Path::new(SYSTEM_POINTERCAL))
    }

    /// That file and nothing of this system's, for runs that must repeat anywhere.
    pub fn read(path: &Path) -> anyhow::Result<Config> {
        Config::parse(&read_text(path, CONFIG_LIMIT)?, path)
    }

    /// `path` is where the text came from. The error is one line, fit for a small panel.
    pub fn parse(text: &str, path: &Path) -> anyhow::Result<Config> {
        keys::parse(text, path.parent().unwrap_or(path)).map_err(|mistake| {
            let line = line_at(text.as_bytes(), mistake.at);
            anyhow!("{}, line {line}: {}", path.display(), mistake.message)
        })
    }

    /// Nobody asked for this file, and images often ship an empty one, so it cannot fail us.
    fn or_pointercal(mut self, path: &Path) -> Config {
        let has_content = path.metadata().is_ok_and(|file| file.len() > 0);
        if self.matrix.is_none() && self.pointercal.is_none() && has_content {
            self.pointercal = read_pointercal(path)
                .inspect_err(|error| log::warn!("{error:#}; touch goes without it"))
                .ok();
        }
        self
    }
}

/// A file that we may not look for is not absent: reading it will tell what is wrong.
fn may_exist(path: &Path) -> bool {
    path.try_exists().unwrap_or(true)
}

fn read_pointercal(path: &Path) -> anyhow::Result<Pointercal> {
    Pointercal::parse(&read_text(path, POINTERCAL_LIMIT)?).context(path.display().to_string())
}
