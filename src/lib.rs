//! A games appliance for Linux boards with a framebuffer.
//!
//! The product is the `fbarcade` command; this library exists to be its body.
//! `docs/architecture.md` shows the way through the code.
#![deny(unsafe_code)]

mod app;
#[cfg(test)]
mod architecture;
mod audio;
mod commands;
mod config;
mod files;
#[cfg(any(fuzzing, test))]
pub mod fuzz;
mod games;
mod gfx;
mod input;
mod kiosk;
mod lang;
#[allow(unsafe_code)]
mod platform;
mod profile;
mod replay;
mod runtime;
mod screens;
mod session;
mod store;
mod theme;
mod ui;

pub use commands::main;

/// Milliseconds, on a clock that never goes back and knows no date.
type Millis = u64;
