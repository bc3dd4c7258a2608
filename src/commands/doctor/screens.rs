//! Each screen, and which one `run` would take.

use std::path::PathBuf;

use nix::errno::Errno;
use nix::unistd::AccessFlags;

use super::account::needs_sudo;
use super::machine::Machine;
use super::report::{Layout, Problem, ScreenFinding, quoted};
use crate::commands::rivals::{self, Rival};
use crate::gfx::{Panel, Size};
use crate::platform::linux::display::backlight::Backlight;
use crate::platform::linux::display::choice::{self, Candidate, DisplayRank, Missing};
use crate::platform::linux::display::kms::resize;
use crate::platform::linux::display::stand_in;
use crate::platform::service::processes::Process;

const READ_WRITE: AccessFlags = AccessFlags::R_OK.union(AccessFlags::W_OK);

pub fn examine(machine: &Machine, problems: &mut Vec<Problem>) -> Vec<ScreenFinding> {
    let wanted = machine.config.device.as_deref();
    let mut failures = Vec::new();
    let mut others = choice::all(machine.root);
    let allowed = choice::choose(machine.root, wanted).unwrap_or_else(|missing| {
        failures.push(Problem::new(missing.cause, missing.fix));
        Vec::new()
    });
    let real = |it: &Candidate| (it.node.path.canonicalize().ok(), it.name.clone());
    others.retain(|other| allowed.iter().all(|it| real(it) != real(other)));
    // Most cards have a framebuffer too, and listing both would show each screen twice.
    let is_drm = allowed.first().is_none_or(|it| it.is_connector);
    others.retain(|other| is_drm || !other.is_connector);

    // Started by hand, fbarcade ends if the named screen is absent. The service takes another.
    let is_service = machine.kiosk_running || machine.account.is_service();
    let stand_ins = stand_in::candidates(machine.root);
    let can_stand_in = |screen: &Candidate| {
        is_service
            && stand_ins.iter().any(|it| it.is_same(screen))
            && rivals_on(machine, &rivals::nodes_of(machine.root, screen)).is_empty()
    };

    let mut findings: Vec<ScreenFinding> = Vec::new();
    for (rank, candidate) in allowed.iter().chain(&others).enumerate() {
        let panel = panel_of(machine, candidate, machine.config.mode);
        let mut finding = describe(candidate, panel.as_ref().ok());
        let better = findings.iter().find(|it| it.used);
        let is_allowed = rank < allowed.len();
        finding.reason = match (panel, better) {
            _ if !is_allowed && (better.is_some() || !can_stand_in(candidate)) => {
                "Not used: the configuration names another.".to_owned()
            }
            (_, Some(better)) => format!("Not used: {} comes first.", better.path),
            (Err(problem), None) => {
                let reason = format!("Passed over: {}.", problem.problem);
                failures.push(problem);
                reason
            }
            (Ok(panel), None) => {
                problems.extend(mode_problem(machine, candidate, panel.size));
                finding.used = true;
                finding.backlight_levels = backlight_levels(machine, candidate, problems);
                let why = if is_allowed {
                    why_chosen(candidate.kind, wanted.is_some())
                } else {
                    "it stands in for the one that the configuration names"
                };
                let resized = resizing(machine, candidate, panel.size).unwrap_or_default();
                format!("Used: {why}.{resized}")
            }
        };
        findings.push(finding);
    }
    for rival in rivals_on(machine, &rivals::screen_nodes(machine.root, wanted)) {
        let (name, pid) = (rival.name, rival.lineage[0].pid);
        problems.push(Problem::new(
            format!("another program has the screen: {name} (process {pid})"),
            "sudo fbarcade install  # it offers to turn that program off",
        ));
    }
    let fatal = !findings.iter().any(|it| it.used);
    problems.extend(failures.into_iter().map(|it| Problem { fatal, ..it }));
    findings
}

fn rivals_on(machine: &Machine, nodes: &[PathBuf]) -> Vec<Rival> {
    let mut rivals = rivals::holding(machine.root, nodes);
    // A kiosk that was set up by hand is no rival to itself.
    let kiosk = Process::kiosk(machine.root);
    rivals.retain(|it| it.processes.first() != kiosk.as_ref());
    rivals
}

fn describe(candidate: &Candidate, panel: Option<&Panel>) -> ScreenFinding {
    ScreenFinding {
        path: candidate.node.path.display().to_string(),
        name: candidate.name.clone(),
        driver: candidate.driver.clone(),
        layout: panel.map(|panel| Layout {
            width: panel.size.width,
            height: panel.size.height,
            stride: panel.stride,
            format: panel.format.name(),
        }),
        ..ScreenFinding::default()
    }
}

/// The pixels that the kiosk would get on this screen, if it asked a connector for `mode`.
fn panel_of(machine: &Machine, screen: &Candidate, mode: Option<Size>) -> Result<Panel, Problem> {
    let (path, is_connector) = (&screen.node.path, screen.is_connector);
    if !machine.account.has_access(path, READ_WRITE) {
        let subsystem = if is_connector { "drm" } else { "graphics" };
        return Err(machine.account.no_permission(path, subsystem, "video"));
    }
    let cannot_open = |error: anyhow::Error| match error.downcast::<Missing>() {
        Ok(missing) => Problem::new(missing.cause, missing.fix),
        _ if nix::unistd::access(path, READ_WRITE) == Err(Errno::EACCES) => needs_sudo(path),
        Err(error) => Problem::new(format!("{error:#}"), machine.see_kernel_log("fb|drm")),
    };
    if is_connector {
        return machine.kernel.connector(screen, mode).map_err(cannot_open);
    }
    let mode = machine.kernel.screen(path).map_err(cannot_open)?;
    let geometry = mode.geometry().map_err(|cause| {
        let line = format!("sudo fbset -fb {} -depth 16", quoted(path));
        let fix = machine.advise("fbset", line, "have its driver use 16 or 32 bits a pixel");
        Problem::about(path, format!("{cause:#}"), fix)
    })?;
    Ok(geometry.panel)
}

/// A sentence for the report, if the kiosk would give this framebuffer's monitor another size.
fn resizing(machine: &Machine, screen: &Candidate, size: Size) -> Option<String> {
    let configured = machine.config.mode;
    if screen.is_connector || !resize::is_in_doubt(screen, size, configured) {
        return None;
    }
    let size_given = |it: &Candidate, wanted| Some(panel_of(machine, it, wanted).ok()?.size);
    let (connector, wanted) =
        resize::choose_connector(machine.root, screen, size, configured, size_given)?;
    let Size { width, height } = size_given(&connector, wanted)?;
    let name = connector.name;
    Some(format!(
        " fbarcade sets {name} to {width}×{height}, through DRM."
    ))
}

fn mode_problem(machine: &Machine, screen: &Candidate, actual: Size) -> Option<Problem> {
    let Size { width, height } = machine.config.mode.filter(|&wanted| wanted != actual)?;
    let mode = format!("{width}x{height}");
    let offered = if screen.is_connector {
        screen.modes(machine.root)
    } else {
        let connectors = screen.connectors(machine.root);
        Vec::from_iter(connectors.iter().flat_map(|it| it.modes(machine.root)))
    };
    // An interlaced mode has an i after its size.
    if offered.iter().any(|it| it.trim_end_matches('i') == mode) {
        return None;
    }
    let fix = if !screen.is_drm {
        "its driver cannot set modes, so remove `mode` under [display]".into()
    } else if offered.is_empty() {
        "connect a screen and switch it on, or remove `mode` under [display]".into()
    } else {
        format!("choose from {}", offered.join(", "))
    };
    let problem = format!("it does not use the configured mode {mode}");
    Some(Problem::about(&screen.node.path, problem, fix))
}

fn why_chosen(kind: DisplayRank, is_named: bool) -> &'static str {
    match kind {
        _ if is_named => "the configuration names it",
        DisplayRank::SpiPanel => "an SPI panel comes before any monitor",
        DisplayRank::WiredPanel => "a panel that is wired to the board comes before any monitor",
        DisplayRank::Monitor => "it is the first screen that can be drawn on",
        DisplayRank::Tiny => "there is no other, though it is too small to play on",
        DisplayRank::Unplugged => "there is no other, though nothing seems to be plugged into it",
    }
}

fn backlight_levels(machine: &Machine, screen: &Candidate, problems: &mut Vec<Problem>) -> u32 {
    let Some(light) = Backlight::find(machine.root, &screen.device) else {
        return 0;
    };
    if !machine.account.has_access(&light.path, AccessFlags::W_OK) {
        let (user, file) = (&machine.account.name, quoted(&light.path));
        problems.push(Problem::about(
            &light.path,
            format!("user {user} cannot set the backlight, so the screen will not dim"),
            format!(
                "sudo chgrp video {file} && sudo chmod g+w {file}  \
                 # the package's 90-fbarcade.rules does this at each boot"
            ),
        ));
    }
    light.levels
}
