//! The title bar of a page.

use super::{OnPress, Ui};
use crate::gfx::{Icon, Layout, Rectangle, Style};

/// Draws the title, a way back and perhaps a way to the next page. Returns the room beneath.
pub fn header(ui: &mut Ui, title: &str, next: Option<OnPress>) -> Rectangle {
    let (m, mut body) = (ui.metrics, ui.metrics.column());
    // The smallest screens have no room for a margin.
    body.cut_top(if body.h() > 6 * m.unit { m.gap } else { 0 });
    let mut bar = body.cut_top(m.unit).inset(m.gap, 0);
    let (left, right) = (bar.cut_left(m.unit), bar.cut_right(m.unit));
    if ui.pointing.touchscreen {
        let lit = ui.touch_target("back", left, OnPress::Back);
        ui.flat_icon_button(left, Icon::Back, lit);
    }
    if let Some(on_press) = next {
        let lit = ui.touch_target("next", right, on_press);
        ui.flat_icon_button(right, Icon::Forward, lit);
    }
    let style = Style::new(m.title * 9 / 10, ui.theme.text).bold();
    ui.scene.text(bar, title, style);
    body
}
