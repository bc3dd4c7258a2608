//! The question before a game in progress is replaced.

use super::{Context, Kind, Next, Screen};
use crate::lang::Phrase;
use crate::session::Session;
use crate::ui::{Dialog, Ui};

/// Starts a new game, and asks first if the player has something to lose.
pub fn new_game(cx: &Context) -> Next {
    match cx.session.as_ref().is_some_and(Session::has_progress) {
        true => Next::open(Confirm),
        false => Next::NewGame,
    }
}

struct Confirm;

impl Screen for Confirm {
    fn name(&self) -> &'static str {
        "confirm"
    }

    fn kind(&self) -> Kind {
        Kind::Dialog
    }

    fn draw(&self, ui: &mut Ui, _: &Context) {
        Dialog::new(Phrase("confirm-title"))
            .button("cancel", Phrase("cancel"))
            .button("new", Phrase("new-game"))
            .draw_message(ui, ui.translate(Phrase("confirm-text")));
    }

    fn choose(&mut self, target: &str, _: &mut Context) -> Next {
        match target {
            "new" => Next::NewGame,
            _ => Next::Back,
        }
    }
}
