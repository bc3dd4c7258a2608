//! `fbarcade import`: takes over the game and best score of the Qt 2048.

use std::path::PathBuf;

use anyhow::Context;

use super::saves::edit_profile;
use super::{Common, say};
use crate::files;
use crate::games::twenty48::{self, Imported};

/// A real file is a few hundred bytes.
const SIZE_LIMIT: u64 = 64 << 10;

/// The arguments of `fbarcade import`.
#[derive(clap::Args)]
pub struct Args {
    /// The data.json to read
    file: PathBuf,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let config = common.config()?;
    let text = files::read_text(&args.file, SIZE_LIMIT)?;
    let refusal = || format!("{} was not imported", args.file.display());
    let imported = Imported::parse(&text).with_context(refusal)?;
    let folder = common.folder()?;
    let (def, mode) = (&twenty48::DEF, imported.mode());
    let best = edit_profile(&folder, &config, |profile| {
        let best = imported.best.max(imported.score);
        profile.import_game(def, mode, best, |serial| imported.save(serial))?;
        Ok(profile.best(def, mode))
    });
    let best = best.with_context(refusal)?;
    let (score, folder) = (imported.score, folder.path.display());
    say(format!(
        "Imported the 4×4 game (score {score}, best score {best}) into {folder}"
    ))
}
