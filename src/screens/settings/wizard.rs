//! Learns a controller: the player presses each button in turn.

use evdev::KeyCode as K;

use crate::Millis;
use crate::gfx::Layout;
use crate::input::{Binding, Button, Controller, DeviceId, InputMode, RawInput, Setup, Source};
use crate::lang::Phrase;
use crate::screens::{Context, Event, Next, Role, Screen};
use crate::ui::{KeyCap, OnPress, Ui, header};

const TIMEOUT: Millis = 15_000;
/// A third key that is the last, or is beside a knob, is most use as a.
const FEW_KEYS: [Button; 10] = {
    use Button::*;
    [Left, Right, A, B, Up, Down, X, Y, Start, Select]
};
/// Somebody who types soon presses one of these, and a pad that types letters does not.
const TYPING_KEYS: [K; 4] = [K::KEY_ESC, K::KEY_ENTER, K::KEY_SPACE, K::KEY_BACKSPACE];

/// The buttons that have been learned so far.
#[derive(Default)]
pub struct Wizard {
    /// `None` learns whichever controller is pressed first.
    controller: Option<Controller>,
    /// It came by itself, for a controller that has every button, such as a keyboard.
    unasked: bool,
    has_few_keys: bool,
    /// How many buttons have been answered or skipped.
    step: usize,
    answers: Vec<(DeviceId, Binding)>,
    give_up_at: Millis,
}

impl Wizard {
    pub fn new(controller: Option<Controller>) -> Self {
        Wizard {
            controller,
            ..Wizard::default()
        }
    }

    /// For a controller on which somebody pressed a key that means nothing.
    pub fn offered(controller: Controller, cx: &Context) -> Self {
        let info = cx.hardware.controls.info(controller);
        Wizard {
            unasked: info.is_some_and(|it| it.buttons.len() == Button::ALL.len()),
            ..Wizard::new(Some(controller))
        }
    }

    /// Whether the answers so far are kept if no more come.
    pub fn is_optional(&self) -> bool {
        self.step >= Button::ESSENTIAL.len()
    }

    /// Without a touchscreen, nothing can be played without left and right.
    fn can_skip(&self, cx: &Context) -> bool {
        self.step >= 2 || cx.hardware.has_touch()
    }

    fn answer(&mut self, input: RawInput, cx: &Context) {
        let (RawInput::Press(device, source), Some(button)) = (input, self.asking()) else {
            return;
        };
        let controls = &cx.hardware.controls;
        self.controller = self.controller.or(controls.controller_of(device));
        let is_same = |(id, it): &(DeviceId, Binding)| (*id, it.source) == (device, source);
        if !self.answers.iter().any(is_same) {
            self.answers.push((device, Binding { button, source }));
        } else if !self.can_skip(cx) || source.is_turn() {
            // A knob seldom stops after one detent.
            return;
        }
        if self.step < 2 {
            self.has_few_keys |= source.is_turn() || self.sources(cx) == Some(3);
        }
        self.go_on(cx);
    }

    fn sources(&self, cx: &Context) -> Option<usize> {
        let info = cx.hardware.controls.info(self.controller?);
        Some(info.map_or(0, |it| it.sources))
    }

    fn go_on(&mut self, cx: &Context) {
        self.step += 1;
        self.give_up_at = cx.now + TIMEOUT;
    }

    fn outcome(&self, cx: &Context) -> Next {
        let controls = &cx.hardware.controls;
        let sources = self.sources(cx);
        let unplugged =
            sources == Some(0) || self.answers.iter().any(|it| !controls.is_plugged(it.0));
        let timed_out = self.give_up_at <= cx.now;
        // Somebody who stops at an optional button has answered enough.
        let done = self.asking().is_none()
            || sources == Some(self.answers.len())
            || (timed_out && self.is_optional());
        let has_answers = !self.answers.is_empty() && !unplugged;
        if let Some(controller) = self.controller.filter(|_| done && has_answers) {
            let learn = Next::Learn(Setup::Buttons(controller, self.answers.clone()));
            learn.then(Next::close_with(Phrase("wizard-done")))
        } else if done || unplugged || timed_out {
            Next::close_with(Phrase("nothing-changed"))
        } else {
            Next::Usual
        }
    }
}

impl Screen for Wizard {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("wizard", Role::Modal)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let (m, note) = (ui.metrics, ui.note_style());
        let skip = ui.pointing.touchscreen.then_some(OnPress::TurnPage);
        let room = header(ui, ui.translate(Phrase("wizard-title")), skip).inset(2 * m.gap, 0);
        let Some(button) = self.asking() else { return };
        let mut room = room.centered(room.w(), (4 * m.unit).max(100));
        let height = m.unit * 3 / 2;
        // Start and select have long names.
        let width = if button >= Button::Start {
            m.unit * 3
        } else {
            height
        };
        KeyCap::of_button(button).draw(ui, room.cut_top(height).centered(width, height), true);
        let style = ui.bold_style(m.body * 5 / 4);
        ui.label(room.cut_top(m.unit), prompt(button), style);
        let progress = format!("{} / {}", self.step + 1, Button::ALL.len());
        ui.scene.text(room.cut_top(m.unit / 2 + 2), progress, note);
        let way_out = if self.can_skip(cx) && !self.answers.is_empty() {
            Phrase("wizard-skip")
        } else {
            Phrase("wait-to-cancel")
        };
        ui.scene.paragraph(room, ui.translate(way_out), note);
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        match event {
            Event::Enter => self.give_up_at = cx.now + TIMEOUT,
            Event::Raw(RawInput::Press(_, Source::Key(code)))
                if self.unasked && TYPING_KEYS.contains(&K(code)) =>
            {
                return Next::Back;
            }
            Event::Raw(input) => self.answer(input, cx),
            Event::TurnPage(_) => self.go_on(cx),
            // Another player's directions skip nothing.
            Event::Press(press) if press.button.is_direction() => return Next::Stay,
            Event::Tick => return self.outcome(cx),
            _ => {}
        }
        Next::Usual
    }

    fn deadline(&self, _: &Context) -> Option<Millis> {
        Some(self.give_up_at)
    }

    fn input_mode(&self, _: &Context) -> InputMode {
        InputMode::RawPresses(self.controller)
    }

    fn asking(&self) -> Option<Button> {
        let order = if self.has_few_keys {
            FEW_KEYS
        } else {
            Button::ALL
        };
        order.get(self.step).copied()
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
