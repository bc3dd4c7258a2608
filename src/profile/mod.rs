//! What is remembered: saved games, score tables and settings, and when they are written.

mod crash_guard;
mod formats;
mod preferences;
mod scores;

use crash_guard::CrashGuard;
pub use formats::{Games, Settings};
use formats::{ModeRecord, Score};
pub use preferences::{Flags, Preferences};
pub use scores::TABLE_LENGTH;

use crate::Millis;
use crate::config::Config;
use crate::games::{self, Game, GameDef, Mode, Options, Ranking, Status, View};
use crate::gfx::Rectangle;
use crate::lang::Lang;
use crate::store::{Notice, Store};

/// Changes this close together become one write. A power cut may cost two seconds, and this
/// leaves one of them to the disk.
const WRITE_DELAY: Millis = 1000;

pub struct Profile {
    store: Store,
    games: Games,
    settings: Settings,
    flags: Flags,
    defaults: Preferences,
    languages: Vec<Lang>,
    save_at: Option<Millis>,
    notices: Vec<Notice>,
    crash_guard: CrashGuard,
}

impl Profile {
    pub fn load(mut store: Store, config: &Config, flags: Flags) -> Self {
        Profile {
            games: store.load(),
            settings: store.load(),
            flags,
            defaults: Preferences::configured(config),
            languages: config.languages.clone(),
            save_at: None,
            notices: store.take_notices(),
            store,
            crash_guard: CrashGuard::from_environment(),
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn preferences(&self) -> Preferences {
        self.defaults
            .overridden(&self.settings, self.flags, &self.languages)
    }

    pub fn options(&self) -> &Options {
        &self.settings.options
    }

    /// How the player wants a game to be shown in `area`.
    pub fn view(&self, area: Rectangle, best: u64) -> View<'_> {
        let preferences = self.preferences();
        View {
            area,
            theme: preferences.theme(),
            lang: preferences.lang,
            color_blind: preferences.color_blind,
            reduce_motion: false,
            best,
            options: self.options(),
        }
    }

    pub fn change_settings(&mut self, now: Millis, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        self.save_soon(now);
    }

    /// A flag holds only until the player changes that setting.
    pub fn flags_mut(&mut self) -> &mut Flags {
        &mut self.flags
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
        self.store.save(&self.games, now);
        self.store.save(&self.settings, now);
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

    fn record(&self, def: &GameDef, mode: &Mode) -> Option<&ModeRecord> {
        self.games.games.get(def.name)?.modes.get(mode.name)
    }

    fn record_mut(&mut self, def: &GameDef, mode: &Mode) -> &mut ModeRecord {
        let game = self.games.games.entry(def.name.into()).or_default();
        game.modes.entry(mode.name.into()).or_default()
    }

    /// The game that was on the screen when the program last ended without a shutdown.
    pub fn interrupted_game(&self) -> Option<&'static GameDef> {
        games::find(self.games.playing.as_deref()?).ok()
    }

    pub fn set_playing(&mut self, def: &GameDef, mode: &Mode, now: Millis) {
        self.games.playing = Some(def.name.into());
        let game = self.games.games.entry(def.name.into()).or_default();
        game.last_mode = Some(mode.name.into());
        self.save_soon(now);
    }

    pub fn stop_playing(&mut self, now: Millis) {
        self.games.playing = None;
        self.save_soon(now);
    }

    pub fn last_mode(&self, def: &GameDef) -> Option<&str> {
        self.games.games.get(def.name)?.last_mode.as_deref()
    }

    /// The saved game. One that cannot be opened is kept aside, and the player is told.
    pub fn restore_game(
        &mut self,
        def: &GameDef,
        mode: &Mode,
        now: Millis,
    ) -> Option<Box<dyn Game>> {
        let saved = self.record(def, mode)?.game.as_ref()?;
        let label = format!("{}-{}", def.name, mode.name);
        let error = match self.crash_guard.restore(&label, def, saved) {
            Ok(game) if game.mode() == mode => return Some(game),
            Ok(game) => anyhow::anyhow!("it is a game of {}", game.mode().name),
            Err(error) => error,
        };
        log::warn!("the saved game of {label} cannot be opened, and is kept aside: {error:#}");
        let saved = self.record_mut(def, mode).game.take()?;
        self.store.keep_aside(&label, &saved);
        self.notices.push(Notice::Damaged);
        self.save_soon(now);
        None
    }

    /// Takes the game as it stands now, for the next save.
    pub fn keep_game(&mut self, def: &GameDef, game: &dyn Game) {
        // A finished turn-based game is kept, because its last move can be undone.
        let finished = def.real_time && game.status() == Status::Over;
        self.record_mut(def, game.mode()).game = (!finished).then(|| game.save());
    }

    /// Makes room for a new game. The old game's score still counts, because some modes never end.
    pub fn discard_game(&mut self, def: &GameDef, mode: &Mode, now: Millis) {
        let old = self.restore_game(def, mode, now);
        if let Some(old) = old.filter(|old| old.summary().begun) {
            self.record_score(def, &*old, now);
        }
        let record = self.record_mut(def, mode);
        record.game = None;
        record.serial = record.serial.wrapping_add(1);
    }

    /// Gives a game its place in the table, if it has earned one.
    pub fn record_score(&mut self, def: &GameDef, game: &dyn Game, now: Millis) {
        let record = self.record_mut(def, game.mode());
        scores::insert(record, game.mode().ranking, game.summary());
        self.save_soon(now);
    }

    pub fn last_initials(&self) -> &str {
        &self.games.initials
    }

    /// Signs the latest game's entry in the table.
    pub fn sign(&mut self, def: &GameDef, mode: &Mode, initials: String, now: Millis) {
        if let Some(rank) = self.latest_rank(def, mode) {
            self.record_mut(def, mode).table[rank].initials = initials.clone();
        }
        self.games.initials = initials;
        self.save_soon(now);
    }

    pub fn table(&self, def: &GameDef, mode: &Mode) -> &[Score] {
        self.record(def, mode).map_or(&[], |record| &record.table)
    }

    /// Where the latest game stands in the table, from 0.
    pub fn latest_rank(&self, def: &GameDef, mode: &Mode) -> Option<usize> {
        let serial = self.record(def, mode)?.serial;
        (self.table(def, mode).iter()).position(|score| score.serial == serial)
    }

    /// The best score or time; 0 is none.
    pub fn best(&self, def: &GameDef, mode: &Mode) -> u64 {
        match mode.ranking {
            Ranking::Score => self.record(def, mode).map_or(0, |record| record.best),
            Ranking::Time => self.table(def, mode).first().map_or(0, |score| score.time),
        }
    }

    pub fn raise_best(&mut self, def: &GameDef, mode: &Mode, score: u64) {
        if mode.ranking == Ranking::Score && score > self.best(def, mode) {
            self.record_mut(def, mode).best = score;
        }
    }
}
