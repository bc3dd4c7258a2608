//! The `[audio]` section.

use super::schema;
use super::values::Whole;
use crate::audio::Volumes;

const USUAL_VOLUMES: Volumes = Volumes {
    effects: 80,
    music: 60,
};
/// With the mixing ahead of it, this keeps an effect within 40 ms of its press.
const USUAL_BUFFER_MS: u32 = 20;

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
    pub(super) fn build(section: schema::Audio) -> Audio {
        let percent = |given: &Option<Whole<0, 100>>| given.as_ref().map(|it| it.0 as u8);
        let given_or = |usual: Volumes| Volumes {
            effects: percent(&section.effects).unwrap_or(usual.effects),
            music: percent(&section.music).unwrap_or(usual.music),
        };
        Audio {
            volumes: given_or(USUAL_VOLUMES),
            loudest: given_or(Volumes {
                effects: 100,
                music: 100,
            }),
            device: section.device.map(|text| text.0),
            buffer_ms: section.buffer_ms.map_or(USUAL_BUFFER_MS, |it| it.0),
            attract: section.attract.is_some_and(|flag| flag.0),
        }
    }
}
