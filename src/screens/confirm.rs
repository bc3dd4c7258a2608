//! The question before something is thrown away.

use super::{Context, GameRequest, Menu, Next, Role};
use crate::lang::Phrase;
use crate::session::Session;
use crate::ui::{Item, Ui, message};

/// A question with two answers: to cancel, or to go ahead.
pub struct Confirm {
    pub title: Phrase,
    pub text: String,
    /// The button that goes ahead, with its label.
    pub button: (Answer, Phrase),
    pub then: Next,
}

/// The buttons of the questions. Each question has `Cancel` and one other.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Answer {
    Cancel,
    New,
    Remove,
    Reset,
}

impl Item for Answer {}

/// Starts a new game, and asks first if the player has something to lose.
pub fn new_game(cx: &Context) -> Next {
    let then = Next::Game(GameRequest::Again);
    if !cx.session.as_ref().is_some_and(Session::has_progress) {
        return then;
    }
    Next::open(Confirm {
        title: Phrase("confirm-title"),
        text: cx.translate(Phrase("confirm-text")).into(),
        button: (Answer::New, Phrase("new-game")),
        then,
    })
}

impl Menu for Confirm {
    type Item = Answer;
    const NAME: &str = "confirm";
    const ROLE: Role = Role::Dialog;

    fn draw(&self, ui: &mut Ui, _: &Context) {
        let buttons = vec![(Answer::Cancel, Phrase("cancel")), self.button];
        message(ui, self.title, &self.text, buttons);
    }

    fn choose(&mut self, answer: Answer, _: i32, _: &Context) -> Next {
        match answer {
            Answer::Cancel => Next::Back,
            Answer::New | Answer::Remove | Answer::Reset => {
                std::mem::replace(&mut self.then, Next::Back)
            }
        }
    }
}
