//! The processes in `/proc`. One that has ended, or is another user's, reads as empty.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::{resolve, wait_until};
use crate::platform::fs::{entries, file_name, read_text};

const INTERPRETERS: [&str; 8] = [
    "sh", "ash", "dash", "bash", "python", "perl", "lua", "qmlscene",
];
/// Commands that a script draws with. The board needs them for other things too.
const TOOLS: [&str; 7] = ["busybox", "cat", "cp", "dd", "head", "sleep", "tee"];

/// Whether this is the name of a program that runs scripts, such as `sh` or `python3.11`.
pub fn is_interpreter(name: &str) -> bool {
    INTERPRETERS.contains(&name.trim_end_matches(|char: char| char.is_ascii_digit() || char == '.'))
}

/// A running process.
#[derive(Clone, Debug, PartialEq)]
pub struct Process {
    pub pid: i32,
    root: PathBuf,
}

impl Process {
    pub fn new(root: &Path, pid: i32) -> Process {
        let root = root.to_owned();
        Process { pid, root }
    }

    /// Every process but this one, the oldest first as far as their numbers tell.
    pub fn others(root: &Path) -> Vec<Process> {
        let pids = entries(&root.join("proc")).filter_map(|it| file_name(&it).parse().ok());
        let mut pids: Vec<i32> = pids.filter(|&it| it != Pid::this().as_raw()).collect();
        pids.sort();
        pids.into_iter().map(|it| Process::new(root, it)).collect()
    }

    /// The fbarcade that runs as a service under any init but systemd, if it is not this process.
    pub fn kiosk(root: &Path) -> Option<Process> {
        Process::others(root).into_iter().find(|it| {
            it.name().starts_with("fbarcade")
                && it.variable("FBARCADE_SERVICE").is_some()
                && !is_interpreter(&it.command().0)
        })
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.root.join(format!("proc/{}/{name}", self.pid))
    }

    pub fn name(&self) -> String {
        read_text(&self.file("comm"))
    }

    pub fn arguments(&self) -> Vec<String> {
        self.list("cmdline")
    }

    pub fn variable(&self, name: &str) -> Option<String> {
        let value = |it: &String| Some(it.strip_prefix(name)?.strip_prefix('=')?.to_owned());
        self.list("environ").iter().find_map(value)
    }

    fn list(&self, file: &str) -> Vec<String> {
        let text = read_text(&self.file(file));
        text.split_terminator('\0').map(String::from).collect()
    }

    /// Itself, its parent and so on, without init.
    pub fn lineage(&self) -> impl Iterator<Item = Process> + use<> {
        let parent = |child: &Process| {
            let status = read_text(&child.file("status"));
            let pid = status.lines().find_map(|it| it.strip_prefix("PPid:"))?;
            Some(Process::new(&child.root, pid.trim().parse().ok()?))
        };
        std::iter::successors(Some(self.clone()), parent).take_while(|it| it.pid > 1)
    }

    /// Whether it has one of these files open, or mapped, which outlasts closing it.
    pub fn holds(&self, files: &[PathBuf]) -> bool {
        let mut open = entries(&self.file("fd")).flat_map(fs::read_link);
        let ends = |line: &str, file: &PathBuf| line.ends_with(&*file.to_string_lossy());
        let is_held = |line: &str| files.iter().any(|file| ends(line, file));
        open.any(|it| files.contains(&it)) || read_text(&self.file("maps")).lines().any(is_held)
    }

    /// The systemd unit that it belongs to.
    pub fn unit(&self) -> Option<String> {
        let groups = read_text(&self.file("cgroup"));
        let is_systemds = |line: &&str| line.starts_with("0::") || line.contains("name=systemd");
        let mut parts = groups
            .lines()
            .filter(is_systemds)
            .flat_map(|it| it.split('/'));
        let unit = parts.find(|it| it.ends_with(".service") || it.ends_with(".scope"));
        unit.map(String::from)
    }

    /// The name that it was started by, and the arguments after that.
    fn command(&self) -> (String, Vec<String>) {
        let mut words = self.arguments().into_iter();
        let mut next_name = || file_name(Path::new(&words.next().unwrap_or_default())).to_owned();
        let name = Some(next_name()).filter(|it| it != "busybox");
        let name = name.unwrap_or_else(next_name);
        // A login shell's name begins with a dash.
        (name.trim_start_matches('-').to_owned(), words.collect())
    }

    /// Whether it is a shell that waits for a person's commands.
    pub fn is_prompt(&self) -> bool {
        let (name, arguments) = self.command();
        is_interpreter(&name) && arguments.iter().all(|it| it.starts_with('-'))
    }

    /// The executable or the script that it runs. `None` for a general tool such as `cat`.
    pub fn program(&self) -> Option<PathBuf> {
        let (name, arguments) = self.command();
        if is_interpreter(&name) {
            let script = arguments.iter().find(|it| !it.starts_with('-'))?;
            let path = resolve(&self.root, &self.file("cwd"), script);
            return path.canonicalize().ok();
        }
        let executable = fs::read_link(self.file("exe")).ok()?;
        let executable = executable.to_str()?.trim_end_matches(" (deleted)");
        let stem = Path::new(executable).file_stem()?.to_str()?;
        (!TOOLS.contains(&stem)).then(|| executable.into())
    }

    pub fn runs(&self, program: &Path) -> bool {
        self.program().is_some_and(|it| it == program)
    }

    /// One that has ended but has not been waited for has no arguments any more.
    fn is_running(&self) -> bool {
        !self.arguments().is_empty()
    }
}

/// Asks the processes to end, and kills those that do not.
pub fn end_all(processes: &[Process]) {
    for signal in [Signal::SIGTERM, Signal::SIGKILL] {
        for process in processes.iter().filter(|it| it.is_running()) {
            _ = kill(Pid::from_raw(process.pid), signal);
        }
        wait_until(Duration::from_secs(3), || {
            !processes.iter().any(Process::is_running)
        });
    }
}
