//! A match behind the `Game` trait.

use serde::Deserialize;
use serde_json::{Value, json};

use super::position;
use super::rounds::Versus;
use crate::Millis;
use crate::games::tetris::bot::Opponent;
use crate::games::tetris::engine::{Engine, Variant};
use crate::games::tetris::settings::{HANDICAP, OPPONENT};
use crate::games::tetris::side::Side;
use crate::games::tetris::view::{self, Contestant};
use crate::games::tetris::{results, save};
use crate::games::{Action, Context, Game, Mode, Options, Seat, Stat, Status, Summary, View};
use crate::gfx::Scene;
use crate::lang::Phrase;

impl Versus {
    /// Each seat has a computer of that strength, or a person.
    pub fn between(strengths: [Option<u8>; 2], seed: u64) -> Versus {
        let engines = [(); 2].map(|()| Engine::new(Variant::VERSUS, seed, 1));
        Versus::new(engines, strengths.map(|it| it.map(Opponent::new)), seed)
    }

    pub fn start(seed: u64, options: &Options) -> Versus {
        let mut versus = Versus::between([None, Some(options.get(&OPPONENT) as u8)], seed);
        let [first, second] = [1, 2].map(|bit| options.get(&HANDICAP) & bit != 0);
        versus.sides[0].controls.engine.handicap = first;
        versus.handicap_on_joining = second;
        versus
    }

    /// Unequal strengths, because equal ones would play the same pieces in the same way.
    pub fn demo(seed: u64) -> Versus {
        Versus::between([Some(4), Some(3)], seed)
    }

    pub fn restore(stored: &Value) -> anyhow::Result<Versus> {
        let versus = Versus::deserialize(stored)?;
        versus.check()?;
        Ok(versus)
    }

    fn is_human(&self, seat: Seat) -> bool {
        matches!(self.computers.get(seat), Some(None))
    }

    fn engines(&self) -> [&Engine; 2] {
        self.sides.each_ref().map(Side::engine)
    }

    /// The side whose statistics are shown.
    fn first(&self) -> &Engine {
        self.sides[0].engine()
    }

    /// Makes a change, marks it for saving, and plays the sounds of the people's sides.
    fn change(&mut self, cx: &mut Context, change: impl FnOnce(&mut Versus, &mut Context)) {
        let before = self.sides.each_ref().map(Side::checkpoint);
        change(self, cx);
        for (seat, side) in self.sides.iter().enumerate() {
            self.revision += u64::from(side.checkpoint() != before[seat]);
            if self.is_human(seat)
                && let Some(sound) = side.sound_since(before[seat])
            {
                cx.play(sound);
            }
        }
    }
}

impl Game for Versus {
    fn mode(&self) -> &'static Mode {
        Variant::VERSUS.mode()
    }

    fn players(&self) -> usize {
        1 + usize::from(self.is_human(1))
    }

    fn join(&mut self) {
        self.reset_computers();
        self.computers[1] = None;
        self.sides[1].controls.engine.handicap |= self.handicap_on_joining;
        self.revision += 1;
    }

    fn advance(&mut self, elapsed: Millis, cx: &mut Context) {
        self.change(cx, |versus, cx| versus.pass_time(elapsed, cx));
    }

    fn level(&self) -> u32 {
        self.first().totals.level
    }

    fn next_change(&self) -> Option<Millis> {
        self.due_in(Side::next_change).map(|due| due.max(1))
    }

    fn act(&mut self, mut action: Action, cx: &mut Context) {
        let (area, both_human) = (cx.view.area, self.players() == 2);
        let seats = match action {
            Action::Touch(_) if !both_human => 0..=0,
            _ => self.hands.route(&mut action, self.halves(area)),
        };
        if action == Action::Suspend {
            self.reset_computers();
        }
        for seat in seats {
            if self.is_human(seat) {
                self.change(cx, |versus, cx| {
                    versus.sides[seat].act(action, || view::versus_cell_size(area, both_human), cx);
                    versus.settle();
                });
            }
        }
    }

    fn status(&self) -> Status {
        self.winner().map_or(Status::Playing, |_| Status::Over)
    }

    fn draw(&self, scene: &mut Scene, view: &View) {
        let contestants = [0, 1].map(|seat| Contestant {
            engine: self.sides[seat].engine(),
            strength: self.strength(seat),
            rounds: self.rounds[seat],
        });
        view::draw_versus(scene, view, contestants);
    }

    fn draw_card(&self, scene: &mut Scene, view: &View) {
        view::draw_card(scene, view, self.status(), &self.engines());
    }

    /// A match has a winner and no score, so it never enters a table.
    fn summary(&self) -> Summary {
        Summary {
            time: self.first().time,
            begun: self.engines().iter().any(|it| it.totals.pieces > 0),
            completed: self.winner().is_some_and(|seat| self.is_human(seat)),
            helped: self.first().handicap,
            rounds: Some(self.rounds),
            ..Summary::default()
        }
    }

    fn headline(&self) -> Option<Phrase> {
        Some(match (self.winner()?, self.players()) {
            (0, 1) => Phrase("game-won"),
            (_, 1) => Phrase("tetris-versus-computer-wins"),
            (0, _) => Phrase("tetris-versus-first-wins"),
            (_, _) => Phrase("tetris-versus-second-wins"),
        })
    }

    fn stats(&self) -> Vec<Stat> {
        match self.players() {
            2 => Stat::of_rivals(self.engines().map(results::stats)),
            _ => results::stats(self.first()),
        }
    }

    fn pace(&self) -> Vec<u32> {
        self.first().stats.pace.series(self.first().time)
    }

    fn counters(&self) -> Value {
        results::counters(self.first())
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn save(&self) -> Value {
        let mut save = json!(self);
        save["version"] = save::VERSION.into();
        save
    }

    fn position(&self, _best: u64) -> Value {
        position::describe(self)
    }
}
