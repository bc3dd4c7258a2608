//! The supervisor's folder, and the orders that other commands send to its socket.

use std::os::unix::net::UnixDatagram;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::mounts::{Mounts, Storage};

/// The names of the files in the supervisor's folder.
pub const SOCKET: &str = "notify";
pub const LOG: &str = "log";

/// What the supervisor can be told to do. Orders share the socket of systemd's notify protocol,
/// so they are written in its style.
#[derive(Clone, Copy, strum::AsRefStr, strum::EnumString)]
pub enum Order {
    #[strum(serialize = "X_ORDER=start")]
    Start,
    #[strum(serialize = "X_ORDER=stop")]
    Stop,
    /// Ends the supervisor too. If it is still installed, init starts it again from the new file.
    #[strum(serialize = "X_ORDER=quit")]
    Quit,
}

impl Order {
    pub fn send(self) -> anyhow::Result<()> {
        let (message, address) = (self.as_ref().as_bytes(), runtime_folder().join(SOCKET));
        UnixDatagram::unbound()
            .and_then(|socket| socket.send_to(message, address))
            .context("cannot reach the kiosk's supervisor, which `fbarcade install` sets up")?;
        Ok(())
    }
}

/// A folder that each boot empties. Old systems have no `/run`, or have it on the disk.
pub fn runtime_folder() -> PathBuf {
    let mounts = Mounts::present(Path::new("/"));
    let mut choices = ["/run", "/var/run", "/dev"].map(Path::new).into_iter();
    let in_memory = choices.find(|it| it.is_dir() && mounts.storage(it) == Storage::Memory);
    in_memory.unwrap_or(Path::new("/run")).join("fbarcade")
}

pub fn is_listening(folder: &Path) -> bool {
    UnixDatagram::unbound().is_ok_and(|it| it.connect(folder.join(SOCKET)).is_ok())
}
