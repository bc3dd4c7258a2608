//! Why something cannot be saved, and what to do about it.

use std::io::{self, ErrorKind};
use std::path::Path;

/// Those with a file's name leave that file alone.
#[derive(Debug)]
pub enum Trouble {
    Newer(String),
    Unreadable(String, io::Error),
    /// A good save that we neither loaded nor wrote.
    Foreign(String),
    Unwritable(io::Error),
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Trouble::Unwritable(error)
    }
}

impl Trouble {
    /// Whether it may pass with no restart, so that trying again is worth a wakeup.
    pub fn may_pass(&self) -> bool {
        matches!(self, Trouble::Unwritable(_) | Trouble::Unreadable(..))
    }

    pub fn describe(&self, folder: &Path) -> String {
        let path = |name: &str| folder.join(name).display().to_string();
        let folder = folder.display();
        match self {
            Trouble::Newer(name) => format!(
                "{} is from a newer fbarcade, so it is left alone and not saved to: \
                 upgrade, or choose another --state-dir",
                path(name)
            ),
            Trouble::Unreadable(name, error) => format!(
                "cannot read {}, so it is left alone and not saved to: {error}; \
                 check its owner and the disk, then restart fbarcade",
                path(name)
            ),
            Trouble::Foreign(name) => format!(
                "{} is not the save that was loaded, so it is left alone and not saved to: \
                 restart fbarcade to use it",
                path(name)
            ),
            Trouble::Unwritable(error) if error.kind() == ErrorKind::WouldBlock => format!(
                "another fbarcade is using {folder}: stop it first \
                 (sudo systemctl stop fbarcade), or choose another --state-dir"
            ),
            Trouble::Unwritable(error) => {
                let fix = match error.kind() {
                    ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "free some space",
                    ErrorKind::ReadOnlyFilesystem => "mount something writable there",
                    ErrorKind::PermissionDenied => "give the folder to this user with chown",
                    _ => "check the path and the disk",
                };
                format!("cannot save in {folder}: {error}; {fix}, or choose another --state-dir")
            }
        }
    }
}
