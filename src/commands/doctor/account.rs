//! The account whose permissions are checked, and how to grant those that are missing.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use nix::unistd::{AccessFlags, access, getuid};

use super::report::{NEEDS_SUDO, Problem, quoted};
use crate::platform::service::accounts::{self, DEVICE_GROUPS};
use crate::platform::service::find_command;
use crate::platform::service::init::kiosk_command;

/// The user who would run the kiosk: the service's own, or the one who runs `doctor`.
pub struct Account {
    root: PathBuf,
    pub name: String,
    /// The service's user and groups. `None` for the caller, for whom `access` is used.
    service: Option<(u32, Vec<u32>)>,
}

impl Account {
    pub fn of_caller(root: &Path) -> Account {
        let uid = getuid().as_raw();
        let users = accounts::read(&root.join("etc/passwd"));
        let user = users.into_iter().find(|user| user.id == uid);
        Account {
            root: root.to_owned(),
            name: user.map_or(uid.to_string(), |user| user.name),
            service: None,
        }
    }

    /// `None` if there is no such user.
    pub fn of_service(root: &Path, name: &str) -> Option<Account> {
        let users = accounts::read(&root.join("etc/passwd"));
        let user = users.iter().find(|it| it.name == name)?;
        let mut gids = vec![user.related.parse().ok()?];
        for group in accounts::read(&root.join("etc/group")) {
            let is_member = group.related.split(',').any(|member| member == name);
            if is_member || DEVICE_GROUPS.contains(&group.name.as_str()) {
                gids.push(group.id);
            }
        }
        Some(Account {
            root: root.to_owned(),
            name: name.to_owned(),
            service: Some((user.id, gids)),
        })
    }

    pub fn is_service(&self) -> bool {
        self.service.is_some()
    }

    pub fn has_access(&self, path: &Path, rights: AccessFlags) -> bool {
        let Some((uid, gids)) = &self.service else {
            return access(path, rights).is_ok();
        };
        path.metadata().is_ok_and(|file| {
            let granted = if file.uid() == *uid {
                file.mode() >> 6
            } else if gids.contains(&file.gid()) {
                file.mode() >> 3
            } else {
                file.mode()
            };
            *uid == 0 || AccessFlags::from_bits_truncate(granted as i32 & 7).contains(rights)
        })
    }

    /// The problem that this account cannot open a device of udev's `subsystem`. Such devices
    /// normally belong to `usual_group`.
    pub fn no_permission(&self, path: &Path, subsystem: &str, usual_group: &str) -> Problem {
        const GROUP_READS_AND_WRITES: u32 = 0o060;
        let groups = accounts::read(&self.root.join("etc/group"));
        let file = path.metadata().ok();
        let group = file
            .filter(|file| file.gid() != 0 && !file.mode() & GROUP_READS_AND_WRITES == 0)
            .and_then(|file| groups.iter().find(|group| group.id == file.gid()));
        let then = if self.is_service() {
            &format!(" && {}", kiosk_command(&self.root, "restart"))
        } else {
            "  # then log in again"
        };
        let user = quoted(&self.name);
        let join = |group: &str| format!("sudo usermod -aG {} {user}{then}", quoted(group));
        let rule = format!(r#"SUBSYSTEM=="{subsystem}", GROUP="{usual_group}", MODE="0660""#);
        let rule_file = format!("/etc/udev/rules.d/99-fbarcade-{subsystem}.rules");
        let add_rule = format!("echo '{rule}' | sudo tee {rule_file} && sudo udevadm trigger");
        let mut fix = match group {
            Some(group) => join(&group.name),
            None if self.is_service() => add_rule,
            None => format!("{add_rule} && {}", join(usual_group)),
        };
        let is_lacking = |it: &&str| fix.contains(it) && find_command(&self.root, it).is_none();
        if ["usermod", "udevadm"].iter().any(is_lacking) {
            fix = format!("run fbarcade as root, or let {user} read and write it at each boot");
        }
        Problem::about(path, format!("no permission for user {}", self.name), fix)
    }
}

/// The problem that the service can read `path`, but the user who runs `doctor` cannot.
pub fn needs_sudo(path: &Path) -> Problem {
    Problem::about(path, NEEDS_SUDO, "sudo fbarcade doctor  # as root")
}
