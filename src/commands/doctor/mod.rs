//! `fbarcade doctor`: what there is, what it would be used for, and how to mend what is wrong.

mod account;
mod inputs;
mod report;
mod screens;
mod state;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use nix::errno::Errno;

use self::account::Account;
use self::report::{Problem, Report};
use super::Common;
use crate::config::Config;
use crate::input::{DeviceInfo, Tuning};
use crate::platform::linux::framebuffer::Framebuffer;
use crate::platform::linux::geometry::Mode;
use crate::platform::linux::input_device::{InputDevice, udev_matrix};
use crate::platform::linux::systemd;
use crate::store::{self, ManagedFolder, Settings};

#[derive(clap::Args, Default, PartialEq)]
pub struct Args {
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
    /// Put a test card on the panel: edges, colour bars, live touches and buttons
    #[arg(long, conflicts_with = "json")]
    test: bool,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<ExitCode> {
    let root = Path::new("/");
    let config = common.config()?;
    if args.test {
        systemd::ensure_kiosk_is_stopped(root)?;
        return super::run::test_card(common);
    }
    let folder = ManagedFolder::find(common.state_dir.as_deref())?;
    let patient = Patient {
        root,
        kernel: &RealKernel,
        account: match &folder.service_user {
            Some(user) => Account::of_service(root, &user.name, user.uid.into(), user.gid.into()),
            None => Account::of_caller(root),
        },
        config: &config,
        tuning: &store::peek::<Settings>(&folder.path).tuning,
        folder: &std::path::absolute(&folder.path)?,
    };
    let report = patient.examine();
    match args.json {
        true => writeln!(io::stdout(), "{}", serde_json::to_string(&report)?)?,
        false => write!(io::stdout(), "{report}")?,
    }
    Ok(ExitCode::from(u8::from(!report.can_run)))
}

/// What only a driver can tell. All else is read from files under `Patient::root`.
trait Kernel {
    fn screen(&self, path: &Path) -> anyhow::Result<Mode>;

    /// Its description, and whether some program has grabbed it.
    fn input(&self, path: &Path) -> io::Result<(DeviceInfo, bool)>;

    fn is_full(&self, folder: &Path) -> bool;
}

struct RealKernel;

impl Kernel for RealKernel {
    fn screen(&self, path: &Path) -> anyhow::Result<Mode> {
        Ok(Framebuffer::open(path)?.mode)
    }

    fn input(&self, path: &Path) -> io::Result<(DeviceInfo, bool)> {
        let mut device = InputDevice::open(path)?;
        let info = device.describe(udev_matrix(Path::new("/"), path))?;
        // The only way to ask is to try. Closing the device lets go at once.
        let refusal = device.grab().err().and_then(|error| error.raw_os_error());
        Ok((info, refusal == Some(Errno::EBUSY as i32)))
    }

    fn is_full(&self, folder: &Path) -> bool {
        let disk = nix::sys::statvfs::statvfs(folder);
        disk.is_ok_and(|disk| disk.blocks() > 0 && disk.blocks_available() == 0)
    }
}

/// The machine, and whose eyes it is seen through.
struct Patient<'a> {
    root: &'a Path,
    kernel: &'a dyn Kernel,
    account: Account,
    config: &'a Config,
    tuning: &'a Tuning,
    /// The state folder.
    folder: &'a Path,
}

impl Patient<'_> {
    fn examine(&self) -> Report {
        let kiosk_running = systemd::kiosk_is_running(self.root);
        let mut problems = Vec::new();
        let screens = screens::examine(self, &mut problems);
        let inputs = inputs::examine(self, kiosk_running, &mut problems);
        state::examine(self, &mut problems);
        let problems = Problem::merged(problems);
        Report {
            can_run: !problems.iter().any(|problem| problem.fatal),
            user: self.account.name.clone(),
            service: self.account.is_service(),
            kiosk_running,
            state_dir: self.folder.display().to_string(),
            screens,
            inputs,
            problems,
        }
    }
}

/// A path or a name, as one word of a command.
fn quoted(word: impl AsRef<std::ffi::OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    shlex::try_quote(&word).unwrap_or_default().into_owned()
}
