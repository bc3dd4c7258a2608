//! How to play, with the controls that this device really has.

use crate::games::Help;
use crate::gfx::{Icon, Layout, Rect, Style, text_width};
use crate::input::Button;
use crate::lang::Phrase;
use crate::shell::Shell;
use crate::shell::pad::Pad;
use crate::shell::ui::{Metrics, Ui};

pub const TITLE: Phrase = Phrase("How to play", "玩法");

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

    pub fn draw(self, ui: &mut Ui, area: Rect, lit: bool) {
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

pub fn draw(shell: &Shell, ui: &mut Ui) {
    let Some(session) = &shell.session else {
        return;
    };
    let Metrics {
        unit,
        gap,
        small,
        body,
        ..
    } = ui.metrics;
    let (theme, mode, pad) = (ui.theme, session.game().mode(), shell.pad(&session.keys));
    let mut lines = (session.entry.help)(mode, shell.options());
    if !lines.iter().any(|line| {
        mode.pause_button
            .is_some_and(|it| line.buttons.contains(&it))
    }) {
        let buttons = mode
            .pause_button
            .into_iter()
            .chain([Button::Start])
            .collect();
        lines.push(Help {
            does: Phrase("Pause", "暂停"),
            buttons,
            gesture: None,
        });
    }
    let lines: Vec<_> = (lines.iter())
        .map(|line| {
            let gesture = line.gesture.filter(|_| shell.hardware.has_touch());
            (line.does, gesture, caps(shell, &pad, &line.buttons))
        })
        .filter(|(_, gesture, caps)| gesture.is_some() || !caps.is_empty())
        .collect();

    let mut room = ui.header(ui.say(TITLE), None).inset(3 * gap, 0);
    room.cut_bottom(gap);
    ui.scene.text(
        room.cut_top(small * 3 / 2),
        ui.say(mode.aim),
        Style::new(small, theme.accent).bold(),
    );
    let pitch = (room.h() / lines.len().max(1) as i32).min(unit * 11 / 10);
    for (does, gesture, caps) in lines {
        let mut line = room.cut_top(pitch);
        let side = (pitch - gap).min(unit * 7 / 10);
        for cap in caps.into_iter().rev() {
            let width = match cap {
                Cap::Text(text) => {
                    text_width(text, Style::new(side / 2, theme.text).bold()) + 2 * gap
                }
                Cap::Icon(_) => side,
            };
            let width = width.max(side);
            cap.draw(ui, line.cut_right(width).centered(width, side), false);
            line.cut_right(gap / 2 + 1);
        }
        let label = Style::new(body, theme.text).bold().left();
        let hint = Style::new(small, theme.muted).left();
        match gesture {
            Some(gesture) if pitch >= body + small + 2 * gap => {
                let mut words = line.centered(line.w(), body + small + 2 * gap);
                ui.scene
                    .text(words.cut_top(body + gap), ui.say(does), label);
                ui.scene.text(words, ui.say(gesture), hint);
            }
            Some(gesture) => {
                ui.scene.text(
                    line.cut_top(pitch / 2),
                    ui.say(does),
                    Style {
                        size: small,
                        ..label
                    },
                );
                ui.scene.text(
                    line,
                    ui.say(gesture),
                    Style {
                        size: small * 9 / 10,
                        ..hint
                    },
                );
            }
            None if pitch >= body + small + 2 * gap => ui.scene.text(line, ui.say(does), label),
            None => ui.scene.text(
                line,
                ui.say(does),
                Style {
                    size: small,
                    ..label
                },
            ),
        }
    }
}
