//! The game as the shell sees it.

use serde_json::Value;

use super::bot::{Advice, Coach, Pilot};
use super::controls::{Controls, Handling};
use super::engine::{Engine, Phase};
use super::modes::Variant;
use super::save::Save;
use super::settings::{COACH, START_LEVEL};
use super::touch::Glass;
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
    /// While a button that may be half of the pause chord is down: the game as it would be
    /// without that press.
    unpressed: Option<(Button, Controls)>,
    coach: Coach,
    /// In a demonstration, the computer at the controls.
    pilot: Option<Pilot>,
    helped: bool,
    revision: u64,
}

impl Tetris {
    pub fn new(engine: Engine) -> Tetris {
        Tetris {
            controls: Controls::new(engine),
            unpressed: None,
            coach: Coach::default(),
            pilot: None,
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
            pilot: Some(Pilot::for_show()),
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

    /// Makes a change, to the game without the chord's press as well, and notes what came of it.
    fn change(&mut self, cx: &mut Context, change: impl Fn(&mut Controls)) {
        let before = self.landmarks();
        let handling = Handling::new(cx.view.options);
        let unpressed = self.unpressed.as_mut().map(|(_, controls)| controls);
        for controls in unpressed.into_iter().chain([&mut self.controls]) {
            controls.handling = handling;
            change(controls);
        }
        // What has locked stays locked, and taking a press back never locks anything.
        let pieces = [before.0, self.engine().tally.pieces];
        self.unpressed
            .take_if(|(_, other)| pieces != [other.engine.tally.pieces; 2]);
        self.note(before, cx);
    }

    /// What must not be lost when it changes: pieces locked, hold, and the end.
    fn landmarks(&self) -> (u64, bool, Status) {
        (
            self.engine().tally.pieces,
            self.engine().hold_used,
            self.status(),
        )
    }

    fn note(&mut self, before: (u64, bool, Status), cx: &mut Context) {
        let after = self.landmarks();
        if after == before {
            return;
        }
        self.revision += 1;
        self.coach.forget();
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
        let unpressed = chord.then(|| (button, self.controls.clone()));
        self.change(cx, |controls| controls.press(button));
        if chord {
            self.unpressed = unpressed;
        }
    }
}

impl Game for Tetris {
    fn mode(&self) -> &'static Mode {
        self.engine().variant.mode()
    }

    fn advance(&mut self, elapsed: Millis, cx: &mut Context) {
        let before = self.landmarks();
        if let Some(pilot) = &mut self.pilot {
            pilot.advance(elapsed, &mut self.controls);
            self.note(before, cx);
        } else {
            self.change(cx, |controls| controls.advance(elapsed));
        }
    }

    fn next_change(&self) -> Option<Millis> {
        let engine = self.engine();
        // Rows that pass faster than frames are shown several at a time.
        let pull = engine
            .rules()
            .pull(engine.tally.level, self.controls.soft_drop());
        let airborne = (engine.falling()).is_some_and(|it| !it.rests(engine.field.stack()));
        let soonest = if airborne && pull.row < FRAME * pull.rate {
            FRAME
        } else {
            1
        };
        let pilot = self.pilot.as_ref().and_then(|pilot| pilot.due_in(engine));
        let changes = [self.controls.due_in(), view::next_change(engine), pilot];
        changes
            .into_iter()
            .flatten()
            .min()
            .map(|due| due.max(soonest))
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        if self.pilot.is_some() {
            return;
        }
        let stance = |engine: &Engine| engine.falling().map(|it| (it.piece.x, it.piece.facing));
        let before = stance(self.engine());
        match action {
            Action::Press(button) => self.press(button, cx),
            Action::Release(button) => {
                self.unpressed.take_if(|(pressed, _)| *pressed == button);
                self.change(cx, |controls| controls.release(button));
            }
            Action::Touch(finger) => {
                let glass = Glass {
                    cell: view::cell_size(cx.view.area),
                    px_per_mm: cx.px_per_mm,
                };
                self.change(cx, |controls| controls.touch(finger, glass));
            }
            Action::UndoPress => {
                if let Some((_, controls)) = self.unpressed.take() {
                    let before = self.landmarks();
                    self.controls = controls;
                    self.note(before, cx);
                }
            }
            Action::Suspend => {
                self.unpressed = None;
                self.controls.let_go();
            }
        }
        if stance(self.engine()) != before {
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
        let advice = self
            .coach
            .advice()
            .filter(|_| view.options.get(&COACH) == 1);
        view::draw(scene, view, self.engine(), advice);
    }

    fn draw_card(&self, scene: &mut Scene, view: &View) {
        view::draw_card(scene, view, self.engine());
    }

    fn summary(&self) -> Summary {
        let engine = self.engine();
        Summary {
            score: engine.tally.score,
            time: engine.time,
            begun: engine.tally.pieces > 0,
            completed: engine.phase == Phase::Completed,
            helped: self.helped,
        }
    }

    fn stats(&self) -> Vec<Stat> {
        let Engine { tally, time, .. } = self.engine();
        let hundredths = tally
            .pieces
            .saturating_mul(100_000)
            .checked_div(*time)
            .unwrap_or(0);
        let pace = format!("{}.{:02}", hundredths / 100, hundredths % 100);
        [
            (Phrase("tetris-stat-lines"), tally.lines.to_string()),
            (Phrase("tetris-stat-level"), tally.level.to_string()),
            (Phrase("tetris-stat-pace"), pace),
        ]
        .map(|(label, value)| Stat { label, value })
        .into()
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn save(&self) -> Value {
        let (game, helped) = (self.engine().clone(), self.helped);
        Save { game, helped }.write()
    }

    fn position(&self, _best: u64) -> Value {
        position::describe(self.engine())
    }

    fn next_bot_task(&mut self, options: &Options) -> Option<BotTask> {
        let engine = &self.controls.engine;
        let sight = match &mut self.pilot {
            Some(pilot) => pilot.ask(engine)?,
            None if options.get(&COACH) == 1 => self.coach.ask(engine)?,
            None => return None,
        };
        Some(Box::new(move |effort| Box::new(sight.think(effort))))
    }

    fn take_bot_result(&mut self, answer: BotResult) {
        let Ok(advice) = answer.downcast::<Advice>() else {
            return;
        };
        if let Some(pilot) = &mut self.pilot {
            pilot.follow(&advice, &self.controls.engine);
        } else if self.coach.tell(*advice) && !self.helped {
            self.helped = true;
            self.revision += 1;
        }
    }
}
