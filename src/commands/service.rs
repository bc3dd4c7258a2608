//! `fbarcade service` and `fbarcade supervise`: the installed kiosk, under any init.

use std::path::Path;
use std::process::Command;

use super::Common;
use crate::platform::service::{control, init, supervisor};
use crate::store::ManagedFolder;

/// The argument of `fbarcade service`.
#[derive(clap::Args)]
pub struct Args {
    action: Action,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Action {
    Start,
    Stop,
    Restart,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    ensure_root()?;
    if args.action != Action::Start {
        init::stop_kiosk()?;
    }
    if args.action != Action::Stop {
        init::start_kiosk()?;
    }
    Ok(())
}

pub fn supervise(common: &Common) -> anyhow::Result<()> {
    ensure_root()?;
    let usual_folder = || ManagedFolder::of_service(Path::new("/"));
    let mut kiosk = Command::new(std::env::current_exe()?);
    kiosk.args(["run", "--state-dir"]);
    kiosk.arg(common.state_dir.clone().unwrap_or_else(usual_folder));
    if let Some(file) = &common.config {
        kiosk.arg("--config").arg(file);
    }
    kiosk.args(common.lang.iter().flat_map(|code| ["--lang", code]));
    supervisor::supervise(kiosk, &control::runtime_folder())
}

pub fn ensure_root() -> anyhow::Result<()> {
    let advice = "only root can do that: log in as root, or use sudo if the board has it";
    anyhow::ensure!(nix::unistd::geteuid().is_root(), advice);
    Ok(())
}
