//! `fbarcade import`: takes over the game and best score of the Qt 2048.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::Common;
use crate::files;
use crate::games::twenty48::{self, Imported};
use crate::profile::Games;
use crate::store::{ManagedFolder, Store};

/// A real file is a few hundred bytes.
const SIZE_LIMIT: u64 = 64 << 10;

#[derive(clap::Args)]
pub struct Args {
    /// The data.json to read
    file: PathBuf,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<ExitCode> {
    common.config()?;
    let text = files::read_text(&args.file, SIZE_LIMIT)?;
    let refusal = || format!("{} was not imported", args.file.display());
    let imported = Imported::parse(&text).with_context(refusal)?;
    let folder = ManagedFolder::find(common.state_dir.as_deref())?;
    let best = save(&imported, &folder).with_context(refusal)?;
    writeln!(
        std::io::stdout(),
        "Imported the 4×4 game (score {}, best score {best}) into {}",
        imported.score,
        folder.path.display()
    )?;
    Ok(ExitCode::SUCCESS)
}

fn save(imported: &Imported, folder: &ManagedFolder) -> anyhow::Result<u64> {
    folder.check_writable()?;
    let mut store = Store::open(&folder.path, None)?;
    let mut games: Games = store.load();
    let best = replace_game(&mut games, imported);
    store.save(&games, 0);
    store.close()?;
    Ok(best)
}

/// Makes it the game in progress, and the one that opens next. Returns the best score.
fn replace_game(games: &mut Games, imported: &Imported) -> u64 {
    let mode = imported.mode().name;
    let game = games.games.entry(twenty48::DEF.name.into()).or_default();
    game.last_mode = Some(mode.into());
    let record = game.modes.entry(mode.into()).or_default();
    record.serial = record.serial.wrapping_add(1);
    record.best = record.best.max(imported.best).max(imported.score);
    record.game = Some(imported.save(record.serial));
    record.best
}
