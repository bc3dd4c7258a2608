//! What is remembered: saved games, score tables and settings, and when they are written.

mod by_name;
mod crash_guard;
mod edits;
mod event;
mod formats;
mod saved_games;
mod scores;
mod settings;
mod tables;
#[cfg(test)]
mod tests;

use chrono::NaiveDate;

pub use edits::ScoreEdit;
pub use event::{Event, event_key, standings_filter};
pub use formats::{Achievements, EventFile, Games, Score, Settings};
pub use scores::Rank;
pub use settings::{Flags, Keep, Preferences, SettingsLayers, VOLUME_STEP};
pub use tables::{Period, TABLE_LENGTH};

use crate::Millis;
use crate::config::Config;
use crate::games::{GameDef, Mode};
use crate::store::{Notice, Store};

/// Changes this close together become one write. A power cut may cost two seconds, and this
/// leaves one of them to the disk.
const WRITE_DELAY: Millis = 1000;

/// Gives today's date, if it is known.
pub type Calendar = Box<dyn Fn() -> Option<NaiveDate>>;

/// All that outlasts the program.
pub struct Profile {
    store: Store,
    games: Games,
    event: Option<Event>,
    pub settings: SettingsLayers,
    save_at: Option<Millis>,
    notices: Vec<Notice>,
    refused_initials: Vec<String>,
    pub calendar: Option<Calendar>,
    /// When the calendar was last read, and what it said.
    last_date: Option<(Millis, Option<NaiveDate>)>,
}

impl Profile {
    pub fn load(mut store: Store, config: &Config, flags: Flags) -> Self {
        let event = config.event.as_ref();
        Profile {
            event: event.map(|it| Event::load(&mut store, &it.name)),
            games: store.load(),
            settings: SettingsLayers::new(store.load(), config, flags),
            save_at: None,
            notices: store.take_notices(),
            store,
            refused_initials: config.kiosk.refused_initials.clone(),
            calendar: None,
            last_date: None,
        }
    }

    pub fn change_settings(&mut self, now: Millis, change: impl Fn(&mut Settings)) {
        self.settings.change(change);
        self.save_soon(now);
    }

    /// Something has changed that must not be lost.
    pub fn save_soon(&mut self, now: Millis) {
        self.save_at.get_or_insert(now + WRITE_DELAY);
    }

    pub fn is_save_due(&self, now: Millis) -> bool {
        self.save_at.is_some_and(|due| due <= now)
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.save_at.into_iter().chain(self.store.deadline()).min()
    }

    pub fn save(&mut self, now: Millis) {
        self.save_at = None;
        // The event is written first. If the power is cut before the games are written, the game
        // ends again and replaces its own result.
        if let Some(event) = &mut self.event {
            event.save(&mut self.store, now);
        }
        self.store.save(&self.games, now);
        self.store.save(self.settings.stored(), now);
    }

    pub fn achievements(&self) -> &Achievements {
        &self.games.achievements
    }

    /// The achievements, for a change that will then be saved.
    pub fn achieve(&mut self, now: Millis) -> &mut Achievements {
        self.save_soon(now);
        &mut self.games.achievements
    }

    pub fn event(&self) -> Option<&Event> {
        self.event.as_ref()
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Tries a failed write again when that is due.
    pub fn retry(&mut self, now: Millis) {
        self.store.tick(now);
    }

    pub fn close(mut self, now: Millis) -> anyhow::Result<()> {
        self.save(now);
        self.store.close()
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.notices.dedup();
        std::mem::take(&mut self.notices)
    }
}

/// A mode's name in messages and in the names of files.
fn label(def: &GameDef, mode: &Mode) -> String {
    format!("{}-{}", def.name, mode.name)
}
