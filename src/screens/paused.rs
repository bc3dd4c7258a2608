//! The pause menu.

use super::help::Help;
use super::settings::Settings;
use super::{Context, Kind, Next, Press, Screen, confirm};
use crate::lang::Phrase;
use crate::ui::{Dialog, Ui};

pub struct Paused;

impl Screen for Paused {
    fn name(&self) -> &'static str {
        "paused"
    }

    fn kind(&self) -> Kind {
        Kind::Dialog
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let mut dialog = Dialog::new(Phrase("pause-title"))
            .button("resume", Phrase("pause-resume"))
            .button("new", Phrase("new-game"))
            .button("launcher", Phrase("all-games"));
        for key in cx.game_keys() {
            dialog
                .buttons
                .extend(Some(key.button.name()).zip(key.in_menu));
        }
        (dialog.button("help", Phrase("help-title")))
            .button("settings", Phrase("settings-title"))
            .draw(ui, 0);
    }

    fn choose(&mut self, target: &str, cx: &mut Context) -> Next {
        match target {
            "new" => confirm::new_game(cx),
            "launcher" => Next::Home,
            "help" => Next::open(Help),
            "settings" => Next::open(Settings).after_unlocking(),
            // The other targets are "resume", and those named after a button of the game.
            _ => {
                if let Some((session, button)) = cx.session.as_mut().zip(target.parse().ok()) {
                    session.press_on_resume(button);
                }
                Next::Back
            }
        }
    }

    fn press(&mut self, press: Press, cx: &mut Context) -> Option<Next> {
        (cx.session.as_ref()?.is_pause_button(press.button)).then_some(Next::Back)
    }

    fn offers_calibration(&self, cx: &Context) -> bool {
        cx.booted_into_game
    }
}
