//! The appliance behind the loop: it takes input and time, and gives a scene and requests.
//! `App` owns the state that screens read, and only `App` changes it.

mod achievements;
mod buttons;
mod few_keys;
mod frame;
mod games;
mod hints;
mod idling;
mod input_guard;
mod menu;
mod navigation;
mod report;
mod routing;
mod sound;
mod stack;
mod startup;
#[cfg(test)]
mod tests;
mod touches;

use std::collections::VecDeque;

use buttons::Buttons;
use few_keys::FewKeys;
use input_guard::InputGuard;
use rand::rngs::Xoshiro256PlusPlus;
pub use report::InputLog;
use serde_json::Value;
use sound::Sound;
use stack::Stack;
pub use startup::{FirstScreen, Startup};
use touches::Touches;

use crate::Millis;
use crate::games::GameDef;
use crate::gfx::{Point, Rotation};
use crate::input::{Controller, Input, InputMode, Learned, Setup};
use crate::kiosk::{Idle, Light};
use crate::lang::Phrase;
use crate::platform::{DisplayInfo, Request};
use crate::profile::Keep;
use crate::screens::settings::calibration::Calibration;
use crate::screens::{Context, Event, Exit, Hardware, Next, Role};
use crate::ui::Ui;

const TOAST_TIME: Millis = 2500;

/// Something that the app needs the loop to do.
pub enum Output {
    Platform(Request),
    /// Give this to the decoder, and then all that it has learned to `App::store_learned`.
    Learn(Setup),
    Exit(Exit),
}

/// The screens, the open game, and the rules that hold for all of them.
pub struct App {
    cx: Context,
    /// Only `replay` keeps a log.
    pub log: Option<InputLog>,
    stack: Stack,
    ui: Ui,
    buttons: Buttons,
    few_keys: FewKeys,
    touches: Touches,
    /// Where a mouse points, and when its pointer hides.
    pointer: Option<(Point, Millis)>,
    guard: InputGuard,
    idle: Idle,
    sound: Sound,
    /// Gives each new game its seed.
    seeds: Xoshiro256PlusPlus,
    /// A short message over any screen, and when it disappears.
    toast: Option<(String, Millis)>,
    /// The first screen after boot was a game, not the launcher.
    booted_into_game: bool,
    outbox: VecDeque<Output>,
}

impl App {
    /// A decoder with the configuration's settings and all that was learned before.
    pub fn new_decoder(&self) -> Input {
        let learned = self.cx.profile.settings.stored().learned.clone();
        Input::new(&self.cx.config.input, learned)
    }

    pub fn store_learned(&mut self, learned: &Learned) {
        self.change_settings(Keep::Stored, |it| it.learned = learned.clone());
    }

    /// The loop keeps this up to date.
    pub fn hardware(&mut self) -> &mut Hardware {
        &mut self.cx.hardware
    }

    pub fn rotation(&self) -> Rotation {
        self.cx.preferences().rotation
    }

    pub fn set_display(&mut self, display: &DisplayInfo) {
        self.cx.profile.settings.system_rotation = display.rotation;
        self.cx.hardware.screen = self.rotation().picture_size(display.panel.size);
        self.cx.hardware.brightness_levels = display.brightness_levels;
        for button in self.touches.forget() {
            self.release(Controller::First, button);
        }
        self.wake();
    }

    pub fn lose_display(&mut self) {
        match self.stack.role() {
            Role::Attract => self.go_home(),
            _ => self.interrupt(),
        }
    }

    /// Says why the picture is not on the display that the builder named.
    pub fn miss_display(&mut self, name: &str) {
        let text = format!("{} {name}", self.cx.translate(Phrase("display-missing")));
        self.toast = Some((text, self.cx.now + 4 * TOAST_TIME));
    }

    fn show_toast(&mut self, text: String) {
        self.toast = Some((text, self.cx.now + TOAST_TIME));
    }

    /// A script's `open`: goes there at once, with no menu, pause or countdown.
    pub fn jump_to(
        &mut self,
        def: Option<&'static GameDef>,
        position: Option<&Value>,
    ) -> anyhow::Result<()> {
        self.wake();
        self.cx.hardware.controller = Controller::First;
        match (def, position) {
            (None, _) => self.go_home(),
            (Some(def), None) => self.open_at_once(def),
            (Some(def), Some(position)) => self.open_position(def, position)?,
        }
        Ok(())
    }

    pub fn input_mode(&self) -> InputMode {
        self.stack.top().screen.input_mode(&self.cx)
    }

    /// Updates an open calibration or wizard. When it ends, the idle times start again.
    pub fn update_modal_screen(&mut self) {
        if self.stack.role() == Role::Modal {
            let next = self.ask(Event::Tick);
            if !matches!(next, Next::Usual) {
                self.wake();
                self.go(next);
            }
        }
    }

    /// Does everything that is due by `now`.
    pub fn advance(&mut self, now: Millis) {
        let now = now.max(self.cx.now);
        self.cx.now = now;
        self.toast.take_if(|(_, until)| *until <= now);
        self.update_modal_screen();
        self.pointer.take_if(|(_, until)| *until <= now);
        self.buttons.forget_stuck(now);
        self.guard.advance(now, !self.buttons.down.is_empty());
        self.tell(Event::Tick);
        self.advance_keys();
        if let Some(direction) = self.buttons.take_repeat(now) {
            self.press_in_menu(direction);
        }
        if self.touches.take_long_press(now) {
            self.go(Next::open(Calibration::default()).after_unlocking());
        }
        while let Some((due, step)) = self.next_idle_step()
            && due <= now
        {
            self.take_idle_step(step);
        }
        if self.cx.profile.is_save_due(now) {
            self.save();
        }
        self.cx.profile.retry(now);
    }

    pub fn deadline(&self) -> Option<Millis> {
        let deadlines = [
            self.stack.top().screen.deadline(&self.cx),
            self.buttons.deadline(),
            self.touches.deadline(),
            self.few_keys.deadline(self.cx.now),
            self.pointer.map(|(_, until)| until),
            self.guard.deadline(!self.buttons.down.is_empty()),
            self.next_idle_step().map(|(due, _)| due),
            self.sound.deadline(),
            self.cx.profile.deadline(),
            self.toast.as_ref().map(|(_, until)| *until),
        ];
        deadlines.into_iter().flatten().min()
    }

    pub fn take_outputs(&mut self) -> VecDeque<Output> {
        self.request_sounds();
        std::mem::take(&mut self.outbox)
    }

    /// The backlight in percent. At 0 the display is off.
    pub fn brightness(&self) -> u8 {
        let percent = self.cx.preferences().brightness;
        match self.idle.light {
            Light::On => percent,
            Light::Dim => percent.div_ceil(5),
            Light::Off => 0,
        }
    }

    /// A clean shutdown.
    pub fn close(mut self) {
        self.close_game();
        if let Err(error) = self.cx.profile.close(self.cx.now) {
            log::error!("{error:#}");
        }
    }
}
