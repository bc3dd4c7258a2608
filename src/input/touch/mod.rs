//! Turns a touchscreen's reports into fingers on the picture.
//!
//! A `touchscreen` passes each report through `pulses` to `contacts`, which knows the protocols.
//! Each contact is calibrated and joins its `track`, which drops `outliers`, and becomes a `finger`.

pub mod contacts;
pub mod finger;
pub mod geometry;
pub mod outliers;
pub mod pointercal;
pub mod pulses;
pub mod touchscreen;
pub mod track;
pub mod transform;
