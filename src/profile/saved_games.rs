//! The game in progress of each mode.

use anyhow::ensure;
use serde_json::Value;

use super::{Profile, crash_guard, label};
use crate::Millis;
use crate::games::{self, Game, GameDef, LaterRelease, Mode, Status};
use crate::store::{Notice, Reason, UnknownFields};

impl Profile {
    /// The game that was on the screen when the program last ended without a shutdown.
    pub fn playing_game(&self) -> Option<&'static GameDef> {
        games::find(self.games.playing.as_deref()?).ok()
    }

    pub fn set_playing(&mut self, def: &GameDef, mode: &Mode, now: Millis) {
        self.games.playing = Some(def.name.into());
        self.set_last_mode(def, mode);
        self.save_soon(now);
    }

    fn set_last_mode(&mut self, def: &GameDef, mode: &Mode) {
        let game = self.games.games.entry(def.name.into()).or_default();
        game.last_mode = Some(mode.name.into());
    }

    /// Whether the game on the screen, or anything else, would be lost in a power cut.
    pub fn is_unsaved(&self) -> bool {
        let record = |def: &GameDef| self.games.record(def, def.mode(self.last_mode(def)?)?);
        let playing = self.playing_game().and_then(record);
        self.store.is_failing() || playing.is_some_and(|record| record.is_from_later_release)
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
        self.games.record(def, mode)?;
        let record = self.games.record_mut(def, mode);
        let saved = record.game_in_use().clone()?;
        let label = label(def, mode);
        let error = match crash_guard::restore(&label, def, &saved) {
            Ok(game) if game.mode() == mode => {
                record.unknown_in_game = UnknownFields::find(saved, game.save());
                return Some(game);
            }
            Ok(game) => anyhow::anyhow!("it is a game of {}", game.mode().name),
            Err(error) => error,
        };
        if error.is::<LaterRelease>() {
            log::warn!("the game of {label} is from a newer fbarcade: this mode is not saved");
            record.is_from_later_release = true;
            return None;
        }
        log::warn!("the saved game of {label} cannot be opened, and is kept aside: {error:#}");
        *record.game_in_use() = None;
        self.store.keep_aside(&label, Reason::Damaged, &saved);
        self.notices.push(Notice::Damaged);
        self.save_soon(now);
        None
    }

    /// Takes the game as it stands now, for the next save.
    pub fn keep_game(&mut self, def: &GameDef, game: &dyn Game) {
        // A finished turn-based game is kept, because its last move can be undone.
        let finished = def.is_real_time(game.mode()) && game.status() == Status::Over;
        let record = self.games.record_mut(def, game.mode());
        *record.game_in_use() = (!finished).then(|| record.unknown_in_game.add_to(game.save()));
    }

    /// The game of this mode has changed, so it must be saved, and its score will have this date.
    pub fn note_play(&mut self, def: &GameDef, mode: &Mode, now: Millis) {
        self.games.record_mut(def, mode).played_on = self.date_at(now);
        self.save_soon(now);
    }

    /// The names of the controllers of the two people who play this mode's game.
    pub fn seats(&mut self, def: &GameDef, mode: &Mode) -> &mut Option<[Option<String>; 2]> {
        &mut self.games.record_mut(def, mode).seats
    }

    /// Makes room for a new game. The old game's score still counts, because some modes never end.
    pub fn discard_game(&mut self, def: &GameDef, mode: &Mode, now: Millis) {
        let old = self.restore_game(def, mode, now);
        if let Some(old) = old.filter(|old| old.summary().begun) {
            self.record_score(def, &*old, now);
        }
        let (played_on, event) = (self.date_at(now), self.event().map(|it| it.name().into()));
        let record = self.games.record_mut(def, mode);
        *record.game_in_use() = None;
        (record.played_on, record.event, record.seats) = (played_on, event, None);
        record.unknown_in_game = UnknownFields::default();
        record.start_game();
    }

    /// Makes a game from elsewhere the one that opens next. `save` gets its serial number,
    /// and `best` is the best score that comes with it.
    /// The game that it replaces is entered in the table and kept aside.
    pub fn import_game(
        &mut self,
        def: &GameDef,
        mode: &Mode,
        best: u64,
        save: impl FnOnce(u64) -> Value,
    ) -> anyhow::Result<()> {
        if let Some(old) = self.restore_game(def, mode, 0) {
            self.store
                .keep_aside(&label(def, mode), Reason::Removed, &old.save());
        }
        self.discard_game(def, mode, 0);
        let record = self.games.record_mut(def, mode);
        record.event = None;
        record.best = record.best.max(best);
        record.unlisted_best = record.unlisted_best.max((best > 0).then_some(best));
        ensure!(
            !record.is_from_later_release,
            "the game that it would replace is from a newer fbarcade"
        );
        record.game = Some(save(record.serial));
        self.set_last_mode(def, mode);
        Ok(())
    }
}
