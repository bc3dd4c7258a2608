//! `fbarcade scores`: lists the score tables, and removes entries from them.

mod listing;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use super::saves::edit_profile;
use super::{Common, say, wrong_usage};
use crate::config::EventConfig;
use crate::games::{self, GameDef, Mode, all_modes};
use crate::platform::linux::calendar;
use crate::profile::{Period, ScoreEdit};
use listing::Tables;

/// The arguments of `fbarcade scores`.
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    change: Option<Change>,
    /// Print a line of JSON for each entry
    #[arg(long)]
    json: bool,
    /// Print the entries as a table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Use today's tables instead of those of all time
    #[arg(long, global = true)]
    today: bool,
    /// Use every game of this event [default: the event that is on]
    #[arg(long, global = true, value_name = "NAME", conflicts_with = "today")]
    event: Option<Option<String>>,
}

#[derive(clap::Subcommand)]
enum Change {
    /// Remove one entry, and keep a copy of it in the state folder
    Remove {
        #[arg(value_parser = games::find)]
        game: &'static GameDef,
        mode: String,
        /// From 1, as `fbarcade scores` lists it
        #[arg(value_parser = clap::value_parser!(u16).range(1..))]
        rank: u16,
    },
    /// Empty all tables, or those of a game or a mode, and keep a copy in the state folder
    Reset {
        #[arg(value_parser = games::find)]
        game: Option<&'static GameDef>,
        mode: Option<String>,
    },
    /// Take back the last removal or reset. Scores made since then stay
    Restore,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let mut config = common.config()?;
    let folder = common.folder()?;
    if let Some(Some(name)) = args.event.clone() {
        config.event = Some(EventConfig {
            name,
            same_game: false,
        });
    }
    let read_tables = || match (&args.event, &config.event) {
        (None, _) => Tables::of_period(&folder.path, period(args.today)?),
        (Some(_), Some(event)) => Tables::of_event(&folder.path, &event.name),
        (Some(_), None) => Err(anyhow!("no event is on: give its name after --event")),
    };
    match &args.change {
        None => print(&read_tables()?, args, &folder.path),
        Some(Change::Remove { game, mode, rank }) => {
            let (mode, rank) = (find_mode(game, mode), usize::from(*rank));
            let entry = edit_profile(&folder, &config, |profile| {
                let table = read_tables()?.table(game, mode);
                let entry = table.into_iter().nth(rank - 1).with_context(|| {
                    format!("{game} {mode} has no rank {rank}: `fbarcade scores` lists them")
                })?;
                profile.edit_scores(ScoreEdit::Remove(game, mode, entry.clone()), 0);
                Ok(entry)
            })?;
            let line = listing::line(rank, &entry, 3);
            say(format!("Removed from {game} {mode}:\n{line}"))
        }
        Some(Change::Reset { .. }) if args.event.is_some() => {
            wrong_usage("an event cannot be emptied: a new name under [event] starts a new one")
        }
        Some(Change::Reset { .. }) if args.today => {
            wrong_usage("reset empties the tables of all time too: leave out --today")
        }
        Some(Change::Reset { game, mode }) => {
            let tables = match (*game, mode) {
                (Some(game), Some(mode)) => vec![(game, find_mode(game, mode))],
                _ => all_modes()
                    .filter(|it| game.is_none_or(|game| game.name == it.0.name))
                    .collect(),
            };
            let reset = ScoreEdit::Reset(tables, Period::AllTime);
            let removed = edit_profile(&folder, &config, |it| Ok(it.edit_scores(reset, 0)))?;
            say(format!("Entries removed: {}", removed.len()))
        }
        Some(Change::Restore) => {
            let restored = edit_profile(&folder, &config, |profile| {
                let refusal = "there is no removal to take back";
                ensure!(profile.can_restore_scores(), refusal);
                Ok(profile.edit_scores(ScoreEdit::Restore, 0))
            })?;
            say(format!("Entries restored: {}", restored.len()))
        }
    }
}

fn print(tables: &Tables, args: &Args, folder: &Path) -> anyhow::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    if args.json {
        for entry in tables.entries() {
            writeln!(out, "{}", serde_json::json!(entry))?;
        }
    } else if args.csv {
        tables.write_csv(&mut out)?;
    } else if tables.entries().is_empty() {
        writeln!(out, "There are no scores in {}", folder.display())?;
    } else {
        tables.write_text(&mut out)?;
    }
    Ok(out.flush()?)
}

fn find_mode(game: &GameDef, name: &str) -> &'static Mode {
    game.mode(name).unwrap_or_else(|| {
        let choices = Vec::from_iter(game.modes.iter().map(|mode| mode.name)).join(", ");
        wrong_usage(format!(
            "{game} has no mode {name:?}: choose from {choices}"
        ))
    })
}

fn period(today: bool) -> anyhow::Result<Period> {
    if !today {
        return Ok(Period::AllTime);
    }
    let advice = "the date is not known: synchronise the clock, or fit a real-time clock";
    calendar::today().map(Period::Day).context(advice)
}
