//! Decodes evdev events into buttons and fingers. Nothing here opens a device or reads a clock.
//!
//! ```text
//!          ┌ switches (debouncing) → keys (keymap, shortcuts) → buttons
//! reports ─┤
//!          └ contacts (protocols) → touchscreen (calibration, outliers) → fingers
//! ```

mod button;
mod codes;
mod config;
mod contacts;
mod decoder;
mod device;
mod event;
mod finger;
mod keymap;
mod keys;
mod learned;
mod outliers;
mod pointercal;
mod recording;
mod reports;
mod role;
mod screen;
mod switches;
#[cfg(test)]
mod tests;
mod touchscreen;
mod transform;

pub use button::Button;
pub use codes::key_code;
pub use config::InputConfig;
pub use decoder::Input;
pub use device::{Axis, DeviceId, DeviceInfo, DeviceState, RawEvent};
pub use event::{InputEvent, InputMode, RawInput};
pub use finger::{Finger, Gesture, Phase};
pub use learned::{Binding, Learned};
pub use pointercal::Pointercal;
pub use recording::Recording;
pub use role::{Controls, Role};
pub use transform::{Transform, Xy, distance};
