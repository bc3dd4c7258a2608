//! What a screen is. It reads the `Context`, changes only itself, and asks for anything else by
//! returning a `Next`.

use super::Context;
use crate::Millis;
use crate::audio::{Music, SoundEffect};
use crate::games::{Action, Challenge, GameDef, Mode};
use crate::input::{Button, Controller, Finger, InputMode, RawInput, Setup};
use crate::lang::Phrase;
use crate::profile::{Keep, ScoreEdit, Settings};
use crate::session::Seats;
use crate::ui::{Choice, Item, Ui};

/// A screen that only offers a choice. The app moves the focus, follows fingers and goes back.
pub trait Menu {
    type Item: Item + Copy;
    /// Its name in `replay`'s state.
    const NAME: &str;
    const ROLE: Role = Role::Page;

    fn draw(&self, ui: &mut Ui, cx: &Context);

    /// For a setting, `step` tells whether to go back (-1) or forward (1) through its values.
    fn choose(&mut self, item: Self::Item, step: i32, cx: &Context) -> Next;
}

/// Anything that fills the display or lies over it.
pub trait Screen {
    /// Its name in `replay`'s state, and how the app treats it.
    fn name_and_role(&self) -> (&'static str, Role);

    /// Describes the whole screen. Each widget registers a target.
    fn draw(&self, ui: &mut Ui, cx: &Context);

    fn handle(&mut self, _event: Event, _cx: &Context) -> Next {
        Next::Usual
    }

    /// When it needs an `Event::Tick` even if there is no input.
    fn deadline(&self, _cx: &Context) -> Option<Millis> {
        None
    }

    /// What plays while it is in front.
    fn music(&self, _cx: &Context) -> Option<Music> {
        None
    }

    /// How the decoder must treat the devices while it is in front.
    fn input_mode(&self, _cx: &Context) -> InputMode {
        InputMode::Steps
    }

    /// The button that it is waiting to learn, for `replay`'s state.
    fn asking(&self) -> Option<Button> {
        None
    }
}

impl dyn Screen {
    pub fn role(&self) -> Role {
        self.name_and_role().1
    }
}

impl<M: Menu> Screen for M {
    fn name_and_role(&self) -> (&'static str, Role) {
        (M::NAME, M::ROLE)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        Menu::draw(self, ui, cx);
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        match event {
            Event::Choose(choice) => self.choose(choice.item(), choice.step, cx),
            _ => Next::Usual,
        }
    }
}

/// Decides how the app's rules for all screens apply to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Launcher,
    Game,
    Pause,
    Results,
    Attract,
    /// An ordinary menu that fills the display.
    Page,
    /// A question over the screen beneath it.
    Dialog,
    /// A message that nobody asked for.
    Notice,
    /// It uses the input devices in its own way, so nothing opens over it.
    Modal,
}

impl Role {
    /// Whether the screen beneath shows around it.
    pub fn is_overlay(self) -> bool {
        matches!(self, Role::Pause | Role::Dialog | Role::Notice)
    }
}

/// What the app tells the screen in front.
pub enum Event {
    /// It has come to the front: it was opened, or the one over it was closed.
    Enter,
    /// It is about to be closed or covered. The answer must not open or close a screen.
    Leave,
    /// Time has passed, up to `Context::now`.
    Tick,
    Choose(Choice),
    /// The player wants the previous page (-1) or the next (1).
    TurnPage(i32),
    /// The player wants to leave.
    Back,
    Press(Press),
    /// The last of a controller's keys for this button came up.
    Release(Controller, Button),
    /// A step of a finger that did not land on a target.
    Touch(Finger),
    /// A raw tap or press, if `input_mode` asks for those. A `Tick` follows.
    Raw(RawInput),
    /// A controller is gone.
    Unplugged,
}

/// A button that went down.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    pub controller: Controller,
    pub button: Button,
    /// It is an on-screen button, not a key.
    pub on_screen: bool,
    /// Whether the other of `a` and `b` is also down on the same controller.
    pub partner_down: bool,
}

/// What a screen asks for. The app carries it out after the screen has returned.
#[must_use]
pub enum Next {
    Stay,
    /// The screen has no use for the event. A press then moves the focus or chooses, and
    /// `Event::Back` closes the screen.
    Usual,
    Both(Box<[Next; 2]>),
    /// Moves the focus to the target with this number.
    Focus(usize),
    Open(Box<dyn Screen>),
    Back,
    /// To the launcher. The game in progress is kept.
    Home,
    /// The player is pressing a pause button. It opens the pause menu, if a game is in front.
    Pause,
    /// On a locked kiosk, asks for the button sequence first.
    Unlock(Box<Next>),
    Game(GameRequest),
    /// Lets the open game take a step, and opens its results if that ends it.
    Step(Step),
    ChangeSettings(Keep, Box<dyn Fn(&mut Settings)>),
    /// Signs the open game's score.
    Sign(String),
    EditScores(ScoreEdit),
    /// Gives the decoder a calibration or a set of buttons, and stores it.
    Learn(Setup),
    Sound(SoundEffect),
    /// Shows a short message over whatever screen is in front.
    Toast(Phrase),
    SwitchConsole(u8),
    Exit(Exit),
}

impl Next {
    pub fn open(screen: impl Screen + 'static) -> Next {
        Next::Open(Box::new(screen))
    }

    pub fn change(keep: Keep, change: impl Fn(&mut Settings) + 'static) -> Next {
        Next::ChangeSettings(keep, Box::new(change))
    }

    /// Closes the screen, and says why.
    pub fn close_with(message: Phrase) -> Next {
        Next::Toast(message).then(Next::Back)
    }

    pub fn then(self, next: Next) -> Next {
        Next::Both(Box::new([self, next]))
    }

    pub fn after_unlocking(self) -> Next {
        Next::Unlock(Box::new(self))
    }
}

/// Which game to play.
pub enum GameRequest {
    /// The saved game of this mode, or else a new one.
    Play(&'static GameDef, &'static Mode),
    /// A new game of this mode, with a second player if there are seats.
    Start(&'static GameDef, &'static Mode, Option<Seats>),
    /// An attempt at this challenge.
    Challenge(&'static Challenge),
    /// The solution of this challenge, for the player to watch.
    Solution(&'static Challenge),
    /// A new game in place of the open one.
    Again,
    /// The open game, past its win.
    KeepGoing,
    /// The open game, with a press of this button as soon as it is in front.
    ResumeWith(Button),
}

/// What happens to the open game.
#[derive(Clone, Copy)]
pub enum Step {
    Resume,
    Pause,
    /// Time passes.
    Advance,
    /// In a game for two, the controller takes the seat that is open to it.
    Sit(Controller),
    Act(Action),
}

/// How the program ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    PowerOff,
    Reboot,
}
