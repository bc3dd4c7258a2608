//! The simulated board's sound card. It keeps the cues, and mixes them only when asked for a file.

use std::path::Path;

use anyhow::{Context, ensure};

use crate::Millis;
use crate::audio::{Cue, FRAMES_PER_MS, Mixer, RATE};

/// The longest recording is an hour, which is 691 MB. Later cues are not kept.
const LONGEST: Millis = 3_600_000;

/// Mixes the sound of a script in virtual time, and writes it to a WAV file.
#[derive(Default)]
pub struct Recorder {
    /// The mixer as it was at the time `start`.
    mixer: Mixer,
    start: Millis,
    cues: Vec<(Millis, Cue)>,
}

impl Recorder {
    pub fn cue(&mut self, cue: Cue, now: Millis) {
        match now - self.start {
            ..=LONGEST => self.cues.push((now, cue)),
            _ => self.cues = Vec::new(),
        }
    }

    /// Writes all that has played since the last call.
    pub fn write_wav(&mut self, path: &Path, now: Millis) -> anyhow::Result<()> {
        ensure!(
            now - self.start <= LONGEST,
            "more than an hour has passed since the start or the last `sound` line"
        );
        self.mix_into(path, now)
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn mix_into(&mut self, path: &Path, now: Millis) -> hound::Result<()> {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = hound::WavWriter::create(path, format)?;
        let mut frames = [[0; 2]; FRAMES_PER_MS as usize];
        let mut cues = std::mem::take(&mut self.cues).into_iter().peekable();
        for time in std::mem::replace(&mut self.start, now)..now {
            while let Some((_, cue)) = cues.next_if(|(due, _)| *due <= time) {
                self.mixer.cue(cue);
            }
            self.mixer.mix(&mut frames);
            for &sample in frames.as_flattened() {
                file.write_sample(sample)?;
            }
        }
        self.cues.extend(cues);
        file.finalize()
    }
}
