//! The screens that there are, and the way from one to the next.

use super::{Order, Shell};
use crate::games::{GameDef, Mode};
use crate::input::{Button, Calibrating, Mapping};
use crate::store::Notice;

#[derive(Clone, Debug)]
pub enum Page {
    Launcher,
    Modes(&'static GameDef),
    Scores(&'static GameDef, &'static Mode),
    Game,
    Paused,
    Won,
    Over,
    /// The question before a game in progress is thrown away.
    Confirm,
    /// The letters typed so far.
    Initials(String),
    Help,
    Settings,
    GameSettings(&'static GameDef),
    Power,
    Unlock {
        entered: Vec<Button>,
        then: Guarded,
    },
    Notice(Message),
    Calibration(Option<Calibrating>),
    Wizard(Option<Mapping>),
    /// When it is `alone`, leaving it ends the program. `last` is the button pressed last.
    TestCard {
        alone: bool,
        last: Option<Button>,
    },
    Attract,
}

/// What the builder's lock stands in front of.
#[derive(Clone, Copy, Debug)]
pub enum Guarded {
    Settings,
    Power,
    Calibration,
    Quit,
    Console(u8),
}

#[derive(Clone, Debug)]
pub enum Message {
    Config(String),
    Store(Notice),
}

impl Page {
    /// Its name in `replay`'s state.
    pub fn name(&self) -> &'static str {
        match self {
            Page::Launcher => "launcher",
            Page::Modes(_) => "modes",
            Page::Scores(..) => "scores",
            Page::Game => "game",
            Page::Paused => "paused",
            Page::Won => "won",
            Page::Over => "over",
            Page::Confirm => "confirm",
            Page::Initials(_) => "initials",
            Page::Help => "help",
            Page::Settings => "settings",
            Page::GameSettings(_) => "game-settings",
            Page::Power => "power",
            Page::Unlock { .. } => "locked",
            Page::Notice(_) => "notice",
            Page::Calibration(_) => "calibration",
            Page::Wizard(_) => "wizard",
            Page::TestCard { .. } => "test-card",
            Page::Attract => "attract",
        }
    }

    /// It has a use of its own for the devices, so nothing opens over it.
    pub fn is_modal(&self) -> bool {
        use Page::*;
        matches!(
            self,
            Calibration(_) | Wizard(_) | Unlock { .. } | TestCard { .. }
        )
    }
}

pub struct Layer {
    pub page: Page,
    /// Which of its targets the buttons are on.
    pub focus: usize,
}

impl Layer {
    pub fn new(page: Page) -> Self {
        Layer { page, focus: 0 }
    }
}

impl Shell {
    pub(super) fn layer(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    pub(super) fn layer_mut(&mut self) -> &mut Layer {
        let top = self.layers.len() - 1;
        &mut self.layers[top]
    }

    pub(super) fn page(&self) -> &Page {
        &self.layer().page
    }

    pub(super) fn page_mut(&mut self) -> &mut Page {
        &mut self.layer_mut().page
    }

    pub(super) fn push(&mut self, page: Page) {
        self.leave_page();
        self.layers.push(Layer::new(page));
    }

    /// Back one page, which may be back into play.
    pub(super) fn pop(&mut self) {
        self.drop_layers(self.layers.len() - 1);
        if matches!(self.page(), Page::Game) {
            self.resume();
        }
    }

    /// Back to the launcher, with the game kept.
    pub(super) fn go_home(&mut self) {
        self.leave_game();
        self.deal_cards();
        self.tell_notices();
    }

    /// Keeps the lowest `count` layers, and the launcher in any case.
    pub(super) fn drop_layers(&mut self, count: usize) {
        self.leave_page();
        self.layers.truncate(count.max(1));
        self.attract = None;
    }

    /// Nothing that was held or begun on one page carries over to the next.
    fn leave_page(&mut self) {
        match self.page() {
            Page::Game => self.suspend(),
            Page::Calibration(_) | Page::Wizard(_) => self.orders.push_back(Order::EndSetup),
            _ => {}
        }
        self.buttons.disown();
        self.forget_fingers();
        self.idle.page_changed(self.now);
    }
}
