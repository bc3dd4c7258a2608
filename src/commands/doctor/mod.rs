//! `fbarcade doctor`: lists the devices and their uses, and each problem with its fix.

mod account;
mod inputs;
mod machine;
mod record;
mod report;
mod screens;
mod sound;
mod state;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use self::account::Account;
use self::machine::{Machine, RealKernel};
use self::report::{Problem, Report};
use super::Common;
use crate::config::Config;
use crate::platform::linux::systemd;
use crate::platform::service::init::Init;
use crate::platform::service::processes::Process;
use crate::profile::Settings;
use crate::screens::Doctor;
use crate::store::{self, ManagedFolder};

/// The flags of `fbarcade doctor`.
#[derive(clap::Args)]
pub struct Args {
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
    /// Print nothing unless the configuration has `save = true` under [doctor]
    #[arg(long, conflicts_with_all = ["test", "record"])]
    if_asked: bool,
    /// Put a test card on the panel: edges, colour bars, live touches and buttons
    #[arg(long, conflicts_with = "json")]
    test: bool,
    /// Record an input device as an evemu file, which `replay` can play
    #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "test"])]
    record: Option<PathBuf>,
    /// The device to record, such as /dev/input/event2 [default: the one that you use most]
    #[arg(long, value_name = "PATH", requires = "record")]
    device: Option<PathBuf>,
    /// How long to record, up to 600 [default: 10]
    #[arg(long, value_name = "N", requires = "record")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=600))]
    seconds: Option<u64>,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<ExitCode> {
    let root = Path::new("/");
    if let Some(file) = &args.record {
        // The kiosk grabs its devices, so nothing else would get their events.
        systemd::ensure_kiosk_is_stopped(root)?;
        record::run(file, args.device.as_deref(), args.seconds.unwrap_or(10))?;
        return Ok(ExitCode::SUCCESS);
    }
    let config = if args.if_asked {
        Config::load(common.config.as_deref())
    } else {
        common.config()?
    };
    if args.if_asked && !config.save_report {
        return Ok(ExitCode::SUCCESS);
    }
    if args.test {
        systemd::ensure_kiosk_is_stopped(root)?;
        return super::run::test_card(common);
    }
    // A kiosk that was set up by hand may save anywhere.
    let kiosks_folder = || folder_of(&Process::kiosk(root)?);
    let folder = ManagedFolder::find(common.state_dir.clone().or_else(kiosks_folder).as_deref())?;
    // Only systemd runs it as a user of its own.
    let is_systemd = Init::is_systemd(root);
    let user = if is_systemd { "fbarcade" } else { "root" };
    let service = Account::of_service(root, user).filter(|_| folder.is_services);
    let machine = Machine {
        root,
        kernel: &RealKernel,
        account: service.unwrap_or_else(|| Account::of_caller(root)),
        config: &config,
        learned: &store::peek::<Settings>(&folder.path).learned,
        folder: &std::path::absolute(&folder.path)?,
        kiosk_running: systemd::kiosk_is_running(root),
        may_wait: true,
    };
    let report = examine(&machine);
    if args.json {
        writeln!(io::stdout(), "{}", serde_json::to_string(&report)?)?
    } else {
        write!(io::stdout(), "{report}")?
    }
    Ok(ExitCode::from(u8::from(!report.can_run)))
}

/// The state folder that a running kiosk was given.
fn folder_of(kiosk: &Process) -> Option<PathBuf> {
    let arguments = kiosk.arguments();
    let words = arguments.iter().flat_map(|it| it.splitn(2, '='));
    let folder = match words.skip_while(|&it| it != "--state-dir").nth(1) {
        Some(folder) => folder.to_owned(),
        None => kiosk.variable("STATE_DIRECTORY")?,
    };
    Some(kiosk.file("cwd").canonicalize().ok()?.join(folder))
}

/// The report as the running kiosk shows it, with its saves in `folder`. It never sleeps.
pub fn for_kiosk(folder: PathBuf) -> Doctor {
    Box::new(move |config, learned| {
        let root = Path::new("/");
        let machine = Machine {
            root,
            kernel: &RealKernel,
            account: Account::of_caller(root),
            config,
            learned,
            folder: &folder,
            kiosk_running: true,
            may_wait: false,
        };
        examine(&machine).to_string()
    })
}

fn examine(machine: &Machine) -> Report {
    let mistake = |line| Problem::new(line, "correct it, and start fbarcade again");
    let mut problems = Vec::from_iter(machine.config.mistakes.iter().map(mistake));
    let screens = screens::examine(machine, &mut problems);
    let inputs = inputs::examine(machine, &mut problems);
    let sound_cards = sound::examine(machine, &mut problems);
    let mapping_files = inputs::mapping_files(machine, &mut problems);
    state::examine(machine, &mut problems);
    let mut problems = Problem::merged(problems);
    for problem in &mut problems {
        problem.fix = machine.in_own_words(&problem.fix);
    }
    Report {
        can_run: !problems.iter().any(|problem| problem.fatal),
        user: machine.account.name.clone(),
        service: machine.account.is_service(),
        kiosk_running: machine.kiosk_running,
        state_dir: machine.folder.display().to_string(),
        screens,
        inputs,
        sound_cards,
        mapping_files,
        problems,
    }
}
