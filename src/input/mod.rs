//! Decodes evdev events into buttons and fingers. Nothing here opens a device or reads a clock.
//!
//! ```text
//!          ┌ switches (debouncing) → keys (keymap) → controllers → directions → buttons
//! reports ─┤
//!          └ contacts (protocols) → touchscreen (calibration, outliers) → fingers
//! ```

mod button;
mod codes;
mod config;
mod contacts;
mod controllers;
mod decoder;
mod device;
mod directions;
mod event;
mod finger;
mod keymap;
mod keys;
mod kind;
mod learned;
mod outliers;
mod pointercal;
mod pulses;
mod recording;
mod reports;
mod role;
mod screen;
mod sdl;
mod source;
mod switches;
mod tables;
#[cfg(test)]
mod tests;
mod touchscreen;
mod track;
mod transform;

pub use button::{Button, Controller};
pub use codes::key_code;
pub use config::InputConfig;
pub use decoder::{Input, Stuck};
pub use device::{Axis, DeviceId, DeviceInfo, DeviceState, RawEvent};
pub use event::{InputEvent, InputMode, RawInput, VolumeKey};
pub use finger::{Finger, Gesture, Phase};
pub use learned::{Binding, Learned};
pub use pointercal::Pointercal;
pub use recording::Recording;
pub use role::Role;
pub use sdl::MappingFile;
pub use switches::STUCK_AFTER;
pub use transform::{Transform, Xy, distance};
