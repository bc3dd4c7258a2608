//! The games, scores and settings in memory, and when they go to the store.

use super::{probation, table};
use crate::Millis;
use crate::games::{self, Game, GameDef, Mode, Ranking, Status};
use crate::store::{Games, ModeRecord, Notice, Score, Settings, Store};

/// Changes this close together are one write. It leaves the disk a second of the two that a
/// power cut may cost.
const WRITE_DELAY: Millis = 1000;

pub struct Saves {
    store: Store,
    games: Games,
    settings: Settings,
    due: Option<Millis>,
    notices: Vec<Notice>,
    probation: probation::Probation,
}

impl Saves {
    pub fn load(mut store: Store) -> Self {
        Saves {
            games: store.load(),
            settings: store.load(),
            due: None,
            notices: store.take_notices(),
            store,
            probation: probation::Probation::from_environment(),
        }
    }

    /// These settings, and nothing stored.
    pub fn with_only(settings: Settings) -> Self {
        Saves {
            settings,
            ..Saves::load(Store::forgetful())
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn change_settings(&mut self, now: Millis) -> &mut Settings {
        self.touch(now);
        &mut self.settings
    }

    /// Something has changed that must not be lost.
    pub fn touch(&mut self, now: Millis) {
        self.due.get_or_insert(now + WRITE_DELAY);
    }

    pub fn due(&self) -> Option<Millis> {
        self.due
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.due.into_iter().chain(self.store.deadline()).min()
    }

    pub fn write(&mut self, now: Millis) {
        self.due = None;
        self.store.save(&self.games, now);
        self.store.save(&self.settings, now);
    }

    pub fn tick(&mut self, now: Millis) {
        self.store.tick(now);
    }

    pub fn close(mut self, now: Millis) -> anyhow::Result<()> {
        self.write(now);
        self.store.close()
    }

    pub fn is_failing(&self) -> bool {
        self.store.is_failing()
    }

    pub fn writes(&self) -> u64 {
        self.store.writes()
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        self.notices.dedup();
        std::mem::take(&mut self.notices)
    }

    fn record(&self, entry: &GameDef, mode: &Mode) -> Option<&ModeRecord> {
        self.games.games.get(entry.name)?.modes.get(mode.name)
    }

    fn record_mut(&mut self, entry: &GameDef, mode: &Mode) -> &mut ModeRecord {
        let game = self.games.games.entry(entry.name.into()).or_default();
        game.modes.entry(mode.name.into()).or_default()
    }

    /// The game that was on the screen when the program last ended without a shutdown.
    pub fn playing(&self) -> Option<&'static GameDef> {
        games::find(self.games.playing.as_deref()?).ok()
    }

    pub fn set_playing(&mut self, entry: &GameDef, mode: &Mode, now: Millis) {
        self.games.playing = Some(entry.name.into());
        self.games
            .games
            .entry(entry.name.into())
            .or_default()
            .last_mode = Some(mode.name.into());
        self.touch(now);
    }

    pub fn stop_playing(&mut self, now: Millis) {
        self.games.playing = None;
        self.touch(now);
    }

    pub fn last_mode(&self, entry: &GameDef) -> Option<&str> {
        self.games.games.get(entry.name)?.last_mode.as_deref()
    }

    /// The saved game. One that cannot be opened is kept aside, and the player is told.
    pub fn restore(&mut self, entry: &GameDef, mode: &Mode, now: Millis) -> Option<Box<dyn Game>> {
        let saved = self.record(entry, mode)?.game.as_ref()?;
        let label = format!("{}-{}", entry.name, mode.name);
        let error = match self.probation.restore(&label, entry, saved) {
            Ok(game) if game.mode() == mode => return Some(game),
            Ok(game) => anyhow::anyhow!("it is a game of {}", game.mode().name),
            Err(error) => error,
        };
        log::warn!("the saved game of {label} cannot be opened, and is kept aside: {error:#}");
        let saved = self.record_mut(entry, mode).game.take()?;
        self.store.keep_aside(&label, &saved);
        self.notices.push(Notice::Damaged);
        self.touch(now);
        None
    }

    pub fn note(&mut self, entry: &GameDef, game: &dyn Game) {
        // An ended game is worth coming back to only where it can be taken back.
        let finished = entry.real_time && game.status() == Status::Over;
        self.record_mut(entry, game.mode()).game = (!finished).then(|| game.save());
    }

    /// Makes way for a new game. The old one's score still counts, as some modes never end.
    pub fn retire(&mut self, entry: &GameDef, mode: &Mode, now: Millis) {
        if let Some(old) = self
            .restore(entry, mode, now)
            .filter(|old| old.summary().begun)
        {
            self.enter(entry, &*old, now);
        }
        let record = self.record_mut(entry, mode);
        record.game = None;
        record.serial = record.serial.wrapping_add(1);
    }

    /// Gives a game its place in the table, if it has earned one.
    pub fn enter(&mut self, entry: &GameDef, game: &dyn Game, now: Millis) {
        let record = self.record_mut(entry, game.mode());
        table::enter(record, game.mode().ranking, game.summary());
        self.touch(now);
    }

    /// The initials that were entered last.
    pub fn initials(&self) -> &str {
        &self.games.initials
    }

    /// Puts initials to the latest game's place.
    pub fn sign(&mut self, entry: &GameDef, mode: &Mode, initials: String, now: Millis) {
        if let Some(place) = self.place(entry, mode) {
            self.record_mut(entry, mode).table[place].initials = initials.clone();
        }
        self.games.initials = initials;
        self.touch(now);
    }

    pub fn table(&self, entry: &GameDef, mode: &Mode) -> &[Score] {
        self.record(entry, mode).map_or(&[], |record| &record.table)
    }

    /// Where the latest game stands in the table, from 0.
    pub fn place(&self, entry: &GameDef, mode: &Mode) -> Option<usize> {
        let record = self.record(entry, mode)?;
        record
            .table
            .iter()
            .position(|score| score.serial == record.serial)
    }

    /// The best score or time; 0 is none.
    pub fn best(&self, entry: &GameDef, mode: &Mode) -> u64 {
        self.record(entry, mode)
            .map_or(0, |record| match mode.ranking {
                Ranking::Score => record.best,
                Ranking::Time => record.table.first().map_or(0, |score| score.time),
            })
    }

    pub fn raise_best(&mut self, entry: &GameDef, mode: &Mode, score: u64) {
        if mode.ranking == Ranking::Score && score > self.best(entry, mode) {
            self.record_mut(entry, mode).best = score;
        }
    }
}
