//! Other programs that have the kiosk's screen, such as the demo that a board arrives with.

use std::path::{Path, PathBuf};

use crate::platform::linux::display::choice::{self, Candidate};
use crate::platform::service::processes::Process;

/// The programs that let a builder into the board. They are never stopped or turned off.
const WAYS_IN: [&str; 6] = ["adbd", "dropbear", "getty", "sshd", "telnetd", "askfirst"];

pub fn is_way_in(name: &str) -> bool {
    name == "login" || WAYS_IN.iter().any(|it| name.contains(it))
}

/// A program that holds a device, which the kiosk needs to have to itself.
#[derive(Debug)]
pub struct Rival {
    /// The processes that hold it.
    pub processes: Vec<Process>,
    /// The process that runs the program, and those that started it, up to a person's login.
    pub lineage: Vec<Process>,
    /// The files that those run, the rival's own first.
    pub programs: Vec<PathBuf>,
    /// What messages call it.
    pub name: String,
}

/// The nodes of the screen that the kiosk would take: its framebuffer and its DRM card.
pub fn screen_nodes(root: &Path, wanted: Option<&str>) -> Vec<PathBuf> {
    let chosen = choice::choose(root, wanted).into_iter().flatten().next();
    chosen.map_or(Vec::new(), |it| nodes_of(root, &it))
}

/// The nodes through which a program can draw on this screen.
pub fn nodes_of(root: &Path, chosen: &Candidate) -> Vec<PathBuf> {
    let mut screens = choice::all(root);
    let device = chosen.device.canonicalize().ok();
    screens.retain(|it| device.is_some() && it.device.canonicalize().ok() == device);
    screens.push(chosen.clone());
    let paths = screens.iter().map(|it| &it.node.path);
    paths.flat_map(|it| it.canonicalize()).collect()
}

/// The programs, other than the installed kiosk, that hold any of these nodes.
pub fn holding(root: &Path, nodes: &[PathBuf]) -> Vec<Rival> {
    let mut rivals: Vec<Rival> = Vec::new();
    let is_holder = |it: &Process| it.holds(nodes) && !is_installed_kiosk(it);
    for holder in Process::others(root).into_iter().filter(is_holder) {
        let lineage = lineage_below_login(&holder);
        // logind opens the screen only on behalf of others.
        if lineage.is_empty() || holder.name() == "systemd-logind" {
            continue;
        }
        // A script's commands inherit what it has open, and are part of the same rival.
        let eldest = lineage.iter().rposition(|it| it.holds(nodes)).unwrap_or(0);
        let lineage = lineage[eldest..].to_vec();
        let programs: Vec<_> = lineage.iter().filter_map(Process::program).collect();
        let name = programs
            .first()
            .map_or(holder.name(), |it| it.display().to_string());
        match rivals.iter_mut().find(|it| it.name == name) {
            Some(rival) => rival.processes.push(holder),
            None => rivals.push(Rival {
                processes: vec![holder],
                lineage,
                programs,
                name,
            }),
        }
    }
    rivals
}

/// The process and those that started it, up to a person's login.
pub fn lineage_below_login(process: &Process) -> Vec<Process> {
    let is_demos = |it: &Process| !is_way_in(&it.name()) && !it.is_prompt();
    process.lineage().take_while(is_demos).collect()
}

fn is_installed_kiosk(process: &Process) -> bool {
    let is_supervisor = |parent: Process| {
        parent.name().starts_with("fbarcade") && parent.arguments().contains(&"supervise".into())
    };
    process.unit().as_deref() == Some("fbarcade.service") || process.lineage().any(is_supervisor)
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::platform::fs::file_name;
    use crate::platform::linux::fake_root::FakeRoot;

    /// Makes up a process in the tree's `/proc`, and its executable.
    pub fn start(tree: &FakeRoot, pid: i32, parent: i32, command: &str) {
        let first = command
            .split(' ')
            .next()
            .unwrap()
            .trim_start_matches(['-', '/']);
        tree.file(first, "\x7fELF\0");
        tree.link(&format!("proc/{pid}/exe"), first);
        tree.file(&format!("proc/{pid}/comm"), file_name(Path::new(first)));
        tree.file(&format!("proc/{pid}/cmdline"), &command.replace(' ', "\0"));
        tree.file(&format!("proc/{pid}/status"), &format!("PPid:\t{parent}"));
    }

    #[test]
    fn a_script_is_named_for_its_tools_and_logins_and_the_kiosk_are_no_rivals() {
        let tree = FakeRoot::new();
        let screen = tree.screen(0, "mxs-lcdif", "platform", "mxsfb");
        let script = tree.file("opt/paint", "#!/bin/sh");
        for (pid, parent, command, holds) in [
            (10, 1, "-/bin/sh", true),
            (11, 10, "/bin/sh /opt/paint", false),
            (12, 11, "/bin/cat /dev/urandom", true),
            (13, 11, "/bin/busybox dd", true),
            (20, 1, "/usr/sbin/dropbear", true),
            (30, 1, "/usr/bin/fbarcade supervise", false),
            (31, 30, "/usr/bin/fbarcade run", true),
        ] {
            start(&tree, pid, parent, command);
            if holds {
                tree.link(&format!("proc/{pid}/fd/1"), "dev/fb0");
            }
        }
        assert_eq!(screen_nodes(tree.root(), None)[0], screen);
        let [rival] = &holding(tree.root(), &[screen])[..] else {
            panic!("there is one rival");
        };
        assert_eq!(rival.programs, [script]);
        assert_eq!(
            Vec::from_iter(rival.processes.iter().map(|it| it.pid)),
            [12, 13]
        );
    }
}
