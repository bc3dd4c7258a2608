//! Tells the sound card and the beeper what the screens want to be heard, and works the volume keys.

use std::mem::replace;

use super::{App, Output};
use crate::Millis;
use crate::audio::{Beeper, Cue, Music, SoundEffect, Volumes};
use crate::input::VolumeKey;
use crate::kiosk::Light;
use crate::lang::Phrase;
use crate::platform::Request;
use crate::profile::VOLUME_STEP;

/// What is being heard.
#[derive(Default)]
pub struct Sound {
    beeper: Beeper,
    /// What the sound card was told last.
    volumes: Volumes,
    music: Option<Music>,
    /// The effects that have not been sent yet.
    effects: Vec<SoundEffect>,
}

impl Sound {
    pub fn play(&mut self, effect: SoundEffect) {
        self.effects.push(effect);
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.beeper.deadline()
    }
}

impl App {
    pub(super) fn request_sounds(&mut self) {
        let (sound, cx) = (&mut self.sound, &self.cx);
        let mut request = |request| self.outbox.push_back(Output::Platform(request));
        let preferences = cx.preferences();
        let has_card = preferences.sound && cx.hardware.sound_card;
        let has_beeper = preferences.sound && cx.hardware.controls.beeper;
        let volumes = if has_card {
            preferences.volumes
        } else {
            Volumes::default()
        };
        if replace(&mut sound.volumes, volumes) != volumes {
            request(Request::Sound(Cue::Volumes(volumes)));
        }
        let is_heard = volumes.music > 0 && self.idle.light != Light::Off;
        let music = self.stack.top().screen.music(cx).filter(|_| is_heard);
        if replace(&mut sound.music, music) != music {
            request(Request::Sound(Cue::Music(music)));
        }
        for effect in sound.effects.drain(..) {
            if volumes.effects > 0 {
                request(Request::Sound(Cue::Effect(effect)));
            }
            if has_beeper && preferences.volumes.effects > 0 {
                sound.beeper.play(effect, cx.now);
            }
        }
        while let Some(hertz) = sound.beeper.next_tone(cx.now) {
            request(Request::Tone(hertz));
        }
    }

    /// The keys move both volumes.
    pub(super) fn press_volume_key(&mut self, key: VolumeKey) {
        self.wake();
        let cx = &self.cx;
        if !cx.hardware.sound_card && !cx.hardware.controls.beeper {
            return;
        }
        let muted = key == VolumeKey::Mute && cx.preferences().sound;
        let (settings, visit) = (&cx.profile.settings, cx.visit.settings());
        let offset = match key {
            VolumeKey::Step(step) => settings.next_volume_offset(visit, step as i8 * VOLUME_STEP),
            VolumeKey::Mute => None,
        };
        self.change_settings(cx.keep_visitor_choice(), |it| {
            (it.muted, it.volume_offset) = (muted, offset.or(it.volume_offset));
        });
        self.sound.play(SoundEffect::Move);
        let new = self.cx.preferences();
        let value = if new.sound {
            &format!("{}%", new.volumes.effects.max(new.volumes.music))
        } else {
            new.lang.translate(Phrase("off"))
        };
        let title = new.lang.translate(Phrase("volume-title"));
        self.show_toast(format!("{title} {value}"));
    }
}
