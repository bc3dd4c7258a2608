//! A games appliance for Linux boards with a framebuffer.
//!
//! The product is the `fbarcade` command; this library exists to be its body.
//! `docs/architecture.md` shows the way through the code.
#![deny(unsafe_code)]

#[cfg(test)]
mod architecture;
mod commands;
mod config;
mod files;
#[cfg(any(fuzzing, test))]
pub mod fuzz;
mod games;
mod gfx;
mod input;
mod lang;
#[allow(unsafe_code)]
mod platform;
mod replay;
mod runtime;
mod shell;
mod store;
mod theme;

pub use commands::main;

/// Milliseconds, on a clock that never goes back and knows no date.
type Millis = u64;
