//! What a screen is, and what it can answer.

use serde_json::Value;

use super::Context;
use crate::Millis;
use crate::audio::Music;
use crate::games::{GameDef, Mode};
use crate::input::{Button, Controller, Finger, RawInput};
use crate::session::Seats;
use crate::ui::Ui;

/// A menu needs only `name`, `draw` and `choose`: the app moves the focus and follows fingers.
#[expect(unused_variables)]
pub trait Screen {
    /// Its name in `replay`'s state.
    fn name(&self) -> &'static str;

    fn kind(&self) -> Kind {
        Kind::Page
    }

    /// Whether it can appear while the player is still pressing buttons for another screen.
    fn opens_by_itself(&self) -> bool {
        false
    }

    /// Describes the whole screen. Each widget registers a named target.
    fn draw(&self, ui: &mut Ui, cx: &Context);

    /// The player chose the target with this name.
    fn choose(&mut self, target: &str, cx: &mut Context) -> Next {
        Next::Stay
    }

    /// The player stepped the value of this target back (-1) or forward (1).
    fn adjust(&mut self, target: &str, step: i32, cx: &mut Context) {}

    /// The player pressed a direction, and the screen has no target to move to.
    fn scroll(&mut self, step: i32, cx: &mut Context) {}

    fn back(&mut self, cx: &mut Context) -> Next {
        Next::Back
    }

    /// Sees each press first. `None` gives the button its usual meaning in a menu.
    fn press(&mut self, press: Press, cx: &mut Context) -> Option<Next> {
        None
    }

    /// The last of a controller's keys for this button came up.
    fn release(&mut self, controller: Controller, button: Button, cx: &mut Context) -> Next {
        Next::Stay
    }

    /// A step of a finger that did not land on a target.
    fn touch(&mut self, finger: Finger, cx: &mut Context) -> Next {
        Next::Stay
    }

    /// Raw taps or presses, if the screen has asked the decoder for them. `update` runs next.
    fn raw_input(&mut self, input: RawInput, cx: &Context) {}

    /// A controller is gone.
    fn unplugged(&mut self, controller: Controller) {}

    /// The screen is now in front: it was opened, or the one over it was closed.
    fn enter(&mut self, cx: &mut Context) -> Next {
        Next::Stay
    }

    /// The screen is no longer in front.
    fn leave(&mut self, cx: &mut Context) {}

    /// Time has passed, up to `cx.now`.
    fn update(&mut self, cx: &mut Context) -> Next {
        Next::Stay
    }

    /// When `update` must run even if there is no input.
    fn deadline(&self, cx: &Context) -> Option<Millis> {
        None
    }

    /// What plays while it is in front.
    fn music(&self, cx: &Context) -> Option<Music> {
        None
    }

    /// Whether a long press starts the calibration. The first screen after boot must allow it,
    /// because with a badly calibrated touchscreen nobody can reach the settings.
    fn offers_calibration(&self, cx: &Context) -> bool {
        false
    }

    /// Adds its own fields to `replay`'s state.
    fn report(&self, state: &mut Value, cx: &Context) {}
}

/// Decides how the rules for all screens apply to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Launcher,
    Game,
    Attract,
    /// An ordinary menu that fills the screen.
    Page,
    /// Drawn over the screen beneath it.
    Dialog,
    /// Uses the input devices in its own way, so nothing opens over it.
    Modal,
}

#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub controller: Controller,
    pub button: Button,
    /// It is an on-screen button, not a key.
    pub on_screen: bool,
    /// For `a`, that `b` is down too on the same controller, and the reverse.
    pub partner_down: bool,
}

/// Where to go next. The app carries it out after the screen has returned.
#[must_use]
pub enum Next {
    Stay,
    /// Moves the focus to the target with this number.
    Focus(usize),
    Open(Box<dyn Screen>),
    Back,
    BackThen(Box<Next>),
    /// To the launcher. The game in progress is kept.
    Home,
    /// Opens the pause menu without being asked to, if a game is in front.
    Pause,
    /// Continues the saved game of this mode, or starts one.
    Play(&'static GameDef, &'static Mode),
    /// Starts a new game of this mode, with a second player if there are seats.
    Start(&'static GameDef, &'static Mode, Option<Seats>),
    /// Replaces the game in progress with a new one.
    NewGame,
    /// On a locked kiosk, asks for the button sequence first.
    Unlock(Box<Next>),
    SwitchConsole(u8),
    Exit(Exit),
}

impl Next {
    pub fn open(screen: impl Screen + 'static) -> Next {
        Next::Open(Box::new(screen))
    }

    pub fn after_unlocking(self) -> Next {
        Next::Unlock(Box::new(self))
    }

    pub fn after_closing(self) -> Next {
        Next::BackThen(Box::new(self))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    PowerOff,
    Reboot,
}
