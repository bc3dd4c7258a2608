//! `bench`: times frames from the change of state to the last byte in a framebuffer in memory.

mod cases;
#[cfg(test)]
mod tests;
mod wakeups;

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use serde::Serialize;

use self::cases::{Case, Stage};
use super::{Common, say, values};
use crate::gfx::{Panel, Picture, PixelFormat, Rotation, Size};
use crate::lang::Lang;

/// Frames and copies take turns in batches, so that both meet the same load on the machine
/// and each finds its own memory in the processor's caches.
const BATCH: usize = 25;
/// Unless `--frames` says otherwise, a scene ends with whichever of these comes first.
const MOST_FRAMES: usize = 2000;
const LONGEST: Duration = Duration::from_secs(1);

/// How often the slowest wakeup is played, unless `--frames` says otherwise.
const ROUNDS: u32 = 15;

/// The arguments of `fbarcade bench`.
#[derive(clap::Args)]
pub struct Args {
    /// Print a line of JSON for each scene and format
    #[arg(long)]
    json: bool,
    /// The scenes to draw [default: all]
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    scene: Vec<Case>,
    /// The pixel formats
    #[arg(long, value_delimiter = ',', ignore_case = true, default_value = "rgb565,xrgb8888", value_parser = values::format())]
    format: Vec<PixelFormat>,
    /// The size of the picture, as the player sees it
    #[arg(long, value_name = "WxH", default_value = "800x480", value_parser = values::size)]
    size: Size,
    /// Turn the picture clockwise on the panel: 0, 90, 180 or 270
    #[arg(long, value_name = "DEG", default_value = "0", value_parser = values::rotation)]
    rotate: Rotation,
    /// Time just this many frames, as for counting instructions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// Also save each scene as SCENE-FORMAT.png in this folder
    #[arg(long, value_name = "DIR")]
    shots: Option<PathBuf>,
}

/// One line of the output.
#[derive(Serialize)]
struct Figures {
    scene: String,
    format: String,
    /// The median frame.
    ns: u64,
    /// The median plain copy of as many bytes.
    memcpy_ns: u64,
    bytes: usize,
    /// Only for the slowest wakeup, which `ns` then is: how many there were.
    #[serde(skip_serializing_if = "Option::is_none")]
    wakeups: Option<usize>,
}

impl Figures {
    fn to_row(&self) -> String {
        let (scene, format, bytes) = (&self.scene, &self.format, self.bytes);
        let (frame, copy) = (self.ns as f64 / 1000.0, self.memcpy_ns as f64 / 1000.0);
        let ratio = frame / copy;
        format!("{scene:<16}{format:<9}{frame:>12.1}{copy:>12.1}{ratio:>8.1}{bytes:>11}")
    }
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let config = common.config()?;
    let lang = common.lang(&config).unwrap_or(config.language);
    if !args.json {
        say("scene           format       frame µs     copy µs   ratio      bytes")?;
    }
    let cases = match &args.scene[..] {
        [] => Case::value_variants(),
        chosen => chosen,
    };
    for &case in cases {
        for &format in &args.format {
            let figures = measure(case, format, lang, args)?;
            if args.json {
                say(serde_json::to_string(&figures)?)?;
            } else {
                say(figures.to_row())?;
            }
        }
    }
    Ok(())
}

fn measure(case: Case, format: PixelFormat, lang: Lang, args: &Args) -> anyhow::Result<Figures> {
    let panel = Panel::packed(args.rotate.picture_size(args.size), format);
    let mut bytes = panel.stride * panel.size.height as usize;
    let (source, mut target) = (vec![1u8; bytes], vec![2u8; bytes]);
    let mut copy =
        |bytes: usize| black_box(&mut target[..bytes]).copy_from_slice(black_box(&source[..bytes]));
    let mut copies = Vec::new();
    let (ns, wakeups) = if case == Case::SlowestWakeup {
        let rounds = args.frames.map_or(ROUNDS, |it| it.min(ROUNDS));
        let times = wakeups::quickest_times(panel, args.rotate, lang, rounds)?;
        time(rounds as usize, &mut copies, || copy(bytes));
        (times.iter().copied().max().unwrap_or(0), Some(times.len()))
    } else {
        let mut stage = Stage::new(case, panel, args.rotate, lang)?;
        if let Some(folder) = &args.shots {
            let file = folder.join(format!("{case}-{}.png", format.name()));
            Picture::read(&stage.pixels, &panel, args.rotate).write_png(&file)?;
        }
        let wanted = args.frames.map_or(MOST_FRAMES, |frames| frames as usize);
        let (mut frames, start) = (Vec::new(), Instant::now());
        let has_time = || args.frames.is_some() || start.elapsed() < LONGEST;
        while frames.is_empty() || (frames.len() < wanted && has_time()) {
            let batch = BATCH.min(wanted - frames.len());
            time(batch, &mut frames, || bytes = stage.next_frame());
            time(batch, &mut copies, || copy(bytes));
        }
        (median(frames), None)
    };
    Ok(Figures {
        scene: case.to_string(),
        format: format.name(),
        ns,
        memcpy_ns: median(copies),
        bytes,
        wakeups,
    })
}

/// Does the work `count` times, and appends each time in nanoseconds.
fn time(count: usize, times: &mut Vec<u64>, mut work: impl FnMut()) {
    for _ in 0..count {
        let start = Instant::now();
        work();
        times.push(start.elapsed().as_nanos() as u64);
    }
}

fn median(mut times: Vec<u64>) -> u64 {
    times.sort_unstable();
    times[times.len() / 2]
}
