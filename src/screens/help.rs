//! How to play, with the controls that this device really has.

use super::{Context, Screen};
use crate::games;
use crate::gfx::{Layout, Rectangle, Style, text_width};
use crate::input::Button;
use crate::lang::Phrase;
use crate::session::Session;
use crate::ui::{KeyCap, Ui, header};

pub struct Help;

/// One thing that the player can do, and how.
struct Control {
    action: Phrase,
    /// A gesture, or where else to find it.
    note: Option<Phrase>,
    caps: Vec<KeyCap>,
}

impl Screen for Help {
    fn name(&self) -> &'static str {
        "help"
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let Some(session) = &cx.session else { return };
        let (m, controls) = (ui.metrics, controls(session, cx));
        let mut room = header(ui, ui.translate(Phrase("help-title")), None).inset(3 * m.gap, 0);
        room.cut_bottom(m.gap);
        let heading = room.cut_top(m.small * 3 / 2).cut_top(m.small * 5 / 4);
        let aim = ui.translate(session.game().mode().aim);
        (ui.scene).text(heading, aim, Style::new(m.small, ui.theme.accent).bold());
        let pitch = (room.h() / controls.len().max(1) as i32).min(m.unit * 5 / 4);
        for control in controls {
            let mut area = room.cut_top(pitch);
            (ui.scene).fill(area.cut_top((m.gap / 4).max(1)), ui.theme.card);
            control.draw(ui, area);
        }
    }
}

fn controls(session: &Session, cx: &Context) -> Vec<Control> {
    let (mode, keys) = (session.game().mode(), cx.game_keys());
    let mut all = session.def.help(mode, cx.profile.options());
    let mut explained = all.iter().flat_map(|help| &help.buttons);
    if !explained.any(|&button| session.is_pause_button(button)) {
        all.push(games::Help {
            does: Phrase("help-pause"),
            buttons: (mode.pause_button.into_iter().chain([Button::Start])).collect(),
            gesture: None,
        });
    }
    let control = |help: games::Help| {
        let (action, caps) = (help.does, caps(&help.buttons, cx));
        let in_menu =
            |key: &games::Key| key.in_menu.is_some() && help.buttons.contains(&key.button);
        let only_in_menu = caps.is_empty() && keys.iter().any(in_menu);
        let note = (help.gesture.filter(|_| cx.hardware.has_touch()))
            .or(only_in_menu.then_some(Phrase("help-in-pause-menu")));
        (note.is_some() || !caps.is_empty()).then_some(Control { action, note, caps })
    };
    all.into_iter().filter_map(control).collect()
}

/// The keys and on-screen buttons that press these buttons on this device.
fn caps(buttons: &[Button], cx: &Context) -> Vec<KeyCap> {
    let (controls, pad) = (cx.hardware.input.controls(), cx.pad());
    // With nothing plugged in yet, show the six buttons that every board can have.
    let assume_six = controls.buttons.is_empty() && !cx.hardware.has_touch();
    let has = |button| controls.buttons.contains(&button) || assume_six && button <= Button::B;
    let mut caps = Vec::new();
    for &button in buttons {
        let physical = match button {
            _ if controls.keyboard => Some(KeyCap::of_keyboard(button)),
            _ if has(button) => Some(KeyCap::of_button(button)),
            Button::Start if has(Button::B) => Some(KeyCap::Text("A+B")),
            _ => None,
        };
        let on_screen = pad.keys.iter().find(|key| key.button == button);
        for cap in (on_screen.map(|key| KeyCap::Icon(key.icon)).into_iter()).chain(physical) {
            if !caps.contains(&cap) {
                caps.push(cap);
            }
        }
    }
    caps
}

impl Control {
    fn draw(self, ui: &mut Ui, mut area: Rectangle) {
        let (m, action) = (ui.metrics, ui.translate(self.action));
        let side = (area.h() - m.gap).min(m.unit * 13 / 20);
        for cap in self.caps.into_iter().rev() {
            let width = side.max(cap.text_width(side) + 2 * m.gap);
            cap.draw(ui, area.cut_right(width).centered(width, side), false);
            area.cut_right(m.gap / 2 + 1);
        }
        let size = m.body.min(area.h() / 2);
        let style = Style::new(size, ui.theme.text).bold().left();
        let Some(note) = self.note else {
            return ui.scene.text(area, action, style);
        };
        let two_lines = m.body + m.small + 2 * m.gap;
        if area.h() >= two_lines {
            area = area.centered(area.w(), two_lines);
            ui.scene.text(area.cut_top(m.body + m.gap), action, style);
        } else {
            let width = text_width(action, style).min(area.w() / 2);
            ui.scene.text(area.cut_left(width + 1), action, style);
            area.cut_left(m.gap + m.gap / 2);
        }
        (ui.scene).text(area, ui.translate(note), ui.note_style().left());
    }
}
