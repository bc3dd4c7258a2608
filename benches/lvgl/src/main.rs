//! Times fbarcade and LVGL on the same 2048 scenes, turn and turn about.
//!
//! Build fbarcade with `cargo build --release`, then run `cargo run --release` in this folder.

mod lvgl;
mod scenes;

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use lvgl::{Display, Format, HEIGHT, Mode, WIDTH};
use scenes::{Kind, Scene};

/// The two use different typefaces, so the pixels around their letters differ.
const MOST_UNLIKE_PERCENT: f64 = 6.0;

#[derive(Parser)]
struct Args {
    /// The program to compare with
    #[arg(long, default_value = "../../target/release/fbarcade")]
    fbarcade: PathBuf,
    /// Where to leave the pictures: fbarcade's on the left, LVGL's on the right
    #[arg(long, default_value = "target/pictures")]
    pictures: PathBuf,
    /// How many turns each takes
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The frames in a turn
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    /// Only time one frame of LVGL in each mode and name it, for benches/count-instructions
    #[arg(long)]
    one_frame: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    if !args.one_frame {
        std::fs::create_dir_all(&args.pictures)?;
        println!(
            "scene       format    fbarcade µs  LVGL direct µs  LVGL partial µs  speed-up  same pixels"
        );
    }
    for kind in [Kind::Full, Kind::Slide] {
        for format in [Format::Rgb565, Format::Xrgb8888] {
            let mut peers = [Mode::Direct, Mode::Partial]
                .map(|mode| Scene::new(kind, Display::new(format, mode)));
            if args.one_frame {
                for peer in &mut peers {
                    time_lvgl(peer, 1);
                    println!("{} {}", kind.name(), format.name());
                }
            } else {
                compare(&args, kind, format, peers)?;
            }
        }
    }
    Ok(())
}

fn compare(args: &Args, kind: Kind, format: Format, mut peers: [Scene; 2]) -> Result<()> {
    let name = format!("{}-{}.png", kind.name(), format.name());
    time_fbarcade(args, kind, format, true)?;
    let unlike = join_pictures(&args.pictures.join(&name), &peers[1].display.rgb())?;
    ensure!(
        unlike <= MOST_UNLIKE_PERCENT,
        "{unlike:.1}% of {name} differs: bring scenes.rs up to date with the game's look"
    );

    let mut times = [const { Vec::new() }; 3];
    for _ in 0..args.rounds {
        times[0].push(time_fbarcade(args, kind, format, false)?);
        for (peer, times) in peers.iter_mut().zip(&mut times[1..]) {
            times.push(time_lvgl(peer, args.frames));
        }
    }
    let [ours, direct, partial] = times.map(median);
    println!(
        "{:<12}{:<9}{ours:>12.1}{direct:>16.1}{partial:>17.1}{:>9.1}×{:>12.1}%",
        kind.name(),
        format.name(),
        direct.min(partial) / ours,
        100.0 - unlike
    );
    Ok(())
}

/// The median frame, in microseconds.
fn time_fbarcade(args: &Args, kind: Kind, format: Format, with_picture: bool) -> Result<f64> {
    let mut command = Command::new(&args.fbarcade);
    command.args([
        "bench",
        "--json",
        "--lang",
        "en",
        "--scene",
        kind.name(),
        "--format",
        format.name(),
    ]);
    command.args(["--frames", &args.frames.to_string()]);
    if with_picture {
        command.arg("--shots").arg(&args.pictures);
    }
    let output = command.output().with_context(|| {
        format!(
            "cannot run {}: build it with `cargo build --release`",
            args.fbarcade.display()
        )
    })?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let figures: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    Ok(figures["ns"].as_f64().context("fbarcade gave no time")? / 1000.0)
}

fn time_lvgl(scene: &mut Scene, frames: u32) -> f64 {
    let times = (0..frames).map(|_| {
        let start = Instant::now();
        scene.next_frame();
        start.elapsed().as_secs_f64() * 1e6
    });
    median(times.collect())
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Adds `theirs` to the right of the picture in `file`. Gives the percentage of pixels that differ.
fn join_pictures(file: &Path, theirs: &[u8]) -> Result<f64> {
    let mut ours = vec![0; theirs.len()];
    png::Decoder::new(BufReader::new(File::open(file)?))
        .read_info()?
        .next_frame(&mut ours)?;

    let rows = ours.chunks(3 * WIDTH).zip(theirs.chunks(3 * WIDTH));
    let both: Vec<u8> = rows
        .flat_map(|(left, right)| [left, right].concat())
        .collect();
    let mut encoder = png::Encoder::new(File::create(file)?, 2 * WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&both)?;

    // One step of a five-bit channel is no difference.
    let differ = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 9);
    let unlike = ours.chunks(3).zip(theirs.chunks(3)).filter(differ).count();
    Ok(100.0 * unlike as f64 / (WIDTH * HEIGHT) as f64)
}
