//! Asks for the kiosk's button sequence.

use crate::gfx::{Icon, Layout, Style};
use crate::input::Button;
use crate::kiosk::opens_lock;
use crate::lang::Phrase;
use crate::screens::{Context, Event, Next, Role, Screen};
use crate::ui::{KeyCap, OnPress, Ui, header, keypad};

/// The screen that stands between a visitor and what is locked.
pub struct LockScreen {
    entered: Vec<Button>,
    /// What the right sequence leads to.
    then: Next,
}

impl LockScreen {
    pub fn new(then: Next) -> Self {
        let entered = Vec::new();
        LockScreen { entered, then }
    }
}

impl Screen for LockScreen {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("locked", Role::Modal)
    }

    fn draw(&self, ui: &mut Ui, _: &Context) {
        let (m, theme) = (ui.metrics, ui.theme);
        let mut room = header(ui, ui.translate(Phrase("lock-title")), None).inset(m.gap, m.gap);
        if ui.pointing.touchscreen {
            for (button, area) in keypad(room.cut_bottom(2 * m.unit + m.gap), m.gap) {
                ui.touch_target(area, OnPress::Hold(button));
                match KeyCap::of_button(button) {
                    KeyCap::Icon(icon) => ui.icon_button(area, icon, false),
                    KeyCap::Text(text) => ui.text_button(area, text, false),
                }
            }
        }
        let mut room = room.centered(room.w(), (m.unit * 5 / 2).min(room.h()));
        ui.scene.icon(room.cut_top(m.unit), Icon::Lock, theme.muted);
        let prompt = ui.translate(Phrase("lock-prompt"));
        let style = Style::new(m.body, theme.text);
        ui.scene.text(room.cut_top(m.unit * 3 / 4), prompt, style);
        let dots = "•".repeat(self.entered.len().min(12));
        ui.scene
            .text(room, dots, Style::new(m.title, theme.accent_text).bold());
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        let Event::Press(press) = event else {
            return Next::Usual;
        };
        self.entered.push(press.button);
        match opens_lock(&cx.config.kiosk, &self.entered) {
            None => Next::Stay,
            Some(false) => Next::Back,
            Some(true) => Next::Back.then(std::mem::replace(&mut self.then, Next::Stay)),
        }
    }
}
