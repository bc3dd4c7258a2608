//! What the shell asks of a game in progress.

use std::any::Any;

use serde_json::Value;

use super::{Mode, Options};
use crate::Millis;
use crate::gfx::{Rectangle, Scene};
use crate::input::{Button, Finger};
use crate::lang::{Lang, Phrase};
use crate::theme::Theme;

/// The time between frames while something moves.
pub const FRAME: Millis = 16;

/// A game knows no clock, file or device, and keeps its own time, which stands still while
/// the shell does not call `advance`.
pub trait Game {
    fn mode(&self) -> &'static Mode;

    /// Lets time pass. One long step and many short ones give the same game. It is also called
    /// once the game is won or over, so that animations can finish.
    fn advance(&mut self, elapsed: Millis, cx: &mut Context);

    /// How long until the rules or the picture change by themselves: at least 1, and `None`
    /// while nothing moves.
    fn next_change(&self) -> Option<Millis>;

    fn act(&mut self, action: Action, cx: &mut Context);

    fn status(&self) -> Status;

    /// Plays on after `Status::Won`.
    fn keep_going(&mut self);

    /// Fills `view.area`, over the theme's background.
    fn draw(&self, scene: &mut Scene, view: &View);

    /// A picture for the launcher's card, centred in `view.area`, which is roughly square.
    fn draw_card(&self, scene: &mut Scene, view: &View);

    fn summary(&self) -> Summary;

    /// The figures of the results screen besides score and time: three at most.
    fn stats(&self) -> Vec<Stat>;

    /// Changes whenever something happens that must not be lost.
    fn revision(&self) -> u64;

    /// All that `GameDef::restore` needs to go on, the random generator included.
    fn save(&self) -> Value;

    /// The position as `replay` prints it.
    fn position(&self, best: u64) -> Value;

    /// Thinking that the game wants done: for a hint, a coach or a demonstration. The shell
    /// asks after each `act` and `advance`, unless it is still thinking.
    fn next_bot_task(&mut self, options: &Options) -> Option<BotTask>;

    /// The answer to its last question, which play may have overtaken.
    fn take_bot_result(&mut self, answer: BotResult);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Never `start` or `select`, and never repeated: a game repeats by its own time.
    Press(Button),
    Release(Button),
    /// The followed finger, unless it landed on an on-screen button. It may be outside the area.
    Touch(Finger),
    /// The `a` or `b` that is down was half of the pause chord: take back what it did.
    UndoPress,
    /// Play stops: forget all that is held, without acting on it. No releases follow.
    Suspend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    /// A goal is reached, and `keep_going` plays on.
    Won,
    Over,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub score: u64,
    /// Time played.
    pub time: Millis,
    /// The player has done something that a new game would throw away.
    pub begun: bool,
    /// It is over because the mode's aim was met, or its time was up.
    pub completed: bool,
    /// A hint or the coach had a part in it.
    pub helped: bool,
}

pub struct Stat {
    pub label: Phrase,
    pub value: String,
}

/// Where and how a game is shown.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// The screen, less the on-screen buttons. The game keeps its own margins.
    pub area: Rectangle,
    pub theme: &'static Theme,
    pub lang: Lang,
    pub color_blind: bool,
    /// The mode's best score, this game included; for `Ranking::Time` its best time. 0 is none.
    pub best: u64,
    pub options: &'a Options,
}

pub struct Context<'a> {
    pub view: View<'a>,
    pub px_per_mm: f32,
    /// `a` and `b` together pause, so an act that `Action::UndoPress` cannot take back unseen
    /// should wait for the release.
    pub chord: bool,
    /// The sound that is due: the greatest of those asked for.
    pub cue: Option<SoundEffect>,
}

impl Context<'_> {
    pub fn play(&mut self, cue: SoundEffect) {
        self.cue = self.cue.max(Some(cue));
    }
}

/// Sound effects, the least important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SoundEffect {
    Move,
    Land,
    Score,
    Bonus,
    Win,
    Lose,
}

/// How many positions a computer player may look at, in percent of its standard budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort(pub u32);

impl Effort {
    pub const STANDARD: Effort = Effort(100);
}

/// Bounded thinking, run off the loop.
pub type BotTask = Box<dyn FnOnce(Effort) -> BotResult + Send>;
pub type BotResult = Box<dyn Any + Send>;
