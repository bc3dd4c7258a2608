//! Everything around the games: launcher, menus, settings, scores, the on-screen pad and what
//! an unattended kiosk does. Buttons and fingers come in; a scene and orders go out.

mod attract;
mod buttons;
mod command;
mod fingers;
mod idle;
mod pad;
mod page;
mod play;
mod prefs;
mod probation;
mod report;
mod runner;
mod saves;
mod screens;
mod sound;
mod table;
#[cfg(test)]
mod tests;
mod thinker;
mod ui;

use std::collections::VecDeque;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub use prefs::Flags;
pub use saves::Saves;

use crate::Millis;
use crate::config::Config;
use crate::games::GameDef;
use crate::gfx::{Rotation, Scene, Size};
use crate::input::{Calibrating, Controls, DeviceId, Input, InputEvent, Mapping, Tuning};
use crate::lang::Phrase;
use crate::platform::{Request, Waker};
use page::{Guarded, Layer, Message, Page};

const TOAST_TIME: Millis = 2500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    PowerOff,
    Reboot,
}

/// What the shell wants of the loop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Platform(Request),
    Calibrate,
    MapButtons(Option<DeviceId>),
    EndSetup,
    /// The rotation has changed.
    Turn,
    Exit(Exit),
}

#[derive(Clone, Copy, Default)]
pub enum FirstScreen {
    /// The launcher, unless a game was interrupted or the builder chose one.
    #[default]
    Usual,
    Game(&'static GameDef),
    TestCard,
}

pub struct Startup {
    pub config: Config,
    /// Why the builder's configuration is not the one in use.
    pub config_error: Option<String>,
    pub flags: Flags,
    pub first_screen: FirstScreen,
    pub saves: Saves,
    pub seed: u64,
    /// A service can power the board off, and cannot be quit.
    pub service: bool,
    pub waker: Option<Waker>,
    pub now: Millis,
}

/// What the board has to play with.
#[derive(Default)]
struct Hardware {
    screen: Size,
    brightness_levels: u32,
    controls: Controls,
    pointer: bool,
    px_per_mm: f32,
}

impl Hardware {
    fn has_touch(&self) -> bool {
        self.pointer || self.controls.touchscreen
    }
}

pub struct Shell {
    config: Config,
    service: bool,
    hardware: Hardware,
    now: Millis,
    prefs: prefs::Prefs,
    saves: Saves,
    /// Each new game's seed comes from here.
    seeds: Xoshiro256PlusPlus,
    /// Never empty: the launcher is at the bottom, and the player sees the last.
    layers: Vec<Layer>,
    /// Present while `Page::Game` is among the layers.
    session: Option<play::Session>,
    cards: Vec<screens::Card>,
    attract: Option<attract::Attract>,
    /// The first screen was a game, which then stands in for the launcher's long press.
    booted_into_game: bool,
    toast: Option<(Phrase, Millis)>,
    buttons: buttons::Buttons,
    fingers: fingers::Fingers,
    idle: idle::Idle,
    sound: sound::Sound,
    thinker: thinker::Thinker,
    ui: ui::Ui,
    orders: VecDeque<Order>,
    journal: Option<report::Journal>,
}

impl Shell {
    pub fn new(startup: Startup) -> Self {
        let Startup {
            config, saves, now, ..
        } = startup;
        let mut shell = Shell {
            prefs: prefs::Prefs::resolve(startup.flags, saves.settings(), &config),
            config,
            service: startup.service,
            hardware: Hardware::default(),
            now,
            saves,
            seeds: Xoshiro256PlusPlus::seed_from_u64(startup.seed),
            layers: vec![Layer::new(Page::Launcher)],
            session: None,
            cards: Vec::new(),
            attract: None,
            booted_into_game: false,
            toast: None,
            buttons: buttons::Buttons::default(),
            fingers: fingers::Fingers::default(),
            idle: idle::Idle::new(now),
            sound: sound::Sound::default(),
            thinker: thinker::Thinker::new(startup.waker),
            ui: ui::Ui::default(),
            orders: VecDeque::new(),
            journal: None,
        };
        shell.show_first(startup.first_screen);
        if let Some(error) = startup.config_error {
            shell.push(Page::Notice(Message::Config(error)));
        }
        shell.tell_notices();
        shell
    }

    fn show_first(&mut self, first: FirstScreen) {
        let interrupted = self.saves.playing().filter(|&game| self.is_offered(game));
        match (first, interrupted, self.config.kiosk.boot_game) {
            (FirstScreen::TestCard, ..) => self.push(Page::TestCard {
                alone: true,
                last: None,
            }),
            (FirstScreen::Game(game), ..) => self.visit(game, self.last_mode(game)),
            (_, Some(game), _) => self.open(game, self.last_mode(game)),
            (_, _, Some(game)) => self.visit(game, self.last_mode(game)),
            _ => self.go_home(),
        }
        self.booted_into_game = self.session.is_some();
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn tuning(&self) -> &Tuning {
        &self.saves.settings().tuning
    }

    pub fn rotation(&self) -> Rotation {
        self.prefs.rotation
    }

    /// `size` is as the player sees it.
    pub fn set_screen(&mut self, size: Size, brightness_levels: u32) {
        self.hardware.screen = size;
        self.hardware.brightness_levels = brightness_levels;
        self.forget_fingers();
        self.wake();
        self.apply_light();
    }

    pub fn lose_screen(&mut self) {
        self.pause();
        if self.attract.is_some() {
            self.go_home();
        }
    }

    pub fn set_pointer(&mut self, present: bool) {
        self.hardware.pointer = present;
    }

    /// Keeps up with the devices, and with a calibration or wizard under way.
    pub fn observe(&mut self, input: &Input) {
        if self.hardware.controls != *input.controls() {
            self.hardware.controls = input.controls().clone();
        }
        self.hardware.px_per_mm = input.px_per_mm();
        let (verdict, learned) = match (self.page_mut(), input.calibrating(), input.mapping()) {
            (Page::Calibration(_), Some(Calibrating::Done), _) => (screens::CALIBRATED, true),
            (Page::Wizard(_), _, Some(Mapping::Done)) => (screens::MAPPED, true),
            (Page::Calibration(_), Some(Calibrating::Reverted), _)
            | (Page::Wizard(_), _, Some(Mapping::Abandoned)) => (screens::UNCHANGED, false),
            (Page::Calibration(shown), step, _) => return *shown = step,
            (Page::Wizard(shown), _, step) => return *shown = step,
            _ => return,
        };
        if learned {
            self.saves.change_settings(self.now).tuning = input.tuning().clone();
        }
        self.toast = Some((verdict, self.now + TOAST_TIME));
        self.wake();
        self.pop();
    }

    pub fn handle(&mut self, event: InputEvent) {
        match event {
            InputEvent::Button { button, down } => self.button(button, down),
            InputEvent::Finger(finger) => self.finger(finger),
            InputEvent::OfferWizard(device) => {
                if !self.wake() && !self.is_locked() && !self.page().is_modal() {
                    self.map_buttons(Some(device));
                }
            }
            InputEvent::Power => self.exit(if self.service {
                Exit::PowerOff
            } else {
                Exit::Quit
            }),
            InputEvent::Interrupt if self.service => {}
            InputEvent::Interrupt => self.ask_for(Guarded::Quit),
            InputEvent::SwitchConsole(console) => self.ask_for(Guarded::Console(console)),
            InputEvent::Resync(_) => {}
        }
    }

    /// Does all that has fallen due.
    pub fn advance(&mut self, now: Millis) {
        let now = now.max(self.now);
        self.now = now;
        self.toast = self.toast.filter(|&(_, until)| now < until);
        self.advance_game();
        self.advance_attract();
        self.repeat_button();
        self.notice_long_press();
        self.advance_idle();
        if self.saves.due().is_some_and(|due| due <= now) {
            self.save();
        }
        self.saves.tick(now);
    }

    pub fn deadline(&self) -> Option<Millis> {
        let deadlines = [
            self.game_deadline(),
            self.attract.as_ref().map(attract::Attract::deadline),
            self.buttons.deadline(),
            self.fingers.deadline(),
            self.idle_deadline(),
            self.sound.deadline(),
            self.saves.deadline(),
            self.toast.map(|(_, until)| until),
        ];
        deadlines.into_iter().flatten().min()
    }

    pub fn next_order(&mut self) -> Option<Order> {
        let tone = self
            .sound
            .due(self.now)
            .map(|hertz| Order::Platform(Request::Tone(hertz)));
        tone.or_else(|| self.orders.pop_front())
    }

    pub fn scene(&mut self) -> &Scene {
        self.compose();
        &self.ui.scene
    }

    /// Brings the scene and the targets up to date. Both are derived, so nothing marks them stale.
    fn compose(&mut self) {
        let mut ui = std::mem::take(&mut self.ui);
        screens::draw(self, &mut ui);
        self.ui = ui;
    }

    fn save(&mut self) {
        self.note_game();
        self.saves.write(self.now);
    }

    fn exit(&mut self, exit: Exit) {
        self.save();
        self.orders.push_back(Order::Exit(exit));
    }

    /// A clean shutdown.
    pub fn close(mut self) {
        self.leave_game();
        if let Err(error) = self.saves.close(self.now) {
            log::error!("{error:#}");
        }
    }

    fn tell_notices(&mut self) {
        for notice in self.saves.take_notices() {
            self.push(Page::Notice(Message::Store(notice)));
        }
    }
}
