//! The seam beneath the store: one folder, and the few things that are done in it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};

use nix::fcntl::{Flock, FlockArg};

/// Nothing done here is sure to outlast a power cut until it has been synced.
pub trait Disk: Send {
    /// The folder, for messages.
    fn path(&self) -> &Path;

    /// Makes sure that the folder exists and is ours alone. `WouldBlock`: it is another's.
    fn claim(&mut self) -> io::Result<()>;

    /// At most `limit` bytes of a file. `InvalidData`: it is something other than a file.
    fn read(&mut self, name: &str, limit: u64) -> io::Result<Vec<u8>>;

    /// Writes a file that does not exist yet.
    fn create(&mut self, name: &str, bytes: &[u8]) -> io::Result<()>;

    /// Makes the contents of the file created last durable, though not its name.
    fn sync_file(&mut self) -> io::Result<()>;

    fn rename(&mut self, from: &str, to: &str) -> io::Result<()>;

    fn remove(&mut self, name: &str) -> io::Result<()>;

    /// Makes the folder's names durable.
    fn sync_folder(&mut self) -> io::Result<()>;
}

pub struct RealDisk {
    path: PathBuf,
    /// The lock is on the folder itself: that works on a read-only disk and leaves nothing behind.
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
        let identity = |meta: io::Result<fs::Metadata>| meta.ok().map(|it| (it.dev(), it.ino()));
        (self.lock.as_ref())
            .and_then(|lock| identity(lock.metadata()))
            .is_some_and(|locked| identity(self.path.metadata()) == Some(locked))
    }
}

impl Disk for RealDisk {
    fn path(&self) -> &Path {
        &self.path
    }

    fn claim(&mut self) -> io::Result<()> {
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
        hand_over(&file, &self.path)?;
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

/// `mkdir -p`, with each new name made durable.
fn make_folder(path: &Path) -> io::Result<()> {
    let Some(parent) = path.parent().filter(|_| !path.is_dir()) else {
        return Ok(());
    };
    make_folder(parent)?;
    match fs::create_dir(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => match path.is_dir() {
            true => Ok(()),
            false => Err(ErrorKind::NotADirectory.into()),
        },
        Err(error) => Err(error),
        Ok(()) => hand_over(&File::open(path)?, parent).and_then(|()| sync_folder(parent)),
    }
}

fn sync_folder(path: &Path) -> io::Result<()> {
    match File::open(path)?.sync_all() {
        // Some network and FUSE filesystems have no such operation.
        Err(error) if error.kind() == ErrorKind::InvalidInput => Ok(()),
        outcome => outcome,
    }
}

/// What root makes in a user's folder, as `sudo fbarcade import` does, becomes that user's.
fn hand_over(file: &File, folder: &Path) -> io::Result<()> {
    let folder = folder.metadata()?;
    if file.metadata()?.uid() == 0 && folder.uid() != 0 {
        // A container's root may not give files away, which is no reason to lose a save.
        let _ = fchown(file, Some(folder.uid()), Some(folder.gid()));
    }
    Ok(())
}
