//! How to play, with the controls that this device really has.

use crate::games::Help;
use crate::gfx::{Icon, Layout, Rectangle, Style, text_width};
use crate::input::Button;
use crate::lang::Phrase;
use crate::shell::Shell;
use crate::shell::pad::Pad;
use crate::shell::play::Session;
use crate::shell::ui::{Metrics, Ui};

pub const TITLE: Phrase = Phrase("help-title");

/// A picture of something to press.
#[derive(Clone, Copy, PartialEq)]
pub enum Cap {
    Icon(Icon),
    Text(&'static str),
}

impl Cap {
    pub fn of_button(button: Button) -> Cap {
        let icons = [Icon::Left, Icon::Right, Icon::Up, Icon::Down];
        match icons.get(button as usize) {
            Some(&icon) => Cap::Icon(icon),
            None => {
                Cap::Text(["A", "B", "X", "Y", "Start", "Select"][button as usize - icons.len()])
            }
        }
    }

    fn of_key(button: Button) -> Cap {
        match button {
            Button::A => Cap::Text("Z"),
            Button::B => Cap::Text("X"),
            Button::X => Cap::Text("C"),
            Button::Y => Cap::Text("Space"),
            Button::Start => Cap::Text("Enter"),
            Button::Select => Cap::Text("Esc"),
            direction => Cap::of_button(direction),
        }
    }

    pub fn draw(self, ui: &mut Ui, area: Rectangle, lit: bool) {
        match self {
            Cap::Icon(icon) => ui.icon_face(area, icon, lit),
            Cap::Text(text) => {
                let (fill, ink) = ui.colors(lit);
                let style = Style::new(area.h() / 2, ink).bold();
                ui.scene.rounded(area, area.h() / 5, fill);
                ui.scene.text(area.inset(2, 0), text, style);
            }
        }
    }
}

/// What there is on this device to press these buttons with.
fn caps(shell: &Shell, pad: &Pad, buttons: &[Button]) -> Vec<Cap> {
    let controls = &shell.hardware.controls;
    // With nothing plugged in yet, the six buttons that every board can have.
    let bare = controls.buttons.is_empty() && !shell.hardware.has_touch();
    let mut caps = Vec::new();
    for &button in buttons {
        let physical = match button {
            _ if controls.keyboard => Some(Cap::of_key(button)),
            _ if controls.buttons.contains(&button) => Some(Cap::of_button(button)),
            Button::Start if bare || controls.buttons.contains(&Button::B) => {
                Some(Cap::Text("A+B"))
            }
            _ => (bare && button <= Button::B).then(|| Cap::of_button(button)),
        };
        let on_screen = pad
            .keys()
            .find(|key| key.button == button)
            .map(|key| Cap::Icon(key.icon));
        for cap in on_screen.into_iter().chain(physical) {
            if !caps.contains(&cap) {
                caps.push(cap);
            }
        }
    }
    caps
}

/// One thing that the player can do, and with what.
struct Line {
    does: Phrase,
    /// A gesture, or where else to find it.
    note: Option<Phrase>,
    caps: Vec<Cap>,
}

fn lines(shell: &Shell, session: &Session) -> Vec<Line> {
    let (mode, pad) = (session.game().mode(), shell.pad(&session.keys));
    let mut all = session.entry.help(mode, shell.options());
    let pauses = |help: &Help| {
        mode.pause_button
            .is_some_and(|it| help.buttons.contains(&it))
    };
    if !all.iter().any(pauses) {
        let buttons = mode
            .pause_button
            .into_iter()
            .chain([Button::Start])
            .collect();
        all.push(Help {
            does: Phrase("help-pause"),
            buttons,
            gesture: None,
        });
    }
    let line = |help: Help| {
        let caps = caps(shell, &pad, &help.buttons);
        let in_menu = caps.is_empty()
            && shell
                .menu_keys()
                .any(|(key, _)| help.buttons.contains(&key));
        let note = (help.gesture.filter(|_| shell.hardware.has_touch()))
            .or(in_menu.then_some(Phrase("help-in-pause-menu")));
        (note.is_some() || !caps.is_empty()).then_some(Line {
            does: help.does,
            note,
            caps,
        })
    };
    all.into_iter().filter_map(line).collect()
}

pub fn draw(shell: &Shell, ui: &mut Ui) {
    let Some(session) = &shell.session else {
        return;
    };
    let Metrics {
        unit, gap, small, ..
    } = ui.metrics;
    let lines = lines(shell, session);
    let mut room = ui.header(ui.translate(TITLE), None).inset(3 * gap, 0);
    room.cut_bottom(gap);
    let aim = ui.translate(session.game().mode().aim);
    let mut heading = room.cut_top(small * 3 / 2);
    ui.scene.text(
        heading.cut_top(small * 5 / 4),
        aim,
        Style::new(small, ui.theme.accent).bold(),
    );
    let pitch = (room.h() / lines.len().max(1) as i32).min(unit * 5 / 4);
    for line in lines {
        let mut area = room.cut_top(pitch);
        ui.scene.fill(area.cut_top((gap / 4).max(1)), ui.theme.card);
        draw_line(ui, line, area);
    }
}

fn draw_line(ui: &mut Ui, Line { does, note, caps }: Line, mut area: Rectangle) {
    let Metrics {
        unit,
        gap,
        small,
        body,
        ..
    } = ui.metrics;
    let side = (area.h() - gap).min(unit * 13 / 20);
    for cap in caps.into_iter().rev() {
        let label = match cap {
            Cap::Text(text) => text_width(text, Style::new(side / 2, ui.theme.text).bold()),
            Cap::Icon(_) => 0,
        };
        let width = side.max(label + 2 * gap);
        cap.draw(ui, area.cut_right(width).centered(width, side), false);
        area.cut_right(gap / 2 + 1);
    }
    let label = Style::new(body.min(area.h() / 2), ui.theme.text)
        .bold()
        .left();
    let Some(note) = note else {
        return ui.scene.text(area, ui.translate(does), label);
    };
    if area.h() >= body + small + 2 * gap {
        area = area.centered(area.w(), body + small + 2 * gap);
        ui.scene
            .text(area.cut_top(body + gap), ui.translate(does), label);
    } else {
        let width = text_width(ui.translate(does), label).min(area.w() / 2);
        ui.scene
            .text(area.cut_left(width + 1), ui.translate(does), label);
        area.cut_left(gap + gap / 2);
    }
    ui.scene.text(
        area,
        ui.translate(note),
        Style::new(small, ui.theme.muted).left(),
    );
}
