//! The `[audio]` section.

use super::reader::Reader;
use super::values::{flag, percent, text, whole};
use crate::audio::Volumes;

/// Together with the sound that is mixed in advance, this delays an effect by at most 40 ms.
const USUAL_BUFFER_MS: u32 = 20;

/// Which sound card plays, and how loudly.
#[derive(Clone, Debug)]
pub struct Audio {
    /// ALSA's name for it. `None` chooses a card.
    pub device: Option<String>,
    pub buffer_ms: u32,
    /// The volumes until a player changes them, and the most that a player can choose.
    pub volumes: Volumes,
    pub loudest: Volumes,
    /// Whether attract mode is heard.
    pub attract: bool,
}

impl Audio {
    pub(super) fn read(file: &mut Reader) -> Audio {
        let device = file.get("audio", "device", text);
        let effects = file.get("audio", "effects", percent(0));
        let music = file.get("audio", "music", percent(0));
        let attract = file.get("audio", "attract", flag);
        let buffer_ms = file.get("audio", "buffer_ms", whole(10, 500));
        Audio {
            device,
            buffer_ms: buffer_ms.unwrap_or(USUAL_BUFFER_MS),
            volumes: Volumes {
                effects: effects.unwrap_or(80),
                music: music.unwrap_or(60),
            },
            loudest: Volumes {
                effects: effects.unwrap_or(100),
                music: music.unwrap_or(100),
            },
            attract: attract.unwrap_or(false),
        }
    }
}
