//! Why a save failed, and how the operator can fix it.

use std::io::{self, ErrorKind};
use std::path::Path;

/// Why a document cannot be saved. A variant with a file name means that this file must not be
/// overwritten.
#[derive(Debug)]
pub enum SaveError {
    /// Written in a later format.
    Newer(String),
    Unreadable(String, io::Error),
    /// A valid save that this process neither loaded nor wrote, such as a copied one.
    Foreign(String),
    Unwritable(io::Error),
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        SaveError::Unwritable(error)
    }
}

impl SaveError {
    /// Whether a retry can succeed without a restart.
    pub fn is_temporary(&self) -> bool {
        matches!(self, SaveError::Unwritable(_) | SaveError::Unreadable(..))
    }

    pub fn describe(&self, folder: &Path) -> String {
        let path = |name: &str| folder.join(name).display().to_string();
        let folder = folder.display();
        match self {
            SaveError::Newer(name) => format!(
                "{} is from a newer fbarcade, so it is left alone and not saved to: \
                 upgrade, or choose another --state-dir",
                path(name)
            ),
            SaveError::Unreadable(name, error) => format!(
                "cannot read {}, so it is left alone and not saved to: {error}; \
                 check its owner and the disk, then restart fbarcade",
                path(name)
            ),
            SaveError::Foreign(name) => format!(
                "{} is not the save that was loaded, so it is left alone and not saved to: \
                 restart fbarcade to use it",
                path(name)
            ),
            SaveError::Unwritable(error) if error.kind() == ErrorKind::WouldBlock => format!(
                "another fbarcade is using {folder}: stop it first \
                 (`fbarcade service stop`, as root), or choose another --state-dir"
            ),
            SaveError::Unwritable(error) => {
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
