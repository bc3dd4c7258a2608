//! The settings in force, and changing them.

use super::{Order, Shell};
use crate::config::Config;
use crate::games::{Setting, SoundEffect};
use crate::gfx::Rotation;
use crate::lang::Lang;
use crate::store::Settings;
use crate::theme::{self, Theme};

const BRIGHTNESSES: [u8; 6] = [10, 20, 40, 60, 80, 100];

/// What the command line says, which comes before all else.
#[derive(Clone, Copy, Default)]
pub struct Flags {
    pub lang: Option<Lang>,
    pub rotation: Option<Rotation>,
}

pub struct Prefs {
    pub lang: Lang,
    pub dark: bool,
    pub color_blind: bool,
    pub sound: bool,
    pub rotation: Rotation,
    pub brightness: u8,
    pub pad: bool,
}

impl Prefs {
    pub fn resolve(flags: Flags, chosen: &Settings, config: &Config) -> Self {
        Prefs {
            lang: flags
                .lang
                .or(chosen.language.as_deref().and_then(Lang::find))
                .unwrap_or(config.language),
            dark: chosen.dark_theme.unwrap_or(config.dark_theme),
            color_blind: chosen.color_blind.unwrap_or(config.color_blind),
            sound: chosen.sound.unwrap_or(config.sound),
            rotation: flags
                .rotation
                .or(chosen.rotation)
                .unwrap_or(config.rotation),
            brightness: chosen
                .brightness
                .or(config.brightness)
                .unwrap_or(100)
                .clamp(1, 100),
            pad: chosen.pad.unwrap_or(config.pad),
        }
    }

    pub fn theme(&self) -> &'static Theme {
        if self.dark {
            &theme::DARK
        } else {
            &theme::LIGHT
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Adjustable {
    Language,
    Theme,
    ColorBlind,
    Sound,
    Rotation,
    Brightness,
    Pad,
    Game(&'static Setting),
}

/// The choice `step` places on from the one at `index`, going round at the ends.
pub fn beside<T>(choices: &[T], index: Option<usize>, step: i32) -> &T {
    &choices[(index.unwrap_or(0) as i32 + step).rem_euclid(choices.len() as i32) as usize]
}

impl Shell {
    pub(super) fn adjust(&mut self, what: Adjustable, step: i32) {
        let (prefs, chosen) = (&mut self.prefs, self.saves.change_settings(self.now));
        let flip = |value: &mut bool| {
            *value = !*value;
            Some(*value)
        };
        match what {
            Adjustable::Theme => chosen.dark_theme = flip(&mut prefs.dark),
            Adjustable::ColorBlind => chosen.color_blind = flip(&mut prefs.color_blind),
            Adjustable::Pad => chosen.pad = flip(&mut prefs.pad),
            Adjustable::Sound => {
                chosen.sound = flip(&mut prefs.sound);
                self.play_cue(Some(SoundEffect::Score));
            }
            Adjustable::Language => {
                prefs.lang = *beside(
                    &Lang::BUILT_IN,
                    Lang::BUILT_IN.iter().position(|&it| it == prefs.lang),
                    step,
                );
                chosen.language = Some(prefs.lang.code().into());
            }
            Adjustable::Rotation => {
                prefs.rotation = *beside(&Rotation::ALL, Some(prefs.rotation as usize), step);
                chosen.rotation = Some(prefs.rotation);
                self.orders.push_back(Order::Turn);
            }
            Adjustable::Brightness => {
                let index = BRIGHTNESSES
                    .iter()
                    .position(|&level| level >= prefs.brightness);
                prefs.brightness = *beside(&BRIGHTNESSES, index, step);
                chosen.brightness = Some(prefs.brightness);
                self.apply_light();
            }
            Adjustable::Game(setting) => {
                let value = chosen.options.get(setting);
                let index = setting.choices.iter().position(|choice| choice.0 == value);
                chosen
                    .options
                    .set(setting, beside(setting.choices, index, step).0);
                if let Some(session) = &mut self.session {
                    session.keys = session.entry.keys(session.game().mode(), &chosen.options);
                }
            }
        }
    }
}
