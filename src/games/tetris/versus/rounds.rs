//! The rules of a match: garbage passes between the sides, and two rounds win.

use anyhow::{Result, ensure};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::games::tetris::bot::Opponent;
use crate::games::tetris::controls::Handling;
use crate::games::tetris::engine::{Engine, GARBAGE_DELAY, Phase, ROUNDS_TO_WIN, Variant, WIDTH};
use crate::games::tetris::save;
use crate::games::tetris::side::Side;
use crate::games::{Context, Hands, Seat};

/// The time from the end of a round to the start of the next.
const BREAK: Millis = 3000;

/// A match: two sides, and the rounds that each has won. Its serialised form is that of a save.
#[derive(Serialize, Deserialize)]
pub struct Versus {
    pub sides: [Side; 2],
    /// `None` where a person plays.
    pub computers: [Option<Opponent>; 2],
    pub rounds: [u8; 2],
    /// After a round has ended, the time until the next.
    pub next_round_in: Option<Millis>,
    /// Chooses the holes in garbage, the computer's mistakes and the seed of each round. Each side
    /// has its own generator of pieces.
    random: Xoshiro256PlusPlus,
    #[serde(skip)]
    pub hands: Hands,
    /// Whoever takes the computer's seat gets the handicap.
    #[serde(skip)]
    pub handicap_on_joining: bool,
    #[serde(skip)]
    pub revision: u64,
}

impl Versus {
    pub fn new(engines: [Engine; 2], computers: [Option<Opponent>; 2], seed: u64) -> Versus {
        Versus {
            sides: engines.map(Side::from),
            computers,
            rounds: [0, 0],
            next_round_in: None,
            random: Xoshiro256PlusPlus::seed_from_u64(!seed),
            hands: Hands::default(),
            handicap_on_joining: false,
            revision: 0,
        }
    }

    pub fn check(&self) -> Result<()> {
        let [first, second] = self.rounds;
        ensure!(
            first.min(second) < ROUNDS_TO_WIN && first.max(second) <= ROUNDS_TO_WIN,
            "rounds: a match ends when one side has {ROUNDS_TO_WIN}"
        );
        ensure!(self.next_round_in <= Some(BREAK), "its break is too long");
        for engine in self.sides.iter().map(Side::engine) {
            ensure!(
                engine.variant == Variant::VERSUS && !engine.won,
                "a side plays another mode"
            );
            save::check(engine)?;
        }
        Ok(())
    }

    pub fn winner(&self) -> Option<Seat> {
        self.rounds.iter().position(|&won| won == ROUNDS_TO_WIN)
    }

    /// The strength of the computer in that seat, or `None` for a person.
    pub fn strength(&self, seat: Seat) -> Option<u8> {
        self.computers[seat].as_ref().map(|it| it.strength)
    }

    /// The time until a side is due by `side_due`, a computer presses, or the break between rounds
    /// ends.
    pub fn due_in(&self, side_due: fn(&Side) -> Option<Millis>) -> Option<Millis> {
        let seats = self.sides.iter().zip(&self.computers);
        let events = seats.flat_map(|(side, computer)| {
            let press = computer.as_ref().and_then(|it| it.due_in(side.engine()));
            [side_due(side), press]
        });
        events.chain([self.next_round_in]).flatten().min()
    }

    /// Advances to each timed event in turn, so that each side receives the other's attacks at the
    /// right time.
    pub fn pass_time(&mut self, mut time: Millis, cx: &mut Context) {
        let clear_delay = Handling::new(cx.view.options).clear_delay;
        while time > 0 {
            let due = self.due_in(|side| side.controls.due_in());
            let step = due.map_or(time, |due| due.clamp(1, time));
            time -= step;
            for (side, computer) in self.sides.iter_mut().zip(&mut self.computers) {
                if let Some(computer) = computer {
                    side.controls.engine.clear_delay = Some(clear_delay);
                    computer.advance(step, &mut side.controls, &mut self.random);
                } else {
                    side.advance(step, cx);
                }
            }
            self.next_round_in = self.next_round_in.map(|left| left.saturating_sub(step));
            if self.next_round_in.take_if(|left| *left == 0).is_some() {
                self.start_round();
            }
            self.settle();
        }
    }

    /// Call this after either side has changed. It delivers attacks and ends the round.
    pub fn settle(&mut self) {
        for seat in 0..2 {
            let rows = std::mem::take(&mut self.sides[seat].controls.engine.garbage.outgoing);
            let has_handicap = self.sides[1 - seat].engine().handicap;
            let rows = if has_handicap { rows / 2 } else { rows };
            self.attack(1 - seat, rows, GARBAGE_DELAY);
        }
        let lost = self.sides.each_ref().map(|side| side.engine().is_over());
        if lost.contains(&true) && self.next_round_in.is_none() && self.winner().is_none() {
            // If both top out at once, nobody wins the round.
            if let Some(winner) = lost.iter().position(|lost| !lost) {
                self.rounds[winner] += 1;
                self.sides[winner].change(|controls| controls.engine.phase = Phase::Completed);
            }
            self.next_round_in = self.winner().is_none().then_some(BREAK);
        }
    }

    pub fn attack(&mut self, target: Seat, rows: u32, wait: Millis) {
        if rows > 0 {
            let hole = (self.random.next_u32() % WIDTH as u32) as i32;
            self.sides[target].change(|controls| controls.engine.garbage.receive(rows, hole, wait));
        }
    }

    /// Makes the computers forget their plans, which a save does not hold.
    pub fn reset_computers(&mut self) {
        for (side, computer) in self.sides.iter_mut().zip(&mut self.computers) {
            if let Some(computer) = computer {
                *computer = Opponent::new(computer.strength);
                side.controls.release_all();
            }
        }
    }

    fn start_round(&mut self) {
        let seed = self.random.next_u64();
        for side in &mut self.sides {
            side.change(|controls| controls.engine = controls.engine.next_round(seed));
        }
        self.reset_computers();
    }
}
