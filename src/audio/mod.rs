//! Effects and music, made from notes as they play. Nothing here knows a device or a clock.
//!
//! The app sends `Cue`s, and a `Mixer` turns them into samples. The work for each sample is in
//! integers, so it is quick without a floating-point unit and gives the same bytes everywhere.

mod beeper;
mod effects;
mod mixer;
mod music;
#[cfg(test)]
mod tests;
mod voice;

pub use beeper::Beeper;
pub use effects::SoundEffect;
pub use mixer::{Cue, Mixer, Volumes};
pub use music::{Music, Track, Tune};
pub use voice::Timbre;

/// Frames a second.
pub const RATE: u32 = 48_000;
pub const FRAMES_PER_MS: u32 = RATE / 1000;

/// A left and a right sample.
pub type Frame = [i16; 2];
