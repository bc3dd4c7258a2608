//! The palettes that every screen draws from.

use crate::gfx::{Rgb888, rgb};

#[derive(Debug, PartialEq)]
pub struct Theme {
    pub dark: bool,
    pub background: Rgb888,
    /// Cards, menu rows and on-screen buttons.
    pub card: Rgb888,
    /// The 2048 board and score boxes.
    pub panel: Rgb888,
    /// Figures on a `panel`.
    pub on_panel: Rgb888,
    /// Captions on a `panel`.
    pub on_panel_muted: Rgb888,
    /// An empty place on a `panel`.
    pub cell: Rgb888,
    /// Behind saturated colours, such as the Tetris field: dark in every theme.
    pub well: Rgb888,
    pub text: Rgb888,
    pub muted: Rgb888,
    /// Focus, and whatever is under the finger.
    pub accent: Rgb888,
    pub on_accent: Rgb888,
    pub warning: Rgb888,
}

pub const LIGHT: Theme = Theme {
    dark: false,
    background: rgb(0xFAF8EF),
    card: rgb(0xEDE4D8),
    panel: rgb(0xB5A596),
    on_panel: rgb(0xFFFFFF),
    on_panel_muted: rgb(0xFAF3E8),
    cell: rgb(0xCCC0B4),
    well: rgb(0x25221F),
    text: rgb(0x5C534A),
    muted: rgb(0x8C8074),
    accent: rgb(0xE8703A),
    on_accent: rgb(0xFFFFFF),
    warning: rgb(0xC93C2C),
};

pub const DARK: Theme = Theme {
    dark: true,
    background: rgb(0x1B1917),
    card: rgb(0x322E2A),
    panel: rgb(0x3D3833),
    on_panel: rgb(0xFAF6EE),
    on_panel_muted: rgb(0xBDB2A5),
    cell: rgb(0x504942),
    well: rgb(0x0C0B0A),
    text: rgb(0xEFE8DD),
    muted: rgb(0xA3988B),
    accent: rgb(0xE8703A),
    on_accent: rgb(0xFFFFFF),
    warning: rgb(0xD9503F),
};
