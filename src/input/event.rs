//! The decoder's output.

use super::{Button, DeviceId, Finger};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    /// A key was pressed or released. Bounces and repeats are removed, and every press is
    /// followed by its release. Two keys may hold one button at the same time.
    Button {
        button: Button,
        down: bool,
    },
    Finger(Finger),
    /// An unmapped key was pressed on a device that needs the wizard.
    OfferWizard(DeviceId),
    Power,
    /// Ctrl+C.
    Interrupt,
    /// Ctrl+Alt+F*n*.
    SwitchConsole(u8),
    /// Events were dropped: ask the device for its state, and pass that to `Input::resync`.
    Resync(DeviceId),
}
