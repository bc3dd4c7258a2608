//! The stack of open screens. It carries out what they answer.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde_json::Value;

use crate::games::{Game, GameDef, Mode};
use crate::kiosk::{self, Attract};
use crate::screens::attract::AttractScreen;
use crate::screens::game::GameScreen;
use crate::screens::launcher::Launcher;
use crate::screens::lock::Lock;
use crate::screens::notice::Notice;
use crate::screens::paused::Paused;
use crate::screens::{Context, Exit, Kind, Next, Screen};
use crate::session::Session;

pub struct Layer {
    pub screen: Box<dyn Screen>,
    /// The number of the target that the buttons are on.
    pub focus: usize,
}

pub struct Stack {
    /// Never empty: the launcher is at the bottom, and the player sees the last.
    layers: Vec<Layer>,
    /// Gives each new game its seed.
    seeds: Xoshiro256PlusPlus,
    /// Another screen has come to the front. The app resets this.
    pub changed: bool,
    /// What a screen asked for. The loop takes these.
    pub exit: Option<Exit>,
    pub console: Option<u8>,
}

impl Stack {
    pub fn new(seed: u64) -> Self {
        let screen = Box::new(Launcher::default());
        Stack {
            layers: vec![Layer { screen, focus: 0 }],
            seeds: Xoshiro256PlusPlus::seed_from_u64(seed),
            changed: false,
            exit: None,
            console: None,
        }
    }

    pub fn top(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    pub fn top_mut(&mut self) -> &mut Layer {
        let last = self.layers.len() - 1;
        &mut self.layers[last]
    }

    pub fn kind(&self) -> Kind {
        self.top().screen.kind()
    }

    /// The screen that shows behind the dialog in front, if a dialog is in front.
    pub fn backdrop(&self) -> Option<&dyn Screen> {
        let mut screens = self.layers.iter().rev().map(|layer| &*layer.screen);
        (screens.find(|it| it.kind() != Kind::Dialog)).filter(|_| self.kind() == Kind::Dialog)
    }

    pub fn go(&mut self, next: Next, cx: &mut Context) {
        match next {
            Next::Stay => {}
            Next::Focus(number) => self.top_mut().focus = number,
            Next::Open(screen) => self.open(screen, cx),
            Next::Back => {
                self.truncate(self.layers.len() - 1, cx);
                self.enter(cx);
            }
            Next::BackThen(next) => {
                self.go(Next::Back, cx);
                self.go(*next, cx);
            }
            Next::Home => {
                self.close_game(cx);
                self.layers[0].screen = Box::new(Launcher::new(cx));
                self.show_notices(cx);
            }
            Next::Pause if self.kind() == Kind::Game => self.open(Box::new(Paused), cx),
            Next::Pause => {}
            Next::Play(def, mode) if cx.config.kiosk.fresh_games => self.new_game(def, mode, cx),
            Next::Play(def, mode) => self.continue_game(def, mode, cx),
            Next::NewGame => {
                if let Some(session) = &cx.session {
                    self.new_game(session.def, session.game().mode(), cx);
                }
            }
            Next::Unlock(next) if !kiosk::is_locked(&cx.config.kiosk) => self.go(*next, cx),
            Next::Unlock(_) if self.kind() == Kind::Modal => {}
            Next::Unlock(next) => self.open(Box::new(Lock::new(*next)), cx),
            Next::SwitchConsole(number) => self.console = Some(number),
            Next::Exit(exit) => {
                cx.save();
                self.exit = Some(exit);
            }
        }
    }

    fn open(&mut self, screen: Box<dyn Screen>, cx: &mut Context) {
        if screen.kind() == Kind::Modal {
            self.go(Next::Pause, cx);
        }
        self.truncate(self.layers.len(), cx);
        self.layers.push(Layer { screen, focus: 0 });
        self.enter(cx);
    }

    fn enter(&mut self, cx: &mut Context) {
        let next = self.top_mut().screen.enter(cx);
        self.go(next, cx);
    }

    /// Tells the screen in front that it is leaving, and keeps the lowest `count` screens.
    pub fn truncate(&mut self, count: usize, cx: &mut Context) {
        self.top_mut().screen.leave(cx);
        self.layers.truncate(count.max(1));
        self.changed = true;
    }

    pub fn show_notices(&mut self, cx: &mut Context) {
        for notice in cx.profile.take_notices() {
            self.open(Box::new(Notice::of_store(notice)), cx);
        }
    }

    pub fn start_attract(&mut self, cx: &mut Context) {
        // From a copy, so that attract mode does not change the player's next game.
        let seed = self.seeds.clone().next_u64();
        let attract = Attract::new(&cx.config.kiosk, seed, cx.now);
        self.open(Box::new(AttractScreen(attract)), cx);
    }

    /// Opens the saved game, paused if it runs in real time, or else a new one.
    pub fn continue_game(&mut self, def: &'static GameDef, mode: &'static Mode, cx: &mut Context) {
        if self.open_saved(def, mode, cx) && def.real_time {
            self.go(Next::Pause, cx);
        }
        self.show_notices(cx);
    }

    /// Opens the saved game and returns true, or else opens a new one.
    pub fn open_saved(
        &mut self,
        def: &'static GameDef,
        mode: &'static Mode,
        cx: &mut Context,
    ) -> bool {
        self.close_game(cx);
        let Some(game) = cx.profile.restore_game(def, mode, cx.now) else {
            self.new_game(def, mode, cx);
            return false;
        };
        self.open_game(def, game, cx);
        true
    }

    /// Opens a new game at a script's position.
    pub fn open_position(
        &mut self,
        def: &'static GameDef,
        position: &Value,
        cx: &mut Context,
    ) -> anyhow::Result<()> {
        let best = match &position["best"] {
            Value::Null => Some(0),
            best => best.as_u64(),
        };
        let best = best.ok_or_else(|| anyhow::anyhow!("\"best\" must be a whole number"))?;
        let game = def.at_position(position, self.seeds.next_u64())?;
        cx.profile.raise_best(def, game.mode(), best);
        self.replace_game(def, game, cx);
        Ok(())
    }

    fn new_game(&mut self, def: &'static GameDef, mode: &'static Mode, cx: &mut Context) {
        let game = (def.start)(mode, self.seeds.next_u64(), cx.profile.options());
        self.replace_game(def, game, cx);
    }

    fn replace_game(&mut self, def: &'static GameDef, game: Box<dyn Game>, cx: &mut Context) {
        self.close_game(cx);
        cx.profile.discard_game(def, game.mode(), cx.now);
        self.open_game(def, game, cx);
    }

    fn open_game(&mut self, def: &'static GameDef, game: Box<dyn Game>, cx: &mut Context) {
        cx.profile.set_playing(def, game.mode(), cx.now);
        cx.session = Some(Session::new(def, game, cx.now));
        let owner = cx.hardware.controller;
        self.open(Box::new(GameScreen { owner }), cx);
    }

    /// Closes every screen but the launcher, and keeps the game for later.
    pub fn close_game(&mut self, cx: &mut Context) {
        self.truncate(1, cx);
        if let Some(session) = cx.session.take() {
            cx.profile.keep_game(session.def, session.game());
            cx.profile.stop_playing(cx.now);
        }
    }
}
