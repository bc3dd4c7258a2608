//! Tap-the-crosses calibration and the "press each button" wizard.

use super::help::Cap;
use crate::gfx::{Layout, Point, Style, rect};
use crate::input::{Button, Calibrating, Mapping};
use crate::lang::Phrase;
use crate::shell::command::Command;
use crate::shell::ui::{Metrics, Ui};

pub const WIZARD: Phrase = Phrase("wizard-title");
pub const CALIBRATED: Phrase = Phrase("calibration-done");
pub const MAPPED: Phrase = Phrase("wizard-done");
pub const UNCHANGED: Phrase = Phrase("nothing-changed");
const WAIT_TO_CANCEL: Phrase = Phrase("wait-to-cancel");

pub fn draw_calibration(ui: &mut Ui, step: Option<Calibrating>) {
    let Metrics {
        screen,
        unit,
        small,
        body,
        ..
    } = ui.metrics;
    let theme = ui.theme;
    let (at, prompt, progress) = match step {
        Some(Calibrating::Cross {
            at,
            step,
            steps,
            again,
        }) => {
            let prompt = match again && step == 0 {
                true => Phrase("calibration-missed"),
                false => Phrase("calibration-tap"),
            };
            (at, prompt, format!("{} / {steps}", step + 1))
        }
        Some(Calibrating::Check { at }) => (at, Phrase("calibration-confirm"), String::new()),
        _ => return,
    };
    // The words keep to the half of the screen that the cross is not in.
    let middle = screen.center().y;
    let height = unit * 3 / 2;
    let top = if at.y <= middle {
        (at.y + unit * 3 / 4).max(middle - height / 2)
    } else {
        (at.y - unit * 3 / 4 - height).min(middle - height / 2)
    };
    let mut words = rect(0, top, screen.w(), height).inset(unit / 4, 0);
    ui.scene.text(
        words.cut_top(unit * 2 / 3),
        ui.translate(prompt),
        Style::new(body * 5 / 4, theme.text).bold(),
    );
    ui.scene.text(
        words.cut_top(unit * 2 / 5),
        progress,
        Style::new(small, theme.muted),
    );
    ui.scene.text(
        words,
        ui.translate(WAIT_TO_CANCEL),
        Style::new(small, theme.muted),
    );
    draw_cross(ui, at);
}

fn draw_cross(ui: &mut Ui, at: Point) {
    let unit = ui.metrics.unit;
    let around = |w: i32, h: i32| rect(at.x - w / 2, at.y - h / 2, w, h);
    let (arm, line, ring) = (unit | 1, (unit / 30) | 1, (unit * 3 / 5) | 1);
    ui.scene
        .outline(around(ring, ring), ring / 2, line + 1, ui.theme.accent);
    ui.scene.fill(around(arm, line), ui.theme.text);
    ui.scene.fill(around(line, arm), ui.theme.text);
    // Touches go to the calibration and never get here; this only says where the cross is.
    ui.touch_target("cross", around(unit, unit), Command::Focus(0));
}

fn purpose(button: Button) -> Phrase {
    match button {
        Button::Left => Phrase("wizard-press-left"),
        Button::Right => Phrase("wizard-press-right"),
        Button::Up => Phrase("wizard-press-up"),
        Button::Down => Phrase("wizard-press-down"),
        Button::A => Phrase("wizard-press-a"),
        Button::B => Phrase("wizard-press-b"),
        Button::X => Phrase("wizard-press-x"),
        Button::Y => Phrase("wizard-press-y"),
        Button::Start => Phrase("wizard-press-start"),
        Button::Select => Phrase("wizard-press-select"),
    }
}

pub fn draw_wizard(ui: &mut Ui, step: Option<Mapping>) {
    let Metrics {
        unit,
        gap,
        small,
        body,
        ..
    } = ui.metrics;
    let room = ui.header(ui.translate(WIZARD), None).inset(2 * gap, 0);
    let Some(Mapping::Ask {
        button,
        step,
        steps,
        optional,
    }) = step
    else {
        return;
    };
    let mut room = room.centered(room.w(), 4 * unit);
    let cap = Cap::of_button(button);
    let width = if button >= Button::Start {
        unit * 3
    } else {
        unit * 3 / 2
    };
    cap.draw(
        ui,
        room.cut_top(unit * 3 / 2).centered(width, unit * 3 / 2),
        true,
    );
    ui.scene.text(
        room.cut_top(unit),
        ui.translate(purpose(button)),
        Style::new(body * 5 / 4, ui.theme.text).bold(),
    );
    let note = Style::new(small, ui.theme.muted);
    ui.scene.text(
        room.cut_top(unit / 2),
        format_args!("{} / {steps}", step + 1),
        note,
    );
    let skip = Phrase("wizard-skip");
    ui.scene.text(
        room.cut_top(unit / 2),
        ui.translate(if optional { skip } else { WAIT_TO_CANCEL }),
        note,
    );
}
