//! Connects the calibration or the wizard to a `Rig`, as the app does.

use super::*;
use crate::app::{App, Startup};
use crate::screens::{Context, Next, Screen};

pub struct Setup<S> {
    pub rig: Rig,
    pub screen: S,
    cx: Context,
    /// The message that the screen closed with.
    pub outcome: Option<&'static str>,
}

impl<S: Screen> Setup<S> {
    pub fn open(rig: Rig, screen: S) -> Self {
        let (cx, outcome) = (App::new(Startup::default()).cx, None);
        let mut setup = Self {
            rig,
            screen,
            cx,
            outcome,
        };
        _ = setup.call(|screen, cx| screen.enter(cx));
        setup
    }

    /// Calls the screen, with the rig's decoder and time.
    pub fn call<T>(&mut self, call: impl FnOnce(&mut S, &mut Context) -> T) -> T {
        self.cx.now = self.rig.now;
        std::mem::swap(&mut self.cx.hardware.input, &mut self.rig.input);
        let result = call(&mut self.screen, &mut self.cx);
        std::mem::swap(&mut self.cx.hardware.input, &mut self.rig.input);
        result
    }

    /// Does something to the devices, and then lets the screen react.
    pub fn act(&mut self, act: impl FnOnce(&mut Rig)) {
        act(&mut self.rig);
        for event in self.rig.events() {
            match event {
                InputEvent::Raw(raw) => self.call(|screen, cx| screen.raw_input(raw, cx)),
                other => self.rig.seen.push(other),
            }
        }
        if self.outcome.is_none() && matches!(self.call(|it, cx| it.update(cx)), Next::Back) {
            self.call(|screen, cx| screen.leave(cx));
            self.outcome = self.cx.toast.clone().map(|(message, _)| &*message.leak());
        }
    }
}
