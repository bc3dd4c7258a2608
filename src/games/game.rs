//! The interface between the app and a game in progress.

use std::any::Any;

use serde_json::Value;

use super::halves::{Halves, Seat};
use super::mode::Mode;
use super::options::Options;
use crate::Millis;
use crate::audio::SoundEffect;
use crate::gfx::{Rectangle, Scene};
use crate::input::{Button, Finger};
use crate::lang::{Lang, Phrase};
use crate::theme::{LIGHT, Theme};

/// The time between frames while something moves.
pub const FRAME: Millis = 16;

/// A game in progress, as the app drives and draws it. A game uses no clock, file or device. Its
/// time passes only when the app calls `advance`. The first six methods are required.
pub trait Game {
    fn act(&mut self, action: Action, cx: &mut Context);

    /// Draws inside `view.area`, over the theme's scenery.
    fn draw(&self, scene: &mut Scene, view: &View);

    fn status(&self) -> Status;

    fn summary(&self) -> Summary;

    /// Everything that `GameDef::restore` needs, including the random generator.
    fn save(&self) -> Value;

    /// The app saves the game soon after this number changes.
    fn revision(&self) -> u64;

    fn mode(&self) -> &'static Mode {
        &Mode::STANDARD
    }

    /// Lets time pass. One long step and many short ones must give the same game. It is also
    /// called after the game has ended, so that animations can finish.
    fn advance(&mut self, _elapsed: Millis, _cx: &mut Context) {}

    /// The time until the game or its picture changes without input: at least 1, or `None`
    /// while nothing moves.
    fn next_change(&self) -> Option<Millis> {
        None
    }

    /// Continues after `Status::Won`.
    fn keep_going(&mut self) {}

    /// Draws the picture on the launcher's card. `view.area` is roughly square.
    fn draw_card(&self, scene: &mut Scene, view: &View) {
        self.draw(scene, view);
    }

    /// Up to six statistics for the results screen, the most important first.
    fn stats(&self) -> Vec<Stat> {
        Vec::new()
    }

    /// The number of moves in each of up to 32 equal spans of the time played.
    fn pace(&self) -> Vec<u32> {
        Vec::new()
    }

    /// Replaces the usual headline of the results screen.
    fn headline(&self) -> Option<Phrase> {
        None
    }

    /// How far the player has come, from 1. The sky and the music change with it.
    fn level(&self) -> u32 {
        1
    }

    /// How many people play: 1 or 2.
    fn players(&self) -> usize {
        1
    }

    /// In a mode for `two_players`, gives the computer's seat to a person.
    fn join(&mut self) {}

    /// How two people share a touchscreen on which the game fills `area`.
    fn halves(&self, area: Rectangle) -> Halves {
        Halves::side_by_side(area)
    }

    /// The statistics as `replay` prints them: a JSON object.
    fn counters(&self) -> Value {
        Value::Object(Default::default())
    }

    /// The position as `replay` prints it.
    fn position(&self, _best: u64) -> Value {
        self.save()
    }

    /// A search that the game needs for a hint or a computer player. The app asks after each
    /// `act` and `advance`, unless the previous task is still running.
    fn next_bot_task(&mut self, _options: &Options) -> Option<BotTask> {
        None
    }

    /// Receives the result of the last task. The game may have moved on since it asked.
    fn take_bot_result(&mut self, _result: BotResult) {}
}

/// An input that the app passes to a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Never `start` or `select`. A held button is sent once: the game does its own repeating.
    Press(Button, Seat),
    Release(Button, Seat),
    /// A finger that did not land on an on-screen button. It may be outside the game's area.
    /// Between two people, it belongs to the one in whose half it landed: see `Hands`.
    Touch(Finger),
    /// The player pressed `a` and `b` together to pause. Undo the effect of the first press.
    UndoPress(Seat),
    /// Play is paused. Forget which buttons are held, because their releases will not be sent.
    Suspend,
}

/// Whether a game goes on, has reached its goal, or is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    /// A goal is reached. The player may continue, with `keep_going`.
    Won,
    Over,
}

/// What the app needs to know of a game to show and rank its result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub score: u64,
    /// Time played.
    pub time: Millis,
    /// The player has done something that a new game would throw away.
    pub begun: bool,
    /// It ended because the mode's goal was reached or its time ran out.
    pub completed: bool,
    /// The player used a hint or the coach.
    pub helped: bool,
    /// The player took back a move.
    pub undone: bool,
    /// In a match, the rounds that each seat has won.
    pub rounds: Option<[u8; 2]>,
}

/// One labelled figure for the results screen.
pub struct Stat {
    pub label: Phrase,
    pub value: String,
    /// In a match between two people, the second player's value.
    pub rival: Option<String>,
}

impl Stat {
    pub fn new(label: Phrase, value: impl ToString) -> Stat {
        let value = value.to_string();
        Stat {
            label,
            value,
            rival: None,
        }
    }

    /// Joins the statistics of two people, which have the same labels in the same order.
    pub fn of_rivals([mut first, second]: [Vec<Stat>; 2]) -> Vec<Stat> {
        for (first, second) in first.iter_mut().zip(second) {
            first.rival = Some(second.value);
        }
        first
    }
}

/// Where and how a game is shown.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// The screen, less the on-screen buttons. The game keeps its own margins.
    pub area: Rectangle,
    /// More room, at the top left above the on-screen buttons. It may be empty.
    pub corner: Rectangle,
    pub theme: &'static Theme,
    pub lang: Lang,
    pub color_blind: bool,
    /// Leave out every animation that is only decoration.
    pub reduce_motion: bool,
    /// The mode's best score, this game included; for `Ranking::Time` its best time. 0 is none.
    pub best: u64,
    pub options: &'a Options,
}

impl View<'_> {
    /// The light theme, English, and every setting at its default.
    pub fn plain(area: Rectangle) -> Self {
        View {
            area,
            corner: Rectangle::zero(),
            theme: &LIGHT,
            lang: Lang::english(),
            color_blind: false,
            reduce_motion: false,
            best: 0,
            options: Options::DEFAULT,
        }
    }
}

/// What a game can read and request while it handles input or time.
pub struct Context<'a> {
    pub view: View<'a>,
    pub px_per_mm: f32,
    /// `a` and `b` together pause. If `Action::UndoPress` could not undo what one of them
    /// does, do it on the release instead.
    pub chord: bool,
    /// The most important sound that the game has requested.
    pub sound: Option<SoundEffect>,
}

impl<'a> Context<'a> {
    /// A screen of ordinary density, and a controller with a start button.
    pub fn plain(view: View<'a>) -> Self {
        Context {
            view,
            px_per_mm: 5.0,
            chord: false,
            sound: None,
        }
    }

    pub fn play(&mut self, sound: SoundEffect) {
        self.sound = self.sound.max(Some(sound));
    }
}

/// How many positions a computer player may look at, in percent of its standard budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort(pub u32);

impl Effort {
    pub const STANDARD: Effort = Effort(100);
}

/// A search of limited length, which the app runs on another thread.
pub type BotTask = Box<dyn FnOnce(Effort) -> BotResult + Send>;
/// What a `BotTask` found. Only the game that asked knows its type.
pub type BotResult = Box<dyn Any + Send>;
