//! The palettes that every screen draws from.

use crate::gfx::Color;

#[derive(Debug, PartialEq)]
pub struct Theme {
    pub dark: bool,
    pub background: Color,
    /// Cards, menu rows and on-screen buttons.
    pub card: Color,
    /// The 2048 board and score boxes.
    pub panel: Color,
    /// Figures on a `panel`.
    pub on_panel: Color,
    /// Captions on a `panel`.
    pub on_panel_muted: Color,
    /// An empty place on a `panel`.
    pub cell: Color,
    /// Behind saturated colours, such as the Tetris field: dark in every theme.
    pub well: Color,
    pub text: Color,
    pub muted: Color,
    /// Focus, and whatever is under the finger.
    pub accent: Color,
    pub on_accent: Color,
    pub warning: Color,
}

pub const LIGHT: Theme = Theme {
    dark: false,
    background: Color::hex(0xFAF8EF),
    card: Color::hex(0xEDE4D8),
    panel: Color::hex(0xB5A596),
    on_panel: Color::hex(0xFFFFFF),
    on_panel_muted: Color::hex(0xFAF3E8),
    cell: Color::hex(0xCCC0B4),
    well: Color::hex(0x25221F),
    text: Color::hex(0x5C534A),
    muted: Color::hex(0x8C8074),
    accent: Color::hex(0xE8703A),
    on_accent: Color::hex(0xFFFFFF),
    warning: Color::hex(0xC93C2C),
};

pub const DARK: Theme = Theme {
    dark: true,
    background: Color::hex(0x1B1917),
    card: Color::hex(0x322E2A),
    panel: Color::hex(0x3D3833),
    on_panel: Color::hex(0xFAF6EE),
    on_panel_muted: Color::hex(0xBDB2A5),
    cell: Color::hex(0x504942),
    well: Color::hex(0x0C0B0A),
    text: Color::hex(0xEFE8DD),
    muted: Color::hex(0xA3988B),
    accent: Color::hex(0xE8703A),
    on_accent: Color::hex(0xFFFFFF),
    warning: Color::hex(0xD9503F),
};
