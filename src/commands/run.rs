//! `fbarcade run`: the appliance, on a framebuffer or in a window.

use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;

use super::{Common, doctor, values};
use crate::app::{App, FirstScreen, Startup};
use crate::config::{Config, Lock};
use crate::games;
use crate::gfx::{Rotation, Size};
use crate::platform::linux::sound::speaker::Speaker;
use crate::platform::service::supervisor::{POWER_OFF, REBOOT};
use crate::platform::{Platform, linux};
use crate::profile::Settings;
use crate::runtime::Runtime;
use crate::screens::Exit;
use crate::store::{self, Store};

/// The flags of `fbarcade run`, which also apply when no subcommand is given.
#[derive(clap::Args, Default, PartialEq)]
pub struct Args {
    /// The screen, by its path, its driver's name or its DRM connector [default: the likeliest]
    #[arg(long, value_name = "PATH", conflicts_with = "window")]
    fb: Option<String>,
    /// Turn the picture clockwise by 0, 90, 180 or 270
    #[arg(long, value_name = "DEG", value_parser = values::rotation)]
    rotate: Option<Rotation>,
    /// Skip the launcher: 2048 or tetris
    #[arg(long, value_name = "NAME", value_parser = game_name)]
    game: Option<&'static str>,
    /// Play in a desktop window (a build with the `window` feature)
    #[arg(long, value_name = "WxH", num_args = 0..=1, default_missing_value = "480x800")]
    #[arg(value_parser = values::size)]
    window: Option<Size>,
}

fn game_name(name: &str) -> Result<&'static str, String> {
    games::find(name).map(|game| game.name)
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<ExitCode> {
    let config = Config::load(common.config.as_deref()).tolerant();
    let flags = common.flags(&config, args.rotate);
    let folder = store::own_folder(common.state_dir.as_deref())?;
    let screen = args.fb.as_deref().or(config.device.as_deref());
    let mut platform = match args.window {
        Some(size) => open_window(size, speaker(&config))?,
        None => linux::open(screen, config.mode, speaker(&config))?,
    };
    let game = args.game.and_then(|name| games::find(name).ok());
    let mut store = Store::open(&folder, platform.waker())?;
    store.collect_notices(&folder);
    let startup = Startup {
        config,
        flags,
        first_screen: game.map_or(FirstScreen::Usual, FirstScreen::Game),
        store,
        calendar: Some(Box::new(linux::calendar::today)),
        doctor: args.window.is_none().then(|| doctor::for_kiosk(folder)),
        // Unlike `getrandom`, this never waits for entropy, which can take minutes at boot.
        seed: RandomState::new().hash_one(platform.now()),
        service: linux::is_service(),
        waker: platform.waker(),
        now: platform.now(),
    };
    play(startup, &mut *platform)
}

/// Shows the test card on the panel until it is left.
pub fn test_card(common: &Common) -> anyhow::Result<ExitCode> {
    let mut config = common.config()?;
    let flags = common.flags(&config, None);
    // The builder is there, so the card neither locks nor goes idle.
    let kiosk = &mut config.kiosk;
    kiosk.lock = Lock::Off;
    (kiosk.leave_game_after, kiosk.dim_after, kiosk.blank_after) = (None, None, None);
    let folder = common.folder()?;
    let mut platform = linux::open(config.device.as_deref(), config.mode, speaker(&config))?;
    let startup = Startup {
        config,
        flags,
        first_screen: FirstScreen::TestCard,
        store: Store::holding(&store::peek::<Settings>(&folder.path)),
        now: platform.now(),
        ..Startup::default()
    };
    play(startup, &mut *platform)
}

fn speaker(config: &Config) -> Speaker {
    Speaker::new(config.audio.device.clone(), config.audio.buffer_ms)
}

fn play(startup: Startup, platform: &mut dyn Platform) -> anyhow::Result<ExitCode> {
    Ok(match Runtime::new(App::new(startup)).run(platform)? {
        Exit::Quit => ExitCode::SUCCESS,
        Exit::PowerOff => POWER_OFF.into(),
        Exit::Reboot => REBOOT.into(),
    })
}

#[cfg(feature = "window")]
use crate::platform::window::open as open_window;

#[cfg(not(feature = "window"))]
fn open_window(_: Size, _: Speaker) -> anyhow::Result<Box<dyn Platform>> {
    anyhow::bail!(
        "this build has no window: build it with `cargo build --release --features window`"
    )
}
