//! Entering, signing and reading scores.

use chrono::NaiveDate;

use super::{Event, Period, Profile, Score};
use crate::Millis;
use crate::games::{Game, GameDef, Mode, Ranking};

/// Where a result stands among the others, as in "12th of 57".
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Rank {
    pub place: usize,
    pub of: usize,
}

impl Profile {
    /// Gives a game its place in the tables, if it has earned one.
    pub fn record_score(&mut self, def: &GameDef, game: &dyn Game, now: Millis) {
        let (mode, summary) = (game.mode(), game.summary());
        let record = self.games.record_mut(def, mode);
        if record.is_new_result(mode, summary) {
            self.raise_best(def, mode, summary.score);
            let today = self.date_at(now);
            let record = self.games.record_mut(def, mode);
            record.enter(mode.ranking, summary, today);
        }
        let is_fair = summary.begun && !summary.helped && !summary.undone;
        let takes_part = is_fair && self.is_in_event(def, mode);
        if takes_part && let Some(event) = &mut self.event {
            event.enter(def, mode, self.games.record_mut(def, mode), summary);
        }
        self.save_soon(now);
    }

    /// The event that is on and the latest game's serial number, if that game was started in it.
    fn event_of_latest_game(&self, def: &GameDef, mode: &Mode) -> Option<(&Event, u64)> {
        let (event, record) = (self.event()?, self.games.record(def, mode)?);
        let was_started_in_it = event.has_name(record.event.as_ref()?);
        was_started_in_it.then_some((event, record.serial))
    }

    /// Whether the latest game counts in the event that is on.
    pub fn is_in_event(&self, def: &GameDef, mode: &Mode) -> bool {
        self.event_of_latest_game(def, mode).is_some() && !mode.two_players
    }

    /// Where the latest game stands: in the event if it took part, else among the ten best.
    pub fn rank(&self, def: &GameDef, mode: &Mode) -> Option<Rank> {
        let rank_in = |period| {
            let place = self.latest_rank(def, mode, period)? + 1;
            let of = self.table(def, mode, period).len();
            Some(Rank { place, of })
        };
        rank_in(Period::Event).or_else(|| rank_in(Period::AllTime))
    }

    /// Reads the calendar at most once a second, because that may mean reading hardware.
    pub(super) fn date_at(&mut self, now: Millis) -> Option<NaiveDate> {
        let is_stale = |(read_at, _)| now.abs_diff(read_at) >= 1000;
        if self.last_date.is_none_or(is_stale) {
            self.last_date = Some((now, self.calendar.as_ref().and_then(|today| today())));
        }
        self.last_date?.1
    }

    /// `None` if the clock cannot be trusted. It may read hardware: do not call it for each frame.
    pub fn today(&self) -> Option<Period> {
        self.calendar.as_ref()?().map(Period::Day)
    }

    /// The initials to offer to the next player who signs.
    pub fn last_initials(&self) -> &str {
        &self.games.initials
    }

    pub fn set_last_initials(&mut self, initials: String) {
        self.games.initials = initials;
    }

    /// Whether the operator has forbidden them. Letter case and punctuation do not count.
    pub fn refuses_initials(&self, initials: &str) -> bool {
        let letters = |text: &str| text.to_uppercase().replace(['.', '-', ' '], "");
        let mut refused = self.refused_initials.iter();
        refused.any(|it| letters(it) == letters(initials))
    }

    /// Whether the latest game has an entry that nobody has signed yet.
    pub fn can_sign(&self, def: &GameDef, mode: &Mode) -> bool {
        let record = self.games.record(def, mode);
        let in_tables = record.iter().flat_map(|it| it.latest_entries());
        let in_event = self
            .event_of_latest_game(def, mode)
            .and_then(|(event, serial)| event.latest(def, mode, serial));
        in_tables.chain(&in_event).any(|entry| !entry.is_signed())
    }

    /// Signs the latest game's entry, unless it is signed already or the initials are refused.
    pub fn sign(&mut self, def: &GameDef, mode: &Mode, initials: &str, now: Millis) -> bool {
        let is_allowed = self.can_sign(def, mode) && !self.refuses_initials(initials);
        if is_allowed {
            self.games.record_mut(def, mode).sign(initials);
            let serial = self.event_of_latest_game(def, mode).map(|it| it.1);
            if let Some((event, serial)) = self.event.as_mut().zip(serial) {
                event.sign(def, mode, serial, initials);
            }
            self.save_soon(now);
        }
        is_allowed
    }

    pub fn table(&self, def: &GameDef, mode: &Mode, period: Period) -> &[Score] {
        match (period, &self.event) {
            (Period::Event, Some(event)) => event.standings(def, mode),
            _ => self.games.table(def, mode, period),
        }
    }

    /// Where the latest game stands in the table, from 0.
    pub fn latest_rank(&self, def: &GameDef, mode: &Mode, period: Period) -> Option<usize> {
        if period == Period::Event {
            let (event, serial) = self.event_of_latest_game(def, mode)?;
            return event.place(def, mode, serial);
        }
        let serial = self.games.record(def, mode)?.serial;
        let table = self.table(def, mode, period);
        table.iter().position(|entry| entry.serial == serial)
    }

    /// The best score or time; 0 is none.
    pub fn best(&self, def: &GameDef, mode: &Mode) -> u64 {
        let record = self.games.record(def, mode);
        record.map_or(0, |record| match mode.ranking {
            Ranking::Score => record.best,
            Ranking::Time => record.table.first().map_or(0, |score| score.time),
        })
    }

    /// A score that has been entered already does not count again: it may have been removed.
    pub fn raise_best(&mut self, def: &GameDef, mode: &Mode, score: u64) {
        let entered = self
            .games
            .record(def, mode)
            .and_then(|record| record.entered);
        if mode.ranking == Ranking::Score && score > self.best(def, mode) && Some(score) > entered {
            self.games.record_mut(def, mode).best = score;
        }
    }
}
