//! Asking for the builder's button sequence.

use super::help::Cap;
use crate::gfx::{Icon, Layout, Style};
use crate::input::Button;
use crate::lang::Phrase;
use crate::shell::command::Command;
use crate::shell::ui::{Metrics, Ui};

pub fn draw(ui: &mut Ui, entered: usize) {
    let Metrics {
        unit, gap, body, ..
    } = ui.metrics;
    let mut room = ui
        .header(ui.translate(Phrase("lock-title")), None)
        .inset(gap, gap);
    if ui.attention.touchscreen {
        let keypad = room.cut_bottom(2 * unit + gap);
        for (at, button) in (0..).zip(Button::ALL) {
            let area = keypad.row(at / 5, 2, gap).column(at % 5, 5, gap);
            ui.touch_target(button.name(), area, Command::Hold(button));
            match Cap::of_button(button) {
                Cap::Icon(icon) => ui.icon_face(area, icon, false),
                Cap::Text(text) => ui.label_face(area, text, false),
            }
        }
    }
    let mut words = room.centered(room.w(), unit * 5 / 2);
    ui.scene
        .icon(words.cut_top(unit), Icon::Lock, ui.theme.muted);
    let prompt = ui.translate(Phrase("lock-prompt"));
    ui.scene.text(
        words.cut_top(unit * 3 / 4),
        prompt,
        Style::new(body, ui.theme.text),
    );
    ui.scene.text(
        words,
        "•".repeat(entered.min(12)),
        Style::new(unit / 2, ui.theme.accent).bold(),
    );
}
