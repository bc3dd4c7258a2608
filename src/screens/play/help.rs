//! How to play: a list of the controls that this device has.

use crate::games;
use crate::gfx::{Layout, MIN_TEXT_SIZE, Rectangle, Style, text_width};
use crate::input::{Button, TimedKey};
use crate::lang::Phrase;
use crate::screens::{Context, Role, Screen};
use crate::session::Session;
use crate::ui::{KeyCap, Ui, header};

/// The help for the open game.
pub struct HelpScreen;

/// One thing that the player can do, and how.
pub struct Control {
    action: Phrase,
    /// A gesture, or where else to find it.
    note: Option<Phrase>,
    caps: Vec<KeyCap>,
}

impl Screen for HelpScreen {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("help", Role::Page)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let Some(session) = &cx.session else { return };
        let m = ui.metrics;
        let margin = if m.is_tiny() { m.gap } else { 3 * m.gap };
        let mut room = header(ui, ui.translate(Phrase("help-title")), None).inset(margin, 0);
        room.cut_bottom(m.gap);
        let style = Style::new(m.small, ui.theme.accent_text).bold();
        ui.label(room.cut_top(m.small * 3 / 2), session.mode().aim, style);
        let controls = controls(session, cx);
        let pitch = (room.h() / controls.len().max(1) as i32).min(m.unit * 5 / 4);
        for control in controls {
            let mut area = room.cut_top(pitch);
            let rule = area.cut_top((m.gap / 4).max(1));
            ui.scene.fill(rule, ui.theme.card);
            control.draw(ui, area);
        }
    }
}

fn controls(session: &Session, cx: &Context) -> Vec<Control> {
    let mode = session.mode();
    let mut all = session.def.help(mode, cx.options());
    let is_withheld = |&button: &Button| session.is_withheld(button, cx.options());
    all.retain(|help| !help.buttons.iter().any(is_withheld));
    let mut explained = all.iter().flat_map(|help| &help.buttons);
    if !explained.any(|&button| session.is_pause_button(button)) {
        let buttons = mode.pause_button.into_iter().chain([Button::Start]);
        all.push(games::Help {
            does: Phrase("help-pause"),
            buttons: buttons.collect(),
            gesture: None,
        });
    }
    all.iter().filter_map(|it| Control::of(it, cx)).collect()
}

/// How long to press a timed key for one of these buttons, if that is more than a tap.
fn press_length(buttons: &[Button], cx: &Context) -> Option<Phrase> {
    let gives = |timed: &TimedKey| timed.gives.iter().position(|it| buttons.contains(&it.1));
    let has_own_key = buttons.len() > 2;
    let scheme = cx.scheme_in_hand(cx.purpose_in_game());
    let length = scheme.0.iter().filter_map(gives).min()?;
    (length > 0 && !has_own_key).then_some(TimedKey::LENGTH_NAMES[length])
}

/// The keys and on-screen buttons that press these buttons on this device.
fn caps(buttons: &[Button], cx: &Context) -> Vec<KeyCap> {
    let (controls, pad) = (&cx.hardware.controls, cx.pad());
    // With nothing plugged in yet, show the six buttons that every board can have.
    let assume_six = controls.buttons.is_empty() && !cx.hardware.has_touch();
    let has = |button| controls.buttons.contains(&button) || assume_six && button <= Button::B;
    let (scheme, mut caps) = (cx.scheme_in_hand(cx.purpose_in_game()), Vec::new());
    for &button in buttons {
        let gives = |timed: &&TimedKey| timed.gives.iter().any(|it| it.1 == button);
        let physical = match scheme.0.iter().find(gives).map(|it| &it.keys[..]) {
            Some(&[key]) => Some(KeyCap::of_button(key)),
            Some(_) => Some(KeyCap::Text("← + →")),
            _ if scheme.find(button).is_some_and(|it| it.keys.len() == 1) => None,
            _ if controls.keyboard => Some(KeyCap::of_keyboard(button)),
            _ if has(button) => Some(KeyCap::of_button(button)),
            _ if button == Button::Start && has(Button::B) => Some(KeyCap::Text("A+B")),
            _ => None,
        };
        let on_screen = pad.keys.iter().find(|key| key.button == button);
        let on_screen = on_screen.map(|key| KeyCap::Icon(key.icon));
        for cap in on_screen.into_iter().chain(physical) {
            if !caps.contains(&cap) {
                caps.push(cap);
            }
        }
    }
    caps
}

impl Control {
    /// What this button does in the open game, if the device has a way to do that.
    pub fn of_button(button: Button, session: &Session, cx: &Context) -> Option<Control> {
        let all = session.def.help(session.mode(), cx.options());
        Control::of(all.iter().find(|it| it.buttons.contains(&button))?, cx)
    }

    /// `None` if this device has no way to do it.
    fn of(help: &games::Help, cx: &Context) -> Option<Control> {
        let (action, caps) = (help.does, caps(&help.buttons, cx));
        let in_menu =
            |key: &games::Key| key.in_menu.is_some() && help.buttons.contains(&key.button);
        let only_in_menu = caps.is_empty() && cx.game_keys().iter().any(in_menu);
        let note = help
            .gesture
            .filter(|_| cx.hardware.has_touch())
            .or(press_length(&help.buttons, cx))
            .or(only_in_menu.then_some(Phrase("help-in-pause-menu")));
        (note.is_some() || !caps.is_empty()).then_some(Control { action, note, caps })
    }

    /// Where the line is short, the action has room first, then the note, then the key caps.
    pub fn draw(self, ui: &mut Ui, mut area: Rectangle) {
        let (m, action) = (ui.metrics, ui.translate(self.action));
        let size = m.body.min(area.h() / 2).max(MIN_TEXT_SIZE);
        let style = ui.bold_style(size).left();
        let note = self.note.map_or("", |note| ui.translate(note));
        let smallest = ui.bold_style(MIN_TEXT_SIZE);
        let least = |text| text_width(text, smallest);
        let two_lines = m.body + m.small + 2 * m.gap;
        let stacked = area.h() >= two_lines && !note.is_empty();
        let needed = if stacked {
            least(action).max(least(note))
        } else {
            least(action) + least(note) + 2 * m.gap
        };

        // On the narrowest line, how to do it matters more than what it does.
        let has_room = needed <= area.w() || note.is_empty();
        let action = if has_room { action } else { "" };
        let side = (area.h() - m.gap).min((m.unit * 13 / 20).max(16));
        let width = |cap: &KeyCap| side.max(cap.text_width(side) + 2 * m.gap);
        let (mut caps, spacing) = (self.caps, m.gap / 2 + 1);
        while caps.iter().map(|cap| width(cap) + spacing).sum::<i32>() + needed > area.w()
            && caps.pop().is_some()
        {}
        for cap in caps.iter().rev() {
            let place = area.cut_right(width(cap)).centered(width(cap), side);
            cap.draw(ui, place, false);
            area.cut_right(spacing);
        }

        if stacked {
            area = area.centered(area.w(), two_lines);
            ui.scene.text(area.cut_top(m.body + m.gap), action, style);
        } else {
            let width = text_width(action, style).min(area.w() - least(note) - m.gap);
            ui.scene
                .text(area.cut_left(width.max(least(action))), action, style);
            area.cut_left(m.gap);
        }
        ui.scene.text(area, note, ui.note_style().left());
    }
}
