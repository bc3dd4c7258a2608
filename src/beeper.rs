//! Short effects for a beeper, which sounds one note at a time.

use crate::Millis;
use crate::games::SoundEffect;

/// Hertz, and for how long.
type Note = (u32, Millis);

fn notes(effect: SoundEffect) -> &'static [Note] {
    match effect {
        SoundEffect::Move => &[(1319, 8)],
        SoundEffect::Land => &[(392, 20)],
        SoundEffect::Score => &[(1047, 30), (1568, 40)],
        SoundEffect::Bonus => &[(1047, 45), (1319, 45), (1568, 45), (2093, 80)],
        SoundEffect::Win => &[
            (784, 90),
            (1047, 90),
            (1319, 90),
            (1568, 160),
            (1319, 70),
            (2093, 260),
        ],
        SoundEffect::Lose => &[(523, 130), (440, 130), (349, 130), (262, 300)],
    }
}

#[derive(Default)]
pub struct Beeper {
    /// The effect, its notes still to come, and when the next one or the silence is due.
    playing: Option<(SoundEffect, &'static [Note], Millis)>,
}

impl Beeper {
    /// A less important effect never interrupts a more important one.
    pub fn play(&mut self, effect: SoundEffect, now: Millis) {
        if self.playing.is_none_or(|(playing, ..)| playing <= effect) {
            self.playing = Some((effect, notes(effect), now));
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.playing.map(|(_, _, due)| due)
    }

    /// The tone that starts now; 0 is silence.
    pub fn next_tone(&mut self, now: Millis) -> Option<u32> {
        let (effect, notes, _) = self.playing.take_if(|(_, _, due)| *due <= now)?;
        let Some((&(hertz, length), rest)) = notes.split_first() else {
            return Some(0);
        };
        self.playing = Some((effect, rest, now + length));
        Some(hertz)
    }
}
