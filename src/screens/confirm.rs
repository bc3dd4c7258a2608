//! The question before something is thrown away.

use super::{Context, Kind, Next, Screen};
use crate::lang::Phrase;
use crate::session::Session;
use crate::ui::{Dialog, Ui};

pub struct Confirm {
    pub title: Phrase,
    pub text: String,
    /// The name and label of the button that agrees.
    pub button: (&'static str, Phrase),
    pub action: Box<dyn Fn(&mut Context) -> Next>,
}

/// Starts a new game, and asks first if the player has something to lose.
pub fn new_game(cx: &Context) -> Next {
    if !cx.session.as_ref().is_some_and(Session::has_progress) {
        return Next::NewGame;
    }
    Next::open(Confirm {
        title: Phrase("confirm-title"),
        text: cx.translate(Phrase("confirm-text")).into(),
        button: ("new", Phrase("new-game")),
        action: Box::new(|_| Next::NewGame),
    })
}

impl Screen for Confirm {
    fn name(&self) -> &'static str {
        "confirm"
    }

    fn kind(&self) -> Kind {
        Kind::Dialog
    }

    fn draw(&self, ui: &mut Ui, _: &Context) {
        Dialog::new(self.title)
            .button("cancel", Phrase("cancel"))
            .button(self.button.0, self.button.1)
            .draw_message(ui, &self.text);
    }

    fn choose(&mut self, target: &str, cx: &mut Context) -> Next {
        match target {
            "cancel" => Next::Back,
            _ => (self.action)(cx),
        }
    }
}
