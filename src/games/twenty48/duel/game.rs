//! A duel behind the `Game` trait.

use std::cmp::Ordering;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::{position, view};
use crate::Millis;
use crate::games::twenty48::game::Twenty48;
use crate::games::twenty48::modes::{self, DUEL};
use crate::games::twenty48::rules::Rules;
use crate::games::{
    Action, BotResult, BotTask, Context, Game, Halves, Hands, LaterRelease, Mode, Options, Seat,
    SoundEffect, Stat, Status, Summary, View,
};
use crate::gfx::{Rectangle, Scene};
use crate::lang::Phrase;

const SAVE_VERSION: u64 = 1;
const DUEL_TIME: Millis = 120_000;

/// Two games of Blitz side by side, which end together after `DUEL_TIME`.
pub struct Duel {
    sides: [Twenty48; 2],
    hands: Hands,
}

impl Duel {
    fn new(sides: [Twenty48; 2]) -> Duel {
        let hands = Hands::default();
        Duel { sides, hands }
    }

    pub fn start(seed: u64) -> Duel {
        Duel::new([seed; 2].map(|seed| Twenty48::new(modes::start(DUEL, seed))))
    }

    /// The seeds differ, because the computer would play equal boards in the same way.
    pub fn demo(seed: u64) -> Duel {
        Duel::new([seed, !seed].map(|seed| Twenty48::demo(modes::start(DUEL, seed))))
    }

    pub fn at_position(given: &Value, seed: u64) -> Result<Duel> {
        Ok(Duel::new(position::open(given, seed)?.map(Twenty48::new)))
    }

    pub fn restore(save: &Value) -> Result<Duel> {
        LaterRelease::check(save, SAVE_VERSION)?;
        let side = |seat: Seat| {
            let rules = Rules::restore(&save["sides"][seat])?;
            ensure!(rules.saved.blitz, "a side plays another mode");
            Ok(Twenty48::new(rules))
        };
        Ok(Duel::new([side(0)?, side(1)?]))
    }

    fn rules(&self) -> [&Rules; 2] {
        self.sides.each_ref().map(|side| &side.rules)
    }

    /// The clock of a board with no move left has stopped, so the later clock is the duel's.
    fn time_left(&self) -> Millis {
        let [first, second] = self.rules();
        DUEL_TIME.saturating_sub(first.saved.time.max(second.saved.time))
    }

    fn leader(&self) -> Option<Seat> {
        let [first, second] = self.rules();
        match first.score().cmp(&second.score()) {
            Ordering::Greater => Some(0),
            Ordering::Less => Some(1),
            Ordering::Equal => None,
        }
    }

    /// The side that stands for the duel where there is room for only one.
    fn leading_side(&self) -> &Twenty48 {
        &self.sides[self.leader().unwrap_or(0)]
    }
}

impl Game for Duel {
    fn mode(&self) -> &'static Mode {
        DUEL
    }

    fn players(&self) -> usize {
        2
    }

    fn halves(&self, area: Rectangle) -> Halves {
        view::halves(area)
    }

    fn act(&mut self, mut action: Action, cx: &mut Context) {
        let seats = self.hands.route(&mut action, view::halves(cx.view.area));
        if self.status() == Status::Playing || action == Action::Suspend {
            for side in &mut self.sides[seats] {
                side.act(action, cx);
            }
        }
    }

    fn advance(&mut self, elapsed: Millis, cx: &mut Context) {
        let before = self.time_left();
        let played = elapsed.min(before);
        for side in &mut self.sides {
            if played > 0 {
                side.advance(played, cx);
            }
            side.animation.advance(elapsed - played);
        }
        let seconds = self.time_left().div_ceil(1000);
        if seconds != before.div_ceil(1000) && (1..=5).contains(&seconds) {
            cx.play(SoundEffect::Countdown);
        }
    }

    fn next_change(&self) -> Option<Millis> {
        let changes = self.sides.iter().map(|side| match self.status() {
            Status::Playing => side.next_change(),
            _ => side.animation.next_change(),
        });
        changes.flatten().min()
    }

    fn status(&self) -> Status {
        if self.time_left() == 0 || self.rules().iter().all(|it| it.board().is_stuck()) {
            Status::Over
        } else {
            Status::Playing
        }
    }

    fn level(&self) -> u32 {
        self.sides[0].level().max(self.sides[1].level())
    }

    fn draw(&self, scene: &mut Scene, view: &View) {
        view::draw(scene, view, &self.sides, self.time_left());
    }

    fn draw_card(&self, scene: &mut Scene, view: &View) {
        self.leading_side().draw_card(scene, view);
    }

    /// The score is the higher of the two.
    fn summary(&self) -> Summary {
        Summary {
            score: self.leading_side().rules.score(),
            time: DUEL_TIME - self.time_left(),
            begun: self.rules().iter().any(|it| it.is_begun()),
            completed: self.status() == Status::Over,
            ..Summary::default()
        }
    }

    fn headline(&self) -> Option<Phrase> {
        (self.status() == Status::Over).then(|| match self.leader() {
            Some(0) => Phrase("tetris-versus-first-wins"),
            Some(_) => Phrase("tetris-versus-second-wins"),
            None => Phrase("duel-draw"),
        })
    }

    fn stats(&self) -> Vec<Stat> {
        Stat::of_rivals(self.sides.each_ref().map(|side| {
            let score = Stat::new(Phrase("twenty48-stat-score"), side.rules.score());
            [score].into_iter().chain(side.stats()).collect()
        }))
    }

    fn pace(&self) -> Vec<u32> {
        let pace = &self.leading_side().rules.saved.pace;
        pace.series(self.summary().time)
    }

    fn counters(&self) -> Value {
        self.sides[0].counters()
    }

    fn revision(&self) -> u64 {
        self.sides.iter().map(Game::revision).sum()
    }

    fn save(&self) -> Value {
        json!({"version": SAVE_VERSION, "sides": self.rules().map(Rules::save)})
    }

    fn position(&self, _best: u64) -> Value {
        position::describe(self.rules())
    }

    fn next_bot_task(&mut self, options: &Options) -> Option<BotTask> {
        let (seat, task) = (0..2).find_map(|seat: Seat| {
            let task = self.sides[seat].next_bot_task(options)?;
            Some((seat, task))
        })?;
        Some(Box::new(move |effort| Box::new((seat, task(effort)))))
    }

    fn take_bot_result(&mut self, result: BotResult) {
        if let Ok((seat, result)) = result.downcast::<(Seat, BotResult)>().map(|it| *it) {
            self.sides[seat].take_bot_result(result);
        }
    }
}
