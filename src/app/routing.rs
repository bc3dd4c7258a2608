//! Takes the decoder's events to the screen in front.

use super::App;
use super::few_keys::Edge;
use crate::Millis;
use crate::input::{Button, Controller, InputEvent, Purpose, Scheme};
use crate::kiosk;
use crate::screens::settings::wizard::Wizard;
use crate::screens::{Event, Exit, Next, Press, Role};

/// How long a pointer that rests stays in view.
const POINTER_TIME: Millis = 3000;

impl App {
    pub fn handle(&mut self, event: InputEvent) {
        let service = self.cx.hardware.service;
        let power_off = Next::Exit(if service { Exit::PowerOff } else { Exit::Quit });
        match event {
            InputEvent::Button {
                controller,
                button,
                down,
            } => self.key(controller, button, down),
            InputEvent::Pointer(at) => {
                self.pointer = Some((at, self.cx.now + POINTER_TIME));
                // A pointer is not a finger until it clicks, and a click on a dark screen only wakes it.
                if self.idle.light == kiosk::Light::On && self.stack.role() != Role::Attract {
                    self.wake();
                }
            }
            InputEvent::Unplugged { in_use, .. } => {
                self.tell(Event::Unplugged);
                let (session, controls) = (self.cx.session.as_ref(), &self.cx.hardware.controls);
                if in_use || session.is_some_and(|it| it.seats.has_lost_player(controls)) {
                    self.interrupt();
                }
            }
            InputEvent::Finger(finger) => self.finger(finger),
            InputEvent::Raw(raw) => self.tell(Event::Raw(raw)),
            InputEvent::OfferWizard(controller) => {
                // A slip of the finger must not interrupt somebody who can already play.
                let controls = &self.cx.hardware.controls;
                let is_welcome = match self.stack.role() {
                    Role::Modal => false,
                    Role::Launcher => true,
                    _ => !controls.can_play(controller),
                };
                if !self.wake() && !self.cx.is_locked() && is_welcome {
                    self.open(Box::new(Wizard::offered(controller, &self.cx)));
                }
            }
            InputEvent::Power { built_in: true } => self.go(power_off),
            // Anybody can plug in a keyboard that has a power key.
            InputEvent::Power { built_in: false } => self.go(power_off.after_unlocking()),
            InputEvent::Volume(key) => self.press_volume_key(key),
            InputEvent::Interrupt if service => {}
            InputEvent::Interrupt => self.go(Next::Exit(Exit::Quit).after_unlocking()),
            InputEvent::SwitchConsole(to) => {
                // Left Ctrl is also `a`, so on the launcher it has just opened something.
                if std::mem::take(&mut self.buttons.chose_on_launcher) {
                    self.go_home();
                }
                self.go(Next::SwitchConsole(to).after_unlocking());
            }
            InputEvent::Resync(_) | InputEvent::Stuck(_) => {}
        }
    }

    /// What the screen in front uses buttons for.
    pub(super) fn purpose(&self) -> Purpose {
        match self.stack.role() {
            Role::Game => self.cx.purpose_in_game(),
            _ => Purpose::Menu,
        }
    }

    fn key(&mut self, controller: Controller, button: Button, down: bool) {
        let (purpose, now) = (self.purpose(), self.cx.now);
        self.few_keys.keep_only(purpose);
        if !down {
            let edges = self.few_keys.release(controller, button, now);
            return self.apply(edges);
        }
        self.buttons.used_last = true;
        self.log_button(button);
        let info = self.cx.hardware.controls.info(controller);
        let timed = info.and_then(|it| Scheme::of(it, purpose).find(button).cloned());
        let longest_tap = info.map_or(0, |it| it.longest_tap);
        if timed.is_some() && (self.wake() || self.guard.blocks(now)) {
            return;
        }
        let key = (controller, button);
        let edges = self.few_keys.press(key, timed, longest_tap, purpose, now);
        self.apply(edges);
    }

    pub(super) fn advance_keys(&mut self) {
        self.few_keys.keep_only(self.purpose());
        let edges = self.few_keys.advance(self.cx.now);
        self.apply(edges);
    }

    fn apply(&mut self, edges: Vec<Edge>) {
        for (controller, button, down) in edges {
            if down {
                self.press(controller, button, false);
            } else {
                self.release(controller, button);
            }
        }
    }

    pub(super) fn press(&mut self, controller: Controller, button: Button, on_screen: bool) {
        self.buttons.down.push((controller, button, self.cx.now));
        self.cx.hardware.controller = controller;
        if on_screen {
            self.log_button(button);
        }
        if self.wake() || self.guard.blocks(self.cx.now) {
            return;
        }
        let partner_down = self.buttons.is_partner_down(controller, button);
        if button == Button::A {
            self.buttons.chose_on_launcher = self.stack.role() == Role::Launcher;
        }
        let was_playing = self.stack.role() == Role::Game;
        match self.ask(Event::Press(Press {
            controller,
            button,
            on_screen,
            partner_down,
        })) {
            Next::Usual => {
                self.buttons.start_repeat(button, self.cx.now);
                self.press_in_menu(button);
            }
            next => self.go(next),
        }
        // Scripts see a and b that paused together as a press of start.
        if partner_down && was_playing && self.stack.role() == Role::Pause {
            self.log_button(Button::Start);
        }
    }

    fn log_button(&mut self, button: Button) {
        if let Some(log) = &mut self.log {
            log.buttons.push(button);
        }
    }

    pub(super) fn release(&mut self, controller: Controller, button: Button) {
        if self.buttons.release(controller, button) && !self.guard.blocks(self.cx.now) {
            self.tell(Event::Release(controller, button));
        }
    }
}
