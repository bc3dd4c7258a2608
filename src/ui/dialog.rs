//! A card over the dimmed screen: a title, room for a body, and buttons.

use super::{Item, Metrics, Ui};
use crate::gfx::{Blend, Layout, MIN_TEXT_SIZE, Rectangle, Style, paragraph_height, rgb, wrap};
use crate::lang::Phrase;

/// Draws a question with a button for each item and label. The first has the focus when its
/// screen opens.
pub fn dialog(ui: &mut Ui, title: Phrase, buttons: Vec<(impl Item, Phrase)>) {
    draw_card(ui, title, 0, buttons);
}

/// Draws a dialog with some sentences as its body.
pub fn message(ui: &mut Ui, title: Phrase, text: &str, buttons: Vec<(impl Item, Phrase)>) {
    let m = ui.metrics;
    let style = Style::new((m.small + m.body) / 2, ui.theme.text);
    let height = paragraph_height(text, width(m) - 2 * margin(m), style);
    let mut body = draw_card(ui, title, height + margin(m) + m.gap, buttons);
    body.cut_bottom(margin(m));
    ui.scene.paragraph(body, text, style);
}

/// Leaves room for a body of up to that height, and returns the body's area.
fn draw_card(
    ui: &mut Ui,
    title: Phrase,
    body_height: i32,
    buttons: Vec<(impl Item, Phrase)>,
) -> Rectangle {
    let (m, theme, screen) = (ui.metrics, ui.theme, ui.metrics.screen);
    // What lies behind can no longer be pressed or read.
    ui.clear_targets();
    ui.scene.cover_texts(m.panel);
    let veil = theme.well.with_alpha(if theme.dark { 90 } else { 150 });
    ui.scene.fill(m.panel, veil);

    let (count, pitch) = (buttons.len() as i32, m.unit + m.gap);
    let height = |rows: i32| m.unit + body_height + rows * pitch + margin(m);
    let two_columns = count > 1 && height(count) > screen.h() * 4 / 5;
    let rows = if two_columns { (count + 1) / 2 } else { count };
    let card = screen.centered(width(m), height(rows).min(screen.h() - m.gap));
    ui.panel(card, false);
    if theme.dark {
        ui.scene
            .outline(card, m.radius * 3 / 2, (m.gap / 4).max(1), theme.cell);
    }

    let mut body = card.inset(margin(m), 0);
    body.cut_bottom(margin(m));
    let grid = body.cut_bottom(rows * pitch - m.gap);
    body.cut_top(m.gap / 2);
    let line = body.cut_top(m.unit.min(body.h()));
    ui.label(line, title, ui.bold_style(m.title));
    button_grid(ui, grid, rows, buttons);
    body
}

/// Splits a message into parts that each fit a dialog with one button, at the smallest size.
pub fn message_pages(m: Metrics, text: &str) -> Vec<String> {
    let style = Style::new(m.small.min(MIN_TEXT_SIZE + 2), rgb(0));
    let room = m.screen.h() - 2 * (m.unit + m.gap + margin(m));
    let per_page = room / paragraph_height("x", width(m), style);
    let lines: Vec<_> = wrap(text, width(m) - 2 * margin(m), style).collect();
    if lines.len() <= per_page as usize {
        return vec![text.into()];
    }
    let pages = lines.chunks(per_page.max(1) as usize);
    pages.map(|lines| lines.join("\n")).collect()
}

/// Draws buttons on that many rows: in one column if they fit, else in two.
pub fn button_grid(ui: &mut Ui, grid: Rectangle, rows: i32, buttons: Vec<(impl Item, Phrase)>) {
    let (gap, count) = (ui.metrics.gap, buttons.len() as i32);
    // These buttons always show their focus, as it marks the obvious choice.
    ui.pointing.show_focus = true;
    // With an odd number of buttons in two columns, the first has a row to itself.
    let odd = count % 2;
    for (index, (item, label)) in (0..).zip(buttons) {
        let area = if count > rows && index >= odd {
            grid.row((index + odd) / 2, rows, gap)
                .column((index + odd) % 2, 2, gap)
        } else {
            grid.row(index, rows, gap)
        };
        let lit = ui.target(item, area);
        ui.text_button(area, ui.translate(label), lit);
    }
}

fn margin(m: Metrics) -> i32 {
    if m.is_tiny() { m.gap } else { 2 * m.gap }
}

fn width(m: Metrics) -> i32 {
    (m.unit * 13 / 2)
        .max(160)
        .min(m.screen.w() - 2 * margin(m) + m.gap)
}
