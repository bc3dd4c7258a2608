//! The settings in force. From the strongest: what a visitor chose, the command line, what is
//! stored, and the configuration.

use super::Settings;
use crate::audio::Volumes;
use crate::config::{Audio, Config};
use crate::gfx::Rotation;
use crate::lang::Lang;
use crate::theme::{self, Theme};

/// How much one press changes a volume, in percent.
pub const VOLUME_STEP: i8 = 10;

static THEMES: [Theme; 2] = [theme::LIGHT, theme::DARK];

/// How long a changed setting is kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Stored,
    /// Until the visitor has gone. It is never written.
    ForVisit,
}

/// Settings from the command line. Each holds only until the player changes that setting.
#[derive(Clone, Copy, Default)]
pub struct Flags {
    pub lang: Option<Lang>,
    pub rotation: Option<Rotation>,
}

/// The value that each setting has now.
#[derive(Clone, Copy)]
pub struct Preferences {
    pub lang: Lang,
    pub dark: bool,
    pub theme: &'static Theme,
    pub color_blind: bool,
    pub reduce_motion: bool,
    pub sound: bool,
    pub volumes: Volumes,
    pub rotation: Rotation,
    /// In percent.
    pub brightness: u8,
    pub pad: bool,
}

/// The stored settings, with what lies over and under them. A visit keeps its own layer.
pub struct SettingsLayers {
    flags: Flags,
    stored: Settings,
    config: Config,
    /// How the kernel says that the panel is mounted.
    pub system_rotation: Rotation,
    /// The light theme and the dark one.
    themes: &'static [Theme; 2],
}

impl SettingsLayers {
    pub fn new(stored: Settings, config: &Config, flags: Flags) -> Self {
        let themes = match config.kiosk.accent {
            // The configuration is read once, so this is leaked once.
            Some(accent) => Box::leak(Box::new(THEMES.clone().map(|it| it.with_accent(accent)))),
            None => &THEMES,
        };
        SettingsLayers {
            flags,
            stored,
            config: config.clone(),
            system_rotation: Rotation::Deg0,
            themes,
        }
    }

    pub fn stored(&self) -> &Settings {
        &self.stored
    }

    /// The volume keys' nearest offset in the direction of `step` that changes a volume. That is
    /// several steps away if the operator has lowered the limits since the last press.
    pub fn next_volume_offset(&self, visit: Option<&Settings>, step: i8) -> Option<i8> {
        let mut next = visit.unwrap_or(&self.stored).clone();
        let present = volumes(&next, &self.config.audio);
        while volumes(&next, &self.config.audio) == present {
            next.volume_offset = Some(next.volume_offset.unwrap_or(0).checked_add(step)?);
        }
        next.volume_offset
    }

    pub fn in_force(&self, visit: Option<&Settings>) -> Preferences {
        let (chosen, config) = (visit.unwrap_or(&self.stored), &self.config);
        let is_chosen = |lang: &&Lang| chosen.language.as_deref() == Some(lang.code());
        let chosen_lang = config.languages.iter().find(is_chosen).copied();
        let lang = self.flags.lang.filter(|_| visit.is_none()).or(chosen_lang);
        let dark = chosen.dark_theme.unwrap_or(config.dark_theme);
        let rotation = self.flags.rotation.or(chosen.rotation).or(config.rotation);
        let brightness = chosen.brightness.or(config.brightness);
        Preferences {
            lang: lang.unwrap_or(config.language),
            dark,
            theme: &self.themes[usize::from(dark)],
            color_blind: chosen.color_blind.unwrap_or(config.color_blind),
            reduce_motion: chosen.reduce_motion.unwrap_or(false),
            sound: chosen.sound.unwrap_or(config.sound) && !chosen.muted,
            volumes: volumes(chosen, &config.audio),
            rotation: rotation.unwrap_or(self.system_rotation),
            brightness: brightness.unwrap_or(100).clamp(1, 100),
            pad: chosen.pad.unwrap_or(config.pad),
        }
    }

    pub(super) fn change(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.stored);
        // A flag gives way once its setting is chosen, even if the stored value stays the same.
        let mut chosen = Settings::default();
        change(&mut chosen);
        self.flags.lang.take_if(|_| chosen.language.is_some());
        self.flags.rotation.take_if(|_| chosen.rotation.is_some());
    }
}

fn volumes(chosen: &Settings, audio: &Audio) -> Volumes {
    let offset = chosen.volume_offset.unwrap_or(0);
    let volume = |chosen: Option<u8>, usual, loudest| match chosen.unwrap_or(usual).min(loudest) {
        // The keys never turn on what was turned off.
        0 => 0,
        percent => percent.saturating_add_signed(offset).min(loudest),
    };
    let (usual, loudest) = (audio.volumes, audio.loudest);
    Volumes {
        effects: volume(chosen.effects_volume, usual.effects, loudest.effects),
        music: volume(chosen.music_volume, usual.music, loudest.music),
    }
}
