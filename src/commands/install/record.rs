//! The record of what `install` has changed, and the undoing of it.
//!
//! `install` changes a board's own files only by inserting text. Taking that text out again gives
//! the same bytes as before, and keeps whatever the builder has edited since.

use std::collections::BTreeSet;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use memchr::memmem;
use nix::errno::Errno;
use nix::unistd::{AccessFlags, access};
use serde::{Deserialize, Serialize};

use crate::platform::service::mounts::nearest_existing;
use crate::platform::service::under;
use crate::store::ManagedFolder;

/// The list of what `install` has changed. It is written first, so after a power cut some of its
/// changes may not have been made.
#[derive(Default, Deserialize, Serialize)]
pub struct Record {
    /// Our own files, in the order of their writing. The program is the first.
    pub files: Vec<PathBuf>,
    /// The folders that were made for them.
    pub folders: BTreeSet<PathBuf>,
    /// The board's files, each with a text that was inserted into it.
    pub insertions: Vec<(PathBuf, String)>,
}

impl Record {
    pub fn path(root: &Path) -> PathBuf {
        under(root, ManagedFolder::INSTALL_RECORD)
    }

    pub fn load(root: &Path) -> anyhow::Result<Option<Record>> {
        let path = Record::path(root);
        let read = || anyhow::Ok(serde_json::from_slice(&fs::read(&path)?)?);
        let record = path.exists().then(read).transpose();
        record.with_context(|| format!("cannot read {}", path.display()))
    }

    /// The latest first, so that a rival is back before the kiosk is gone.
    fn edited_files(&self) -> Vec<&PathBuf> {
        let mut seen = BTreeSet::new();
        let files = self.insertions.iter().rev().map(|(file, _)| file);
        files.filter(|&it| seen.insert(it)).collect()
    }

    pub fn summary(&self) -> Vec<String> {
        let restore = |file: &PathBuf| format!("take fbarcade's changes out of {}", file.display());
        let remove = |file: &PathBuf| format!("remove {}", file.display());
        let mut lines = Vec::from_iter(self.edited_files().into_iter().map(restore));
        lines.extend(self.files.iter().map(remove));
        lines.push("keep the saves and the configuration".into());
        lines
    }

    pub fn check(&self) -> anyhow::Result<()> {
        let mut files = self.files.iter().chain(self.edited_files());
        files.try_for_each(|it| ensure_writable(it))
    }

    /// Each step leaves a board that boots, and can be done twice.
    pub fn undo(&self, root: &Path) -> anyhow::Result<()> {
        for file in self.edited_files() {
            self.restore(file)
                .with_context(|| format!("cannot restore {}", file.display()))?;
        }
        let is_program = |file: &&PathBuf| file.ends_with("bin/fbarcade");
        for file in self.files.iter().rev().filter(|it| !is_program(it)) {
            remove(file)?;
        }
        self.remove_empty_folders();
        // The program outlasts the record, so that it is there to finish after a power cut.
        remove(&Record::path(root))?;
        for file in self.files.iter().filter(is_program) {
            remove(file)?;
        }
        self.remove_empty_folders();
        Ok(())
    }

    fn remove_empty_folders(&self) {
        for folder in self.folders.iter().rev() {
            _ = fs::remove_dir(folder);
        }
    }

    fn restore(&self, file: &Path) -> anyhow::Result<()> {
        _ = fs::remove_file(draft_of(file));
        let edited = match fs::read(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            outcome => outcome?,
        };
        let texts = self.insertions.iter().filter(|it| it.0 == file);
        let mut texts: Vec<_> = texts.map(|it| it.1.as_bytes()).collect();
        // An empty text, which only an edited record could hold, would be found for ever.
        texts.retain(|text| !text.is_empty());
        // One text may be the beginning of another.
        texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
        let mut bytes = edited.clone();
        for text in texts {
            while let Some(at) = memmem::find(&bytes, text) {
                bytes.drain(at..at + text.len());
            }
        }
        if bytes.is_empty() {
            remove(file)?;
        } else if bytes != edited {
            replace(file, &bytes, None)?;
        }
        Ok(())
    }
}

pub fn ensure_writable(file: &Path) -> anyhow::Result<()> {
    let folder = nearest_existing(folder_of(file));
    ensure!(
        access(&folder, AccessFlags::W_OK) != Err(Errno::EROFS),
        "{} is read-only. Make it writable if you can, as with `mount -o remount,rw /`",
        folder.display()
    );
    Ok(())
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The name is hidden, because init runs whatever in its folders looks like a script.
fn draft_of(file: &Path) -> PathBuf {
    file.with_file_name(".fbarcade-draft")
}

/// After a power cut the file is whole, either old or new. Without a `mode` it keeps its own.
pub fn replace(file: &Path, bytes: &[u8], mode: Option<u32>) -> io::Result<()> {
    let draft = draft_of(file);
    let old = file.metadata().ok().filter(|_| mode.is_none());
    let write = || {
        let mut new = File::create(&draft)?;
        if let Some(old) = &old {
            fchown(&new, Some(old.uid()), Some(old.gid()))?;
        }
        let mode = mode.or(old.as_ref().map(|it| it.mode())).unwrap_or(0o644);
        new.set_permissions(Permissions::from_mode(mode))?;
        new.write_all(bytes)?;
        new.sync_all()?;
        fs::rename(&draft, file)
    };
    write().inspect_err(|_| _ = fs::remove_file(&draft))?;
    settle(file);
    Ok(())
}

fn remove(file: &Path) -> anyhow::Result<()> {
    _ = fs::remove_file(draft_of(file));
    match fs::remove_file(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        outcome => outcome.with_context(|| format!("cannot remove {}", file.display()))?,
    }
    settle(file);
    Ok(())
}

/// Syncs the folder, so that this file's creation or removal is on the disk before the next change.
pub fn settle(path: &Path) {
    // Some filesystems cannot sync a folder, and keep their changes in order anyway.
    _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}
