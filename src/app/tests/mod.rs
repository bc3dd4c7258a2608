//! The app, played through the real loop on a simulated board.

mod menus;
mod playing;
mod releases;
mod rig;
mod tour;
mod unattended;
