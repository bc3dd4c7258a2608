//! `fbarcade install` and `uninstall`: makes this program the board's kiosk, and takes that back.

mod boot;
mod plan;
mod record;
mod script;
mod setup;
mod starters;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};

use self::boot::Boot;
use self::plan::Plan;
use self::record::Record;
use super::rivals::{self, Rival};
use super::service::ensure_root;
use super::{Common, say, wrong_usage};
use crate::config::Config;
use crate::platform::linux::display::choice;
use crate::platform::linux::systemd::kiosk_is_running;
use crate::platform::service::control::Order;
use crate::platform::service::init::{self, Init};
use crate::platform::service::processes::{self, Process};
use crate::platform::service::{run_command, wait_until};

/// The flags of `fbarcade install` and `fbarcade uninstall`.
#[derive(clap::Args)]
pub struct Args {
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
}

pub fn install(args: &Args, common: &Common) -> anyhow::Result<()> {
    if common.config.is_some() || common.state_dir.is_some() || common.lang.is_some() {
        wrong_usage("the kiosk takes its settings from /etc/fbarcade/config.toml, not from flags");
    }
    ensure_root()?;
    let root = Path::new("/");
    let init = Init::detect(root).context(
        "this board's init is not systemd, BusyBox's, SysV's or procd. \
         Have it keep `fbarcade supervise` running, which does the rest",
    )?;
    let program = std::fs::read("/proc/self/exe").context("cannot read this program's file")?;
    let rivals = watch_for_rivals(root);
    let plan = make_plan(root, init, program, &rivals).context("nothing was changed")?;
    if plan.is_empty() && kiosk_is_running(root) {
        return say("This program is the kiosk already.");
    }
    confirm(args, &plan.summary)?;

    // procd stops a service by its script, which must still be as it was.
    if init == Init::Procd {
        for service in &plan.services {
            init.stop_service(service)?;
        }
    }
    plan.write()
        .context("run `fbarcade install` again to finish, or `fbarcade uninstall`")?;
    activate(init, &plan).context("it is installed but not running yet, so restart the board")?;
    let outcome = if choice::all(root).is_empty() {
        "The kiosk is installed, and is waiting for a screen"
    } else {
        "The kiosk is running"
    };
    say(format!("{outcome}. `fbarcade doctor` checks its hardware."))
}

fn make_plan(root: &Path, init: Init, program: Vec<u8>, rivals: &[Rival]) -> anyhow::Result<Plan> {
    let mut plan = Plan::new(root)?;
    setup::add_kiosk(&mut plan, init, program)?;
    let is_first = init != Init::Systemd && !Record::path(root).exists();
    let expected = if is_first {
        expected_rivals(&plan, rivals)?
    } else {
        Vec::new()
    };
    for rival in rivals.iter().chain(&expected) {
        starters::turn_off(&mut plan, init, rival)?;
    }
    plan.check()?;
    Ok(plan)
}

/// The programs that do not have the screen now, but would take it at the next boot. The builder
/// may have stopped the demo, or it may start late, or be waiting for a screen.
fn expected_rivals(plan: &Plan, present: &[Rival]) -> anyhow::Result<Vec<Rival>> {
    let root = &plan.root;
    let boot = Boot::read(plan)?;
    let has_screen = !choice::all(root).is_empty();
    let running = Process::others(root);
    let rival = |program: PathBuf| {
        let process = running.iter().find(|it| it.runs(&program));
        // One that is running has been found already, or leaves the screen alone for another job.
        (process.is_none() || !has_screen).then(|| Rival {
            processes: Vec::new(),
            lineage: process.map_or(Vec::new(), rivals::lineage_below_login),
            name: program.display().to_string(),
            programs: vec![program],
        })
    };
    let programs = boot.drawing_programs(root, !present.is_empty());
    Ok(programs.into_iter().filter_map(rival).collect())
}

/// Looks for a while, because a script may open the screen only for each picture.
fn watch_for_rivals(root: &Path) -> Vec<Rival> {
    let nodes = rivals::screen_nodes(root, Config::load(None).device.as_deref());
    let mut found = Vec::new();
    wait_until(Duration::from_secs(3), || {
        found = rivals::holding(root, &nodes);
        !found.is_empty()
    });
    found
}

/// Does now what the next boot would do.
fn activate(init: Init, plan: &Plan) -> anyhow::Result<()> {
    init.reload()?;
    if init == Init::Systemd {
        // These only spare a reboot, and a small system may lack them.
        for line in [
            "udevadm control --reload",
            "udevadm trigger --action=add --settle -s backlight -s drm -s graphics -s input",
            "/lib/systemd/systemd-sysctl 90-fbarcade.conf",
        ] {
            if let Err(error) = run_command(&Vec::from_iter(line.split(' '))) {
                log::warn!("{error:#}");
            }
        }
        for service in &plan.services {
            init.stop_service(service)?;
        }
    }
    processes::end_all(&plan.processes);
    // This comes last, because a rival may paint or clear the screen as it ends.
    init.restart_kiosk()
}

pub fn uninstall(args: &Args) -> anyhow::Result<()> {
    ensure_root()?;
    let root = Path::new("/");
    let packaged = setup::packaged_files(root);
    // The package runs this as it is removed, to turn a rival on again.
    ensure!(
        packaged.is_empty() || std::env::var_os("DPKG_MAINTSCRIPT_PACKAGE").is_some(),
        "the Debian package is installed, so use `apt remove fbarcade`, which also undoes `install`"
    );
    let Some(mut record) = Record::load(root)? else {
        bail!("`fbarcade install` has changed nothing on this board");
    };
    record.files.retain(|file| !packaged.contains(file));
    record.check().context("nothing was changed")?;
    confirm(args, &record.summary())?;

    // After an install that was cut short, there may be nothing to stop.
    let init = Init::detect(root);
    _ = init::stop_kiosk();
    if init == Some(Init::Procd) {
        _ = Init::Procd.stop_service("fbarcade");
    }
    record
        .undo(root)
        .context("run `fbarcade uninstall` again to finish")?;
    init.map(Init::reload).transpose()?;
    _ = Order::Quit.send();
    if init == Some(Init::Systemd) {
        _ = run_command(&["systemctl", "start", "--no-block", "getty.target"]);
    }
    say("Done. Restart the board to bring back anything that was turned off.")
}

fn confirm(args: &Args, summary: &[String]) -> anyhow::Result<()> {
    say("This will:")?;
    for line in summary {
        // A program's name could hold terminal escapes.
        say(format!("- {}", line.replace(char::is_control, "?")))?;
    }
    if !args.yes {
        write!(io::stdout(), "Go on? [y/N] ")?;
        io::stdout().flush()?;
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        let agrees = ["y", "yes"].contains(&answer.trim().to_lowercase().as_str());
        ensure!(agrees, "nothing was changed. Answer y, or give --yes");
    }
    Ok(())
}
