//! Which init the board has, and how to have it start and stop things.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::ensure;
use memchr::memmem;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::control::{self, Order};
use super::processes::Process;
use super::{run_command, wait_until};
use crate::platform::fs::read_text;

/// Far longer than a start or a stop takes on the slowest board.
const PATIENCE: Duration = Duration::from_secs(60);

/// The first process, which starts all others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Init {
    Systemd,
    BusyBox,
    SysV,
    Procd,
}

impl Init {
    pub fn is_systemd(root: &Path) -> bool {
        root.join("run/systemd/system").is_dir()
    }

    /// It needs root, because it reads the first process's executable.
    pub fn detect(root: &Path) -> Option<Init> {
        if Init::is_systemd(root) {
            return Some(Init::Systemd);
        }
        let first = Process::new(root, 1);
        // BusyBox may be called init or linuxrc, and be a copy rather than a link.
        let executable = fs::read(first.file("exe")).unwrap_or_default();
        if first.name() == "procd" {
            Some(Init::Procd)
        } else if memmem::find(&executable, b"BusyBox").is_some() {
            Some(Init::BusyBox)
        } else {
            let has_runlevels = read_text(&root.join("etc/inittab")).contains(":initdefault:");
            has_runlevels.then_some(Init::SysV)
        }
    }

    /// Has it read its files again.
    pub fn reload(self) -> anyhow::Result<()> {
        match self {
            Init::Systemd => run_command(&["systemctl", "daemon-reload"]),
            Init::BusyBox | Init::SysV => Ok(kill(Pid::from_raw(1), Signal::SIGHUP)?),
            Init::Procd => Ok(()),
        }
    }

    /// Stops a service that it knows by name, and would otherwise start again.
    pub fn stop_service(self, name: &str) -> anyhow::Result<()> {
        match self {
            Init::Systemd => run_command(&["systemctl", "stop", name]),
            Init::Procd => run_command(&[&format!("/etc/init.d/{name}"), "stop"]),
            Init::BusyBox | Init::SysV => Ok(()),
        }
    }

    /// Starts the kiosk afresh, and its supervisor too, because the program may be a new one.
    pub fn restart_kiosk(self) -> anyhow::Result<()> {
        if self == Init::Systemd {
            return run_command(&["systemctl", "restart", "fbarcade"]);
        }
        if self == Init::Procd {
            run_command(&["/etc/init.d/fbarcade", "start"])?;
        }
        let folder = control::runtime_folder();
        let has_started = wait_until(PATIENCE, || control::is_listening(&folder));
        ensure!(has_started, "init has not started `fbarcade supervise`");
        // Stopping first tells the old kiosk from the new one.
        stop_kiosk()?;
        Order::Quit.send()?;
        wait_for_kiosk(true)
    }
}

pub fn start_kiosk() -> anyhow::Result<()> {
    if Init::is_systemd(Path::new("/")) {
        return run_command(&["systemctl", "start", "fbarcade"]);
    }
    Order::Start.send()?;
    wait_for_kiosk(true)
}

/// It stays stopped until `start_kiosk` or the next boot.
pub fn stop_kiosk() -> anyhow::Result<()> {
    if Init::is_systemd(Path::new("/")) {
        return Init::Systemd.stop_service("fbarcade");
    }
    Order::Stop.send()?;
    wait_for_kiosk(false)
}

fn wait_for_kiosk(is_wanted: bool) -> anyhow::Result<()> {
    let is_running = || Process::kiosk(Path::new("/")).is_some();
    ensure!(
        wait_until(PATIENCE, || is_running() == is_wanted),
        "the kiosk has not {}: see {}",
        if is_wanted { "started" } else { "stopped" },
        control::runtime_folder().join(control::LOG).display()
    );
    Ok(())
}

/// The line that a person types to `start`, `stop` or `restart` the kiosk on this board.
pub fn kiosk_command(root: &Path, action: &str) -> String {
    let sudo = super::find_command(root, "sudo").map_or("", |_| "sudo ");
    if Init::is_systemd(root) {
        format!("{sudo}systemctl {action} fbarcade")
    } else {
        format!("{sudo}fbarcade service {action}")
    }
}
