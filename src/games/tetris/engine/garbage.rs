//! The rows of garbage that one side of a Versus match receives and sends.

use serde::{Deserialize, Serialize};

use crate::Millis;

/// Incoming rows cannot rise before they have waited this long.
pub const GARBAGE_DELAY: Millis = 500;
const MOST_ROWS_AT_ONCE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Attack {
    rows: u32,
    /// The empty column of all its rows.
    hole: i32,
    wait: Millis,
}

/// The rows that wait to rise on one side of a match, and those that it has to send.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Garbage {
    /// The oldest first.
    incoming: Vec<Attack>,
    /// Rows that the match has yet to pass to the other side.
    #[serde(skip)]
    pub outgoing: u32,
    /// Counts the rows that have risen, for their sound.
    #[serde(skip)]
    pub risen: u64,
}

impl Garbage {
    pub fn receive(&mut self, rows: u32, hole: i32, wait: Millis) {
        self.incoming.push(Attack { rows, hole, wait });
    }

    /// Cancels incoming rows, and sends the rest.
    pub fn send(&mut self, mut rows: u32) {
        self.incoming.retain_mut(|attack| {
            let cancelled = attack.rows.min(rows);
            rows -= cancelled;
            attack.rows -= cancelled;
            attack.rows > 0
        });
        self.outgoing += rows;
    }

    /// Removes the rows that rise now, and returns the hole of each.
    pub fn take_ready(&mut self) -> Vec<i32> {
        let mut holes = Vec::new();
        self.incoming.retain_mut(|attack| {
            while attack.wait == 0 && attack.rows > 0 && holes.len() < MOST_ROWS_AT_ONCE {
                attack.rows -= 1;
                holes.push(attack.hole);
            }
            attack.rows > 0
        });
        holes
    }

    pub fn advance(&mut self, time: Millis) {
        for attack in &mut self.incoming {
            attack.wait = attack.wait.saturating_sub(time);
        }
    }

    pub fn rows(&self) -> u32 {
        self.rows_where(|_| true)
    }

    pub fn ready_rows(&self) -> u32 {
        self.rows_where(|attack| attack.wait == 0)
    }

    /// The rows of the newest attack and its age, while it is still on its way.
    pub fn in_flight(&self) -> Option<(u32, Millis)> {
        let attack = self.incoming.last().filter(|it| it.wait > 0)?;
        Some((attack.rows, GARBAGE_DELAY.saturating_sub(attack.wait)))
    }

    /// The time until more rows are ready.
    pub fn due_in(&self) -> Option<Millis> {
        let waits = self.incoming.iter().map(|attack| attack.wait);
        waits.filter(|&wait| wait > 0).min()
    }

    fn rows_where(&self, counts: fn(&&Attack) -> bool) -> u32 {
        let attacks = self.incoming.iter().filter(counts);
        attacks.fold(0, |sum, it| sum.saturating_add(it.rows))
    }
}
