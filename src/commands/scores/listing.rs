//! Reads the score tables and prints them. It takes no lock, so it works while the kiosk runs.

use std::io::{self, Write};
use std::path::Path;

use anyhow::bail;
use chrono::NaiveDate;
use serde::Serialize;

use crate::Millis;
use crate::games::{GameDef, Mode, all_modes};
use crate::platform::fs::{entries, file_name};
use crate::profile::{Event, EventFile, Games, Period, Score, standings_filter};
use crate::store::{self, Document};

/// The scores of one period or of one event, which make a table for every mode.
pub enum Tables {
    OfPeriod(Games, Period),
    OfEvent(Event),
}

/// The keys of an entry in JSON, and its columns in CSV.
#[derive(Serialize)]
pub struct Entry {
    game: &'static str,
    mode: &'static str,
    rank: usize,
    initials: String,
    score: u64,
    /// A race that was given up has no time.
    time: Option<Millis>,
    helped: bool,
    undone: bool,
    date: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<String>,
    /// In an event, the place in the standings. Only a name's best game has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Option<usize>>,
}

impl Tables {
    pub fn of_period(folder: &Path, period: Period) -> anyhow::Result<Tables> {
        Ok(Tables::OfPeriod(read(folder, Games::NAME)?, period))
    }

    pub fn of_event(folder: &Path, name: &str) -> anyhow::Result<Tables> {
        let file: EventFile = read(folder, &Event::file_name(name))?;
        if file.name.is_empty() {
            let others = known_events(folder);
            bail!("no game has been played in {name:?}. {others}");
        }
        Ok(Tables::OfEvent(Event::new(name, file)))
    }

    pub fn table(&self, def: &GameDef, mode: &Mode) -> Vec<Score> {
        match self {
            Tables::OfPeriod(games, period) => games.table(def, mode, *period).to_vec(),
            Tables::OfEvent(event) => event.games(def, mode),
        }
    }

    pub fn entries(&self) -> Vec<Entry> {
        let event = match self {
            Tables::OfPeriod(..) => None,
            Tables::OfEvent(event) => Some(event.name()),
        };
        let mut entries = Vec::new();
        for (def, mode) in all_modes() {
            let (mut counts, mut places) = (standings_filter(), 1..);
            for (score, rank) in self.table(def, mode).into_iter().zip(1..) {
                let place = if counts(&score) { places.next() } else { None };
                entries.push(Entry {
                    game: def.name,
                    mode: mode.name,
                    rank,
                    initials: score.initials,
                    score: score.score,
                    time: (!score.unfinished).then_some(score.time),
                    helped: score.helped,
                    undone: score.undone,
                    date: score.date,
                    event: event.map(String::from),
                    place: event.map(|_| place),
                });
            }
        }
        entries
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        for (def, mode) in all_modes() {
            let table = self.table(def, mode);
            if !table.is_empty() {
                writeln!(out, "{def} {mode}")?;
            }
            let width = table.iter().map(|it| it.initials.len()).fold(3, usize::max);
            for (entry, rank) in table.iter().zip(1..) {
                writeln!(out, "{}", line(rank, entry, width))?;
            }
        }
        Ok(())
    }

    pub fn write_csv(&self, out: &mut impl Write) -> anyhow::Result<()> {
        // Without a byte-order mark, Excel takes the file for the system's old encoding.
        out.write_all("\u{feff}".as_bytes())?;
        let mut csv = csv::WriterBuilder::new()
            .has_headers(false)
            .terminator(csv::Terminator::CRLF)
            .from_writer(out);
        let mut header = vec![
            "game", "mode", "rank", "initials", "score", "time", "helped", "undone", "date",
        ];
        if let Tables::OfEvent(_) = self {
            header.extend(["event", "place"]);
        }
        csv.write_record(header)?;
        for mut entry in self.entries() {
            entry.initials = as_text(entry.initials);
            entry.event = entry.event.map(as_text);
            csv.serialize(entry)?;
        }
        Ok(csv.flush()?)
    }
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn as_text(cell: String) -> String {
    let starts_formula = |it| "=+-@＝＋－＠".contains(it);
    if cell.trim_start().starts_with(starts_formula) || cell.starts_with(['\t', '\r']) {
        format!("'{cell}")
    } else {
        cell
    }
}

fn read<D: Document>(folder: &Path, name: &str) -> anyhow::Result<D> {
    let (document, damage) = store::try_peek(folder, name)?;
    if damage.is_some() {
        let folder = folder.display();
        log::warn!("the save in {folder} is damaged: entries may be missing");
    }
    Ok(document)
}

fn known_events(folder: &Path) -> String {
    let mut names = Vec::from_iter(entries(folder).filter_map(|file| {
        let name = file_name(&file)
            .strip_suffix(".json")
            .filter(|it| it.starts_with(EventFile::NAME))?;
        Some(format!("{:?}", read::<EventFile>(folder, name).ok()?.name))
    }));
    names.sort();
    match names.len() {
        0 => format!("There are no events in {}", folder.display()),
        _ => format!("The events are {}", names.join(", ")),
    }
}

/// An entry for people to read. `width` is the room for its name.
pub fn line(rank: usize, entry: &Score, width: usize) -> String {
    let initials = entry.initials.escape_debug().to_string();
    let (score, minutes, seconds) = (entry.score, entry.time / 60_000, entry.time % 60_000 / 1000);
    let hundredths = entry.time % 1000 / 10;
    let mut line =
        format!("{rank:4}  {initials:width$} {score:9} {minutes:4}:{seconds:02}.{hundredths:02}");
    line.extend(entry.date.map(|date| format!("  {date}")));
    line.extend(entry.helped.then_some("  hints"));
    line.extend(entry.undone.then_some("  undos"));
    line.extend(entry.unfinished.then_some("  unfinished"));
    line
}
