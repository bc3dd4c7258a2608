//! The operator's edits of the score tables. The last one can be taken back.

use serde_json::{Map, json};

use super::formats::Removed;
use super::{Event, Period, Profile, Score, label};
use crate::Millis;
use crate::games::{GameDef, Mode, all_modes};
use crate::store::Reason;

/// A change to the score tables.
pub enum ScoreEdit {
    /// Removes this game from every table that has it.
    Remove(&'static GameDef, &'static Mode, Score),
    /// Removes the entries that these modes have from that period. For all time, their best
    /// scores go too. An event is not emptied: a new name starts a new one.
    Reset(Vec<(&'static GameDef, &'static Mode)>, Period),
    /// Takes back the last of the other two.
    Restore,
}

impl Profile {
    /// Returns the entries that were removed or restored.
    pub fn edit_scores(&mut self, edit: ScoreEdit, now: Millis) -> Vec<Score> {
        self.save_soon(now);
        let mut all = Vec::new();
        match edit {
            ScoreEdit::Remove(def, mode, game) => {
                let record = self.games.record_mut(def, mode);
                let mut removed = record.remove(|it| it.is_same_game(&game));
                if let Some(event) = &mut self.event
                    && let Some(result) = event.remove(def, mode, &game)
                {
                    removed.event = Some((event.name().into(), result));
                    // Its game may still be the saved one, and must not be entered again.
                    record.event.take_if(|_| record.serial == game.serial);
                }
                all.push((def, mode, removed));
            }
            ScoreEdit::Reset(modes, period) => {
                for (def, mode) in modes {
                    let record = self.games.record_mut(def, mode);
                    let removed = match period {
                        Period::AllTime => record.reset(),
                        Period::Day(day) => record.remove(|it| it.date == Some(day)),
                        Period::Event => Removed::default(),
                    };
                    all.push((def, mode, removed));
                }
            }
            ScoreEdit::Restore => return self.restore_scores(now),
        }
        all.retain(|it| it.2 != Removed::default());
        self.keep_removed(all)
    }

    pub fn can_restore_scores(&self) -> bool {
        let mut records = all_modes().filter_map(|(def, mode)| self.games.record(def, mode));
        records.any(|it| it.removed.is_some())
    }

    /// Keeps what was removed twice: in the save for `Restore`, and in a file of its own for good.
    fn keep_removed(&mut self, all: Vec<(&GameDef, &Mode, Removed)>) -> Vec<Score> {
        let (mut copy, mut entries) = (Map::new(), Vec::new());
        if all.is_empty() {
            return entries;
        }
        for game in self.games.games.values_mut() {
            game.modes.values_mut().for_each(|it| it.removed = None);
        }
        for (def, mode, removed) in all {
            copy.insert(label(def, mode), json!(removed));
            entries.extend(removed.games(mode));
            self.games.record_mut(def, mode).removed = Some(removed);
        }
        // The next player would otherwise be offered initials that were removed.
        if entries.iter().any(|it| it.initials == self.games.initials) {
            self.games.initials.clear();
        }
        self.store
            .keep_aside("scores", Reason::Removed, &copy.into());
        entries
    }

    fn restore_scores(&mut self, now: Millis) -> Vec<Score> {
        let mut entries = Vec::new();
        for (def, mode) in all_modes() {
            let record = self.games.record(def, mode);
            let Some(mut removed) = record.and_then(|it| it.removed.clone()) else {
                continue;
            };
            entries.extend(removed.games(mode));
            if let Some((name, result)) = removed.event.take() {
                if let Some(event) = self.event.as_mut().filter(|it| it.has_name(&name)) {
                    event.restore(def, mode, result);
                } else {
                    let mut ended = Event::load(&mut self.store, &name);
                    ended.restore(def, mode, result);
                    ended.save(&mut self.store, now);
                }
            }
            let record = self.games.record_mut(def, mode);
            record.removed = None;
            record.restore(mode.ranking, removed);
        }
        entries
    }
}
