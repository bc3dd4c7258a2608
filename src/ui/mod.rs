//! A small immediate-mode toolkit. A screen draws its widgets, and each widget registers a
//! target. So one description serves the picture, the fingers and the buttons.

mod canvas;
mod dialog;
mod focus;
mod header;
mod key_cap;
mod list;
mod metrics;
mod pad;
mod standings;
mod target;

pub use canvas::{Pointing, Ui};
pub use dialog::{button_grid, dialog, message, message_pages};
pub use focus::next_focus;
pub use header::{draw_title, header, title_bar};
pub use key_cap::{KeyCap, keypad};
pub use list::{Row, cycle, list};
pub use metrics::Metrics;
pub use pad::Pad;
pub use standings::{METALS, Standing, Standings};
pub use target::{Choice, Item, OnPress, Target};
