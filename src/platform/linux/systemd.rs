//! Detecting the running kiosk, and sending notifications to systemd or to our own supervisor.

use std::env::var_os;
use std::path::Path;

use sd_notify::NotifyState;

use crate::Millis;
use crate::platform::fs::read_text;
use crate::platform::service::init::kiosk_command;
use crate::platform::service::processes::Process;

/// Whether this process is a service. systemd sets the first variable, and other inits the second.
pub fn is_service() -> bool {
    var_os("NOTIFY_SOCKET").is_some() || var_os("FBARCADE_SERVICE").is_some()
}

/// Whether some other process is the kiosk, as `fbarcade.service` or under another init.
pub fn kiosk_is_running(root: &Path) -> bool {
    let own = std::process::id().to_string();
    // systemd's hierarchy is the top one under cgroups v2, and a named one under v1.
    let hierarchies = ["sys/fs/cgroup", "sys/fs/cgroup/systemd"].map(|top| root.join(top));
    let is_unit_running = hierarchies.iter().any(|top| {
        let members = read_text(&top.join("system.slice/fbarcade.service/cgroup.procs"));
        !members.is_empty() && members.lines().all(|pid| pid != own)
    });
    is_unit_running || Process::kiosk(root).is_some()
}

pub fn ensure_kiosk_is_stopped(root: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(
        !kiosk_is_running(root),
        "the kiosk is running, and has the screen. Stop it first with `{}`; `{}` brings it back",
        kiosk_command(root, "stop"),
        kiosk_command(root, "start")
    );
    Ok(())
}

/// Sends readiness, the status line and watchdog pings. Without a listener it only logs the status.
pub struct Notifier {
    status: String,
    ping_every: Option<Millis>,
    last_ping: Millis,
}

impl Notifier {
    pub fn new(now: Millis) -> Self {
        let timeout = sd_notify::watchdog_enabled();
        Notifier {
            status: String::new(),
            ping_every: timeout.map(|timeout| (timeout.as_millis() as Millis / 2).max(1)),
            last_ping: now,
        }
    }

    /// Any status also reports readiness, because a missing screen must not delay the boot.
    pub fn set_status(&mut self, status: &str) {
        if self.status != status {
            self.status = status.to_owned();
            log::info!("{status}");
            // A device's name may hold a line break, and systemd reads each line as a command.
            let line = status.replace(char::is_control, " ");
            notify(&[NotifyState::Ready, NotifyState::Status(&line)]);
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        Some(self.last_ping.saturating_add(self.ping_every?))
    }

    pub fn keep_alive(&mut self, now: Millis) {
        if self.deadline().is_some_and(|due| due <= now) {
            self.last_ping = now;
            notify(&[NotifyState::Watchdog]);
        }
    }
}

fn notify(states: &[NotifyState]) {
    if let Err(error) = sd_notify::notify(states) {
        log::warn!("cannot reach $NOTIFY_SOCKET: {error}");
    }
}

#[cfg(test)]
mod tests {
    use super::super::fake_root::FakeRoot;
    use super::*;

    #[test]
    fn the_kiosk_runs_when_its_unit_holds_processes_and_we_are_not_one() {
        for top in ["sys/fs/cgroup", "sys/fs/cgroup/systemd"] {
            let tree = FakeRoot::new();
            tree.file("run/systemd/system/any", "");
            tree.file("usr/bin/sudo", "");
            let members = format!("{top}/system.slice/fbarcade.service/cgroup.procs");
            assert!(!kiosk_is_running(tree.root()));
            tree.file(&members, "");
            assert!(!kiosk_is_running(tree.root()));
            tree.file(&members, &format!("0\n{}", std::process::id()));
            assert!(!kiosk_is_running(tree.root()));
            tree.file(&members, "0");
            let refusal = ensure_kiosk_is_stopped(tree.root()).unwrap_err();
            assert!(refusal.to_string().contains("sudo systemctl stop fbarcade"));
        }
    }
}
