//! The score tables of a mode: the ten best of all time, and the ten best of today.

use chrono::NaiveDate;

use super::formats::{Games, ModeRecord, Removed, Score};
use crate::games::{GameDef, Mode, Ranking, Summary};

pub const TABLE_LENGTH: usize = 10;

/// Which of a mode's tables.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Period {
    AllTime,
    Day(NaiveDate),
    /// The standings of the event that is on.
    Event,
}

impl Games {
    /// An event's standings are not stored here, so that table is empty.
    pub fn table(&self, def: &GameDef, mode: &Mode, period: Period) -> &[Score] {
        let day_of = |table: &[Score]| table.first()?.date;
        match (self.record(def, mode), period) {
            (Some(record), Period::AllTime) => &record.table,
            (Some(record), Period::Day(day)) if day_of(&record.today) == Some(day) => &record.today,
            _ => &[],
        }
    }
}

impl ModeRecord {
    /// Whether the latest game has earned an entry that it does not have yet.
    pub fn is_new_result(&self, mode: &Mode, summary: Summary) -> bool {
        let counts = match mode.ranking {
            Ranking::Score => summary.score >= mode.least_score.max(1),
            Ranking::Time => summary.completed,
        };
        counts && Some(summary.score) > self.entered_score()
    }

    /// Adds the latest game. If that game ended before and was undone, the new entry replaces the
    /// old one, unless the old one is signed.
    pub fn enter(&mut self, ranking: Ranking, summary: Summary, today: Option<NaiveDate>) {
        if self.latest_entries().any(Score::is_signed) {
            self.start_game();
        }
        let entry = Score {
            serial: self.serial,
            score: summary.score,
            time: summary.time,
            helped: summary.helped,
            undone: summary.undone,
            date: self.played_on,
            ..Score::default()
        };
        self.entered = Some(entry.score);
        if today.is_some() && entry.date == today {
            self.today.retain(|old| old.date == today);
            insert_sorted(&mut self.today, ranking, entry.clone());
        }
        insert_sorted(&mut self.table, ranking, entry);
    }

    /// Gives the next game a serial number that no entry has.
    pub fn start_game(&mut self) {
        let used = self.entries().map(|entry| entry.serial);
        self.serial = used.fold(self.serial, u64::max).wrapping_add(1);
        self.entered = None;
        if self.entries().all(|entry| entry.score < self.best) && self.best > 0 {
            self.unlisted_best = Some(self.best);
        }
    }

    fn entries(&self) -> impl Iterator<Item = &Score> {
        self.table.iter().chain(&self.today)
    }

    /// The latest game's entry in each table that has it.
    pub fn latest_entries(&self) -> impl Iterator<Item = &Score> {
        self.entries().filter(|entry| entry.serial == self.serial)
    }

    /// The earliest saves do not have `entered`, so the tables are checked too.
    fn entered_score(&self) -> Option<u64> {
        let listed = self.latest_entries().map(|entry| entry.score);
        listed.chain(self.entered).max()
    }

    pub fn sign(&mut self, initials: &str) {
        for entry in self.table.iter_mut().chain(&mut self.today) {
            if entry.serial == self.serial && !entry.is_signed() {
                entry.initials = initials.into();
            }
        }
    }

    /// Removes the chosen entries from both tables. The best score falls only if it was among them.
    pub fn remove(&mut self, is_chosen: impl Fn(&Score) -> bool) -> Removed {
        self.entered = self.entered_score();
        let mut removed = Removed {
            table: self.table.extract_if(.., |it| is_chosen(it)).collect(),
            today: self.today.extract_if(.., |it| is_chosen(it)).collect(),
            ..Removed::default()
        };
        if removed.entries().any(|it| it.score == self.best) {
            let left = self.entries().map(|it| it.score).chain(self.unlisted_best);
            removed.best = self.best;
            self.best = left.max().unwrap_or(0);
        }
        removed
    }

    /// Empties both tables and the best score.
    pub fn reset(&mut self) -> Removed {
        Removed {
            best: std::mem::take(&mut self.best),
            unlisted_best: self.unlisted_best.take(),
            ..self.remove(|_| true)
        }
    }

    /// Puts removed entries back among those that were made since.
    pub fn restore(&mut self, ranking: Ranking, removed: Removed) {
        self.best = self.best.max(removed.best);
        self.unlisted_best = self.unlisted_best.max(removed.unlisted_best);
        put_back(&mut self.table, ranking, removed.table);
        // The removed entries may be of an earlier day, and only the latest day is kept.
        let mut todays = removed.today;
        let day = self.today.iter().chain(&todays).map(|it| it.date).max();
        self.today.retain(|it| Some(it.date) == day);
        todays.retain(|it| Some(it.date) == day);
        put_back(&mut self.today, ranking, todays);
    }
}

/// The entry replaces an unsigned one of the same game.
fn insert_sorted(table: &mut Vec<Score>, ranking: Ranking, entry: Score) {
    table.retain(|old| old.serial != entry.serial || old.is_signed());
    table.push(entry);
    keep_best(table, ranking);
}

fn put_back(table: &mut Vec<Score>, ranking: Ranking, removed: Vec<Score>) {
    for entry in removed {
        // Its game may have been undone since, and have ended with a better score.
        if entry.is_signed() || table.iter().all(|it| it.serial != entry.serial) {
            table.push(entry);
        }
    }
    keep_best(table, ranking);
}

/// Sorts a table and cuts it to length. Of two equal results, the earlier game comes first.
fn keep_best(table: &mut Vec<Score>, ranking: Ranking) {
    table.sort_by_key(|entry| (entry.order(ranking), entry.serial));
    table.truncate(TABLE_LENGTH);
}

impl Score {
    pub fn is_signed(&self) -> bool {
        !self.initials.is_empty()
    }

    /// Whether both stand for one game, perhaps in different tables.
    pub fn is_same_game(&self, other: &Score) -> bool {
        (self.serial, self.score, &self.initials) == (other.serial, other.score, &other.initials)
    }

    /// The score or the time, whichever the mode is ranked by.
    pub fn value(&self, ranking: Ranking) -> u64 {
        match ranking {
            Ranking::Score => self.score,
            Ranking::Time => self.time,
        }
    }

    /// A number that is lower for a better result.
    pub fn order(&self, ranking: Ranking) -> u64 {
        match ranking {
            Ranking::Time if !self.unfinished => self.time,
            Ranking::Score | Ranking::Time => u64::MAX - self.score,
        }
    }
}

impl Removed {
    /// The games that were removed. One that was in an event stands for its other entries too.
    pub fn games(&self, mode: &Mode) -> Vec<Score> {
        match &self.event {
            Some((_, result)) => vec![result.to_score(mode.ranking)],
            None => self.entries().cloned().collect(),
        }
    }

    /// Each entry once, although it may have been in both tables.
    fn entries(&self) -> impl Iterator<Item = &Score> {
        let only_today = self.today.iter().filter(|it| !self.table.contains(it));
        self.table.iter().chain(only_today)
    }
}
