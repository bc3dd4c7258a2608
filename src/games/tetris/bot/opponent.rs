//! The computer in Versus, at five strengths.

use anyhow::bail;
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::evaluate::is_solid;
use super::player::ComputerPlayer;
use super::search::Search;
use crate::Millis;
use crate::games::Effort;
use crate::games::tetris::controls::Controls;
use crate::games::tetris::engine::{Engine, WIDTH, height_of};

/// The time between the steps of a deep search. Its dozen steps fit into the shortest reaction.
const THINKING_STEP: Millis = 4;

// The five strengths, the weakest first.
/// The time before a piece's first press.
const REACTION: [Millis; 5] = [1100, 700, 400, 180, 50];
/// The time between presses.
const PACE: [Millis; 5] = [350, 240, 150, 80, 33];
/// The percentage of pieces that do not go to the best place.
const MISTAKES: [u32; 5] = [80, 12, 3, 0, 0];
/// The `Effort` that it spends on the piece after this one.
const EFFORT: [u32; 5] = [0, 0, 0, 0, 100];
/// Up to this height it stacks for clears of four lines. Above it, it clears what it can.
const STACKS_TO: [u32; 5] = [0, 7, 10, 12, 13];

/// The computer's side in a match. It is stored as its strength, from 1. After a restart it plans
/// the piece in play again.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Opponent {
    pub strength: u8,
    player: ComputerPlayer,
    search: Option<Search>,
}

impl Opponent {
    /// `strength` must be from 1 to 5.
    pub fn new(strength: u8) -> Opponent {
        let skill = usize::from(strength) - 1;
        Opponent {
            strength,
            player: ComputerPlayer::new(REACTION[skill], PACE[skill]),
            search: None,
        }
    }

    pub fn due_in(&self, engine: &Engine) -> Option<Millis> {
        let due = self.player.due_in(engine)?;
        let is_deep = EFFORT[usize::from(self.strength) - 1] > 0;
        let is_thinking = self.player.needs_search(engine) || self.search.is_some();
        Some(if is_deep && is_thinking {
            due.min(THINKING_STEP)
        } else {
            due
        })
    }

    /// The search runs here and not on the app's other thread, so that a match is the same on
    /// every board. It takes one step in each call, so that no wakeup is long, and whatever is
    /// left when the first press is due.
    pub fn advance(&mut self, time: Millis, controls: &mut Controls, random: &mut impl Rng) {
        let (engine, skill) = (&controls.engine, usize::from(self.strength) - 1);
        if let Some(mut snapshot) = self.player.next_search(engine) {
            let stack = engine.field.stack();
            let height = engine.garbage.rows().saturating_add(stack.height() as u32);
            if height < STACKS_TO[skill] && is_solid(stack) {
                let from_the_right = (0..WIDTH as usize).rev();
                snapshot.well = from_the_right.min_by_key(|&x| height_of(stack.0[x]));
            }
            if random.next_u32() % 100 < MISTAKES[skill] {
                snapshot.skip = 1 + random.next_u32() as usize % 4;
            }
            self.search = Some(Search::new(snapshot, Effort(EFFORT[skill])));
        }
        if let Some(search) = &mut self.search {
            search.step();
        }
        let is_due = self.player.presses_within(time);
        if let Some(search) = self.search.take_if(|it| it.is_done() || is_due) {
            self.player.accept(&search.finish(), engine);
        }
        self.player.advance(time, controls);
    }
}

impl TryFrom<u8> for Opponent {
    type Error = anyhow::Error;

    fn try_from(strength: u8) -> anyhow::Result<Opponent> {
        match strength {
            1..=5 => Ok(Opponent::new(strength)),
            _ => bail!("there is no strength {strength}: choose from 1 to 5"),
        }
    }
}

impl From<Opponent> for u8 {
    fn from(opponent: Opponent) -> u8 {
        opponent.strength
    }
}
