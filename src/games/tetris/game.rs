//! Tetris behind the `Game` trait.

use serde_json::{Value, json};

use super::bot::{Advice, Coach, ComputerPlayer};
use super::controls::{Controls, Handling};
use super::engine::Variant;
use super::engine::{Engine, Phase};
use super::save::{Save, VERSION};
use super::settings::{COACH, START_LEVEL};
use super::touch::GestureScale;
use super::{position, view};
use crate::Millis;
use crate::games::{
    Action, BotResult, BotTask, Context, FRAME, Game, Mode, Options, SoundEffect, Stat, Status,
    Summary, View,
};
use crate::gfx::Scene;
use crate::input::Button;
use crate::lang::Phrase;

pub struct Tetris {
    controls: Controls,
    /// While `a` or `b` is held, a copy of the game that did not get that press. If the other
    /// button follows, the player meant to pause, and the copy replaces the game.
    without_press: Option<(Button, Controls)>,
    coach: Coach,
    /// Plays the game in a demonstration.
    computer: Option<ComputerPlayer>,
    helped: bool,
    revision: u64,
}

impl Tetris {
    pub fn new(engine: Engine) -> Tetris {
        Tetris {
            controls: Controls::new(engine),
            without_press: None,
            coach: Coach::default(),
            computer: None,
            helped: false,
            revision: 0,
        }
    }

    pub fn start(mode: &Mode, seed: u64, options: &Options) -> Tetris {
        let chosen = START_LEVEL.for_mode == Some(mode.name);
        let level = if chosen { options.get(&START_LEVEL) } else { 1 };
        Tetris::new(Engine::new(Variant::of(mode), seed, level as u32))
    }

    pub fn demo(mode: &Mode, seed: u64) -> Tetris {
        Tetris {
            computer: Some(ComputerPlayer::for_demo()),
            helped: true,
            ..Tetris::start(mode, seed, &Options::default())
        }
    }

    pub fn restore(save: &Value) -> anyhow::Result<Tetris> {
        let Save { game, helped } = Save::read(save)?;
        Ok(Tetris {
            helped,
            ..Tetris::new(game)
        })
    }

    fn engine(&self) -> &Engine {
        &self.controls.engine
    }

    /// Applies a change to the game, and to the copy in `without_press`.
    fn change(&mut self, cx: &mut Context, change: impl Fn(&mut Controls)) {
        let before = self.checkpoint();
        let handling = Handling::new(cx.view.options);
        let without_press = self.without_press.as_mut().map(|(_, controls)| controls);
        for controls in without_press.into_iter().chain([&mut self.controls]) {
            controls.handling = handling;
            change(controls);
        }
        // Once a piece has locked in either game, the press can no longer be undone.
        let pieces = [before.0, self.engine().totals.pieces];
        self.without_press
            .take_if(|(_, other)| pieces != [other.engine.totals.pieces; 2]);
        self.report_change(before, cx);
    }

    /// When one of these changes, the game is saved and a sound plays.
    fn checkpoint(&self) -> (u64, bool, Status) {
        let engine = self.engine();
        (engine.totals.pieces, engine.hold_used, self.status())
    }

    fn report_change(&mut self, before: (u64, bool, Status), cx: &mut Context) {
        let after = self.checkpoint();
        if after == before {
            return;
        }
        self.revision += 1;
        self.coach = Coach::default();
        let engine = self.engine();
        let lock = engine.last_lock.as_ref().filter(|_| after.0 != before.0);
        cx.play(match (engine.phase, lock) {
            (Phase::Lost, _) => SoundEffect::Lose,
            _ if !engine.is_running() => SoundEffect::Win,
            (_, Some(lock)) if lock.award.is_special() => SoundEffect::Bonus,
            (_, Some(lock)) if lock.award.lines > 0 => SoundEffect::Score,
            (_, Some(_)) => SoundEffect::Land,
            (_, None) => SoundEffect::Move,
        });
    }

    fn press(&mut self, button: Button, cx: &mut Context) {
        let chord = cx.chord && matches!(button, Button::A | Button::B);
        let without_press = chord.then(|| (button, self.controls.clone()));
        self.change(cx, |controls| controls.press(button));
        if chord {
            self.without_press = without_press;
        }
    }
}

impl Game for Tetris {
    fn mode(&self) -> &'static Mode {
        self.engine().variant.mode()
    }

    fn advance(&mut self, elapsed: Millis, cx: &mut Context) {
        let before = self.checkpoint();
        if let Some(computer) = &mut self.computer {
            computer.advance(elapsed, &mut self.controls);
            self.report_change(before, cx);
        } else {
            self.change(cx, |controls| controls.advance(elapsed));
        }
    }

    fn next_change(&self) -> Option<Millis> {
        let engine = self.engine();
        // A piece that falls more than a row per frame still causes only one frame.
        let speed = (engine.rules()).fall_speed(engine.totals.level, self.controls.soft_drop());
        let airborne = (engine.falling()).is_some_and(|it| !it.is_grounded(engine.field.stack()));
        let is_fast = airborne && speed.row < FRAME * speed.rate;
        let computer = self.computer.as_ref().and_then(|it| it.due_in(engine));
        let changes = [self.controls.due_in(), view::next_change(engine), computer];
        let due = changes.into_iter().flatten().min()?;
        Some(due.max(if is_fast { FRAME } else { 1 }))
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        if self.computer.is_some() {
            return;
        }
        let column_and_facing =
            |engine: &Engine| engine.falling().map(|it| (it.piece.x, it.piece.facing));
        let before = column_and_facing(self.engine());
        match action {
            Action::Press(button) => self.press(button, cx),
            Action::Release(button) => {
                self.without_press
                    .take_if(|(pressed, _)| *pressed == button);
                self.change(cx, |controls| controls.release(button));
            }
            Action::Touch(finger) => {
                let scale = GestureScale {
                    cell: view::cell_size(cx.view.area),
                    px_per_mm: cx.px_per_mm,
                };
                self.change(cx, |controls| controls.touch(finger, scale));
            }
            Action::UndoPress => {
                if let Some((_, controls)) = self.without_press.take() {
                    let before = self.checkpoint();
                    self.controls = controls;
                    self.report_change(before, cx);
                }
            }
            Action::Suspend => {
                self.without_press = None;
                self.controls.release_all();
            }
        }
        if column_and_facing(self.engine()) != before {
            cx.play(SoundEffect::Move);
        }
    }

    fn status(&self) -> Status {
        match (self.engine().is_over(), self.engine().won) {
            (true, _) => Status::Over,
            (_, true) => Status::Won,
            _ => Status::Playing,
        }
    }

    fn keep_going(&mut self) {
        self.controls.engine.won = false;
        self.revision += 1;
    }

    fn draw(&self, scene: &mut Scene, view: &View) {
        let advice = (self.coach.advice.as_ref()).filter(|_| view.options.get(&COACH) == 1);
        view::draw(scene, view, self.engine(), advice);
    }

    fn draw_card(&self, scene: &mut Scene, view: &View) {
        view::draw_card(scene, view, self.engine());
    }

    fn summary(&self) -> Summary {
        let engine = self.engine();
        Summary {
            score: engine.totals.score,
            time: engine.time,
            begun: engine.totals.pieces > 0,
            completed: engine.phase == Phase::Completed,
            helped: self.helped,
        }
    }

    fn stats(&self) -> Vec<Stat> {
        let Engine { totals, time, .. } = self.engine();
        let hundredths = totals.pieces.saturating_mul(100_000).checked_div(*time);
        let hundredths = hundredths.unwrap_or(0);
        let pace = format!("{}.{:02}", hundredths / 100, hundredths % 100);
        [
            (Phrase("tetris-stat-lines"), totals.lines.to_string()),
            (Phrase("tetris-stat-level"), totals.level.to_string()),
            (Phrase("tetris-stat-pace"), pace),
        ]
        .map(|(label, value)| Stat { label, value })
        .into()
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn save(&self) -> Value {
        json!({"version": VERSION, "game": self.engine(), "helped": self.helped})
    }

    fn position(&self, _best: u64) -> Value {
        position::describe(self.engine())
    }

    fn next_bot_task(&mut self, options: &Options) -> Option<BotTask> {
        let engine = &self.controls.engine;
        let snapshot = match &mut self.computer {
            Some(computer) => computer.next_search(engine)?,
            None if options.get(&COACH) == 1 => self.coach.next_search(engine)?,
            None => return None,
        };
        Some(Box::new(move |effort| Box::new(snapshot.search(effort))))
    }

    fn take_bot_result(&mut self, result: BotResult) {
        let Ok(advice) = result.downcast::<Advice>() else {
            return;
        };
        if let Some(computer) = &mut self.computer {
            computer.accept(&advice, &self.controls.engine);
        } else if self.coach.accept(*advice) && !self.helped {
            self.helped = true;
            self.revision += 1;
        }
    }
}
