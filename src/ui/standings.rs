//! A table of the best results that can be read from across a room.

use super::Ui;
use crate::gfx::{Icon, Layout, MIN_TEXT_SIZE, Rectangle, Rgb888, Style, rgb, text_width};
use crate::theme::DARK;

/// Gold, silver and bronze.
pub const METALS: [Rgb888; 3] = [rgb(0xFFC94D), rgb(0xD4D9E8), rgb(0xD98C54)];

/// One place in a table.
pub struct Standing {
    /// Up to twelve letters.
    pub name: String,
    pub value: String,
    /// They tell of help that the player had.
    pub marks: Vec<Icon>,
}

/// A list of results, best first. Where there is room, the first three stand on a podium.
pub struct Standings<'a> {
    pub title: &'a str,
    /// What is ranked. A low heading shows only this.
    pub subtitle: &'a str,
    pub entries: &'a [Standing],
    /// How many places show, whether or not they are taken. At least four.
    pub places: usize,
    /// The index of an entry to light up.
    pub lit: Option<usize>,
}

impl Standings<'_> {
    pub fn draw(&self, ui: &mut Ui, mut heading: Rectangle, mut room: Rectangle) {
        let (m, theme) = (ui.metrics, ui.theme);
        if heading.h() >= 56 && heading.w() >= 300 {
            let line = heading.cut_bottom(heading.h() * 3 / 8);
            ui.scene
                .text(heading, self.title, ui.bold_style(m.title * 5 / 4));
            ui.scene
                .text(line, self.subtitle, Style::new(m.body, theme.muted));
        } else {
            ui.scene
                .title(heading, self.subtitle, ui.bold_style(m.title));
        }
        // A long name does not fit above a step of the podium.
        let width = |it: &Standing| text_width(&it.name, ui.bold_style(m.small));
        let steps = 3 * (self.entries.iter().take(3).map(width).max().unwrap_or(0) + m.gap);
        let (w, h) = (room.w(), room.h());
        let podium = if w >= 300 && w * 14 / 25 >= steps && w > h && h >= 150 {
            let podium = room.cut_left(w * 14 / 25);
            room.cut_left(m.margin());
            podium
        } else if h >= 260 && w >= steps.max(200) && w < h {
            let podium = room.cut_top(h * 2 / 5);
            room.cut_top(m.margin());
            podium
        } else {
            return self.draw_rows(ui, room, 0);
        };
        self.draw_podium(ui, podium);
        self.draw_rows(ui, room, METALS.len());
    }

    fn draw_podium(&self, ui: &mut Ui, room: Rectangle) {
        let (m, theme, scene) = (ui.metrics, ui.theme, &mut ui.scene);
        let size = (room.w() / 11).min(room.h() / 8);
        for (column, place, percent) in [(0, 1, 62), (1, 0, 78), (2, 2, 48)] {
            let mut above = room.column(column, 3, m.gap);
            let step = above.cut_bottom(room.h() * percent / 100);
            let face = scene.raised(step, m.radius, theme.depth(2 * size), METALS[place]);
            let mut face = face.inset(m.gap, m.gap / 2);
            face.cut_top((face.h() - 3 * size).clamp(0, size / 3));
            let ink = |size| Style::new(size, DARK.surface).bold();
            scene.text(face.cut_top(size * 3 / 2), place + 1, ink(size * 3 / 2));
            let Some(entry) = self.entries.get(place) else {
                continue;
            };
            scene.text(face.cut_top(size), &entry.value, ink(size * 3 / 4));
            let (side, count) = ((size * 2 / 3).min(face.h()), entry.marks.len() as i32);
            let mut marks = face.cut_top(side).centered(count * side, side);
            for &icon in &entry.marks {
                scene.icon(marks.cut_left(side), icon, DARK.surface);
            }
            let (line, mut color) = (above.cut_bottom(size * 3 / 2), theme.text);
            if self.lit == Some(place) {
                scene.rounded(line.inset(0, m.gap / 2), m.radius, theme.accent);
                color = theme.on_accent;
            }
            scene.text(line, &entry.name, Style::new(size, color).bold());
        }
    }

    fn draw_rows(&self, ui: &mut Ui, room: Rectangle, first: usize) {
        let (m, count) = (ui.metrics, (self.places - first) as i32);
        ui.panel(room, false);
        let room = room.inset(m.gap, if m.is_tiny() { 0 } else { m.gap });
        let fitting = (room.h() / count * 2 / 3).min(room.w() / 10);
        let size = fitting.max(MIN_TEXT_SIZE);
        for (index, place) in (0..).zip(first..self.places) {
            let (row, lit) = (room.row(index, count, 0), self.lit == Some(place));
            let (fill, ink) = ui.colors(lit);
            let muted = if lit { ink } else { ui.theme.muted };
            if lit {
                ui.scene.rounded(row, row.h() / 4, fill);
            }
            let mut row = row.inset(m.gap, 0);
            let number = row.cut_left(size * 5 / 4);
            ui.scene
                .text(number, place + 1, Style::new(size, muted).right());
            row.cut_left(size * 2 / 3);
            let Some(entry) = self.entries.get(place) else {
                continue;
            };
            let bold = Style::new(size, ink).bold();
            let least = Style::new(size.min(m.small), ink).bold();
            let needed = text_width(&entry.name, least) + text_width(&entry.value, bold) + m.gap;
            if needed > row.w() && row.h() >= 2 * least.size {
                let row = row.centered(row.w(), row.h().min(least.size * 5 / 2));
                ui.scene.text(row.row(0, 2, 0), &entry.name, least.left());
                ui.scene.text(row.row(1, 2, 0), &entry.value, least.right());
                continue;
            }
            let value = row.cut_right(text_width(&entry.value, bold).min(row.w() * 3 / 5));
            ui.scene.text(value, &entry.value, bold.right());
            row.cut_right(m.gap);
            for &icon in &entry.marks {
                ui.scene.icon(row.cut_right(size * 3 / 4), icon, muted);
            }
            ui.scene.text(row, &entry.name, bold.left());
        }
    }
}
