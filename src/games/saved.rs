//! Saves that a later release wrote.

use std::fmt;

use serde_json::Value;

/// The error of `GameDef::restore` for a save with a higher version. That save is not damaged.
#[derive(Debug)]
pub struct LaterRelease {
    version: u64,
}

impl LaterRelease {
    /// Fails if the save has a `version` above `latest`.
    pub fn check(save: &Value, latest: u64) -> Result<(), LaterRelease> {
        match save["version"].as_u64() {
            Some(version) if version > latest => Err(LaterRelease { version }),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for LaterRelease {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let version = self.version;
        write!(out, "a later release wrote it: its version is {version}")
    }
}

impl std::error::Error for LaterRelease {}
