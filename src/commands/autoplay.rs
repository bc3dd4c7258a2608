//! `fbarcade autoplay`: measures a game's computer player.

use std::time::{Duration, Instant};

use super::{Common, say};
use crate::games::{self, Autoplay, GameDef, Strength};

/// How long a run may go without a word of progress.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(5);

/// The arguments of `fbarcade autoplay`.
#[derive(clap::Args)]
pub struct Args {
    /// The game: 2048 or tetris
    #[arg(value_parser = games::find)]
    game: &'static GameDef,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The first game's seed; each further game takes the next number
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// End a game at this tile (2048) or this many lines (Tetris)
    #[arg(long, value_name = "N")]
    until: Option<u64>,
    /// How hard the computer thinks
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    strength: Strength,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    common.config()?;
    let Some(autoplay) = args.game.autoplay else {
        anyhow::bail!("{} has no computer player", args.game.name);
    };
    let mut last_report = Instant::now();
    for index in 0..args.games {
        let options = Autoplay {
            seed: args.seed.wrapping_add(index),
            until: args.until,
            strength: args.strength,
        };
        let started = Instant::now();
        let mut figures = autoplay(&options, &mut |progress| {
            if last_report.elapsed() >= PROGRESS_INTERVAL {
                last_report = Instant::now();
                log::info!("game {} of {}: {progress}", index + 1, args.games);
            }
        });
        let ms = started.elapsed().as_micros().div_ceil(1000) as u64;
        figures["ms"] = ms.into();
        figures["seed"] = options.seed.into();
        say(figures)?;
    }
    Ok(())
}
