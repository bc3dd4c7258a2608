//! A page of rows under a header.

use super::{Metrics, Name, OnPress, Ui, header};
use crate::gfx::{Icon, Layout, Rectangle, Style, rect};

pub struct Row {
    pub name: Name,
    pub label: &'static str,
    /// A second, smaller line.
    pub detail: Option<&'static str>,
    /// Shown at the right, between arrows if the row is adjustable.
    pub value: Option<String>,
    pub on_press: OnPress,
}

/// Draws the rows on as many pages as they need. The focus picks the page.
pub fn list(ui: &mut Ui, title: &str, rows: Vec<Row>) {
    let m = ui.metrics;
    let most = ((m.screen.h() - m.unit - 2 * m.gap) / (m.unit + m.gap)).max(1);
    let pages = rows.len().div_ceil(most as usize).max(1);
    let per_page = rows.len().div_ceil(pages).max(1);
    let page = (ui.pointing.focus / per_page).min(pages - 1);

    let next = (pages > 1).then(|| OnPress::Focus((page + 1) % pages * per_page));
    let mut body = header(ui, title, next).inset(m.gap + m.gap / 2, 0);
    body.cut_top(m.gap / 2);
    if pages > 1 {
        page_dots(ui, body.cut_bottom(2 * m.gap + m.gap / 2), page, pages);
    }
    let pitch = (body.h() / per_page as i32).min(m.unit * 5 / 4 + m.gap);
    for (index, row) in rows.into_iter().enumerate() {
        let pages_away = (index / per_page) as i32 - page as i32;
        let y = body.y() + (index % per_page) as i32 * pitch + pages_away * m.screen.h();
        let area = rect(body.x(), y, body.w(), (pitch - m.gap).max(m.unit));
        let lit = ui.add_target(row.name.clone(), area, row.on_press, true);
        if pages_away == 0 {
            row.draw(ui, area, lit);
        }
    }
}

fn page_dots(ui: &mut Ui, area: Rectangle, page: usize, pages: usize) {
    let (size, theme) = (ui.metrics.gap + 1, ui.theme);
    let dots = area.centered((2 * pages as i32 - 1) * size, size);
    for index in 0..pages {
        let color = if index == page {
            theme.accent
        } else {
            theme.cell
        };
        let dot = dots.column(index as i32, pages as i32, size);
        ui.scene.rounded(dot, size / 2, color);
    }
}

/// Where an adjustable row has its two arrows.
pub fn value_arrows(m: Metrics, row: Rectangle) -> (Rectangle, Rectangle) {
    let mut value = row.inset(m.gap / 2, 0).cut_right(row.w() * 46 / 100);
    (value.cut_left(m.unit / 2), value.cut_right(m.unit / 2))
}

/// The choice that is `step` places after the current one, wrapping round at the ends.
pub fn cycle<T>(choices: &[T], is_current: impl Fn(&T) -> bool, step: i32) -> &T {
    let index = choices.iter().position(is_current).unwrap_or(0) as i32;
    &choices[(index + step).rem_euclid(choices.len() as i32) as usize]
}

impl Row {
    pub fn link(name: impl Into<Name>, label: &'static str) -> Self {
        Row {
            name: name.into(),
            label,
            detail: None,
            value: None,
            on_press: OnPress::Choose,
        }
    }

    pub fn adjustable(name: &'static str, label: &'static str, value: String) -> Self {
        Row {
            value: Some(value),
            on_press: OnPress::Adjust,
            ..Row::link(name, label)
        }
    }

    fn draw(&self, ui: &mut Ui, area: Rectangle, lit: bool) {
        let (m, (fill, ink)) = (ui.metrics, ui.colors(lit));
        let muted = if lit { ink } else { ui.theme.muted };
        let (scene, style) = (&mut ui.scene, Style::new(m.body, ink));
        scene.rounded(area, m.radius, fill);
        let arrow = |area: Rectangle| area.centered(m.unit * 3 / 8, m.unit * 3 / 8);
        let mut text = area.inset(m.unit / 4, 0);
        let (back, forward) = value_arrows(m, area);
        match &self.value {
            Some(value) if self.on_press == OnPress::Adjust => {
                scene.icon(arrow(back), Icon::Back, muted);
                scene.icon(arrow(forward), Icon::Forward, muted);
                let between = rect(back.right(), area.y(), forward.x() - back.right(), area.h());
                scene.text(between, value, style.bold());
                text.cut_right(text.right() - back.x());
            }
            Some(value) => {
                let style = Style::new(m.body, muted).right();
                scene.text(text.cut_right(area.w() / 4), value, style);
                text.cut_right(m.gap);
            }
            None => {
                scene.icon(arrow(forward), Icon::Forward, muted);
                text.cut_right(forward.w());
            }
        }
        let Some(detail) = self.detail else {
            return scene.text(text, self.label, style.left());
        };
        let mut lines = text.centered(text.w(), m.unit * 17 / 20);
        scene.text(
            lines.cut_top(m.unit * 19 / 40),
            self.label,
            style.bold().left(),
        );
        scene.text(lines, detail, Style::new(m.small, muted).left());
    }
}
