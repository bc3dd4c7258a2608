//! Calibrates the touchscreen: the player taps four crosses, and a fifth to confirm.

use super::{Context, Kind, Next, Screen};
use crate::gfx::{Layout, Point, Style, rect};
use crate::input::Calibrating;
use crate::lang::Phrase;
use crate::ui::{OnPress, Ui};

pub struct Calibration;

impl Screen for Calibration {
    fn name(&self) -> &'static str {
        "calibration"
    }

    fn kind(&self) -> Kind {
        Kind::Modal
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let (at, prompt, progress) = match cx.hardware.input.calibrating() {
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
        // The text stays in the half of the screen that the cross is not in.
        let (m, note) = (ui.metrics, ui.note_style());
        let (middle, height) = (m.screen.center().y, m.unit * 3 / 2);
        let top = if at.y <= middle {
            (at.y + m.unit * 3 / 4).max(middle - height / 2)
        } else {
            (at.y - m.unit * 3 / 4 - height).min(middle - height / 2)
        };
        let mut room = rect(0, top, m.screen.w(), height).inset(m.unit / 4, 0);
        let style = Style::new(m.body * 5 / 4, ui.theme.text).bold();
        (ui.scene).text(room.cut_top(m.unit * 2 / 3), ui.translate(prompt), style);
        ui.scene.text(room.cut_top(m.unit * 2 / 5), progress, note);
        (ui.scene).text(room, ui.translate(Phrase("wait-to-cancel")), note);
        draw_cross(ui, at);
    }

    fn enter(&mut self, cx: &mut Context) -> Next {
        cx.hardware.input.calibrate(cx.now);
        Next::Stay
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.hardware.input.end_setup();
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        let input = &cx.hardware.input;
        match input.calibrating() {
            Some(Calibrating::Done) => {
                (cx.profile).change_settings(cx.now, |it| it.learned = input.learned().clone());
                cx.show_toast(Phrase("calibration-done"));
            }
            Some(Calibrating::Reverted) => cx.show_toast(Phrase("nothing-changed")),
            _ => return Next::Stay,
        }
        Next::Back
    }
}

fn draw_cross(ui: &mut Ui, at: Point) {
    let unit = ui.metrics.unit;
    let around = |w: i32, h: i32| rect(at.x - w / 2, at.y - h / 2, w, h);
    let (arm, line, ring) = (unit | 1, (unit / 30) | 1, (unit * 3 / 5) | 1);
    (ui.scene).outline(around(ring, ring), ring / 2, line + 1, ui.theme.accent);
    ui.scene.fill(around(arm, line), ui.theme.text);
    ui.scene.fill(around(line, arm), ui.theme.text);
    // This target only tells scripts where the cross is.
    ui.touch_target("cross", around(unit, unit), OnPress::Choose);
}
