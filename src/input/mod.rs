//! From (type, code, value) to buttons and fingers. Nothing here touches a device or a clock.
//!
//! ```text
//!          ┌ switches (debounced edges) → keys (keymap, shortcuts) → buttons, or the wizard
//! reports ─┤
//!          └ contacts (protocols) → touch (transform, steadying) → fingers, or the calibration
//! ```

mod button;
mod calibration;
mod codes;
mod contacts;
mod device;
mod finger;
mod glass;
mod hub;
mod keymap;
mod keys;
mod pointercal;
mod recording;
mod reports;
mod role;
mod steady;
mod switches;
#[cfg(test)]
mod tests;
mod touch;
mod transform;
mod tuning;
mod wizard;

pub use button::Button;
pub use calibration::Calibrating;
pub use codes::key_code;
pub use device::{Axis, DeviceId, DeviceInfo, DeviceState, RawEvent};
pub use finger::{Finger, Gesture, Phase};
pub use hub::Input;
pub use pointercal::Pointercal;
pub use recording::Recording;
pub use role::Role;
pub use tuning::Tuning;
pub use wizard::Mapping;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    /// Each key's own edges, debounced and without repeats: every `down` is followed by its
    /// release. Two keys may hold one button at once.
    Button {
        button: Button,
        down: bool,
    },
    Finger(Finger),
    /// A key that means nothing went down on a device that needs the wizard.
    OfferWizard(DeviceId),
    Power,
    /// Ctrl+C.
    Interrupt,
    /// Ctrl+Alt+F*n*.
    SwitchConsole(u8),
    /// Events were dropped: ask the device for its state, and pass that to `Input::resync`.
    Resync(DeviceId),
}

/// What the devices that are plugged in now add up to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    pub touchscreen: bool,
    pub keyboard: bool,
    pub beeper: bool,
    /// Some device has keys, whether or not they mean anything yet.
    pub keys: bool,
    pub buttons: std::collections::BTreeSet<Button>,
}

impl Controls {
    fn of<'a>(roles: impl Iterator<Item = &'a Role>) -> Self {
        let mut all = Self::default();
        for role in roles {
            all.touchscreen |= role.touchscreen;
            all.keyboard |= role.keyboard;
            all.beeper |= role.beeper;
            all.keys |= role.needs_wizard || !role.buttons.is_empty();
            all.buttons.extend(&role.buttons);
        }
        all
    }
}
