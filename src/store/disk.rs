//! The file operations that the store needs. Tests replace them with a simulated disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};

use nix::fcntl::{Flock, FlockArg};

/// One folder. A power cut can undo any change that has not been synced.
pub trait Disk: Send {
    /// The folder, for messages.
    fn path(&self) -> &Path;

    /// Creates the folder if necessary, and locks it. `WouldBlock`: another process has the lock.
    fn lock(&mut self) -> io::Result<()>;

    /// Reads at most `limit` bytes. `InvalidData`: it is not a regular file.
    fn read(&mut self, name: &str, limit: u64) -> io::Result<Vec<u8>>;

    /// Writes a file that does not exist yet.
    fn create(&mut self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// `fsync` on the file that was created last. It does not cover the file's name.
    fn sync_file(&mut self) -> io::Result<()>;

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()>;

    fn remove(&mut self, name: &str) -> io::Result<()>;

    /// `fsync` on the folder, which makes new names and renames durable.
    fn sync_folder(&mut self) -> io::Result<()>;
}

/// A folder of the real filesystem.
pub struct RealDisk {
    path: PathBuf,
    /// The folder itself is locked. Unlike a lock file, that works on a read-only disk.
    lock: Option<Flock<File>>,
    created: Option<File>,
}

impl RealDisk {
    pub fn new(path: &Path) -> Self {
        RealDisk {
            path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            lock: None,
            created: None,
        }
    }

    /// The folder may have been deleted, or mounted over, since it was locked.
    fn holds_lock(&self) -> bool {
        let Some(lock) = &self.lock else { return false };
        let identity = |meta: io::Result<fs::Metadata>| meta.ok().map(|it| (it.dev(), it.ino()));
        identity(lock.metadata()).is_some_and(|it| identity(self.path.metadata()) == Some(it))
    }
}

impl Disk for RealDisk {
    fn path(&self) -> &Path {
        &self.path
    }

    fn lock(&mut self) -> io::Result<()> {
        if !self.holds_lock() {
            self.lock = None;
            make_folder(&self.path)?;
            let lock = Flock::lock(File::open(&self.path)?, FlockArg::LockExclusiveNonblock);
            self.lock = Some(lock.map_err(|(_, errno)| errno)?);
        }
        Ok(())
    }

    fn read(&mut self, name: &str, limit: u64) -> io::Result<Vec<u8>> {
        let path = self.path.join(name);
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(ErrorKind::InvalidData.into());
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn create(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = File::create_new(self.path.join(name))?;
        give_to_folder_owner(&file, &self.path)?;
        file.write_all(bytes)?;
        self.created = Some(file);
        Ok(())
    }

    fn sync_file(&mut self) -> io::Result<()> {
        self.created.take().map_or(Ok(()), |file| file.sync_all())
    }

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.path.join(from), self.path.join(to))
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        fs::remove_file(self.path.join(name))
    }

    fn sync_folder(&mut self) -> io::Result<()> {
        sync_folder(&self.path)
    }
}

/// Like `mkdir -p`, but syncs each new folder.
fn make_folder(path: &Path) -> io::Result<()> {
    let Some(parent) = path.parent().filter(|_| !path.is_dir()) else {
        return Ok(());
    };
    make_folder(parent)?;
    match fs::create_dir(path) {
        Err(_) if path.is_dir() => Ok(()),
        Err(_) if path.is_symlink() || path.exists() => Err(ErrorKind::NotADirectory.into()),
        Err(error) => Err(error),
        Ok(()) => {
            give_to_folder_owner(&File::open(path)?, parent).and_then(|()| sync_folder(parent))
        }
    }
}

fn sync_folder(path: &Path) -> io::Result<()> {
    match File::open(path)?.sync_all() {
        // Some network and FUSE filesystems have no such operation.
        Err(error) if error.kind() == ErrorKind::InvalidInput => Ok(()),
        outcome => outcome,
    }
}

/// The service must be able to replace the files that `sudo fbarcade import` creates as root.
fn give_to_folder_owner(file: &File, folder: &Path) -> io::Result<()> {
    let folder = folder.metadata()?;
    if file.metadata()?.uid() == 0 && folder.uid() != 0 {
        // This can fail in a container. The save is still worth writing.
        let _ = fchown(file, Some(folder.uid()), Some(folder.gid()));
    }
    Ok(())
}
