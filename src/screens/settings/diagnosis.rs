//! `doctor`'s report, for a board that has no shell.

use crate::gfx::{Layout, Style, paragraph_height, wrap};
use crate::input::Button;
use crate::lang::Phrase;
use crate::screens::{Context, Event, Next, Role, Screen};
use crate::ui::{OnPress, Ui, header};

/// The report, a page at a time.
pub struct Diagnosis {
    report: String,
    /// It may be any number: the pages wrap round.
    page: i32,
}

impl Diagnosis {
    pub fn new(report: String) -> Diagnosis {
        Diagnosis { report, page: 0 }
    }
}

impl Screen for Diagnosis {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("diagnosis", Role::Page)
    }

    fn draw(&self, ui: &mut Ui, _: &Context) {
        let (m, title) = (ui.metrics, ui.translate(Phrase("diagnosis-title")));
        let mut body = header(ui, title, Some(OnPress::TurnPage)).inset(2 * m.gap, 0);
        let style = Style::new(m.small, ui.theme.text).left();
        let height = paragraph_height("x", body.w(), style);
        let footer = body.cut_bottom(height + m.gap);
        let mut lines = Vec::new();
        for line in self.report.lines().filter(|it| !it.is_empty()) {
            // The report's indents show what belongs together, but there is little room for them.
            let (style, indent) = match line.len() - line.trim_start().len() {
                0 => (style.bold(), 0),
                1..=2 => (style, 0),
                _ => (ui.note_style().left(), m.small),
            };
            let parts = wrap(line.trim_start(), body.w() - indent, style);
            lines.extend(parts.map(|text| (text, style, indent)));
        }
        let pages = Vec::from_iter(lines.chunks((body.h() / height).max(1) as usize));
        let page = self.page.rem_euclid(pages.len().max(1) as i32) as usize;
        for &(text, style, indent) in pages.get(page).copied().unwrap_or_default() {
            let mut row = body.cut_top(height);
            row.cut_left(indent);
            ui.scene.text(row, text, style);
        }
        let count = format!("{} / {}", page + 1, pages.len());
        ui.scene.text(footer, count, ui.note_style());
    }

    fn handle(&mut self, event: Event, _: &Context) -> Next {
        match event {
            Event::TurnPage(step) => self.page += step,
            Event::Press(press) if press.button == Button::A => self.page += 1,
            _ => return Next::Usual,
        }
        Next::Stay
    }
}
