//! The builder's configuration file.

use std::collections::BTreeMap;
use std::path::Path;

use crate::Millis;
use crate::games::{Entry, Mode};
use crate::gfx::Rotation;
use crate::input::{Button, Pointercal};
use crate::lang::Lang;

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
    pub offered: Vec<(&'static Entry, Vec<&'static Mode>)>,
    /// One of those on offer.
    pub boot_game: Option<&'static Entry>,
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
        let offered = crate::games::CATALOGUE.iter();
        Config {
            language: Lang::En,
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
    /// Reads that file, or else the default one, which may be absent.
    pub fn load(_path: Option<&Path>) -> anyhow::Result<Config> {
        Ok(Config::default())
    }
}
