//! Finds what starts a rival at boot, and turns off as little as will keep it off the screen.
//!
//! The script that starts a demo often loads drivers or starts ssh too, so wherever it can, this
//! disarms the one command and lets the rest of the script run.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::bail;

use super::boot::{Boot, InittabEntry, has_loop, is_name_of, read_script, with_called_scripts};
use super::plan::{Plan, with_insertions};
use super::script::{self, Command};
use super::setup::PROGRAM;
use crate::commands::rivals::{Rival, is_way_in};
use crate::platform::fs::file_name;
use crate::platform::service::init::Init;
use crate::platform::service::processes::Process;

/// A script that is put in front of a command, and does not run it.
const STAND_IN: &str = "/usr/libexec/fbarcade/turned-off";
const STAND_IN_SCRIPT: &str = include_str!("../../../packaging/turned-off");
const INITTAB_COMMENT: &str = "#Turned off by fbarcade install: ";
const EARLY_EXIT: &str = "exit 0 # Turned off by fbarcade install.\n";

/// The beginnings of the names of units that run many programs.
const SHARED_UNITS: [&str; 4] = ["rc-local", "user@", "cron", "ssh"];

/// Without these commands, ssh has no network.
const NETWORK: [&str; 6] = [
    "dhclient",
    "ifconfig",
    "ifup",
    "ip",
    "udhcpc",
    "wpa_supplicant",
];

pub fn turn_off(plan: &mut Plan, init: Init, rival: &Rival) -> anyhow::Result<()> {
    let mut starters = Vec::from_iter(turn_off_unit(plan, rival)?);
    let mut to_stop = Vec::new();
    // The rival's own command is best. Failing that, the program that started it is turned off.
    for program in &rival.programs {
        if !starters.is_empty() {
            break;
        }
        ensure_starts_no_way_in(plan, rival, program)?;
        starters = turn_off_program(plan, init, rival, program)?;
        to_stop.extend(rival.lineage.iter().filter(|it| it.runs(program)));
    }
    // A running shell has read its loop already, and would start the rival again.
    let loops = |process: &&Process| process.program().is_some_and(|it| has_loop(&it));
    to_stop.extend(rival.lineage.iter().filter(loops));
    to_stop.extend(&rival.processes);

    let (name, places) = (&rival.name, starters.join(" and "));
    let line = if rival.processes.is_empty() && starters.is_empty() {
        // The builder is not asked about it, so nothing may be stopped.
        return Ok(());
    } else if rival.processes.is_empty() {
        format!("turn off {name}, which would take the screen at boot, in {places}")
    } else if starters.is_empty() {
        format!("stop {name}, which has the screen. Nothing was found that starts it at boot")
    } else {
        format!("stop {name}, which has the screen, and turn it off in {places}")
    };
    plan.summary.push(line);
    plan.processes.extend(to_stop.into_iter().cloned());
    Ok(())
}

/// Turns off the rival's systemd unit, unless that is one for logins or for the whole of rc.local.
fn turn_off_unit(plan: &mut Plan, rival: &Rival) -> anyhow::Result<Option<String>> {
    let is_own = |unit: &String| {
        let is_shared = SHARED_UNITS.iter().any(|it| unit.starts_with(it));
        unit.ends_with(".service") && !is_shared && !is_way_in(unit)
    };
    let Some(unit) = rival.lineage.iter().filter_map(Process::unit).find(is_own) else {
        return Ok(None);
    };
    if let Some(way_in) = running_way_in(&plan.root, |it| it.unit().as_ref() == Some(&unit)) {
        bail!(refusal(rival, &unit, &way_in));
    }
    plan.add_text(
        &format!("/etc/systemd/system/{unit}.d/fbarcade.conf"),
        &format!("# Turned off by fbarcade install.\n[Unit]\nConditionPathExists=!{PROGRAM}\n"),
    );
    plan.services.push(unit.clone());
    Ok(Some(unit))
}

fn refusal(rival: &Rival, starter: &str, way_in: &str) -> String {
    format!(
        "{} has the screen, but turning off {starter} would also turn off {way_in}, and could lock \
         you out. Take the program out of it yourself, stop it, and install again",
        rival.name
    )
}

fn ensure_starts_no_way_in(plan: &Plan, rival: &Rival, program: &Path) -> anyhow::Result<()> {
    let running = running_way_in(&plan.root, |it| it.lineage().any(|it| it.runs(program)));
    match running.or_else(|| way_in_of(&plan.root, program)) {
        Some(way_in) => bail!(refusal(rival, &program.display().to_string(), &way_in)),
        None => Ok(()),
    }
}

/// The name of the first running way into the board that would be affected.
fn running_way_in(root: &Path, is_affected: impl Fn(&Process) -> bool) -> Option<String> {
    let processes = Process::others(root).into_iter();
    let mut ways_in = processes.filter(|it| is_way_in(&it.name()));
    ways_in.find(is_affected).map(|it| it.name())
}

/// The first command in this script, or in those that it runs, that a way into the board needs.
fn way_in_of(root: &Path, script: &Path) -> Option<String> {
    let scripts = with_called_scripts(root, vec![script.to_owned()]);
    let texts = scripts.iter().map(|it| read_script(it));
    let mut commands = texts.flat_map(|it| script::commands(&it));
    commands.find_map(|it| way_in_started(&it))
}

fn way_in_started(command: &Command) -> Option<String> {
    let words = command.started().into_iter();
    let mut names = words.map(|it| file_name(Path::new(it)));
    let way_in = names.find(|it| is_way_in(it) || NETWORK.contains(it));
    way_in.map(String::from)
}

/// Returns the files in which it was turned off.
fn turn_off_program(
    plan: &mut Plan,
    init: Init,
    rival: &Rival,
    program: &Path,
) -> anyhow::Result<Vec<String>> {
    let root = plan.root.clone();
    let inittab = plan.locate("/etc/inittab");
    let boot = Boot::read(plan)?;
    let mut edited = Vec::new();

    let is_its_own = |entry: &&InittabEntry| {
        entry.commands.iter().any(|it| starts(&root, it, program))
            && entry.commands.iter().all(|it| way_in_started(it).is_none())
    };
    let lines = Vec::from_iter(boot.inittab.iter().filter(is_its_own).map(|it| it.offset));
    if !lines.is_empty() {
        plan.insert(&inittab, &lines, INITTAB_COMMENT)?;
        edited.push(inittab);
    }

    let running = with_called_scripts(&root, rival.programs.clone());
    for file in &boot.scripts() | &running {
        // init would run a respawned script again and again, but the boot must not be kept waiting.
        let waits = boot.respawned.contains(&file) && !boot.run_once.contains(&file);
        if file != program && disarm(plan, &file, program, waits)? {
            edited.push(file);
        }
    }

    // A service's script may draw by itself, or build its command in a way that cannot be followed.
    let services = plan.locate("/etc/init.d");
    let is_service = |file: &&PathBuf| file.parent() == Some(&services);
    let is_its_service = |file: &&PathBuf| {
        let name = file_name(file).trim_start_matches(|it: char| it == 'S' || it.is_ascii_digit());
        is_service(file)
            && !name.starts_with("rc")
            && (*file == program || name == file_name(program))
    };
    if edited.is_empty()
        && let Some(file) = boot.run_once.iter().find(is_its_service)
    {
        ensure_starts_no_way_in(plan, rival, file)?;
        let text = plan.read(file)?;
        let first_line = text.split_inclusive(|&it| it == b'\n').next();
        let shebang = first_line.filter(|it| it.starts_with(b"#!"));
        plan.insert(file, &[shebang.unwrap_or_default().len()], EARLY_EXIT)?;
        edited.push(file.clone());
    }

    if init == Init::Procd {
        for file in &edited {
            if is_service(&file) && way_in_of(&root, file).is_none() {
                plan.services.push(file_name(file).to_owned());
            }
        }
    }
    Ok(edited.iter().map(|it| it.display().to_string()).collect())
}

fn starts(root: &Path, command: &Command, program: &Path) -> bool {
    command.started().iter().any(|word| is_name_of(root, word, program))
        && way_in_started(command).is_none()
        // The rival may be an fbarcade that was set up by hand.
        && !command.words.iter().any(|it| it == "supervise")
}

/// Puts the stand-in before each of the script's commands that starts the program, if there is one.
fn disarm(plan: &mut Plan, file: &Path, program: &Path, waits: bool) -> anyhow::Result<bool> {
    let text = plan.read(file)?;
    let mut commands = script::commands(&text);
    commands.retain(|it| starts(&plan.root, it, program));
    let offsets = Vec::from_iter(commands.iter().map(|it| it.offset));
    let prefix = format!("{STAND_IN} {}", if waits { "--for-ever " } else { "" });
    let disarmed = with_insertions(text.clone(), &offsets, &prefix);
    // A boot script that cannot be parsed would start nothing, so the shell has the last word.
    if offsets.is_empty() || (!shell_parses(&disarmed) && shell_parses(&text)) {
        return Ok(false);
    }
    plan.add_text(STAND_IN, STAND_IN_SCRIPT);
    plan.insert(file, &offsets, &prefix)?;
    Ok(true)
}

fn shell_parses(text: &[u8]) -> bool {
    let mut shell = std::process::Command::new("/bin/sh");
    shell.arg("-n").stdin(Stdio::piped()).stderr(Stdio::null());
    shell.spawn().is_ok_and(|mut shell| {
        _ = shell.stdin.take().map(|mut input| input.write_all(text));
        shell.wait().is_ok_and(|status| status.success())
    })
}
