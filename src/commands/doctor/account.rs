//! The account whose permissions are checked, and how to grant those that are missing.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use nix::unistd::{AccessFlags, access, getuid};

use super::report::{NEEDS_SUDO, Problem, quoted};
use crate::platform::linux::sysfs::read_text;
use crate::platform::service::find_command;
use crate::platform::service::init::kiosk_command;

/// The unit's `SupplementaryGroups`.
const SERVICE_GROUPS: [&str; 3] = ["video", "input", "audio"];

/// A line of `/etc/passwd` or `/etc/group`. They are read directly because a static binary
/// cannot safely load the C library's name services.
struct Entry {
    name: String,
    id: u32,
    members: String,
}

fn entries(path: &Path) -> Vec<Entry> {
    let entry = |line: &str| {
        let fields: Vec<_> = line.split(':').collect();
        Some(Entry {
            name: fields[0].to_owned(),
            id: fields.get(2)?.parse().ok()?,
            // A group with no members may be written without its last colon.
            members: fields.get(3).copied().unwrap_or_default().into(),
        })
    };
    read_text(path).lines().filter_map(entry).collect()
}

/// The user who would run the kiosk: the service's own, or the one who runs `doctor`.
pub struct Account {
    root: PathBuf,
    pub name: String,
    /// The service's user and groups. `None` for the caller, for whom `access` is used.
    service: Option<(u32, Vec<u32>)>,
    groups: Vec<Entry>,
}

impl Account {
    pub fn of_caller(root: &Path) -> Account {
        let uid = getuid().as_raw();
        let user = entries(&root.join("etc/passwd"))
            .into_iter()
            .find(|user| user.id == uid);
        Account {
            root: root.to_owned(),
            name: user.map_or(uid.to_string(), |user| user.name),
            service: None,
            groups: entries(&root.join("etc/group")),
        }
    }

    /// `None` if there is no such user.
    pub fn of_service(root: &Path, name: &str) -> Option<Account> {
        let user = entries(&root.join("etc/passwd"))
            .into_iter()
            .find(|it| it.name == name)?;
        // In this table the fourth field is the user's own group.
        let (uid, gid) = (user.id, user.members.parse().ok()?);
        let groups = entries(&root.join("etc/group"));
        let joined = groups.iter().filter(|group| {
            SERVICE_GROUPS.contains(&group.name.as_str())
                || group.members.split(',').any(|member| member == name)
        });
        Some(Account {
            root: root.to_owned(),
            name: name.to_owned(),
            service: Some((uid, joined.map(|group| group.id).chain([gid]).collect())),
            groups,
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
        let file = path.metadata().ok();
        let group = file
            .filter(|file| file.gid() != 0 && !file.mode() & GROUP_READS_AND_WRITES == 0)
            .and_then(|file| self.groups.iter().find(|group| group.id == file.gid()));
        let then = if self.is_service() {
            &format!(" && {}", kiosk_command(&self.root, "restart"))
        } else {
            "  # then log in again"
        };
        let user = quoted(&self.name);
        let join = |group: &str| format!("sudo usermod -aG {} {user}{then}", quoted(group));
        let fix = group.map(|group| join(&group.name)).unwrap_or_else(|| {
            let rule = format!(r#"SUBSYSTEM=="{subsystem}", GROUP="{usual_group}", MODE="0660""#);
            let file = format!("/etc/udev/rules.d/99-fbarcade-{subsystem}.rules");
            let apply = format!("echo '{rule}' | sudo tee {file} && sudo udevadm trigger");
            if self.is_service() {
                apply
            } else {
                format!("{apply} && {}", join(usual_group))
            }
        });
        let is_lacking = |it: &&str| fix.contains(it) && find_command(&self.root, it).is_none();
        let fix = if ["usermod", "udevadm"].iter().any(is_lacking) {
            format!("run fbarcade as root, or let {user} read and write it at each boot")
        } else {
            fix
        };
        Problem::about(path, format!("no permission for user {}", self.name), fix)
    }
}

/// The problem that the service can read `path`, but the user who runs `doctor` cannot.
pub fn needs_sudo(path: &Path) -> Problem {
    Problem::about(path, NEEDS_SUDO, "sudo fbarcade doctor  # as root")
}
