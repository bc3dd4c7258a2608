//! The rules of a kiosk that nobody attends: what it offers, its lock, and what it does when idle.

mod attract;
mod idle;
mod lock;
mod offer;
mod visit;

pub use attract::Attract;
pub use idle::{Idle, IdleStep, Light, Place};
pub use lock::opens_lock;
pub use offer::{choose_mode, is_offered, offered_modes};
pub use visit::Visit;
