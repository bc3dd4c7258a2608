//! The settings in force. A flag beats what the player chose, which beats the configuration.

use super::Settings;
use crate::config::Config;
use crate::gfx::Rotation;
use crate::lang::Lang;
use crate::theme::{self, Theme};

static THEMES: [Theme; 2] = [theme::LIGHT, theme::DARK];

/// How long a changed setting lasts.
#[derive(Clone, Copy, PartialEq)]
pub enum Duration {
    Stored,
    /// Until the visitor has gone. It is never written.
    Visit,
}

/// Settings from the command line.
#[derive(Clone, Copy, Default)]
pub struct Flags {
    pub lang: Option<Lang>,
    pub rotation: Option<Rotation>,
}

#[derive(Clone, Copy)]
pub struct Preferences {
    pub lang: Lang,
    pub dark: bool,
    pub color_blind: bool,
    pub sound: bool,
    pub rotation: Rotation,
    /// In percent.
    pub brightness: u8,
    pub pad: bool,
    pub reduce_motion: bool,
    /// The light theme and the dark one.
    themes: &'static [Theme; 2],
}

impl Preferences {
    pub fn configured(config: &Config) -> Self {
        Preferences {
            lang: config.language,
            dark: config.dark_theme,
            color_blind: config.color_blind,
            sound: config.sound,
            rotation: config.rotation.unwrap_or_default(),
            brightness: config.brightness.unwrap_or(100),
            pad: config.pad,
            reduce_motion: false,
            themes: match config.kiosk.accent {
                // The configuration is read once, so this is leaked once.
                Some(accent) => {
                    Box::leak(Box::new(THEMES.clone().map(|it| it.with_accent(accent))))
                }
                None => &THEMES,
            },
        }
    }

    pub fn overridden(self, chosen: &Settings, flags: Flags, languages: &[Lang]) -> Self {
        let lang =
            (languages.iter().copied()).find(|it| chosen.language.as_deref() == Some(it.code()));
        Preferences {
            lang: flags.lang.or(lang).unwrap_or(self.lang),
            dark: chosen.dark_theme.unwrap_or(self.dark),
            color_blind: chosen.color_blind.unwrap_or(self.color_blind),
            sound: chosen.sound.unwrap_or(self.sound),
            rotation: flags.rotation.or(chosen.rotation).unwrap_or(self.rotation),
            brightness: chosen.brightness.unwrap_or(self.brightness).clamp(1, 100),
            pad: chosen.pad.unwrap_or(self.pad),
            reduce_motion: chosen.reduce_motion.unwrap_or(self.reduce_motion),
            themes: self.themes,
        }
    }

    pub fn theme(&self) -> &'static Theme {
        &self.themes[usize::from(self.dark)]
    }
}
