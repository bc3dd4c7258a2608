//! Running as a service: the board's init, its processes and mounts, and our own supervisor.

pub mod accounts;
pub mod control;
pub mod init;
pub mod mounts;
pub mod processes;
pub mod supervisor;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The folders of the board's commands. `$PATH` often lacks some, as under adb.
const COMMAND_FOLDERS: &str = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

/// Where a path of the board is, when the board's files are below `root`.
pub fn under(root: &Path, path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    root.join(path.strip_prefix("/").unwrap_or(path))
}

/// Like `under`, but a relative path starts from `folder`.
pub fn resolve(root: &Path, folder: &Path, path: &str) -> PathBuf {
    under(if path.starts_with('/') { root } else { folder }, path)
}

pub fn find_command(root: &Path, name: &str) -> Option<PathBuf> {
    std::env::split_paths(COMMAND_FOLDERS)
        .map(|folder| under(root, folder).join(name))
        .find(|path| path.is_file())
}

/// Polls until the condition holds, and says whether it did in time.
pub fn wait_until(patience: Duration, mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() > patience {
            return false;
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    true
}

/// Runs one of the board's commands to its end. If it fails, the error holds what it said.
pub fn run_command(words: &[&str]) -> anyhow::Result<()> {
    let line = words.join(" ");
    let output = std::process::Command::new(words[0])
        .args(&words[1..])
        .env("PATH", COMMAND_FOLDERS)
        .output()
        .map_err(|error| anyhow::anyhow!("cannot run `{line}`: {error}"))?;
    let said = String::from_utf8_lossy(&output.stderr);
    anyhow::ensure!(output.status.success(), "`{line}` failed: {}", said.trim());
    Ok(())
}
