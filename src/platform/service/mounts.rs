//! What is mounted where, and whether a file that is written there outlasts the power.

use std::path::{Path, PathBuf};

use crate::platform::fs::read_text;

/// What becomes of a file when the power goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Lasting,
    Memory,
    /// An overlay whose upper layer cannot be seen from here.
    Unknown,
}

/// A line of `/proc/self/mounts` or `/etc/fstab`.
struct Mount {
    point: PathBuf,
    is_in_memory: bool,
    is_read_only: bool,
    /// Where an overlay keeps what is written to it.
    upper_folder: Option<PathBuf>,
}

impl Mount {
    fn parse(line: &str) -> Option<Mount> {
        let mut fields = line.split_whitespace().skip(1);
        let (point, kind, options) = (fields.next()?, fields.next()?, fields.next()?);
        let upper_folder = options
            .split(',')
            .find_map(|it| it.strip_prefix("upperdir="));
        Some(Mount {
            point: unescape(point),
            is_in_memory: ["tmpfs", "ramfs", "rootfs", "devtmpfs"].contains(&kind),
            is_read_only: options.split(',').any(|it| it == "ro"),
            upper_folder: upper_folder.map(unescape),
        })
    }
}

fn unescape(field: &str) -> PathBuf {
    let field = field.replace(r"\040", " ").replace(r"\011", "\t");
    field.replace(r"\012", "\n").replace(r"\134", r"\").into()
}

/// A table of filesystems: those that are mounted, or those that ought to be.
pub struct Mounts(Vec<Mount>);

impl Mounts {
    pub fn present(root: &Path) -> Mounts {
        Mounts::read(&root.join("proc/self/mounts"))
    }

    pub fn in_fstab(root: &Path) -> Mounts {
        Mounts::read(&root.join("etc/fstab"))
    }

    fn read(table: &Path) -> Mounts {
        let table = read_text(table);
        let lines = table.lines().filter(|it| !it.trim_start().starts_with('#'));
        Mounts(lines.filter_map(Mount::parse).collect())
    }

    pub fn has_point(&self, folder: &Path) -> bool {
        self.0.iter().any(|it| it.point == folder)
    }

    pub fn storage(&self, path: &Path) -> Storage {
        let mount = self.holding(&nearest_existing(path));
        let upper = mount.and_then(|it| self.holding(it.upper_folder.as_ref()?));
        match upper.or(mount) {
            Some(it) if it.is_in_memory => Storage::Memory,
            Some(it) if it.upper_folder.is_some() => Storage::Unknown,
            _ => Storage::Lasting,
        }
    }

    pub fn is_read_only(&self, path: &Path) -> bool {
        let mount = self.holding(&nearest_existing(path));
        mount.is_some_and(|it| it.is_read_only)
    }

    /// The mount that `path` is on: the longest matching mount point, and of those the latest.
    fn holding(&self, path: &Path) -> Option<&Mount> {
        let above = self.0.iter().filter(|it| path.starts_with(&it.point));
        above.max_by_key(|it| it.point.as_os_str().len())
    }
}

/// The path with its links followed, or its nearest parent if it does not exist yet.
pub fn nearest_existing(path: &Path) -> PathBuf {
    let nearest = path.ancestors().find_map(|it| it.canonicalize().ok());
    nearest.unwrap_or_default()
}
