//! The game on the screen: opening it, running it, pausing it and seeing it end.

use rand::Rng;
use serde_json::Value;

use super::Shell;
use super::page::Page;
use super::runner::Runner;
use crate::Millis;
use crate::games::{Action, Context, Game, GameDef, Key, Mode, Options, SoundEffect, Status, View};
use crate::gfx::Rectangle;
use crate::input::Button;
use crate::lang::Phrase;

const COUNTDOWN_STEP: Millis = 1000;
const COUNTDOWN_FROM: u64 = 3;
/// The launcher, and the game on it.
const GAME_DEPTH: usize = 2;

pub struct Session {
    pub entry: &'static GameDef,
    pub runner: Runner,
    pub keys: Vec<Key>,
    /// When the countdown ends and play goes on.
    resumes_at: Option<Millis>,
    /// The game's revision when it was last marked for saving.
    revision: u64,
}

impl Session {
    pub fn game(&self) -> &dyn Game {
        &*self.runner.game
    }

    /// The figure that the countdown shows.
    pub fn countdown(&self, now: Millis) -> Option<u64> {
        self.resumes_at
            .map(|end| end.saturating_sub(now).div_ceil(COUNTDOWN_STEP))
    }
}

impl Shell {
    pub(super) fn is_offered(&self, game: &GameDef) -> bool {
        self.config
            .kiosk
            .offered
            .iter()
            .any(|(offered, _)| offered.name == game.name)
    }

    /// Its modes that the builder offers. A game that is not on offer was asked for by name.
    pub(super) fn modes_of(&self, game: &'static GameDef) -> Vec<&'static Mode> {
        let offer = self
            .config
            .kiosk
            .offered
            .iter()
            .find(|(offered, _)| offered.name == game.name);
        offer.map_or_else(|| game.modes.iter().collect(), |(_, modes)| modes.clone())
    }

    pub(super) fn last_mode(&self, game: &'static GameDef) -> &'static Mode {
        let modes = self.modes_of(game);
        let offered = |name: &str| game.mode(name).filter(|mode| modes.contains(mode));
        (self.saves.last_mode(game).and_then(offered))
            .or(offered(game.default_mode))
            .unwrap_or(modes[0])
    }

    /// Opens a game for whoever has just chosen it.
    pub(super) fn visit(&mut self, entry: &'static GameDef, mode: &'static Mode) {
        if self.config.kiosk.fresh_games {
            self.start_anew(entry, mode);
        } else {
            self.open(entry, mode);
        }
    }

    /// Opens the saved game, paused if it moves by itself, or else a new one.
    pub(super) fn open(&mut self, entry: &'static GameDef, mode: &'static Mode) {
        self.leave_game();
        match self.saves.restore(entry, mode, self.now) {
            Some(game) => {
                self.seat(entry, game);
                if entry.real_time {
                    self.pause();
                }
            }
            None => self.start_anew(entry, mode),
        }
        self.tell_notices();
    }

    pub(super) fn restart(&mut self) {
        if let Some(session) = &self.session {
            self.start_anew(session.entry, session.game().mode());
        }
    }

    fn start_anew(&mut self, entry: &'static GameDef, mode: &'static Mode) {
        let game = (entry.start)(mode, self.seeds.next_u64(), &self.saves.settings().options);
        self.replace_saved(entry, game);
    }

    fn replace_saved(&mut self, entry: &'static GameDef, game: Box<dyn Game>) {
        self.leave_game();
        self.saves.retire(entry, game.mode(), self.now);
        self.seat(entry, game);
    }

    /// A script's `open`: there at once, with no menu, pause or countdown.
    pub fn open_at_once(
        &mut self,
        entry: Option<&'static GameDef>,
        position: Option<&Value>,
    ) -> anyhow::Result<()> {
        self.wake();
        match (entry, position) {
            (None, _) => self.go_home(),
            (Some(entry), None) => {
                self.leave_game();
                let mode = self.last_mode(entry);
                match self.saves.restore(entry, mode, self.now) {
                    Some(game) => self.seat(entry, game),
                    None => self.start_anew(entry, mode),
                }
            }
            (Some(entry), Some(position)) => {
                let best = match &position["best"] {
                    Value::Null => Some(0),
                    best => best.as_u64(),
                };
                let best =
                    best.ok_or_else(|| anyhow::anyhow!("\"best\" must be a whole number"))?;
                let game = entry.at_position(position, self.seeds.next_u64())?;
                self.saves.raise_best(entry, game.mode(), best);
                self.replace_saved(entry, game);
            }
        }
        Ok(())
    }

    fn seat(&mut self, entry: &'static GameDef, game: Box<dyn Game>) {
        self.push(Page::Game);
        self.saves.set_playing(entry, game.mode(), self.now);
        self.cards.clear();
        self.session = Some(Session {
            entry,
            keys: entry.keys(game.mode(), &self.saves.settings().options),
            resumes_at: None,
            revision: game.revision(),
            runner: Runner::new(game, self.now),
        });
        self.drive(|_, _| {});
    }

    /// Closes every page but the launcher, and keeps the game.
    pub(super) fn leave_game(&mut self) {
        self.drop_layers(1);
        self.note_game();
        if self.session.take().is_some() {
            self.saves.stop_playing(self.now);
        }
    }

    /// Puts the game as it stands among what will be saved.
    pub(super) fn note_game(&mut self) {
        if let Some(session) = &self.session {
            self.saves.note(session.entry, session.game());
        }
    }

    pub(super) fn pause(&mut self) {
        if matches!(self.page(), Page::Game) {
            self.push(Page::Paused);
        }
    }

    pub(super) fn suspend(&mut self) {
        if let Some(session) = &mut self.session {
            session.resumes_at = None;
            self.saves.touch(self.now);
        }
        self.with_game(|runner, cx| runner.game.act(Action::Suspend, cx));
    }

    pub(super) fn resume(&mut self) {
        let Some(session) = &mut self.session else {
            return;
        };
        session.runner.skip_to(self.now);
        if session.entry.real_time && session.game().status() == Status::Playing {
            session.resumes_at = Some(self.now + COUNTDOWN_FROM * COUNTDOWN_STEP);
        }
        self.drive(|_, _| {});
    }

    /// Closes the menus over the game, and presses a button in it.
    pub(super) fn resume_with(&mut self, button: Button) {
        self.drop_layers(GAME_DEPTH);
        self.drive(|runner, cx| {
            runner.game.act(Action::Press(button), cx);
            runner.game.act(Action::Release(button), cx);
        });
        self.resume();
    }

    pub(super) fn act(&mut self, action: Action) {
        let counting = self
            .session
            .as_ref()
            .is_some_and(|session| session.resumes_at.is_some());
        if matches!(self.page(), Page::Game) && !counting {
            self.drive(|runner, cx| runner.game.act(action, cx));
        }
    }

    /// A game that has ended still runs, to finish its animations.
    fn running(&self) -> Option<&Session> {
        let shown = matches!(self.page(), Page::Game | Page::Won | Page::Over);
        self.session.as_ref().filter(|_| shown)
    }

    pub(super) fn game_deadline(&self) -> Option<Millis> {
        let session = self.running()?;
        match session.resumes_at.zip(session.countdown(self.now)) {
            Some((end, figure)) => Some(end - figure.saturating_sub(1) * COUNTDOWN_STEP),
            None => session.runner.deadline(),
        }
    }

    pub(super) fn advance_game(&mut self) {
        let (now, running) = (self.now, self.running().is_some());
        let Some(session) = &mut self.session else {
            return;
        };
        if session.resumes_at.take_if(|end| *end <= now).is_some() {
            session.runner.skip_to(now);
            for button in [Button::Left, Button::Right, Button::Down] {
                if self.buttons.is_in_play(button) {
                    self.act(Action::Press(button));
                }
            }
        } else if running && session.resumes_at.is_none() {
            self.drive(|runner, cx| runner.advance(now, cx));
        } else {
            session.runner.skip_to(now);
        }
    }

    /// Does something to the game, and then all that follows from it.
    fn drive(&mut self, step: impl FnOnce(&mut Runner, &mut Context)) {
        let cue = self.with_game(step);
        let Some(session) = &mut self.session else {
            return;
        };
        session
            .runner
            .think(&mut self.thinker, &self.saves.settings().options);
        let (entry, game) = (session.entry, &*session.runner.game);
        let changed = std::mem::replace(&mut session.revision, game.revision()) != game.revision();
        if changed {
            self.saves.touch(self.now);
        }
        self.saves
            .raise_best(entry, game.mode(), game.summary().score);
        let (page, ending) = match game.status() {
            Status::Won => (Page::Won, SoundEffect::Win),
            Status::Over if game.summary().completed => (Page::Over, SoundEffect::Win),
            Status::Over => (Page::Over, SoundEffect::Lose),
            Status::Playing => return self.play_cue(cue),
        };
        if self.layers.len() == GAME_DEPTH {
            if game.status() == Status::Over {
                self.saves.enter(entry, game, self.now);
            }
            self.play_cue(Some(ending).filter(|_| changed));
            self.push(page);
        }
    }

    fn with_game(&mut self, step: impl FnOnce(&mut Runner, &mut Context)) -> Option<SoundEffect> {
        let mut session = self.session.take()?;
        let best = self.saves.best(session.entry, session.game().mode());
        let mut cx = self.context(self.pad(&session.keys).game_area, best);
        step(&mut session.runner, &mut cx);
        let cue = cx.cue;
        self.session = Some(session);
        cue
    }

    pub(super) fn context(&self, area: Rectangle, best: u64) -> Context<'_> {
        Context {
            view: self.view(area, best),
            px_per_mm: self.hardware.px_per_mm,
            chord: self.has_chord(),
            cue: None,
        }
    }

    pub(super) fn view(&self, area: Rectangle, best: u64) -> View<'_> {
        View {
            area,
            theme: self.prefs.theme(),
            lang: self.prefs.lang,
            color_blind: self.prefs.color_blind,
            best,
            options: self.options(),
        }
    }

    pub(super) fn options(&self) -> &Options {
        &self.saves.settings().options
    }

    pub(super) fn has_game_to_lose(&self) -> bool {
        self.session
            .as_ref()
            .map(Session::game)
            .is_some_and(|game| {
                game.summary().begun && game.status() != Status::Over && !game.mode().timed
            })
    }

    pub(super) fn is_real_time(&self) -> bool {
        self.session
            .as_ref()
            .is_some_and(|session| session.entry.real_time)
    }

    pub(super) fn pause_button(&self) -> Option<Button> {
        self.session.as_ref()?.game().mode().pause_button
    }

    /// The game's buttons that the pause menu offers too.
    pub(super) fn menu_keys(&self) -> impl Iterator<Item = (Button, Phrase)> {
        let keys = self.session.iter().flat_map(|session| &session.keys);
        keys.filter_map(|key| Some((key.button, key.in_menu?)))
    }
}
