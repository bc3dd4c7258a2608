//! Each input device, and what it would be used for.

use std::io;
use std::path::Path;
use std::time::Duration;

use nix::unistd::AccessFlags;

use super::account::needs_sudo;
use super::machine::Machine;
use super::report::{InputFinding, MappingFileFinding, Problem};
use crate::commands::rivals;
use crate::input::Role;
use crate::platform::fs::read_text;
use crate::platform::linux::input::device::{nodes, sysfs_folder};

/// Longer than a finger stays on the key that started `doctor`.
const STUCK_CHECK: Duration = Duration::from_secs(1);

pub fn examine(machine: &Machine, problems: &mut Vec<Problem>) -> Vec<InputFinding> {
    let mut failures = Vec::new();
    let mut findings = Vec::new();
    let mut roles = Vec::new();
    for node in nodes(machine.root) {
        let path = &node.path;
        let mut finding = InputFinding {
            path: path.display().to_string(),
            name: read_text(&sysfs_folder(machine.root, path).join("device/name")),
            ..InputFinding::default()
        };
        match role_of(machine, path, &mut finding) {
            Ok(role) => {
                // A running kiosk holds the grabs itself.
                if finding.grabbed && role.is_read() && !machine.kiosk_running {
                    problems.push(grabbed(machine, path));
                }
                if role.beeper && !machine.account.has_access(path, AccessFlags::W_OK) {
                    problems.push(machine.account.no_permission(path, "input", "input"));
                }
                roles.push(role);
            }
            Err(problem) => {
                finding.reason = format!("Not read: {}.", problem.problem);
                failures.push(problem);
            }
        }
        findings.push(finding);
    }
    find_stuck(machine, &mut findings, problems);
    let can_play = roles.iter().any(|it| it.touchscreen) || Role::have_keys(roles.iter());
    if !can_play && failures.is_empty() {
        let line = "sudo modprobe evdev  # and plug one in, or enable its device-tree overlay";
        let words = "plug one in, or enable it in the device tree; the kernel needs evdev";
        failures.push(Problem::new(
            "there is no touchscreen, keyboard or buttons to play with",
            machine.advise("modprobe", line, words),
        ));
    }
    let fatal = !can_play;
    problems.extend(failures.into_iter().map(|it| Problem { fatal, ..it }));
    findings
}

fn role_of(machine: &Machine, path: &Path, finding: &mut InputFinding) -> Result<Role, Problem> {
    if !machine.account.has_access(path, AccessFlags::R_OK) {
        return Err(machine.account.no_permission(path, "input", "input"));
    }
    let cannot_open = |error: io::Error| match error.kind() {
        io::ErrorKind::PermissionDenied => needs_sudo(path),
        _ => Problem::about(path, error.to_string(), machine.see_kernel_log("input")),
    };
    let (device, grabbed) = machine.kernel.input(path).map_err(cannot_open)?;
    let role = Role::of(&device, &machine.config.input, machine.learned);
    finding.name = device.name;
    finding.grabbed = grabbed;
    finding.touchscreen = role.touchscreen;
    finding.buttons = role.buttons.iter().map(|button| button.name()).collect();
    finding.used = role.is_read() || role.beeper;
    finding.reason.clone_from(&role.reason);
    finding.mapping.clone_from(&role.origins);
    finding.stuck.clone_from(&role.pressed);
    Ok(role)
}

fn grabbed(machine: &Machine, path: &Path) -> Problem {
    let holders = rivals::holding(machine.root, &[path.to_owned()]);
    let names = Vec::from_iter(holders.into_iter().map(|it| it.name));
    let fix = if names.is_empty() {
        "sudo fbarcade doctor  # as root, it can name that program".to_owned()
    } else {
        format!("stop {}", names.join(" or "))
    };
    let problem = "another program has grabbed it, and gets all its input";
    Problem::about(path, problem, fix)
}

/// Looks again at the devices that had something down, and reports what is still down.
fn find_stuck(machine: &Machine, findings: &mut [InputFinding], problems: &mut Vec<Problem>) {
    let suspects = Vec::from_iter(findings.iter_mut().filter(|it| !it.stuck.is_empty()));
    if !machine.may_wait {
        // One look cannot tell a stuck key from the one that has just opened this report.
        for finding in suspects {
            let down = std::mem::take(&mut finding.stuck).join(", ");
            finding.reason += &format!(" Down at this moment: {down}.");
        }
        return;
    }
    if !suspects.is_empty() {
        machine.kernel.sleep(STUCK_CHECK);
    }
    for finding in suspects {
        let path = Path::new(&finding.path);
        let later = machine.kernel.input(path).unwrap_or_default().0;
        let still_down = Role::of(&later, &machine.config.input, machine.learned).pressed;
        finding.stuck.retain(|name| still_down.contains(name));
        if !finding.stuck.is_empty() {
            let problem = format!("stuck, and so ignored: {}", finding.stuck.join(", "));
            let fix = "let go of it, or else clean it and check its wiring";
            problems.push(Problem::about(path, problem, fix));
        }
    }
}

pub fn mapping_files(machine: &Machine, problems: &mut Vec<Problem>) -> Vec<MappingFileFinding> {
    let mut findings = Vec::new();
    for file in &machine.config.input.mappings {
        let (origin, mappings) = (file.origin.clone(), file.count());
        findings.push(MappingFileFinding { origin, mappings });
        if let Some(first) = file.mistakes.first() {
            let count = file.mistakes.len();
            let fix = format!("correct or delete the line; {count} in all were skipped");
            problems.push(Problem::new(first, fix));
        }
    }
    findings
}
