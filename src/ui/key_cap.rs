//! A small picture of a key or button.

use super::Ui;
use crate::gfx::{BLACK, Icon, Layout, MIN_TEXT_SIZE, Rectangle, Style, text_width};
use crate::input::Button;

/// What is printed on a key.
#[derive(Clone, Copy, PartialEq)]
pub enum KeyCap {
    Icon(Icon),
    /// What is printed on the key, which is the same in every language.
    Text(&'static str),
}

impl KeyCap {
    pub fn of_button(button: Button) -> KeyCap {
        KeyCap::labelled(button, ["A", "B", "X", "Y", "Start", "Select"])
    }

    pub fn of_keyboard(button: Button) -> KeyCap {
        KeyCap::labelled(button, ["Z", "X", "C", "Space", "Enter", "Esc"])
    }

    /// `labels` are for the buttons after the four directions.
    fn labelled(button: Button, labels: [&'static str; 6]) -> KeyCap {
        let arrows = [Icon::Left, Icon::Right, Icon::Up, Icon::Down];
        match arrows.get(button as usize) {
            Some(&arrow) => KeyCap::Icon(arrow),
            None => KeyCap::Text(labels[button as usize - arrows.len()]),
        }
    }

    /// The width of its text when the cap has this height.
    pub fn text_width(self, height: i32) -> i32 {
        let style = Style::new((height / 2).max(MIN_TEXT_SIZE), BLACK).bold();
        match self {
            KeyCap::Text(text) => text_width(text, style),
            KeyCap::Icon(_) => 0,
        }
    }

    pub fn draw(self, ui: &mut Ui, area: Rectangle, lit: bool) {
        match self {
            KeyCap::Icon(icon) => ui.icon_button(area, icon, lit),
            KeyCap::Text(text) => {
                let (fill, ink) = ui.colors(lit);
                ui.scene.rounded(area, area.h() / 5, fill);
                ui.scene
                    .text(area.inset(1, 0), text, Style::new(area.h() / 2, ink).bold());
            }
        }
    }
}

/// A place for each of the ten buttons, in two rows. The last column is for start and select,
/// and is wider where their names need that.
pub fn keypad(mut area: Rectangle, gap: i32) -> impl Iterator<Item = (Button, Rectangle)> {
    let wide = area.cut_right(((area.w() - 4 * gap) / 5).max(32));
    area.cut_right(gap);
    (0..).zip(Button::ALL).map(move |(at, button)| match at {
        0..8 => (button, area.row(at / 4, 2, gap).column(at % 4, 4, gap)),
        _ => (button, wide.row(at - 8, 2, gap)),
    })
}
