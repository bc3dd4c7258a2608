//! What buttons and taps do on a screen that does not handle them itself.

use super::App;
use crate::audio::SoundEffect;
use crate::input::Button;
use crate::screens::{Event, Next};
use crate::ui::{OnPress, Target, next_focus};

impl App {
    pub(super) fn press_in_menu(&mut self, button: Button) {
        self.draw();
        let focused = self.ui.focused().cloned();
        let is_backward = matches!(button, Button::Left | Button::Up);
        let step = if is_backward { -1 } else { 1 };
        // Without up and down, left and right visit every target in turn, and a steps a value.
        let info = self.cx.hardware.controls.info(self.cx.hardware.controller);
        let in_turn =
            info.is_some_and(|it| !it.buttons.is_superset(&[Button::Up, Button::Down].into()));
        let is_setting = |it: &Target| matches!(it.on_press, OnPress::Adjust(..));
        let is_sideways = matches!(button, Button::Left | Button::Right);
        let adjusts = !in_turn && is_sideways && focused.as_ref().is_some_and(is_setting);
        // A held direction repeats, but must not spin through the values of a setting.
        if adjusts || !button.is_direction() {
            self.buttons.stop_repeat();
        }
        match (button, focused) {
            (Button::A | Button::Start, Some(target)) => self.activate(target, step),
            (Button::A | Button::Start | Button::B | Button::Select, _) => self.go_back(),
            (Button::X | Button::Y, _) => {}
            (_, Some(target)) if adjusts => self.activate(target, step),
            (_, Some(target)) => {
                let next = if in_turn {
                    let count = self.ui.focusable_count() as i32;
                    Some((self.stack.top().focus as i32 + step).rem_euclid(count) as usize)
                } else {
                    next_focus(&self.ui.targets, &target, button)
                };
                if let Some(next) = next {
                    self.stack.top_mut().focus = next;
                    self.sound.play(SoundEffect::MenuMove);
                }
            }
            (_, None) => {
                self.stack.top_mut().focus = 0;
                self.tell(Event::TurnPage(step));
            }
        }
    }

    pub(super) fn activate(&mut self, target: Target, step: i32) {
        let layer = self.stack.top_mut();
        layer.focus = target.focus.unwrap_or(layer.focus);
        self.sound.play(SoundEffect::MenuChoice);
        match target.on_press {
            OnPress::Choose(mut choice) | OnPress::Adjust(mut choice, _) => {
                choice.step = step;
                self.tell(Event::Choose(choice));
            }
            OnPress::Back => self.go_back(),
            OnPress::TurnPage => self.tell(Event::TurnPage(1)),
            OnPress::Focus(number) => layer.focus = number,
            OnPress::Hold(_) => {}
        }
    }

    fn go_back(&mut self) {
        match self.ask(Event::Back) {
            Next::Usual => self.go(Next::Back),
            next => self.go(next),
        }
    }
}
