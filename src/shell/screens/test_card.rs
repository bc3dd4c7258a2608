//! A picture that shows what is wrong with a panel: edges, named colours, touches and buttons.

use super::help::Cap;
use crate::gfx::{BLACK, Blend, Icon, Layout, Style, WHITE, rect, rgb};
use crate::input::Button;
use crate::lang::Phrase;
use crate::shell::Shell;
use crate::shell::command::Command;
use crate::shell::ui::{Metrics, Ui};

const BARS: [(Phrase, u32); 4] = [
    (Phrase("test-card-red"), 0xFF0000),
    (Phrase("test-card-green"), 0x00FF00),
    (Phrase("test-card-blue"), 0x0000FF),
    (Phrase("test-card-white"), 0xFFFFFF),
];
const GREYS: i32 = 16;

pub fn draw(shell: &Shell, ui: &mut Ui) {
    let Metrics {
        screen,
        unit,
        gap,
        small,
        body,
        ..
    } = ui.metrics;
    ui.theme = &crate::theme::DARK;
    ui.clear(BLACK);
    ui.scene.outline(screen, 0, 1, WHITE);
    let mut room = screen.inset(2 * gap, gap);

    let mut bar = room.cut_top(unit);
    let back = bar.cut_left(unit);
    let lit = ui.touch_target("back", back, Command::Back);
    ui.bare_icon(back, Icon::Back, lit);
    bar.cut_right(unit);
    let top = ui.translate(Phrase("test-card-top"));
    let size = format!("↑ {top}  {}×{}", screen.w(), screen.h());
    ui.scene.text(bar, size, Style::new(body, WHITE).bold());

    let leave = ui.translate(Phrase("test-card-leave"));
    ui.scene.text(
        room.cut_bottom(small * 2),
        leave,
        Style::new(small, ui.theme.muted),
    );
    let keypad = room.cut_bottom(unit + 3 * gap);
    for (at, button) in (0..).zip(Button::ALL) {
        let area = keypad.row(at / 5, 2, gap).column(at % 5, 5, gap);
        Cap::of_button(button).draw(ui, area, shell.buttons.is_down(button));
    }
    room.cut_bottom(2 * gap);

    let ramp = room.cut_bottom(unit / 3);
    for step in 0..GREYS {
        let grey = BLACK.mix(WHITE, (step * 255 / (GREYS - 1)) as u8);
        ui.scene.fill(ramp.column(step, GREYS, 0), grey);
    }
    for (at, (name, color)) in (0..).zip(BARS) {
        let mut column = room.column(at, BARS.len() as i32, 0);
        ui.scene.text(
            column.cut_top(body * 3 / 2),
            ui.translate(name),
            Style::new(body, WHITE),
        );
        ui.scene.fill(column, rgb(color));
    }

    for finger in shell.fingers.positions() {
        let color = rgb(0xFFD400);
        ui.scene.fill(rect(0, finger.y, screen.w(), 1), color);
        ui.scene.fill(rect(finger.x, 0, 1, screen.h()), color);
        let ring = rect(finger.x, finger.y, 1, 1).centered(unit, unit);
        ui.scene.outline(ring, unit / 2, gap / 2 + 1, color);
    }
}
