//! The page of settings for the volumes of effects and music.

use super::preferences::on_or_off;
use crate::audio::{Music, SoundEffect, Volumes};
use crate::lang::Phrase;
use crate::profile::{Keep, VOLUME_STEP};
use crate::screens::{Context, Event, Next, Role, Screen};
use crate::ui::{Item, Row, Ui, list};

/// The page on which the volumes are set.
pub struct VolumeSettings;

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
enum VolumeItem {
    Sound,
    Effects,
    Music,
}

impl Item for VolumeItem {}

impl Screen for VolumeSettings {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("volume", Role::Page)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let Volumes { effects, music } = cx.preferences().volumes;
        let row = |item, label, it| Row::adjustable(item, ui.translate(label), format!("{it}%"));
        let rows = vec![
            sound_row(VolumeItem::Sound, cx),
            row(VolumeItem::Effects, Phrase("volume-effects"), effects),
            row(VolumeItem::Music, Phrase("volume-music"), music),
        ];
        list(ui, ui.translate(Phrase("volume-title")), rows);
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        let Event::Choose(choice) = event else {
            return Next::Usual;
        };
        let mut volumes = cx.preferences().volumes;
        let volume = match choice.item() {
            VolumeItem::Sound => return switch_sound(cx),
            VolumeItem::Effects => &mut volumes.effects,
            VolumeItem::Music => &mut volumes.music,
        };
        let step = choice.step as i8 * VOLUME_STEP;
        *volume = volume.saturating_add_signed(step).min(100);
        Next::change(Keep::Stored, move |it| {
            (it.effects_volume, it.music_volume) = (Some(volumes.effects), Some(volumes.music));
            it.volume_offset = None;
        })
    }

    /// So that the player hears what they set.
    fn music(&self, cx: &Context) -> Option<Music> {
        let tune = cx.config.kiosk.offered[0].0.music?;
        Some(Music { tune, level: 1 })
    }
}

pub fn sound_row<I: Item>(item: I, cx: &Context) -> Row<I> {
    let state = cx.translate(on_or_off(cx.preferences().sound));
    Row::adjustable(item, cx.translate(Phrase("settings-sound")), state)
}

pub fn switch_sound(cx: &Context) -> Next {
    let sound = Some(!cx.preferences().sound);
    Next::change(Keep::Stored, move |it| {
        (it.sound, it.muted) = (sound, false)
    })
    .then(Next::Sound(SoundEffect::Score(0)))
}
