//! The changes that `install` will make. They are all worked out and checked before the first.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::record::{self, Record};
use crate::platform::service::mounts::{Mounts, Storage, nearest_existing};
use crate::platform::service::processes::Process;
use crate::platform::service::under;

/// Room for the blocks that small files leave unused, and for the first saves.
const SPARE_BYTES: u64 = 256 << 10;

/// What a path will hold.
pub enum Content {
    /// Without a mode it is one of the board's own files, and keeps its mode and its owner.
    File(Vec<u8>, Option<u32>),
    Link(PathBuf),
    Folder,
}

/// The files that `install` will write, in order, and the programs that it will stop.
#[derive(Default)]
pub struct Plan {
    pub root: PathBuf,
    /// What the builder is asked to agree to.
    pub summary: Vec<String>,
    /// The rivals' services and processes, which are to be stopped.
    pub services: Vec<String>,
    pub processes: Vec<Process>,
    record: Record,
    /// A file comes after all that it refers to, so the power may go between any two.
    pub steps: Vec<(PathBuf, Content)>,
}

impl Plan {
    pub fn new(root: &Path) -> anyhow::Result<Plan> {
        Ok(Plan {
            root: root.to_owned(),
            record: Record::load(root)?.unwrap_or_default(),
            ..Plan::default()
        })
    }

    /// Adds something that stays after `uninstall`, unless it is there already.
    pub fn provide(&mut self, path: impl AsRef<Path>, content: Content) {
        let path = under(&self.root, path);
        if !path.exists() {
            self.steps.push((path, content));
        }
    }

    /// Adds or replaces a file of our own, which `uninstall` removes.
    pub fn add(&mut self, path: &str, content: Content) {
        let path = under(&self.root, path);
        let missing = path.ancestors().skip(1).take_while(|it| !it.exists());
        self.record.folders.extend(missing.map(Path::to_owned));
        if !self.record.files.contains(&path) {
            self.record.files.push(path.clone());
        }
        let is_there = match &content {
            Content::File(bytes, _) => fs::read(&path).is_ok_and(|it| it == *bytes),
            Content::Link(_) => path.is_symlink(),
            Content::Folder => path.is_dir(),
        };
        if !is_there && self.steps.iter().all(|it| it.0 != path) {
            self.steps.push((path, content));
        }
    }

    pub fn add_text(&mut self, path: &str, text: &str) {
        let mode = if text.starts_with("#!") { 0o755 } else { 0o644 };
        self.add(path, Content::File(text.into(), Some(mode)));
    }

    /// The real path of one of the board's files, which is often reached by a link.
    pub fn locate(&self, path: &str) -> PathBuf {
        let path = under(&self.root, path);
        path.canonicalize().unwrap_or(path)
    }

    /// A file as it will be after the steps so far. One that does not exist is empty.
    pub fn read(&self, file: &Path) -> anyhow::Result<Vec<u8>> {
        if let Some((_, Content::File(bytes, _))) = self.steps.iter().rfind(|it| it.0 == file) {
            return Ok(bytes.clone());
        }
        match fs::read(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            outcome => outcome.with_context(|| format!("cannot read {}", file.display())),
        }
    }

    /// Inserts the text into one of the board's files, at each of these ascending offsets.
    pub fn insert(&mut self, file: &Path, offsets: &[usize], text: &str) -> anyhow::Result<()> {
        let content = Content::File(with_insertions(self.read(file)?, offsets, text), None);
        self.steps.push((file.to_owned(), content));
        let insertion = (file.to_owned(), text.to_owned());
        if !self.record.insertions.contains(&insertion) {
            self.record.insertions.push(insertion);
        }
        Ok(())
    }

    pub fn append_line(&mut self, file: &Path, line: &str) -> anyhow::Result<()> {
        let bytes = self.read(file)?;
        let text = match bytes.last() {
            None | Some(b'\n') => format!("{line}\n"),
            Some(_) => format!("\n{line}\n"),
        };
        self.insert(file, &[bytes.len()], &text)
    }

    /// Fails if a change could not be written, or would be gone at the next boot.
    pub fn check(&self) -> anyhow::Result<()> {
        let mounts = Mounts::present(&self.root);
        let mut needs = BTreeMap::new();
        for (path, content) in &self.steps {
            record::ensure_writable(path)?;
            let folder = nearest_existing(path.parent().unwrap_or(path));
            let name = folder.display();
            ensure!(
                mounts.storage(&folder) != Storage::Memory,
                "{name} is in memory, so what is installed there would be gone at the next boot. \
                 Run this program with no command to play until then"
            );
            let needed = needs.entry(folder.metadata()?.dev()).or_insert(SPARE_BYTES);
            if let Content::File(bytes, _) = content {
                *needed += bytes.len() as u64;
            }
            let disk = nix::sys::statvfs::statvfs(&folder)?;
            let free = u128::from(disk.blocks_available()) * u128::from(disk.fragment_size());
            ensure!(
                free >= u128::from(*needed),
                "the disk of {name} is too full: it has {} KiB free, and needs at least {} KiB",
                free >> 10,
                *needed >> 10
            );
            if disk.files() != 0 && disk.files_available() < 64 {
                bail!("the disk of {name} is too full: it has too many files");
            }
        }
        Ok(())
    }

    /// Whether everything is as it should be already.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.processes.is_empty()
    }

    /// Writes the record, and then the steps.
    pub fn write(&self) -> anyhow::Result<()> {
        let json = serde_json::to_vec_pretty(&self.record)?;
        let path = Record::path(&self.root);
        let is_new = fs::read(&path).ok().as_ref() != Some(&json);
        let record = is_new.then_some((path, Content::File(json, Some(0o644))));
        for (path, content) in record.iter().chain(&self.steps) {
            put(path, content).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

pub fn with_insertions(mut bytes: Vec<u8>, offsets: &[usize], text: &str) -> Vec<u8> {
    for &at in offsets.iter().rev() {
        bytes.splice(at..at, text.bytes());
    }
    bytes
}

fn put(path: &Path, content: &Content) -> io::Result<()> {
    if let Some(folder) = path.parent().filter(|it| !it.exists()) {
        put(folder, &Content::Folder)?;
    }
    match content {
        Content::File(bytes, mode) => return record::replace(path, bytes, *mode),
        Content::Link(target) => symlink(target, path)?,
        Content::Folder => {
            fs::create_dir(path)?;
            // The kiosk's user must get through, whatever root's umask is.
            fs::set_permissions(path, Permissions::from_mode(0o755))?;
        }
    }
    record::settle(path);
    Ok(())
}
