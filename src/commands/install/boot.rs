//! What a board runs at boot: its inittab, its scripts, and the scripts that those run.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use memchr::memmem;

use super::plan::Plan;
use super::script::{self, Command};
use crate::platform::fs::{entries, file_name};
use crate::platform::service::{find_command, resolve, under};

/// Scripts, and folders of scripts.
const INIT_SCRIPTS: &str = "/etc/init.d /etc/rc.d /etc/rc.local";
/// These run at boot too, on a board that logs in by itself.
const LOGIN_SCRIPTS: &str =
    "/etc/profile /etc/profile.d /.profile /root/.profile /root/.bashrc /home/root/.profile";

/// The shell scripts that run at boot, by their real paths.
pub struct Boot {
    pub inittab: Vec<InittabEntry>,
    pub run_once: BTreeSet<PathBuf>,
    /// Those that init starts again whenever they end.
    pub respawned: BTreeSet<PathBuf>,
}

impl Boot {
    /// The inittab is read as it will be after the plan's steps so far.
    pub fn read(plan: &Plan) -> anyhow::Result<Boot> {
        let root = &plan.root;
        let inittab = InittabEntry::parse_all(&plan.read(&plan.locate("/etc/inittab"))?);
        let started = |respawns: bool| {
            let entries = inittab.iter().filter(|it| it.respawns == respawns);
            let commands = entries.flat_map(|it| &it.commands);
            Vec::from_iter(commands.flat_map(|it| called_files(root, it, root)))
        };
        let mut first = files_in(root, INIT_SCRIPTS);
        first.extend(files_in(root, LOGIN_SCRIPTS));
        first.extend(started(false));
        Ok(Boot {
            run_once: with_called_scripts(root, first),
            respawned: with_called_scripts(root, started(true)),
            inittab,
        })
    }

    pub fn scripts(&self) -> BTreeSet<PathBuf> {
        &self.run_once | &self.respawned
    }

    /// The programs that can draw, and are started to stay. One that the boot waits for is more
    /// likely a tool that sets the screen up. Where the demo is known already, a program counts
    /// only if its own command puts it in the background, because any other is likely such a tool.
    pub fn drawing_programs(&self, root: &Path, is_demo_known: bool) -> BTreeSet<PathBuf> {
        let at_login = with_called_scripts(root, files_in(root, LOGIN_SCRIPTS));
        let mut programs = BTreeSet::new();
        for script in self.scripts() {
            let may_stay = at_login.contains(&script) || self.respawned.contains(&script);
            let calls = calls_in(root, &script).into_iter();
            let lasting = calls.filter(|(it, _)| it.is_daemon() || (may_stay && !is_demo_known));
            programs.extend(lasting.flat_map(|(_, files)| files));
        }
        if !is_demo_known {
            let wrapped = Vec::from_iter(programs.iter().flat_map(|it| wrapped_by(root, it)));
            programs.extend(wrapped);
        }
        programs.retain(|it| can_draw(it));
        programs
    }
}

/// What a wrapper script is there to run: the commands of one that loops, or else its last.
fn wrapped_by(root: &Path, script: &Path) -> Vec<PathBuf> {
    let count = if has_loop(script) { usize::MAX } else { 1 };
    let calls = calls_in(root, script).into_iter().rev().take(count);
    calls.flat_map(|(_, files)| files).collect()
}

pub fn has_loop(script: &Path) -> bool {
    let text = read_script(script);
    contains(&text, "while ") || contains(&text, "until ")
}

fn contains(bytes: &[u8], text: &str) -> bool {
    memmem::find(bytes, text.as_bytes()).is_some()
}

fn files_in(root: &Path, places: &str) -> Vec<PathBuf> {
    let places = places.split(' ').map(|it| under(root, it));
    let files = places.flat_map(|place| entries(&place).chain([place]));
    files.flat_map(|it| it.canonicalize()).collect()
}

/// Whether it is a binary that names the framebuffer or Qt's graphics, and is not a general tool.
fn can_draw(program: &Path) -> bool {
    let bytes = read_up_to(program, 64 << 20);
    let is_tool = ["fbset", "fbarcade", "splash"]
        .iter()
        .any(|it| file_name(program).contains(it));
    let draws = || contains(&bytes, "/dev/fb") || contains(&bytes, "Gui.so");
    bytes.starts_with(b"\x7fELF") && !is_tool && draws() && !contains(&bytes, "BusyBox")
}

/// Empty for a larger file, and for a device, whose reading might never end.
fn read_up_to(file: &Path, limit: u64) -> Vec<u8> {
    match file.metadata() {
        Ok(it) if it.is_file() && it.len() <= limit => fs::read(file).unwrap_or_default(),
        _ => Vec::new(),
    }
}

/// A line of `/etc/inittab`, whose fields are an id, runlevels, an action and a command.
pub struct InittabEntry {
    pub offset: usize,
    respawns: bool,
    pub commands: Vec<Command>,
}

impl InittabEntry {
    fn parse_all(table: &[u8]) -> Vec<InittabEntry> {
        let mut entries = Vec::new();
        let mut offset = 0;
        for line in table.split_inclusive(|&it| it == b'\n') {
            let fields = Vec::from_iter(line.trim_ascii().splitn(4, |&it| it == b':'));
            if let [id, _, action, command] = fields[..]
                && !id.starts_with(b"#")
            {
                // A dash asks BusyBox for a controlling terminal.
                let commands = script::commands(command.strip_prefix(b"-").unwrap_or(command));
                entries.push(InittabEntry {
                    offset,
                    respawns: action == b"respawn",
                    commands,
                });
            }
            offset += line.len();
        }
        entries
    }
}

/// A relative path, or one with an unknown variable, is judged by its last part.
pub fn is_name_of(root: &Path, word: &str, program: &Path) -> bool {
    let is_exact = word.starts_with('/') && !word.contains('$');
    let is_it = |path: PathBuf| path.canonicalize().is_ok_and(|it| it == program);
    if is_exact {
        return is_it(under(root, word));
    }
    file_name(Path::new(word)) == file_name(program) || find_command(root, word).is_some_and(is_it)
}

/// The real paths of the files that a command may start, when it is run in `folder`.
fn called_files(root: &Path, command: &Command, folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for word in command.started() {
        if !word.contains('/') {
            paths.extend(find_command(root, word));
        }
        if word.contains(['$', '`']) {
            // What is hidden in a variable is most likely the script's own folder.
            paths.push(folder.join(file_name(Path::new(word))));
        } else {
            paths.push(resolve(root, folder, word));
        }
    }
    paths.iter().flat_map(|it| it.canonicalize()).collect()
}

/// Each command of a script, with the files that it may start.
fn calls_in(root: &Path, script: &Path) -> Vec<(Command, Vec<PathBuf>)> {
    let mut folder = script.parent().unwrap_or(root).to_owned();
    let mut calls = Vec::new();
    for command in script::commands(&read_script(script)) {
        if let [first, target, ..] = &command.words[..]
            && first == "cd"
        {
            folder = resolve(root, &folder, target);
        }
        let files = called_files(root, &command, &folder);
        calls.push((command, files));
    }
    calls
}

/// Those of the files that are scripts, and every script that they run.
pub fn with_called_scripts(root: &Path, mut waiting: Vec<PathBuf>) -> BTreeSet<PathBuf> {
    let (mut seen, mut scripts) = (BTreeSet::new(), BTreeSet::new());
    while let Some(file) = waiting.pop() {
        if seen.insert(file.clone()) {
            for (_, files) in calls_in(root, &file) {
                waiting.extend(files);
                scripts.insert(file.clone());
            }
        }
    }
    scripts
}

/// Empty for anything but a shell script, such as a binary or a Python program.
pub fn read_script(file: &Path) -> Vec<u8> {
    let text = read_up_to(file, 256 << 10);
    let first_line = text.split(|&it| it == b'\n').next().unwrap_or_default();
    let is_shell = if first_line.starts_with(b"#!") {
        contains(first_line, "sh")
    } else {
        let extension = file.extension();
        !text.contains(&0) && extension.is_none_or(|it| it == "sh" || it == "local")
    };
    if is_shell { text } else { Vec::new() }
}
