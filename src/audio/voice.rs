//! One note as it sounds: a wave that starts softly and dies away, so that it never clicks.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{FRAMES_PER_MS, RATE};

const ATTACK: u32 = 3 * FRAMES_PER_MS;
/// The peak of a note at 100%. It leaves room for several notes at once.
const PEAK: f32 = 12_000.0;
/// A factor of 1 in the envelope and the gains.
pub const UNITY: i32 = 1 << 15;

/// One cycle.
type Wave = [i16; 256];

/// The instrument that plays a note.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timbre {
    Sine,
    Bell,
    Reed,
    /// Rich in overtones, because a small speaker cannot play the low note itself.
    Bass,
    /// Its pitch sets how bright it is: try 0 to 30.
    Noise,
}

/// The wave of each `Timbre`, in the same order.
static WAVES: LazyLock<[Wave; 5]> = LazyLock::new(|| {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    [
        from_harmonics(&[1.0]),
        from_harmonics(&[0.75, 0.25, 0.0, 0.1]),
        from_harmonics(&[0.9, 0.0, 0.3, 0.0, 0.1]),
        from_harmonics(&[0.6, 0.4, 0.25, 0.15, 0.1]),
        std::array::from_fn(|_| rng.next_u32() as i16 / 3),
    ]
});

fn from_harmonics(strengths: &[f32]) -> Wave {
    std::array::from_fn(|index| {
        let harmonic = |(n, strength)| strength * libm::sinf(TAU * (n * index) as f32 / 256.0);
        (PEAK * (1..).zip(strengths).map(harmonic).sum::<f32>()) as i16
    })
}

/// A sound to be played, with its instrument, pitch and timing.
#[derive(Clone, Copy)]
pub struct Note {
    pub timbre: Timbre,
    /// In semitones, as MIDI counts them: 69 is the A at 440 Hz.
    pub pitch: i32,
    /// The semitones that it slides before its end.
    pub slide: i32,
    /// In frames.
    pub delay: u32,
    pub length: u32,
    /// In percent.
    pub volume: i32,
    /// From -100, the left, to 100.
    pub pan: i32,
}

/// A note while it sounds, which yields its samples.
pub struct Voice {
    wave: &'static Wave,
    delay: u32,
    age: u32,
    length: u32,
    /// The place in the wave. The top byte is the sample, and a whole cycle wraps round.
    phase: u32,
    step: u32,
    step_change: i32,
    /// What the envelope loses in a frame, with 15 more bits than `UNITY`.
    decay: u32,
    gains: [i32; 2],
}

impl Voice {
    pub fn new(note: Note) -> Voice {
        let [step, last_step] = [note.pitch, note.pitch + note.slide].map(phase_step);
        let gain = |away: i32| UNITY * note.volume / 100 * (100 - away.max(0)) / 100;
        Voice {
            wave: &WAVES[note.timbre as usize],
            delay: note.delay,
            age: 0,
            length: note.length,
            phase: 0,
            step,
            step_change: (last_step as i32 - step as i32) / note.length as i32,
            decay: (1 << 30) / note.length,
            gains: [gain(note.pan), gain(-note.pan)],
        }
    }

    pub fn has_ended(&self) -> bool {
        self.age == self.length
    }

    /// Adds its next frames to `sums`.
    pub fn add_to(&mut self, sums: &mut [[i32; 2]]) {
        let waited = self.delay.min(sums.len() as u32);
        self.delay -= waited;
        let left = (self.length - self.age) as usize;
        for sum in sums[waited as usize..].iter_mut().take(left) {
            let sample = (self.sample() * self.envelope()) >> 15;
            sum[0] += (sample * self.gains[0]) >> 15;
            sum[1] += (sample * self.gains[1]) >> 15;
            self.phase = self.phase.wrapping_add(self.step);
            self.step = self.step.wrapping_add_signed(self.step_change);
            self.age += 1;
        }
    }

    fn sample(&self) -> i32 {
        let [index, fraction, ..] = self.phase.to_be_bytes();
        let at = |index: u8| i32::from(self.wave[usize::from(index)]);
        at(index) + (((at(index.wrapping_add(1)) - at(index)) * i32::from(fraction)) >> 8)
    }

    fn envelope(&self) -> i32 {
        let remaining = ((self.length - self.age) * self.decay) >> 15;
        let attack = self.age.saturating_mul(UNITY as u32 / ATTACK);
        attack.min((remaining * remaining) >> 15) as i32
    }
}

fn phase_step(pitch: i32) -> u32 {
    let hertz = 440.0 * libm::exp2f((pitch - 69) as f32 / 12.0);
    (hertz / RATE as f32 * u32::MAX as f32) as u32
}
