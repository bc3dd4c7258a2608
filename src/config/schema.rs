//! The sections and keys of the file, with the type of each.
//!
//! To add a key, add a field here and use it in `Config::build`. Then show it in the shipped
//! `config.toml` and in `docs/configuration.md`. `Spanned` keeps a value's place in the file,
//! for a mistake that shows only when the value is used.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::values::{
    Choice, Color, Degrees, Factor, Flag, IdleTime, KeyCode, Resolution, Text, Title, Whole,
};
use crate::input::Button;

/// A list whose items keep their places too.
pub type List<T> = Spanned<Vec<Spanned<T>>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct File {
    pub language: Option<Spanned<Text>>,
    pub theme: Option<Choice<Theme>>,
    pub color_blind: Option<Flag>,
    pub sound: Option<Flag>,
    pub display: Display,
    pub audio: Audio,
    pub touch: Touch,
    pub buttons: BTreeMap<Button, List<KeyCode>>,
    pub controllers: Controllers,
    pub kiosk: Kiosk,
    pub doctor: Doctor,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Display {
    pub device: Option<Text>,
    pub rotate: Option<Degrees>,
    pub brightness: Option<Whole<1, 100>>,
    pub mode: Option<Resolution>,
    pub shape: Option<Choice<Shape>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Audio {
    pub device: Option<Text>,
    pub effects: Option<Whole<0, 100>>,
    pub music: Option<Whole<0, 100>>,
    pub attract: Option<Flag>,
    pub buffer_ms: Option<Whole<10, 500>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Touch {
    pub matrix: Option<List<Factor>>,
    pub pointercal: Option<Spanned<Text>>,
    pub pad: Option<Flag>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Controllers {
    pub database: Option<Spanned<Text>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kiosk {
    pub title: Option<Spanned<Title>>,
    pub logo: Option<Spanned<Text>>,
    pub accent: Option<Color>,
    pub font: Option<Spanned<Text>>,
    pub games: Option<List<Text>>,
    pub modes: Option<List<Text>>,
    pub boot_game: Option<Spanned<Text>>,
    pub launcher: Option<Spanned<Flag>>,
    pub lock: Option<List<Choice<Button>>>,
    pub fresh_games: Option<Flag>,
    pub refused_initials: Option<Vec<Text>>,
    pub attract_seconds: Option<IdleTime>,
    pub leave_game_seconds: Option<IdleTime>,
    pub dim_seconds: Option<IdleTime>,
    pub blank_seconds: Option<IdleTime>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Doctor {
    pub save: Option<Flag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    Light,
    Dark,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Rectangle,
    Round,
}
