//! A card over the dimmed screen: a title, room for a body, and buttons.

use super::{Metrics, Ui};
use crate::gfx::{Blend, Layout, Rectangle, Style, paragraph_height, rgb};
use crate::lang::Phrase;

pub struct Dialog {
    title: Phrase,
    /// The name and label of each. The first has the focus when the dialog opens.
    pub buttons: Vec<(&'static str, Phrase)>,
}

impl Dialog {
    pub fn new(title: Phrase) -> Self {
        let buttons = Vec::new();
        Dialog { title, buttons }
    }

    pub fn button(mut self, name: &'static str, label: Phrase) -> Self {
        self.buttons.push((name, label));
        self
    }

    /// Draws it with a body of up to that height, and returns the body's area.
    pub fn draw(self, ui: &mut Ui, body_height: i32) -> Rectangle {
        let (m, theme, screen) = (ui.metrics, ui.theme, ui.metrics.screen);
        // What lies behind can no longer be pressed.
        ui.targets.clear();
        ui.pointing.show_focus = true;
        ui.scene.fill(screen, rgb(0x14110E).with_alpha(150));

        let (count, margin, pitch) = (self.buttons.len() as i32, 2 * m.gap, m.unit + m.gap);
        let height = |rows: i32| m.unit + body_height + rows * pitch + margin;
        let two_columns = count > 1 && height(count) > screen.h() * 4 / 5;
        let rows = if two_columns { (count + 1) / 2 } else { count };
        let card = screen.centered(width(m), height(rows).min(screen.h() - m.gap));
        ui.scene.rounded(card, m.radius * 3 / 2, theme.background);
        if theme.dark {
            (ui.scene).outline(card, m.radius * 3 / 2, (m.gap / 4).max(1), theme.cell);
        }

        let mut body = card.inset(margin, 0);
        body.cut_bottom(margin);
        let grid = body.cut_bottom(rows * pitch - m.gap);
        body.cut_top(m.gap / 2);
        let style = Style::new(m.title, theme.text).bold();
        (ui.scene).text(body.cut_top(m.unit), ui.translate(self.title), style);

        // With an odd number of buttons in two columns, the first has a row to itself.
        let odd = count % 2;
        for (index, (name, label)) in (0..).zip(self.buttons) {
            let area = if two_columns && index >= odd {
                (grid.row((index + odd) / 2, rows, m.gap)).column((index + odd) % 2, 2, m.gap)
            } else {
                grid.row(index, rows, m.gap)
            };
            let lit = ui.target(name, area);
            ui.text_button(area, ui.translate(label), lit);
        }
        body
    }

    /// Draws it with some sentences as its body.
    pub fn draw_message(self, ui: &mut Ui, text: &str) {
        let m = ui.metrics;
        let style = Style::new((m.small + m.body) / 2, ui.theme.text);
        let height = paragraph_height(text, width(m) - 4 * m.gap, style);
        let mut body = self.draw(ui, height + 3 * m.gap);
        body.cut_bottom(2 * m.gap);
        ui.scene.paragraph(body, text, style);
    }
}

fn width(m: Metrics) -> i32 {
    (m.unit * 13 / 2).min(m.screen.w() - 4 * m.gap)
}
