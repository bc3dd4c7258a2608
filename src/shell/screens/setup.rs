//! Tap-the-crosses calibration and the "press each button" wizard.

use super::help::Cap;
use crate::gfx::{Layout, Point, Style, rect};
use crate::input::{Button, Calibrating, Mapping};
use crate::lang::Phrase;
use crate::shell::command::Command;
use crate::shell::ui::{Metrics, Ui};

pub const WIZARD: Phrase = Phrase("Set up buttons", "设置按键");
pub const CALIBRATED: Phrase = Phrase("Touch is calibrated", "触摸已校准");
pub const MAPPED: Phrase = Phrase("The buttons are ready", "按键已设置");
pub const UNCHANGED: Phrase = Phrase("Nothing was changed", "未作更改");
const WAIT_TO_CANCEL: Phrase = Phrase("Wait to cancel", "不操作即可取消");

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
                true => Phrase("Missed. Once more", "未点中，请再试一次"),
                false => Phrase("Tap the cross", "请点击十字中心"),
            };
            (at, prompt, format!("{} / {steps}", step + 1))
        }
        Some(Calibrating::Check { at }) => {
            (at, Phrase("Tap it to confirm", "点击以确认"), String::new())
        }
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
        ui.say(prompt),
        Style::new(body * 5 / 4, theme.text).bold(),
    );
    ui.scene.text(
        words.cut_top(unit * 2 / 5),
        progress,
        Style::new(small, theme.muted),
    );
    ui.scene.text(
        words,
        ui.say(WAIT_TO_CANCEL),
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
        Button::Left => Phrase("Press left", "请按左键"),
        Button::Right => Phrase("Press right", "请按右键"),
        Button::Up => Phrase("Press up", "请按上键"),
        Button::Down => Phrase("Press down", "请按下键"),
        Button::A => Phrase("Press A: choose", "请按 A 键：确定"),
        Button::B => Phrase("Press B: back", "请按 B 键：返回"),
        Button::X => Phrase("Press X: hold", "请按 X 键：暂存"),
        Button::Y => Phrase("Press Y: drop, hint", "请按 Y 键：直落、提示"),
        Button::Start => Phrase("Press Start: pause", "请按 Start 键：暂停"),
        Button::Select => Phrase("Press Select: leave", "请按 Select 键：离开"),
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
    let room = ui.header(ui.say(WIZARD), None).inset(2 * gap, 0);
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
        ui.say(purpose(button)),
        Style::new(body * 5 / 4, ui.theme.text).bold(),
    );
    let note = Style::new(small, ui.theme.muted);
    ui.scene.text(
        room.cut_top(unit / 2),
        format_args!("{} / {steps}", step + 1),
        note,
    );
    let skip = Phrase("To skip, press one already used", "按已用过的键可跳过");
    ui.scene.text(
        room.cut_top(unit / 2),
        ui.say(if optional { skip } else { WAIT_TO_CANCEL }),
        note,
    );
}
