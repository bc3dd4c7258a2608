//! Our own files, and the entry that has each init start the kiosk.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::plan::{Content, Plan};
use crate::platform::fs::read_text;
use crate::platform::service::accounts::{self, DEVICE_GROUPS};
use crate::platform::service::init::Init;
use crate::platform::service::mounts::{Mounts, Storage};
use crate::platform::service::under;
use crate::store::ManagedFolder;

pub const PROGRAM: &str = "/usr/bin/fbarcade";
const UNIT: &str = "/usr/lib/systemd/system/fbarcade.service";

/// The path and the text of a file that the package ships too.
macro_rules! shipped {
    ($path:literal) => {
        (
            $path,
            include_str!(concat!("../../../rootfs-overlay", $path)),
        )
    };
}

const CONFIG: (&str, &str) = shipped!("/etc/fbarcade/config.toml");
const SYSTEMD_FILES: [(&str, &str); 7] = [
    shipped!("/usr/libexec/fbarcade/prepare-state-folder"),
    shipped!("/usr/lib/sysctl.d/90-fbarcade.conf"),
    shipped!("/usr/lib/udev/rules.d/70-power-switch_fbarcade.rules"),
    shipped!("/usr/lib/udev/rules.d/90-fbarcade.rules"),
    shipped!("/usr/lib/systemd/system/fbarcade-console.target"),
    shipped!("/usr/lib/systemd/system/getty@tty1.service.d/fbarcade.conf"),
    (UNIT, include_str!("../../../systemd/fbarcade.service")),
];
const PROCD_SCRIPT: &str = include_str!("../../../packaging/procd-service");

/// What BusyBox's init does when there is no inittab, less the shells on other consoles.
const BUSYBOX_DEFAULTS: &str = "\
::sysinit:/etc/init.d/rcS
::askfirst:-/bin/sh
::ctrlaltdel:reboot
::shutdown:umount -a -r
::shutdown:swapoff -a
::restart:init";

/// The files of the Debian package. There are none unless it is installed.
pub fn packaged_files(root: &Path) -> Vec<PathBuf> {
    let list = read_text(&root.join("var/lib/dpkg/info/fbarcade.list"));
    // A package that was removed but not purged still lists its configuration.
    let is_installed = list.lines().any(|it| it == PROGRAM);
    let paths = list.lines().filter(|_| is_installed);
    paths.map(|it| under(root, it)).collect()
}

pub fn add_kiosk(plan: &mut Plan, init: Init, program: Vec<u8>) -> anyhow::Result<()> {
    let is_packaged = !packaged_files(&plan.root).is_empty();
    let program_line = if is_packaged {
        ensure!(
            plan.read(&plan.locate(PROGRAM))? == program,
            "the Debian package is installed, so upgrade that, with `apt install ./fbarcade.deb`. \
             Its own `{PROGRAM} install` turns off another program on the screen"
        );
        "leave the Debian package's files as they are".into()
    } else {
        plan.add(PROGRAM, Content::File(program, Some(0o755)));
        plan.provide(CONFIG.0, Content::File(CONFIG.1.into(), Some(0o644)));
        format!("put fbarcade {} in {PROGRAM}", env!("CARGO_PKG_VERSION"))
    };
    plan.summary.push(program_line);
    choose_state_folder(plan, init);
    let inittab_line = |fields| format!("{fields}:respawn:{PROGRAM} supervise");
    let starter = match init {
        Init::Systemd if is_packaged => "fbarcade.service",
        Init::Systemd => {
            add_user(plan)?;
            for (path, text) in SYSTEMD_FILES {
                plan.add_text(path, text);
            }
            let wanted = "/etc/systemd/system/multi-user.target.wants/fbarcade.service";
            plan.add(wanted, Content::Link(UNIT.into()));
            "fbarcade.service, as the user fbarcade"
        }
        Init::BusyBox => add_to_inittab(plan, &inittab_line(":"))?,
        Init::SysV => add_to_inittab(plan, &inittab_line("fbar:2345"))?,
        Init::Procd => {
            plan.add_text("/etc/init.d/fbarcade", PROCD_SCRIPT);
            let link = Content::Link("../init.d/fbarcade".into());
            plan.add("/etc/rc.d/S99fbarcade", link);
            "/etc/init.d/fbarcade"
        }
    };
    plan.summary
        .push(format!("start it now and at every boot, from {starter}"));
    Ok(())
}

fn choose_state_folder(plan: &mut Plan, init: Init) {
    let root = &plan.root;
    let mut folder = ManagedFolder::of_service(root);
    let spare = under(root, ManagedFolder::SPARE);
    let mounts = Mounts::present(root);
    let is_unfit = mounts.storage(&folder) == Storage::Memory || mounts.is_read_only(&folder);
    if is_unfit && !Mounts::in_fstab(root).has_point(&folder) {
        folder.clone_from(&spare);
        plan.provide(ManagedFolder::SPARE, Content::Folder);
    }
    if folder == spare && init == Init::Systemd {
        let path = ManagedFolder::SPARE;
        plan.add_text(
            "/etc/systemd/system/fbarcade.service.d/state.conf",
            &format!("[Service]\nEnvironment=STATE_DIRECTORY={path}\nReadWritePaths=-{path}\n"),
        );
    }
    plan.summary
        .push(format!("keep its saves in {}", folder.display()));
}

fn add_to_inittab(plan: &mut Plan, line: &str) -> anyhow::Result<&'static str> {
    let inittab = plan.locate("/etc/inittab");
    if !inittab.exists() {
        // In one step, because a table with only our line would start nothing else.
        plan.append_line(&inittab, &format!("{BUSYBOX_DEFAULTS}\n{line}"))?;
    } else if !read_text(&inittab).lines().any(|it| it.trim() == line) {
        plan.append_line(&inittab, line)?;
    }
    Ok("a line in /etc/inittab")
}

/// Does what the package's `sysusers.d` file does, in a way that can be taken back exactly.
fn add_user(plan: &mut Plan) -> anyhow::Result<()> {
    let (user_file, group_file) = (plan.locate("/etc/passwd"), plan.locate("/etc/group"));
    let (users, groups) = (accounts::read(&user_file), accounts::read(&group_file));
    let is_free = |id: &u32| users.iter().chain(&groups).all(|it| it.id != *id);
    let mut free_ids = (100..1000).rev().filter(is_free);
    let all_taken = "every system user's number is taken";

    // The user's own group comes last, so its number is the one that is left in `gid`.
    let mut gid = 0;
    for name in DEVICE_GROUPS.into_iter().chain(["fbarcade"]) {
        if let Some(group) = groups.iter().find(|it| it.name == name) {
            gid = group.id;
        } else {
            gid = free_ids.next().context(all_taken)?;
            plan.append_line(&group_file, &format!("{name}:*:{gid}:"))?;
        }
    }
    if users.iter().all(|it| it.name != "fbarcade") {
        let uid = free_ids.next().context(all_taken)?;
        let line = format!("fbarcade:*:{uid}:{gid}:fbarcade kiosk:/:/bin/false");
        plan.append_line(&user_file, &line)?;
    }
    Ok(())
}
