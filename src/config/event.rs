//! The `[event]` section: a named contest.

use super::reader::Reader;
use super::values::{flag, title};

/// The contest that is on.
#[derive(Clone, Debug)]
pub struct EventConfig {
    pub name: String,
    /// Everybody gets the same pieces and tiles.
    pub same_game: bool,
}

impl EventConfig {
    /// Without a name there is no event.
    pub(super) fn read(file: &mut Reader) -> Option<EventConfig> {
        let name = file.get("event", "name", title);
        let same_game = file.get("event", "same_game", flag).unwrap_or(false);
        name.map(|name| EventConfig { name, same_game })
    }
}
