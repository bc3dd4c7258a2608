//! The life of a game: starting it, resuming it, stepping it, and putting it away.

use anyhow::{Context, Result};
use rand::Rng;
use serde_json::Value;

use super::App;
use crate::games::{Challenge, Game, GameDef, Mode, Options, Progress, SoundEffect, Status};
use crate::profile::event_key;
use crate::screens::play::game::GameScreen;
use crate::screens::play::outcome::Outcome;
use crate::screens::play::paused::Paused;
use crate::screens::play::results::Results;
use crate::screens::start::card::Card;
use crate::screens::start::join::Join;
use crate::screens::start::launcher::Launcher;
use crate::screens::{Event, GameRequest, Next, Role, Step};
use crate::session::{Attempt, Seats, Session};

impl App {
    pub(super) fn choose_game(&mut self, request: GameRequest) {
        match (request, &mut self.cx.session) {
            (GameRequest::Play(def, mode), _) => self.play(def, mode),
            (GameRequest::Start(def, mode, seats), _) => self.new_game(def, mode, seats),
            (GameRequest::Challenge(challenge), _) => self.open_challenge(challenge, false),
            (GameRequest::Solution(challenge), _) => self.open_challenge(challenge, true),
            (GameRequest::Again, _) => self.play_again(),
            (GameRequest::KeepGoing, Some(session)) => {
                session.keep_going();
                self.cx.profile.save_soon(self.cx.now);
                self.go(Next::Back);
            }
            (GameRequest::ResumeWith(button), Some(session)) => {
                session.press_on_resume = Some(button);
                self.go(Next::Back);
            }
            (GameRequest::KeepGoing | GameRequest::ResumeWith(_), None) => {}
        }
    }

    /// Continues the saved game of a mode that the player has chosen, or starts a new one.
    fn play(&mut self, def: &'static GameDef, mode: &'static Mode) {
        if self.cx.session.is_some() {
            self.close_game();
        }
        match self.game_to_continue(def, mode) {
            Some(game) => self.continue_game(def, game),
            None if mode.two_players => self.ask_who_plays(def, mode),
            None => self.new_game(def, mode, None),
        }
        self.show_notices();
    }

    fn play_again(&mut self) {
        let Some(session) = &self.cx.session else {
            return;
        };
        let (def, game) = (session.def, session.game());
        let seats = Some(session.seats.clone()).filter(|_| game.players() == 2);
        if let Some(attempt) = &session.attempt {
            self.open_challenge(attempt.challenge, false);
        } else if game.mode().two_players && game.status() != Status::Over {
            // Whoever gives up a match may want another opponent.
            self.ask_who_plays(def, game.mode());
        } else if self.cx.visit.has_played(def) {
            self.new_game(def, game.mode(), seats);
        } else {
            // An earlier visitor chose the mode of the open game.
            self.new_game(def, self.cx.current_mode(def), None);
        }
    }

    /// The saved game of this mode, unless it is over or each visitor starts afresh. In an event,
    /// a game that was left has its result, and the next player must not add to it.
    fn game_to_continue(&mut self, def: &GameDef, mode: &Mode) -> Option<Box<dyn Game>> {
        let saved = self.cx.profile.restore_game(def, mode, self.cx.now);
        saved.filter(|it| it.status() != Status::Over && !self.ends_when_left(def, mode))
    }

    /// Whether leaving a game ends it, as it does with fresh games and in an event.
    fn ends_when_left(&self, def: &GameDef, mode: &Mode) -> bool {
        self.cx.config.kiosk.fresh_games || self.cx.profile.is_in_event(def, mode)
    }

    fn ask_who_plays(&mut self, def: &'static GameDef, mode: &'static Mode) {
        let seats = Seats::chosen_by(self.cx.hardware.controller, &self.cx.hardware.controls);
        self.open(Box::new(Join { def, mode, seats }));
    }

    /// A game that runs in real time opens paused.
    pub(super) fn continue_game(&mut self, def: &'static GameDef, game: Box<dyn Game>) {
        self.close_game();
        let real_time = def.is_real_time(game.mode());
        self.open_game(Session::new(def, game, self.cx.now), false);
        if real_time {
            self.pause(Paused::default());
        }
    }

    /// Opens the saved game or else a new one, with no pause or countdown.
    pub(super) fn open_at_once(&mut self, def: &'static GameDef) {
        self.close_game();
        let (mode, now) = (self.cx.current_mode(def), self.cx.now);
        let saved = self.cx.profile.restore_game(def, mode, now);
        let game = saved.unwrap_or_else(|| {
            self.cx.profile.discard_game(def, mode, now);
            self.start_game(def, mode)
        });
        self.open_game(Session::new(def, game, now), false);
    }

    /// Opens a new game at a script's position.
    pub(super) fn open_position(&mut self, def: &'static GameDef, position: &Value) -> Result<()> {
        let best = match &position["best"] {
            Value::Null => Some(0),
            best => best.as_u64(),
        };
        let best = best.context("\"best\" must be a whole number")?;
        let game = def.at_position(position, self.next_seed(&Mode::STANDARD))?;
        self.cx.profile.raise_best(def, game.mode(), best);
        self.close_game();
        self.cx.profile.discard_game(def, game.mode(), self.cx.now);
        self.open_game(Session::new(def, game, self.cx.now), false);
        Ok(())
    }

    fn new_game(&mut self, def: &'static GameDef, mode: &'static Mode, seats: Option<Seats>) {
        let is_first = if self.cx.is_public() {
            !self.cx.visit.has_played(def)
        } else {
            self.cx.profile.last_mode(def).is_none()
        };
        let mut game = self.start_game(def, mode);
        if seats.is_some() {
            game.join();
        }
        self.close_game();
        self.cx.profile.discard_game(def, mode, self.cx.now);
        let mut session = Session::new(def, game, self.cx.now);
        (session.seats, session.paused) = (seats.unwrap_or_default(), mode.countdown);
        self.open_game(session, is_first);
    }

    fn start_game(&mut self, def: &GameDef, mode: &'static Mode) -> Box<dyn Game> {
        let seed = self.next_seed(mode);
        (def.start)(mode, seed, self.cx.options())
    }

    fn next_seed(&mut self, mode: &Mode) -> u64 {
        match &self.cx.config.event {
            Some(event) if event.same_game && !mode.two_players => event_key(&event.name).into(),
            _ => self.seeds.next_u64(),
        }
    }

    fn open_game(&mut self, mut session: Session, offers_help: bool) {
        let (cx, def, mode) = (&mut self.cx, session.def, session.mode());
        if let Some(holders) = cx.profile.seats(def, mode) {
            session.seats.holders = holders.clone();
        }
        cx.profile.set_playing(def, mode, cx.now);
        cx.visit.play(def);
        session.has_aids = !cx.profile.is_in_event(def, mode);
        self.show_game(session, offers_help);
    }

    /// With `is_shown`, the challenge's solution plays it.
    pub fn open_challenge(&mut self, challenge: &'static Challenge, is_shown: bool) {
        self.wake();
        self.close_game();
        let mut session = Session::new(challenge.def(), challenge.start(), self.cx.now);
        session.attempt = Some(Attempt::new(challenge, session.game(), is_shown));
        session.has_aids = false;
        self.show_game(session, false);
    }

    fn show_game(&mut self, session: Session, offers_help: bool) {
        self.cx.session = Some(session);
        self.open(Box::new(GameScreen {
            owner: self.cx.hardware.controller,
            offers_help,
            has_refused: false,
        }));
    }

    pub(super) fn step_game(&mut self, step: Step) {
        let (area, now) = (self.cx.pad().game_area, self.cx.now);
        // The session is taken out for the step, which borrows the rest of the context.
        let Some(mut session) = self.cx.session.take() else {
            return;
        };
        let (def, mode) = (session.def, session.mode());
        let mut game_cx = self.cx.for_game(area, self.cx.profile.best(def, mode));
        if session.is_showing_solution() {
            // The player may have given the buttons other meanings.
            game_cx.view.options = Options::DEFAULT;
        }
        match step {
            Step::Resume => session.resume(now, &mut game_cx),
            Step::Pause => session.pause(&mut game_cx),
            Step::Advance => session.advance(now, &mut game_cx),
            Step::Sit(player) => _ = session.seats.claim(player, &self.cx.hardware.controls),
            Step::Act(action) => session.act(action, &mut game_cx),
        }
        let sound = game_cx.sound;
        session.run_bot(&self.cx.bots, self.cx.options());
        let (changed, pausing) = (session.take_changed(), matches!(step, Step::Pause));
        let (status, score) = (session.game().status(), session.game().summary().score);
        let is_challenge = session.attempt.is_some();
        self.cx.session = Some(session);
        if !is_challenge {
            self.cx.profile.raise_best(def, mode, score);
            if changed {
                self.cx.profile.note_play(def, mode, now);
                self.note_result();
            } else if pausing {
                self.cx.profile.save_soon(now);
            }
        }
        if pausing || self.stack.role() != Role::Game {
            return;
        }
        if let Some(sound) = sound.filter(|_| status == Status::Playing) {
            self.sound.play(sound);
        }
        if is_challenge {
            self.judge_attempt();
        } else if status != Status::Playing {
            self.show_results(changed);
        }
    }

    /// Shows how the attempt came out, once it has ended.
    fn judge_attempt(&mut self) {
        let Some(attempt) = self.cx.attempt().filter(|it| it.has_ended()) else {
            return;
        };
        let (challenge, is_solved, since) = (attempt.challenge, attempt.is_solved(), self.cx.now);
        self.sound.play(match attempt.progress {
            Progress::Solved => SoundEffect::Win,
            _ => SoundEffect::Lose,
        });
        if is_solved {
            self.achievements().solved.insert(challenge.number);
        }
        self.open(Box::new(Outcome {
            challenge,
            is_solved,
            since,
        }));
    }

    /// `just_ended` is false for a game that had ended before it was opened.
    fn show_results(&mut self, just_ended: bool) {
        let (Some(session), since) = (&mut self.cx.session, self.cx.now) else {
            return;
        };
        session.skip_to(since);
        let game = session.game();
        let can_continue = game.status() == Status::Won;
        if !can_continue {
            self.cx.profile.record_score(session.def, game, since);
        }
        if just_ended {
            let won = can_continue || game.summary().completed;
            self.sound.play(if won {
                SoundEffect::Win
            } else {
                SoundEffect::Lose
            });
        }
        self.open(Box::new(Results {
            can_continue,
            since,
        }));
    }

    pub(super) fn sign(&mut self, initials: String) {
        if let Some(session) = &self.cx.session {
            let (def, mode) = (session.def, session.mode());
            self.cx.profile.sign(def, mode, &initials, self.cx.now);
        }
        if self.cx.is_public() {
            self.cx.visit.initials = initials;
        } else {
            self.cx.profile.set_last_initials(initials);
        }
    }

    /// Writes the open game, the scores and the settings.
    pub(super) fn save(&mut self) {
        self.keep_game();
        self.cx.profile.save(self.cx.now);
    }

    fn keep_game(&mut self) {
        if let (Some(session), profile) = (&self.cx.session, &mut self.cx.profile)
            && session.attempt.is_none()
        {
            profile.keep_game(session.def, session.game());
            let holders = (session.game().players() == 2).then(|| session.seats.holders.clone());
            *profile.seats(session.def, session.mode()) = holders;
        }
    }

    /// Where each visitor starts afresh, and in an event, a game that is left counts at once.
    /// It may never end.
    pub(super) fn enter_abandoned_game(&mut self) {
        if let Some(session) = &self.cx.session
            && self.ends_when_left(session.def, session.mode())
            && session.attempt.is_none()
            && session.game().summary().begun
        {
            let (def, game) = (session.def, session.game());
            self.cx.profile.record_score(def, game, self.cx.now);
        }
    }

    /// Closes every screen but the launcher, and keeps the game for later.
    pub(super) fn close_game(&mut self) {
        self.leave();
        self.stack.pop_until(|role| role == Role::Launcher);
        self.enter_abandoned_game();
        self.keep_game();
        if self.cx.session.take().is_some() {
            self.cx.profile.stop_playing(self.cx.now);
        }
    }

    pub(super) fn go_home(&mut self) {
        self.close_game();
        if self.cx.config.kiosk.fresh_games {
            let stored = self.cx.profile.settings.stored();
            self.cx.visit.forget_games(stored);
        }
        self.renew_launcher();
        self.tell(Event::Enter);
        self.show_notices();
    }

    /// Gives the launcher's cards the games as they are saved now.
    pub(super) fn renew_launcher(&mut self) {
        let mut cards = Vec::new();
        for (def, _) in self.cx.config.kiosk.offered.clone() {
            let saved = self.game_to_continue(def, self.cx.current_mode(def));
            cards.push(Card::new(def, saved, &self.cx));
        }
        self.stack.replace_bottom(Box::new(Launcher { cards }));
    }
}
