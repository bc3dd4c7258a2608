//! An event: a named contest that keeps every game, and ranks the people who played them.

use std::collections::{BTreeMap, HashSet};

use super::formats::{EventFile, EventResult, ModeRecord, Score};
use super::label;
use crate::Millis;
use crate::games::{GameDef, Mode, Ranking, Summary, all_modes};
use crate::store::{Document, Store};

/// An event takes no more games than this.
const MOST_GAMES: usize = 10_000;

/// An event's games, with the standings that follow from them.
pub struct Event {
    file: EventFile,
    /// By the mode's label. A name counts once, and each unsigned game is a guest of its own.
    standings: BTreeMap<String, Vec<Score>>,
    /// `file` differs from what was last saved.
    has_changed: bool,
}

/// A number that stands for an event's name, whatever its letter case and spacing.
pub fn event_key(name: &str) -> u32 {
    let words: Vec<_> = name.split_whitespace().collect();
    crc32fast::hash(words.join(" ").to_lowercase().as_bytes())
}

/// Given games from best to worst, accepts each player's best game and every unsigned one.
pub fn standings_filter() -> impl FnMut(&Score) -> bool {
    let mut names = HashSet::new();
    move |game| !game.is_signed() || names.insert(game.initials.clone())
}

impl Event {
    /// The name of its file, which cannot be the event's own: that may hold any character.
    pub fn file_name(name: &str) -> String {
        format!("{}-{:08x}", EventFile::NAME, event_key(name))
    }

    pub fn new(name: &str, mut file: EventFile) -> Event {
        if file.name.is_empty() {
            file.name = name.into();
        }
        let mut event = Event {
            file,
            standings: BTreeMap::new(),
            has_changed: false,
        };
        all_modes().for_each(|(def, mode)| event.rank(def, mode));
        event
    }

    pub fn load(store: &mut Store, name: &str) -> Event {
        Event::new(name, store.load_named(&Event::file_name(name)))
    }

    pub fn save(&mut self, store: &mut Store, now: Millis) {
        if std::mem::take(&mut self.has_changed) {
            store.save_named(&Event::file_name(self.name()), &self.file, now);
        }
    }

    pub fn name(&self) -> &str {
        &self.file.name
    }

    pub fn has_name(&self, name: &str) -> bool {
        event_key(self.name()) == event_key(name)
    }

    pub fn standings(&self, def: &GameDef, mode: &Mode) -> &[Score] {
        let standings = self.standings.get(&label(def, mode));
        standings.map_or(&[], Vec::as_slice)
    }

    /// A mode's games in the order of play.
    fn played(&self, def: &GameDef, mode: &Mode) -> impl DoubleEndedIterator<Item = Score> {
        let results = self.file.results.get(&label(def, mode)).into_iter();
        results.flatten().map(|it| it.to_score(mode.ranking))
    }

    /// Every game of a mode, the best first. A tie goes to the earlier game.
    pub fn games(&self, def: &GameDef, mode: &Mode) -> Vec<Score> {
        let mut games: Vec<_> = self.played(def, mode).collect();
        games.sort_by_key(|it| it.order(mode.ranking));
        games
    }

    /// The game with this serial number, if no other of its mode has been played since.
    pub fn latest(&self, def: &GameDef, mode: &Mode, serial: u64) -> Option<Score> {
        let last = self.played(def, mode).next_back();
        last.filter(|it| it.serial == serial)
    }

    /// The place of that game's player, from 0.
    pub fn place(&self, def: &GameDef, mode: &Mode, serial: u64) -> Option<usize> {
        let game = self.latest(def, mode, serial)?;
        let is_player =
            |it: &Score| it.initials == game.initials && (it.is_signed() || *it == game);
        self.standings(def, mode).iter().position(is_player)
    }

    /// A game that was left and then continued replaces its earlier result, unless that is signed.
    pub fn enter(&mut self, def: &GameDef, mode: &Mode, record: &ModeRecord, game: Summary) {
        let (serial, name, date) = (record.serial, String::new(), record.played_on);
        let result = EventResult(serial, name, game.score, game.time, game.completed, date);
        let is_full = self.file.results.values().map(Vec::len).sum::<usize>() >= MOST_GAMES;
        match self.latest(def, mode, serial) {
            Some(old) if old.is_signed() || old == result.to_score(mode.ranking) => {}
            Some(_) => self.change(def, mode, |all| {
                *all.last_mut().expect("it is the latest") = result
            }),
            None if is_full => {
                log::warn!("the event has {MOST_GAMES} games and takes no more: give it a new name")
            }
            None => self.change(def, mode, |all| all.push(result)),
        }
    }

    pub fn sign(&mut self, def: &GameDef, mode: &Mode, serial: u64, name: &str) {
        let latest = self.latest(def, mode, serial);
        if latest.is_some_and(|it| !it.is_signed()) {
            self.change(def, mode, |all| {
                all.last_mut().expect("it is the latest").1 = name.into()
            });
        }
    }

    pub fn remove(&mut self, def: &GameDef, mode: &Mode, game: &Score) -> Option<EventResult> {
        let is_it = |it: Score| it.is_same_game(game);
        let index = self.played(def, mode).position(is_it)?;
        Some(self.change(def, mode, |all| all.remove(index)))
    }

    pub fn restore(&mut self, def: &GameDef, mode: &Mode, result: EventResult) {
        self.change(def, mode, |all| {
            all.insert(all.partition_point(|it| it.0 < result.0), result)
        });
    }

    /// Changes a mode's results, and brings its standings up to date.
    fn change<T>(
        &mut self,
        def: &GameDef,
        mode: &Mode,
        change: impl FnOnce(&mut Vec<EventResult>) -> T,
    ) -> T {
        let outcome = change(self.file.results.entry(label(def, mode)).or_default());
        self.has_changed = true;
        self.rank(def, mode);
        outcome
    }

    fn rank(&mut self, def: &GameDef, mode: &Mode) {
        let mut games = self.games(def, mode);
        games.retain(standings_filter());
        self.standings.insert(label(def, mode), games);
    }
}

impl EventResult {
    pub fn to_score(&self, ranking: Ranking) -> Score {
        let EventResult(serial, initials, score, time, completed, date) = self.clone();
        let unfinished = ranking == Ranking::Time && !completed;
        Score {
            serial,
            initials,
            score,
            time,
            unfinished,
            date,
            ..Score::default()
        }
    }
}
