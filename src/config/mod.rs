//! The builder's configuration file. `docs/configuration.md` describes every key.

mod entries;
mod item;
mod keys;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, anyhow};
use toml::de::DeTable;

use entries::Entries;
use item::{Checked, Item};
use keys::{bad_syntax, buttons, idle_time, matrix, title};

use crate::Millis;
use crate::files::{line_at, read_text};
use crate::games::{GAMES, GameDef, Mode};
use crate::gfx::Rotation;
use crate::input::{Button, InputConfig, Pointercal};
use crate::lang::Lang;

const DEFAULT_FILE: &str = "/etc/fbarcade/config.toml";
const SYSTEM_POINTERCAL: &str = "/etc/pointercal";
const CONFIG_LIMIT: u64 = 64 << 10;
const POINTERCAL_LIMIT: u64 = 4 << 10;
const LONGEST_LOCK: usize = 16;
/// By default, the screen stays dimmed for at least this long before it blanks.
const DIMMED: Millis = 30_000;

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
    /// Whether the on-screen pad shows, given a touchscreen.
    pub pad: bool,
    pub input: InputConfig,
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
        let offered = GAMES.iter();
        Config {
            language: Lang::ENGLISH,
            dark_theme: false,
            color_blind: false,
            sound: true,
            device: None,
            rotation: Rotation::Deg0,
            brightness: None,
            pad: true,
            input: InputConfig::default(),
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
        parse(text, path.parent().unwrap_or(path)).map_err(|mistake| {
            let line = line_at(text.as_bytes(), mistake.at);
            anyhow!("{}, line {line}: {}", path.display(), mistake.message)
        })
    }

    /// System images often ship an empty or broken file here, so an error is only logged.
    fn or_pointercal(mut self, path: &Path) -> Config {
        let has_content = path.metadata().is_ok_and(|file| file.len() > 0);
        if self.input.matrix.is_none() && self.input.pointercal.is_none() && has_content {
            self.input.pointercal = read_pointercal(path)
                .inspect_err(|error| log::warn!("{error:#}; touch goes without it"))
                .ok();
        }
        self
    }
}

/// Also true without permission to look, so that reading the file reports the real error.
fn may_exist(path: &Path) -> bool {
    path.try_exists().unwrap_or(true)
}

fn read_pointercal(path: &Path) -> anyhow::Result<Pointercal> {
    Pointercal::parse(&read_text(path, POINTERCAL_LIMIT)?).context(path.display().to_string())
}

/// Relative paths start from `folder`.
fn parse(text: &str, folder: &Path) -> Checked<Config> {
    let table = DeTable::parse(text).map_err(|error| bad_syntax(text, &error))?;
    let entries = Entries::of(table.get_ref())?;

    let mut config = Config::default();
    entries.set("language", &mut config.language, |item| {
        item.choice(Lang::BUILT_IN.map(|lang| (lang.code(), lang)))
    })?;
    entries.set("theme", &mut config.dark_theme, |item| {
        item.choice([("light", false), ("dark", true)])
    })?;
    entries.set("color_blind", &mut config.color_blind, Item::flag)?;
    entries.set("sound", &mut config.sound, Item::flag)?;
    config.device = entries.get("device", Item::text)?;
    entries.set("rotate", &mut config.rotation, |item| {
        item.choice(["0", "90", "180", "270"].into_iter().zip(Rotation::ALL))
    })?;
    config.brightness = entries.get("brightness", |item| {
        let percent = item.whole(1..=100).map(|percent| percent as u8);
        percent.ok_or_else(|| item.refuse("choose from 1 to 100"))
    })?;
    entries.set("pad", &mut config.pad, Item::flag)?;
    touch(&entries, &mut config.input, folder)?;
    config.input.buttons = buttons(&entries)?;
    offer(&entries, &mut config.kiosk)?;
    kiosk(&entries, &mut config.kiosk)?;
    Ok(config)
}

fn touch(entries: &Entries, config: &mut InputConfig, folder: &Path) -> Checked<()> {
    config.matrix = entries.get("matrix", matrix)?;
    if let Some(item) = entries.item("pointercal") {
        let path = folder.join(item.text()?);
        if config.matrix.is_some() && !may_exist(&path) {
            log::warn!("{} does not exist: the matrix is used", path.display());
            return Ok(());
        }
        let pointercal = read_pointercal(&path).map_err(|error| item.mistake(format!("{error:#}")));
        (config.pointercal, config.matrix) = (Some(pointercal?), None);
    }
    Ok(())
}

fn offer(entries: &Entries, kiosk: &mut Kiosk) -> Checked<()> {
    let mut games = Vec::new();
    for item in entries.list("games") {
        let game = item.choice(GAMES.map(|game| (game.name, game)))?;
        if !games.iter().any(|&(name, _)| name == game.name) {
            games.push((game.name, game));
        }
    }
    for key in ["games", "modes"] {
        if let Some(item) = entries.item(key).filter(|item| item.list().is_empty()) {
            return Err(item.mistake(format!("{key} is empty: name one, or leave the key out")));
        }
    }
    if games.is_empty() {
        games.extend(GAMES.map(|game| (game.name, game)));
    }
    kiosk.boot_game = entries.get("boot_game", |item| item.choice(games.iter().copied()))?;

    let modes = || games.iter().flat_map(|(_, game)| game.modes);
    let chosen = (entries.list("modes").into_iter())
        .map(|item| item.choice(modes().map(|mode| (mode.name, mode))))
        .collect::<Checked<Vec<_>>>()?;
    kiosk.offered = (games.iter())
        .map(|&(_, game)| {
            let narrowed = game.modes.iter().any(|mode| chosen.contains(&mode));
            let modes = (game.modes.iter()).filter(|mode| !narrowed || chosen.contains(mode));
            (game, modes.collect())
        })
        .collect();
    Ok(())
}

fn kiosk(entries: &Entries, kiosk: &mut Kiosk) -> Checked<()> {
    kiosk.title = entries.get("title", title)?;
    for item in entries.list("lock") {
        if kiosk.lock.len() == LONGEST_LOCK {
            return Err(item.mistake(format!("lock is too long: {LONGEST_LOCK} buttons at most")));
        }
        (kiosk.lock).push(item.choice(Button::ALL.map(|button| (button.name(), button)))?);
    }
    entries.set("fresh_games", &mut kiosk.fresh_games, Item::flag)?;
    entries.set("attract_seconds", &mut kiosk.attract_after, idle_time)?;
    entries.set("leave_game_seconds", &mut kiosk.leave_game_after, idle_time)?;
    entries.set("dim_seconds", &mut kiosk.dim_after, idle_time)?;
    kiosk.blank_after = (kiosk.blank_after).max(kiosk.dim_after.map(|dim| dim + DIMMED));
    entries.set("blank_seconds", &mut kiosk.blank_after, idle_time)
}
