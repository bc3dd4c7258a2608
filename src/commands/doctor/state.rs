//! Whether games will be saved, and still be there after a reboot.

use nix::errno::Errno;
use nix::unistd::{AccessFlags, access};

use super::account::needs_sudo;
use super::machine::Machine;
use super::report::{Problem, quoted};
use crate::platform::fs::read_text;
use crate::platform::service::init::kiosk_command;
use crate::platform::service::mounts::{Mounts, Storage, nearest_existing};
use crate::platform::service::under;
use crate::profile::Settings;
use crate::store::{Document, ManagedFolder};

/// Raspberry Pi OS's overlay file system covers every partition, unless it is told not to.
const KEEP_PARTITIONS: &str =
    "change overlayroot=tmpfs to overlayroot=tmpfs:recurse=0 in /boot/firmware/cmdline.txt";

pub fn examine(machine: &Machine, problems: &mut Vec<Problem>) {
    let folder = machine.folder;
    // If the folder does not exist yet, its nearest existing parent is checked.
    let nearest = nearest_existing(folder);
    let mounts = Mounts::present(machine.root);
    let name = quoted(folder);
    let elsewhere = format!(
        "sudo mkdir -p /data/fbarcade {name} && sudo mount --bind /data/fbarcade {name}  \
         # /data being a writable partition; put the same in /etc/fstab"
    );
    let mut report = |problem: &str, fix: &str| problems.push(Problem::about(folder, problem, fix));

    let has_partition = Mounts::in_fstab(machine.root).has_point(folder);
    if has_partition && !mounts.has_point(folder) {
        let restart = kiosk_command(machine.root, "restart");
        let problem = "its partition is not mounted, so nothing will be saved";
        return report(problem, &format!("sudo mount {name} && {restart}"));
    }
    let is_overlayroot = read_text(&machine.root.join("proc/cmdline"))
        .split(' ')
        .any(|it| it.starts_with("overlayroot=tmpfs") && !it.contains("recurse=0"));
    let spare = under(machine.root, ManagedFolder::SPARE);
    let has_spare = mounts.storage(&spare) == Storage::Lasting && !mounts.is_read_only(&spare);
    let to_last = if is_overlayroot && has_partition {
        KEEP_PARTITIONS.to_owned()
    } else if is_overlayroot {
        format!("{KEEP_PARTITIONS}, and give {name} a partition in /etc/fstab")
    } else if has_spare && *folder == ManagedFolder::of_service(machine.root) {
        "sudo fbarcade install  # it chooses a folder that lasts".to_owned()
    } else {
        elsewhere.clone()
    };
    let risk = match mounts.storage(folder) {
        Storage::Memory => Some("it is in memory (tmpfs), so saves will not survive a reboot"),
        Storage::Unknown => Some("it is on an overlay, so saves may not survive a reboot"),
        Storage::Lasting => None,
    };
    if let Some(problem) = risk {
        report(problem, &to_last);
    }
    let rights = AccessFlags::R_OK | AccessFlags::W_OK | AccessFlags::X_OK;
    // systemd makes the service's folder.
    let is_ours_to_make = folder.exists() || !machine.account.is_service();
    if mounts.is_read_only(folder) {
        report("it is read-only, so nothing will be saved", &elsewhere);
    } else if !nearest.is_dir() {
        let (file, aside) = (quoted(&nearest), quoted(nearest.with_extension("old")));
        let problem = "a file is in its way, so nothing will be saved";
        report(problem, &format!("sudo mv -n {file} {aside}"));
    } else if is_ours_to_make && !machine.account.has_access(&nearest, rights) {
        let user = &machine.account.name;
        let owner = quoted(format!("{user}:"));
        let problem = format!("user {user} cannot write there, so nothing will be saved");
        // Never recursive: the folder may have been named by mistake.
        let own = format!("sudo chown {owner} {name} && sudo chmod u+rwx {name}");
        report(&problem, &format!("sudo mkdir -p {name} && {own}"));
    } else if machine.kernel.is_full(&nearest) {
        let fix = format!("df -h {}  # then free some space there", quoted(&nearest));
        report("its disk is full, so nothing will be saved", &fix);
    }

    // The settings hold calibrations and button maps. Without them the report may be wrong.
    let settings = folder.join(format!("{}.json", Settings::NAME));
    let is_hidden = access(&settings, AccessFlags::R_OK) == Err(Errno::EACCES);
    if is_hidden && machine.account.is_service() {
        problems.push(needs_sudo(&settings));
    }
}
