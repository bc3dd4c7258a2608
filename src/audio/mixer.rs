//! Adds the effects and the music together.

use super::music::{Music, Sequencer};
use super::voice::{UNITY, Voice};
use super::{FRAMES_PER_MS, Frame, SoundEffect};

/// A change of volume takes 20 ms at most. A sudden one would click.
const GAIN_STEP: i32 = UNITY / (20 * FRAMES_PER_MS as i32);
/// An effect that is asked for twice within this time plays once, not twice as loud.
const SAME_MOMENT: u32 = 10 * FRAMES_PER_MS;
/// Limits the work when buttons are hammered.
const MOST_VOICES: usize = 32;
/// Louder sums are squeezed into the `HEADROOM` above this, so that none clips.
const KNEE: i32 = 20_000;
const HEADROOM: i32 = 11_000;
const BLOCK: usize = 256;

/// How loud the effects and the music are, in percent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Volumes {
    pub effects: u8,
    pub music: u8,
}

/// An instruction from the app to the mixer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Effect(SoundEffect),
    /// `None` pauses the music. The same tune goes on from there later.
    Music(Option<Music>),
    Volumes(Volumes),
}

/// Voices that share a volume.
#[derive(Default)]
struct Bus {
    voices: Vec<Voice>,
    gain: i32,
}

impl Bus {
    fn add_to(&mut self, sums: &mut [[i32; 2]], percent: u8) {
        // Squared, since loudness is not heard as linear.
        let wanted = UNITY * i32::from(percent).pow(2) / 10_000;
        if self.voices.is_empty() {
            self.gain = wanted;
            return;
        }
        let own = &mut [[0; 2]; BLOCK][..sums.len()];
        self.voices.iter_mut().for_each(|voice| voice.add_to(own));
        for (sum, own) in sums.iter_mut().zip(own) {
            self.gain += (wanted - self.gain).clamp(-GAIN_STEP, GAIN_STEP);
            for side in [0, 1] {
                sum[side] += ((i64::from(own[side]) * i64::from(self.gain)) >> 15) as i32;
            }
        }
        let is_muted = self.gain == 0 && wanted == 0;
        self.voices.retain(|voice| !voice.has_ended() && !is_muted);
    }
}

/// Turns cues into the samples that the sound card plays.
#[derive(Default)]
pub struct Mixer {
    volumes: Volumes,
    effects: Bus,
    music: Bus,
    sequencer: Option<Sequencer>,
    is_paused: bool,
    /// The latest effect, and the frames since it began.
    latest: Option<(SoundEffect, u32)>,
}

impl Mixer {
    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Effect(effect) => self.start(effect),
            Cue::Music(None) => self.is_paused = true,
            Cue::Music(Some(music)) => {
                self.is_paused = false;
                match &mut self.sequencer {
                    Some(old) if old.music.tune == music.tune => old.music = music,
                    _ => self.sequencer = Some(Sequencer::new(music)),
                }
            }
            Cue::Volumes(volumes) => self.volumes = volumes,
        }
        // A bus with no voices takes its new volume at once.
        self.mix_block(&mut []);
    }

    /// Whether it will give nothing but silence until the next cue.
    pub fn is_silent(&self) -> bool {
        self.effects.voices.is_empty() && self.music.voices.is_empty() && self.music_volume() == 0
    }

    /// Forgets the notes that have begun, when there was no device to play them.
    pub fn drop_notes(&mut self) {
        self.effects.voices.clear();
        self.music.voices.clear();
        self.latest = None;
    }

    pub fn mix(&mut self, frames: &mut [Frame]) {
        for block in frames.chunks_mut(BLOCK) {
            self.mix_block(block);
        }
    }

    fn music_volume(&self) -> u8 {
        match self.sequencer {
            Some(_) if !self.is_paused => self.volumes.music,
            _ => 0,
        }
    }

    fn start(&mut self, effect: SoundEffect) {
        let is_double = matches!(self.latest, Some((it, ..SAME_MOMENT)) if it == effect);
        let voices = &mut self.effects.voices;
        if self.volumes.effects > 0 && !is_double && voices.len() < MOST_VOICES {
            voices.extend(effect.notes().into_iter().map(Voice::new));
            self.latest = Some((effect, 0));
        }
    }

    fn mix_block(&mut self, frames: &mut [Frame]) {
        let (count, music_volume) = (frames.len() as u32, self.music_volume());
        if let Some(sequencer) = self.sequencer.as_mut().filter(|_| music_volume > 0) {
            sequencer.advance(count, |note| self.music.voices.push(Voice::new(note)));
        }
        if let Some((_, age)) = &mut self.latest {
            *age = age.saturating_add(count);
        }
        let sums = &mut [[0; 2]; BLOCK][..frames.len()];
        self.effects.add_to(sums, self.volumes.effects);
        self.music.add_to(sums, music_volume);
        for (frame, sum) in frames.iter_mut().zip(sums) {
            *frame = sum.map(limit);
        }
    }
}

fn limit(sum: i32) -> i16 {
    match sum.abs() - KNEE {
        ..=0 => sum as i16,
        over => (sum.signum() * (KNEE + HEADROOM - HEADROOM * HEADROOM / (HEADROOM + over))) as i16,
    }
}
