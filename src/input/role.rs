//! What a device is good for.

use std::collections::BTreeSet;

use super::{Button, DeviceInfo, Tuning};
use crate::config::Config;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Role {
    pub touchscreen: bool,
    /// The buttons that it can press.
    pub buttons: BTreeSet<Button>,
    /// It has keys, too few of which mean anything: pressing one offers the wizard.
    pub needs_wizard: bool,
    pub keyboard: bool,
    pub power_key: bool,
    pub beeper: bool,
    /// What it is used for, or why it is left alone, in a sentence for `doctor`.
    pub reason: String,
}

impl Role {
    pub fn of(_device: &DeviceInfo, _config: &Config, _tuning: &Tuning) -> Role {
        todo!()
    }

    /// Whether its events matter. Other devices are neither grabbed nor listened to.
    pub fn is_read(&self) -> bool {
        self.touchscreen || self.needs_wizard || self.power_key || !self.buttons.is_empty()
    }
}
