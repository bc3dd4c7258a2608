//! A card over the dimmed screen: a headline, room for a body, and buttons.

use super::{Item, Metrics, Ui};
use crate::gfx::{Blend, Layout, Rectangle, Style, paragraph_height, rgb};

pub struct Dialog<'a> {
    pub title: &'a str,
    /// The first is the obvious choice.
    pub items: Vec<Item>,
}

impl Ui {
    fn dialog_width(&self) -> i32 {
        let Metrics {
            screen, unit, gap, ..
        } = self.metrics;
        (unit * 13 / 2).min(screen.w() - 4 * gap)
    }

    /// Draws it with a body of up to that height, and returns the body's area.
    pub fn dialog(&mut self, Dialog { title, items }: Dialog, body_height: i32) -> Rectangle {
        let Metrics {
            screen,
            unit,
            gap,
            radius,
            ..
        } = self.metrics;
        // What lies behind can no longer be pressed.
        self.targets.clear();
        self.attention.show_focus = true;
        self.scene.fill(screen, rgb(0x14110E).with_alpha(150));

        let (count, margin, pitch) = (items.len() as i32, 2 * gap, unit + gap);
        let height = |rows: i32| unit + body_height + rows * pitch - gap + margin + gap;
        let paired = count > 1 && height(count) > screen.h() * 4 / 5;
        let rows = if paired { (count + 1) / 2 } else { count };
        let card = screen.centered(self.dialog_width(), height(rows).min(screen.h() - gap));
        self.scene
            .rounded(card, radius * 3 / 2, self.theme.background);
        if self.theme.dark {
            self.scene
                .outline(card, radius * 3 / 2, (gap / 4).max(1), self.theme.cell);
        }

        let mut rest = card.inset(margin, 0);
        rest.cut_bottom(margin);
        let grid = rest.cut_bottom(rows * pitch - gap);
        rest.cut_top(gap / 2);
        let style = Style::new(self.metrics.title, self.theme.text).bold();
        self.scene.text(rest.cut_top(unit), title, style);

        // Of an odd number in pairs, the first has a row to itself.
        let lead = count % 2;
        for (index, item) in (0..).zip(items) {
            let area = if paired && index >= lead {
                grid.row((index + lead) / 2, rows, gap)
                    .column((index + lead) % 2, 2, gap)
            } else {
                grid.row(index, rows, gap)
            };
            let lit = self.target(item.name, area, item.command);
            self.label_face(area, self.translate(item.label), lit);
        }
        rest
    }

    /// A dialog whose body is some sentences.
    pub fn message(&mut self, dialog: Dialog, text: &str) {
        let gap = self.metrics.gap;
        let size = (self.metrics.small + self.metrics.body) / 2;
        let style = Style::new(size, self.theme.text);
        let height = paragraph_height(text, self.dialog_width() - 4 * gap, style);
        let mut body = self.dialog(dialog, height + 3 * gap);
        body.cut_bottom(2 * gap);
        self.scene.paragraph(body, text, style);
    }
}
