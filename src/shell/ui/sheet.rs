//! A page that fills the screen: a header, and under it perhaps a list.

use super::{Command, Metrics, Name, Ui};
use crate::gfx::{Icon, Layout, Rectangle, Style, rect};

pub struct Row {
    pub name: Name,
    pub label: &'static str,
    /// A second, smaller line.
    pub detail: Option<&'static str>,
    /// Shown at the right; between arrows, if the command adjusts it.
    pub value: Option<String>,
    pub command: Command,
}

impl Row {
    pub fn new(name: impl Into<Name>, label: &'static str, command: Command) -> Self {
        Row {
            name: name.into(),
            label,
            detail: None,
            value: None,
            command,
        }
    }

    pub fn showing(self, value: impl Into<String>) -> Self {
        Row {
            value: Some(value.into()),
            ..self
        }
    }
}

impl Ui {
    /// The column that a sheet keeps to, so that lines stay short on a wide screen.
    pub fn column(&self) -> Rectangle {
        let Metrics { screen, unit, .. } = self.metrics;
        screen.centered(screen.w().min(unit * 10), screen.h())
    }

    /// Draws the header, with a way back and perhaps a way on, and returns the room beneath it.
    pub fn header(&mut self, title: &str, onward: Option<Command>) -> Rectangle {
        let Metrics { unit, gap, .. } = self.metrics;
        let mut body = self.column();
        // On the smallest screens there is not a pixel to spare.
        body.cut_top(if body.h() > 6 * unit { gap } else { 0 });
        let mut bar = body.cut_top(unit).inset(gap, 0);
        let (left, right) = (bar.cut_left(unit), bar.cut_right(unit));
        if self.attention.touchscreen {
            let lit = self.touch_target("back", left, Command::Back);
            self.bare_icon(left, Icon::Back, lit);
        }
        if let Some(command) = onward {
            let lit = self.touch_target("next", right, command);
            self.bare_icon(right, Icon::Forward, lit);
        }
        self.scene.text(
            bar,
            title,
            Style::new(self.metrics.title * 9 / 10, self.theme.text).bold(),
        );
        body
    }

    /// A list, in as many pages as it needs. The page is the one that the focus is on.
    pub fn list(&mut self, title: &str, rows: Vec<Row>) {
        let Metrics {
            screen, unit, gap, ..
        } = self.metrics;
        let room = screen.h() - unit - 2 * gap;
        let fit = (room / (unit + gap)).max(1) as usize;
        let pages = rows.len().div_ceil(fit).max(1);
        let per_page = rows.len().div_ceil(pages).max(1);
        let page = (self.attention.focus / per_page).min(pages - 1);

        let onward = (pages > 1).then(|| Command::Focus((page + 1) % pages * per_page));
        let mut body = self.header(title, onward).inset(gap + gap / 2, 0);
        body.cut_top(gap / 2);
        if pages > 1 {
            self.page_dots(body.cut_bottom(2 * gap + gap / 2), page, pages);
        }
        let pitch = (body.h() / per_page as i32).min(unit * 5 / 4 + gap);
        for (index, row) in rows.into_iter().enumerate() {
            let pages_away = (index / per_page) as i32 - page as i32;
            let y = body.y() + (index % per_page) as i32 * pitch + pages_away * screen.h();
            let area = rect(body.x(), y, body.w(), (pitch - gap).max(unit));
            let lit = self.target(row.name.clone(), area, row.command.clone());
            if pages_away == 0 {
                self.row(area, &row, lit);
            }
        }
    }

    fn page_dots(&mut self, area: Rectangle, page: usize, pages: usize) {
        let size = self.metrics.gap + 1;
        let dots = area.centered((2 * pages as i32 - 1) * size, size);
        for index in 0..pages {
            let color = if index == page {
                self.theme.accent
            } else {
                self.theme.cell
            };
            self.scene.rounded(
                dots.column(index as i32, pages as i32, size),
                size / 2,
                color,
            );
        }
    }

    /// Where an adjustable row has its two arrows.
    pub fn value_arrows(&self, row: Rectangle) -> (Rectangle, Rectangle) {
        let mut value = row
            .inset(self.metrics.gap / 2, 0)
            .cut_right(row.w() * 46 / 100);
        let arrow = self.metrics.unit / 2;
        (value.cut_left(arrow), value.cut_right(arrow))
    }

    fn row(&mut self, area: Rectangle, row: &Row, lit: bool) {
        let Metrics {
            unit,
            gap,
            radius,
            small,
            body,
            ..
        } = self.metrics;
        let (fill, ink) = self.colors(lit);
        let muted = if lit { ink } else { self.theme.muted };
        self.scene.rounded(area, radius, fill);
        let arrow = |area: Rectangle| area.centered(unit * 3 / 8, unit * 3 / 8);
        let mut text = area.inset(unit / 4, 0);
        let (back, forward) = self.value_arrows(area);
        match (&row.value, &row.command) {
            (Some(value), Command::Adjust(_)) => {
                self.scene.icon(arrow(back), Icon::Back, muted);
                self.scene.icon(arrow(forward), Icon::Forward, muted);
                let between = rect(back.right(), area.y(), forward.x() - back.right(), area.h());
                self.scene
                    .text(between, value, Style::new(body, ink).bold());
                text.cut_right(text.right() - back.x());
            }
            (Some(value), _) => {
                self.scene.text(
                    text.cut_right(area.w() / 4),
                    value,
                    Style::new(body, muted).right(),
                );
                text.cut_right(gap);
            }
            (None, _) => {
                self.scene.icon(arrow(forward), Icon::Forward, muted);
                text.cut_right(forward.w());
            }
        }
        match row.detail {
            Some(detail) => {
                let mut lines = text.centered(text.w(), unit * 17 / 20);
                self.scene.text(
                    lines.cut_top(unit * 19 / 40),
                    row.label,
                    Style::new(body, ink).bold().left(),
                );
                self.scene
                    .text(lines, detail, Style::new(small, muted).left());
            }
            None => self
                .scene
                .text(text, row.label, Style::new(body, ink).left()),
        }
    }
}
