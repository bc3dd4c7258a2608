//! The title bar of a page.

use super::{OnPress, Ui};
use crate::gfx::{Icon, Layout, Rectangle};

/// Draws the title bar, and a panel for the page's contents. Returns the room on that panel.
pub fn header(ui: &mut Ui, title: &str, next: Option<OnPress>) -> Rectangle {
    let m = ui.metrics;
    let mut body = m.column();
    let bar = title_bar(ui, &mut body, next);
    draw_title(ui, bar, title);
    if body.h() > 6 * m.unit {
        body = body.inset(0, m.gap);
    }
    ui.panel(body, false);
    body
}

/// Takes a bar from the top of `room`, with a way out for fingers and perhaps a way to the next
/// page. Returns the place between the two.
pub fn title_bar(ui: &mut Ui, room: &mut Rectangle, next: Option<OnPress>) -> Rectangle {
    let m = ui.metrics;
    // The smallest screens have no room for a margin.
    room.cut_top(if room.h() > 7 * m.unit { m.gap } else { 0 });
    let mut bar = room.cut_top(m.unit);
    if !m.is_tiny() {
        bar = bar.inset(m.gap, 0);
    }
    // An arrow tells a player with buttons that left and right turn the page.
    if ui.pointing.touchscreen || matches!(next, Some(OnPress::TurnPage)) {
        let (left, right) = (bar.cut_left(m.unit), bar.cut_right(m.unit));
        let lit = ui.touch_target(left, OnPress::Back);
        let icon = if ui.pointing.touchscreen {
            Icon::Close
        } else {
            Icon::Back
        };
        ui.flat_icon_button(left, icon, lit);
        if let Some(on_press) = next {
            let lit = ui.touch_target(right, on_press);
            ui.flat_icon_button(right, Icon::Forward, lit);
        }
    }
    bar
}

pub fn draw_title(ui: &mut Ui, bar: Rectangle, title: &str) {
    ui.scene.title(bar, title, ui.bold_style(ui.metrics.title));
}
