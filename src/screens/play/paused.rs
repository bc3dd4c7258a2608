//! The pause menu. In a real-time game, holding the pause button and letting go starts again.

use super::help::HelpScreen;
use crate::Millis;
use crate::games::Challenge;
use crate::input::Button;
use crate::lang::Phrase;
use crate::screens::confirm;
use crate::screens::settings::menu::SettingsMenu;
use crate::screens::settings::preferences::VisitorPreferences;
use crate::screens::start::more::WayOut;
use crate::screens::{Context, Event, GameRequest, Next, Role, Screen};
use crate::session::Session;
use crate::ui::{Item, Ui, dialog};

/// A hold of this length restarts. A longer one is more likely a jammed button.
const RESTART_HOLD: std::ops::Range<Millis> = 1500..5000;
/// The buttons that can pause in every mode: `a` and `b` do it together.
const PAUSE_BUTTONS: [Button; 4] = [Button::Start, Button::Select, Button::A, Button::B];

/// The menu over a game that stands still.
#[derive(Default)]
pub struct Paused {
    /// When the player pressed the pause button, for as long as they hold it.
    held_since: Option<Millis>,
}

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
enum PauseItem {
    Resume,
    New,
    #[strum(to_string = "{0}")]
    Leave(WayOut),
    /// A button of the game that the player may not have.
    #[strum(to_string = "{0}")]
    Press(Button),
    Solution(&'static Challenge),
    Help,
    Settings,
    Language,
}

impl Item for PauseItem {}

impl Paused {
    /// For a player who has just pressed a pause button.
    pub fn by_button(cx: &Context) -> Paused {
        let can_restart = cx.session.as_ref().is_some_and(Session::is_real_time);
        let held_since = can_restart.then_some(cx.now);
        Paused { held_since }
    }

    fn would_restart(&self, now: Millis) -> bool {
        self.held_since
            .is_some_and(|since| RESTART_HOLD.contains(&(now - since)))
    }
}

impl Screen for Paused {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("paused", Role::Pause)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let title = if self.would_restart(cx.now) {
            Phrase("pause-release-to-restart")
        } else {
            Phrase("pause-title")
        };
        let again = match cx.attempt() {
            Some(_) => Phrase("challenge-again"),
            None => Phrase("new-game"),
        };
        let mut buttons = vec![
            (PauseItem::Resume, Phrase("pause-resume")),
            (PauseItem::New, again),
            WayOut::button(PauseItem::Leave, cx),
        ];
        for key in cx.game_keys() {
            buttons.extend(Some(PauseItem::Press(key.button)).zip(key.in_menu));
        }
        let solution = cx.attempt().map(|it| PauseItem::Solution(it.challenge));
        buttons.extend(solution.map(|it| (it, Phrase("challenge-show"))));
        buttons.push((PauseItem::Help, Phrase("help-title")));
        buttons.push((PauseItem::Settings, Phrase("settings-title")));
        if cx.is_locked() {
            buttons.push((PauseItem::Language, Phrase("settings-language")));
        }
        dialog(ui, title, buttons);
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        let would_restart = self.would_restart(cx.now);
        let session = cx.session.as_ref();
        let mode_pauses = |button| session.is_some_and(|it| it.is_pause_button(button));
        match event {
            Event::Choose(choice) => return choose(choice.item(), cx),
            Event::Press(press) if mode_pauses(press.button) => return Next::Back,
            Event::Release(_, button) if mode_pauses(button) || PAUSE_BUTTONS.contains(&button) => {
                self.held_since = None;
                if would_restart {
                    return Next::Game(GameRequest::Again);
                }
            }
            Event::Press(_) | Event::Leave => self.held_since = None,
            _ => {}
        }
        Next::Usual
    }

    /// The title changes when a hold enters `RESTART_HOLD`, and again when it leaves it.
    fn deadline(&self, cx: &Context) -> Option<Millis> {
        let since = self.held_since?;
        let changes = [RESTART_HOLD.start, RESTART_HOLD.end].map(|it| since + it);
        changes.into_iter().find(|&due| due > cx.now)
    }
}

fn choose(item: PauseItem, cx: &Context) -> Next {
    match item {
        PauseItem::Resume => Next::Back,
        PauseItem::New => confirm::new_game(cx),
        PauseItem::Leave(way) => way.take(),
        PauseItem::Press(button) => Next::Game(GameRequest::ResumeWith(button)),
        PauseItem::Solution(challenge) => Next::Game(GameRequest::Solution(challenge)),
        PauseItem::Help => Next::open(HelpScreen),
        PauseItem::Settings => Next::open(SettingsMenu).after_unlocking(),
        PauseItem::Language => Next::open(VisitorPreferences),
    }
}
