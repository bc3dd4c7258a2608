//! The volumes of effects and music: their page of settings, and the volume keys.

use super::preferences::switch;
use super::{Context, Screen};
use crate::audio::{Music, SoundEffect, Volumes};
use crate::input::VolumeKey;
use crate::lang::Phrase;
use crate::profile::Keep;
use crate::ui::{Row, Ui, list};

/// In percent.
const STEP: u8 = 10;

pub struct VolumeSettings;

impl Screen for VolumeSettings {
    fn name(&self) -> &'static str {
        "volume"
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let Volumes { effects, music } = cx.profile.preferences().volumes;
        let row = |name, label, it| Row::adjustable(name, ui.translate(label), format!("{it}%"));
        let rows = vec![
            sound_row(ui, cx),
            row("effects", Phrase("volume-effects"), effects),
            row("music", Phrase("volume-music"), music),
        ];
        list(ui, ui.translate(Phrase("volume-title")), rows);
    }

    fn adjust(&mut self, target: &str, step: i32, cx: &mut Context) {
        let (mut volumes, most) = (cx.profile.preferences().volumes, cx.config.audio.loudest);
        match target {
            "effects" => volumes.effects = stepped(volumes.effects, step).min(most.effects),
            "music" => volumes.music = stepped(volumes.music, step).min(most.music),
            _ => return switch_sound(cx),
        }
        set_volumes(volumes, Keep::Stored, cx);
    }

    /// So that the player hears what they set.
    fn music(&self, cx: &Context) -> Option<Music> {
        let tune = cx.config.kiosk.offered[0].0.music?;
        Some(Music { tune, level: 1 })
    }
}

pub fn sound_row(ui: &Ui, cx: &Context) -> Row {
    let is_on = cx.profile.preferences().sound;
    switch(ui, "sound", Phrase("settings-sound"), is_on)
}

pub fn switch_sound(cx: &mut Context) {
    let was_on = cx.profile.preferences().sound;
    cx.profile.change_settings(Keep::Stored, cx.now, |it| {
        (it.sound, it.muted) = (Some(!was_on), false);
    });
    cx.play_sound(SoundEffect::Score(0));
}

/// The keys move both volumes. They never turn on what was turned off in the settings.
pub fn press_key(key: VolumeKey, cx: &mut Context) {
    if !cx.hardware.sound_card && !cx.hardware.input.controls().beeper {
        return;
    }
    let keep = cx.keep_visitor_choice();
    let (old, most) = (cx.profile.preferences(), cx.config.audio.loudest);
    let muted = key == VolumeKey::Mute && old.sound;
    (cx.profile).change_settings(keep, cx.now, |it| it.muted = muted);
    if let VolumeKey::Step(step) = key {
        let moved = |old: u8, most| stepped(old, step).max(old.min(STEP)).min(most) * old.min(1);
        let volumes = Volumes {
            effects: moved(old.volumes.effects, most.effects),
            music: moved(old.volumes.music, most.music),
        };
        set_volumes(volumes, keep, cx);
    }
    let new = cx.profile.preferences();
    let value = match new.sound {
        true => &format!("{}%", new.volumes.effects.max(new.volumes.music)),
        false => cx.translate(Phrase("off")),
    };
    cx.show_toast_text(format!("{} {value}", cx.translate(Phrase("volume-title"))));
}

fn stepped(percent: u8, step: i32) -> u8 {
    percent.saturating_add_signed(step as i8 * STEP as i8)
}

fn set_volumes(volumes: Volumes, keep: Keep, cx: &mut Context) {
    let old = cx.profile.preferences().volumes;
    // A volume that has not changed goes on following the configuration.
    let changed = |new, old| (new != old).then_some(new);
    cx.profile.change_settings(keep, cx.now, |it| {
        it.effects_volume = changed(volumes.effects, old.effects).or(it.effects_volume);
        it.music_volume = changed(volumes.music, old.music).or(it.music_volume);
    });
    cx.play_sound(SoundEffect::Move);
}
