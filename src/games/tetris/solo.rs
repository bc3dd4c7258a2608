//! Tetris for one player: every mode but Versus.

use anyhow::ensure;
use serde::Deserialize;
use serde_json::{Value, json};

use super::bot::{Advice, Coach, ComputerPlayer};
use super::engine::{Engine, Phase, Variant};
use super::settings::{COACH, START_LEVEL};
use super::side::{Checkpoint, Side};
use super::{position, results, save, view};
use crate::Millis;
use crate::games::{
    Action, BotResult, BotTask, Context, Game, Mode, Options, Stat, Status, Summary, View,
};
use crate::gfx::Scene;
use crate::lang::Phrase;

/// A game of Tetris for one player.
pub struct Solo {
    side: Side,
    coach: Coach,
    /// Plays the game in a demonstration.
    computer: Option<ComputerPlayer>,
    helped: bool,
    revision: u64,
}

#[derive(Deserialize)]
struct Save {
    game: Engine,
    helped: bool,
}

impl Solo {
    pub fn new(engine: Engine) -> Solo {
        Solo {
            side: engine.into(),
            coach: Coach::default(),
            computer: None,
            helped: false,
            revision: 0,
        }
    }

    pub fn start(mode: &Mode, seed: u64, options: &Options) -> Solo {
        let chosen = START_LEVEL.for_mode == Some(mode.name);
        let level = if chosen { options.get(&START_LEVEL) } else { 1 };
        Solo::new(Engine::new(Variant::of(mode), seed, level as u32))
    }

    pub fn demo(mode: &Mode, seed: u64) -> Solo {
        Solo {
            computer: Some(ComputerPlayer::for_demo()),
            helped: true,
            ..Solo::start(mode, seed, Options::DEFAULT)
        }
    }

    pub fn restore(stored: &Value) -> anyhow::Result<Solo> {
        let Save { game, helped } = Save::deserialize(stored)?;
        ensure!(game.variant != Variant::VERSUS, "it has no opponent");
        save::check(&game)?;
        Ok(Solo {
            helped,
            ..Solo::new(game)
        })
    }

    fn engine(&self) -> &Engine {
        self.side.engine()
    }

    fn report_change(&mut self, before: Checkpoint, cx: &mut Context) {
        self.revision += u64::from(self.side.checkpoint() != before);
        if let Some(sound) = self.side.sound_since(before) {
            cx.play(sound);
            self.coach = Coach::default();
        }
    }
}

impl Game for Solo {
    fn mode(&self) -> &'static Mode {
        self.engine().variant.mode()
    }

    fn advance(&mut self, elapsed: Millis, cx: &mut Context) {
        let before = self.side.checkpoint();
        match &mut self.computer {
            Some(computer) => computer.advance(elapsed, &mut self.side.controls),
            None => self.side.advance(elapsed, cx),
        }
        self.report_change(before, cx);
    }

    /// The sky and the music move on once the rows that made the level are gone.
    fn level(&self) -> u32 {
        let engine = self.engine();
        let is_clearing = matches!(engine.phase, Phase::Between { .. });
        let new_level = engine.last_lock.as_ref().and_then(|it| it.award.new_level);
        engine.totals.level - u32::from(is_clearing && new_level.is_some() && engine.is_running())
    }

    fn next_change(&self) -> Option<Millis> {
        let computer = self.computer.as_ref();
        let press = computer.and_then(|it| it.due_in(self.engine()));
        self.side.next_change().into_iter().chain(press).min()
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        if self.computer.is_none() {
            let (before, area) = (self.side.checkpoint(), cx.view.area);
            self.side.act(action, || view::cell_size(area), cx);
            self.report_change(before, cx);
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
        self.side.controls.engine.won = false;
        self.revision += 1;
    }

    fn draw(&self, scene: &mut Scene, view: &View) {
        let is_coached = view.options.get(&COACH) == 1;
        let advice = self.coach.advice.as_ref().filter(|_| is_coached);
        view::draw(scene, view, self.engine(), advice);
    }

    fn draw_card(&self, scene: &mut Scene, view: &View) {
        view::draw_card(scene, view, self.status(), &[self.engine()]);
    }

    fn summary(&self) -> Summary {
        let engine = self.engine();
        Summary {
            score: engine.totals.score,
            time: engine.time,
            begun: engine.totals.pieces > 0,
            completed: engine.phase == Phase::Completed,
            helped: self.helped,
            ..Summary::default()
        }
    }

    fn headline(&self) -> Option<Phrase> {
        let engine = self.engine();
        (engine.won && engine.variant == Variant::MASTER).then_some(Phrase("tetris-master-won"))
    }

    fn stats(&self) -> Vec<Stat> {
        results::stats(self.engine())
    }

    fn pace(&self) -> Vec<u32> {
        self.engine().stats.pace.series(self.engine().time)
    }

    fn counters(&self) -> Value {
        results::counters(self.engine())
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn save(&self) -> Value {
        json!({"version": save::VERSION, "game": self.engine(), "helped": self.helped})
    }

    fn position(&self, _best: u64) -> Value {
        position::describe(self.engine())
    }

    fn next_bot_task(&mut self, options: &Options) -> Option<BotTask> {
        let engine = self.side.engine();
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
            computer.accept(&advice, self.side.engine());
        } else if self.coach.accept(*advice) && !self.helped {
            self.helped = true;
            self.revision += 1;
        }
    }
}
