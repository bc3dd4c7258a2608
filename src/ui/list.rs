//! A page of rows under a header.

use std::borrow::Cow;

use super::{Choice, Item, OnPress, Ui, draw_title, title_bar};
use crate::gfx::{Icon, Layout, Rectangle, Style, rect, text_width};

/// A line of a list: a link, or a setting with its value.
pub struct Row<I> {
    pub item: I,
    pub label: Cow<'static, str>,
    /// A second, smaller line.
    pub detail: Option<&'static str>,
    /// Shown at the right, between arrows if the row is adjustable.
    pub value: Option<String>,
    pub adjustable: bool,
}

/// Draws the rows on as many pages as they need. The focus picks the page.
pub fn list(ui: &mut Ui, title: &str, rows: Vec<Row<impl Item>>) {
    let m = ui.metrics;
    let two_lines = rows.iter().any(|row| row.detail.is_some());
    let height = m.unit.max(if two_lines { m.body + m.small + 6 } else { 0 });
    let most = ((m.column().h() - m.unit - 3 * m.gap) / (height + m.gap)).max(1);
    let pages = rows.len().div_ceil(most as usize).max(1);
    let per_page = rows.len().div_ceil(pages).max(1);
    let page = (ui.pointing.focus / per_page).min(pages - 1);

    ui.other_pages =
        (pages > 1).then(|| [pages - 1, 1].map(|step| (page + step) % pages * per_page));
    let next = ui.other_pages.map(|[_, focus]| OnPress::Focus(focus));
    let margin = if m.is_tiny() { m.gap } else { m.gap * 3 / 2 };
    let mut body = m.column();
    let mut bar = title_bar(ui, &mut body, next);
    if pages > 1 && !m.is_tiny() {
        let (count, width) = (format!("{}/{pages}", page + 1), m.unit * 3 / 4);
        ui.scene
            .text(bar.cut_right(width), count, ui.note_style().right());
        // Where there is room, the title stays in the middle.
        bar.cut_left(if bar.w() > 5 * m.unit { width } else { 0 });
    }
    draw_title(ui, bar, title);
    body = body.inset(margin, 0);
    body.cut_top(m.gap / 2);
    body.cut_bottom(m.gap / 2);
    let pitch = (body.h() / per_page as i32).min(height * 5 / 4 + m.gap);
    for (index, row) in rows.into_iter().enumerate() {
        let pages_away = (index / per_page) as i32 - page as i32;
        let y = body.y() + (index % per_page) as i32 * pitch + pages_away * m.panel.h();
        row.draw(ui, rect(body.x(), y, body.w(), (pitch - m.gap).max(height)));
    }
}

/// The choice that is `step` places after the current one, wrapping round at the ends.
pub fn cycle<T>(choices: &[T], is_current: impl Fn(&T) -> bool, step: i32) -> &T {
    let index = choices.iter().position(is_current).unwrap_or(0) as i32;
    &choices[(index + step).rem_euclid(choices.len() as i32) as usize]
}

impl<I: Item> Row<I> {
    pub fn link(item: I, label: impl Into<Cow<'static, str>>) -> Self {
        Row {
            item,
            label: label.into(),
            detail: None,
            value: None,
            adjustable: false,
        }
    }

    pub fn adjustable(item: I, label: &'static str, value: impl Into<String>) -> Self {
        Row {
            value: Some(value.into()),
            adjustable: true,
            ..Row::link(item, label)
        }
    }

    pub fn draw(self, ui: &mut Ui, area: Rectangle) {
        let m = ui.metrics;
        let mut room = area.inset(if m.is_tiny() { 2 * m.gap } else { m.unit / 4 }, 0);
        let mut detail_room = room;
        if self.detail.is_some() {
            detail_room = room.centered(room.w(), (m.unit * 17 / 20).max(m.body + m.small + 5));
            room = detail_room.cut_top((m.unit * 19 / 40).max(m.body + 3));
        }
        let value = self.value.unwrap_or_default();
        let arrow_width = if self.adjustable { m.unit * 3 / 8 } else { 0 };
        let needed = text_width(&value, ui.bold_style(m.body)) + 2 * arrow_width + m.gap;
        // Where there is room, the arrows of all rows line up.
        let aligned = if self.adjustable && !m.is_tiny() {
            area.w() * 2 / 5
        } else {
            0
        };
        let mut value_room = room.cut_right(needed.max(aligned).min(room.w() * 3 / 5));
        let back = value_room.cut_left(arrow_width);
        let forward = value_room.cut_right(arrow_width);
        let on_press = if self.adjustable {
            OnPress::Adjust(Choice::of(self.item), back.inset(-m.unit / 6, 0))
        } else {
            OnPress::Choose(Choice::of(self.item))
        };
        let lit = ui.add_target(area, on_press, true);
        if !m.panel.contains(area.top_left) {
            return;
        }

        let theme = ui.theme;
        let (fill, ink, muted) = if lit {
            (theme.accent, theme.on_accent, theme.on_accent)
        } else {
            (theme.plate(), theme.text, theme.muted)
        };
        let (scene, style) = (&mut ui.scene, Style::new(m.body, ink));
        scene.rounded(area, m.radius, fill);
        match self.detail {
            Some(detail) => {
                scene.text(room, self.label, style.bold().left());
                scene.text(detail_room, detail, Style::new(m.small, muted).left());
            }
            None => scene.text(room, self.label, style.left()),
        }
        if self.adjustable {
            scene.icon(back, Icon::Back, muted);
            scene.text(value_room, value, style.bold());
            scene.icon(forward, Icon::Forward, muted);
        } else {
            scene.text(value_room, value, Style::new(m.body, muted).right());
        }
    }
}
