//! Learns a controller: the player presses each button in turn.

use serde_json::{Value, json};

use super::{Context, Kind, Next, Screen};
use crate::gfx::{Layout, Style};
use crate::input::{Button, DeviceId, Mapping};
use crate::lang::Phrase;
use crate::ui::{KeyCap, Ui, header};

pub struct Wizard {
    /// `None` learns whichever device is pressed first.
    pub device: Option<DeviceId>,
}

impl Screen for Wizard {
    fn name(&self) -> &'static str {
        "wizard"
    }

    fn kind(&self) -> Kind {
        Kind::Modal
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let (m, note) = (ui.metrics, ui.note_style());
        let room = header(ui, ui.translate(Phrase("wizard-title")), None).inset(2 * m.gap, 0);
        let Some(Mapping::Ask {
            button,
            step,
            steps,
            optional,
        }) = cx.hardware.input.mapping()
        else {
            return;
        };
        let mut room = room.centered(room.w(), 4 * m.unit);
        let height = m.unit * 3 / 2;
        let width = if button >= Button::Start {
            m.unit * 3
        } else {
            height
        };
        KeyCap::of_button(button).draw(ui, room.cut_top(height).centered(width, height), true);
        let style = Style::new(m.body * 5 / 4, ui.theme.text).bold();
        (ui.scene).text(room.cut_top(m.unit), ui.translate(prompt(button)), style);
        let progress = format!("{} / {steps}", step + 1);
        ui.scene.text(room.cut_top(m.unit / 2), progress, note);
        let way_out = match optional {
            true => Phrase("wizard-skip"),
            false => Phrase("wait-to-cancel"),
        };
        (ui.scene).text(room.cut_top(m.unit / 2), ui.translate(way_out), note);
    }

    fn enter(&mut self, cx: &mut Context) -> Next {
        cx.hardware.input.map_buttons(self.device, cx.now);
        Next::Stay
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.hardware.input.end_setup();
    }

    fn update(&mut self, cx: &mut Context) -> Next {
        let input = &cx.hardware.input;
        match input.mapping() {
            Some(Mapping::Done) => {
                (cx.profile).change_settings(cx.now, |it| it.learned = input.learned().clone());
                cx.show_toast(Phrase("wizard-done"));
            }
            Some(Mapping::Abandoned) => cx.show_toast(Phrase("nothing-changed")),
            _ => return Next::Stay,
        }
        Next::Back
    }

    fn report(&self, state: &mut Value, cx: &Context) {
        if let Some(Mapping::Ask { button, .. }) = cx.hardware.input.mapping() {
            state["asking"] = json!(button);
        }
    }
}

fn prompt(button: Button) -> Phrase {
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
