//! The decoder's output, and the modes that choose it.

use super::switches::Source;
use super::transform::Xy;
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
    Raw(RawInput),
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

/// Input before any calibration or keymap is applied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RawInput {
    /// A position in the device's own units. A script's finger has no device.
    Tap(Option<DeviceId>, Xy),
    Press(DeviceId, Source),
}

/// The kind of input that the screen in front needs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum InputMode {
    #[default]
    Steps,
    /// Touches give `RawInput::Tap` instead of fingers.
    RawTaps,
    /// This device gives `RawInput::Press` instead of buttons. `None` is whichever device is
    /// pressed first.
    RawPresses(Option<DeviceId>),
}
