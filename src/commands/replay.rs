//! `fbarcade replay`: the real loop on a framebuffer in memory and a virtual clock.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::{Common, say, values, wrong_usage};
use crate::app::{App, Startup};
use crate::config::Config;
use crate::files;
use crate::gfx::{Panel, PixelFormat, Rotation, Size};
use crate::platform::simulated::Simulated;
use crate::replay::{Command, Player};
use crate::store::Store;

const LONGEST_LINE: u64 = 64 << 10;
const WIDEST_STRIDE: usize = 64 << 10;

/// The arguments of `fbarcade replay`.
#[derive(clap::Args)]
pub struct Args {
    /// One command a line; - is standard input
    script: PathBuf,
    /// The panel's own size
    #[arg(long, value_name = "WxH", default_value = "240x400", value_parser = values::size)]
    size: Size,
    /// The pixel format, by its DRM name
    #[arg(long, default_value = "rgb565", ignore_case = true, value_parser = values::format())]
    format: PixelFormat,
    /// Bytes from one row to the next [default: no padding]
    #[arg(long, value_name = "BYTES")]
    stride: Option<usize>,
    /// Turn the picture clockwise by 0, 90, 180 or 270
    #[arg(long, value_name = "DEG", value_parser = values::rotation)]
    rotate: Option<Rotation>,
    /// Starts the generator that each new game draws its seed from
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play as on a board with no touchscreen
    #[arg(long)]
    no_touch: bool,
    /// Play on after mistakes in the configuration, as run does
    #[arg(long)]
    tolerate_config: bool,
    /// Today's date, for the table of the day [default: the date is not known]
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<chrono::NaiveDate>,
    /// The panel is round
    #[arg(long)]
    round: bool,
}

impl Args {
    fn panel(&self) -> Panel {
        let row = self.size.width as usize * self.format.bytes_per_pixel();
        let stride = self.stride.unwrap_or(row);
        if !(row..=WIDEST_STRIDE).contains(&stride) {
            wrong_usage(format!(
                "--stride must be from {row}, a row's bytes, to {WIDEST_STRIDE}"
            ));
        }
        Panel {
            size: self.size,
            stride,
            format: self.format,
        }
    }
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let panel = args.panel();
    let mut config = match &common.config {
        Some(file) if args.tolerate_config => Config::read(file).tolerant(),
        Some(file) => Config::read(file).strict()?,
        None => Config::default(),
    };
    config.add_sdl_mappings(None);
    let flags = common.flags(&config, args.rotate);
    config.round |= args.round;
    let (name, script) = open(&args.script)?;
    let store = match &common.state_dir {
        Some(folder) => Store::open(folder, None)?,
        None => Store::in_memory(),
    };
    let date = args.date;
    let app = App::new(Startup {
        config,
        flags,
        store,
        calendar: Some(Box::new(move || date)),
        seed: args.seed,
        service: true,
        ..Startup::default()
    });
    let mut player = Player::start(app, Simulated::new(panel, !args.no_touch))?;
    let outcome = play(&mut player, &name, files::text_stream(script));
    player.runtime.app.close();
    outcome
}

fn open(path: &Path) -> anyhow::Result<(String, Box<dyn BufRead>)> {
    if path == Path::new("-") {
        return Ok(("standard input".into(), Box::new(io::stdin().lock())));
    }
    let name = path.display().to_string();
    let file = File::open(path).with_context(|| format!("cannot read the script {name}"))?;
    Ok((name, Box::new(BufReader::new(file))))
}

/// Acts on each line as it comes, so that another program can react to each answer.
fn play(player: &mut Player, name: &str, mut script: impl BufRead) -> anyhow::Result<()> {
    let mut bytes = Vec::new();
    for number in 1u64.. {
        bytes.clear();
        let length = script
            .by_ref()
            .take(LONGEST_LINE + 1)
            .read_until(b'\n', &mut bytes)
            .with_context(|| format!("cannot read the script {name}"))?;
        if length == 0 {
            break;
        }
        let state = play_line(player, &bytes).with_context(|| format!("{name}, line {number}"))?;
        if let Some(state) = state {
            say(state)?;
        }
    }
    Ok(())
}

fn play_line(player: &mut Player, bytes: &[u8]) -> anyhow::Result<Option<serde_json::Value>> {
    ensure!(
        bytes.len() as u64 <= LONGEST_LINE,
        "longer than the limit of {LONGEST_LINE} bytes"
    );
    let text = str::from_utf8(bytes)?;
    ensure!(!text.contains(['\0', '\u{fffd}']), files::NOT_TEXT);
    match Command::parse(text)? {
        Some(line) => player.play(line),
        None => Ok(None),
    }
}
