//! Which of two players an action belongs to.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::game::Action;
use super::halves::{Halves, Seat};
use crate::input::Phase;

/// Shares the actions of a game out between its two seats, and keeps their fingers apart.
#[derive(Default)]
pub struct Hands {
    /// The seat of each finger that is down, and whether another finger has swiped for that seat.
    down: BTreeMap<u32, (Seat, bool)>,
}

impl Hands {
    /// The seats that the action is for. A finger belongs to the half in which it landed.
    pub fn route(&mut self, action: &mut Action, halves: Halves) -> RangeInclusive<Seat> {
        let finger = match action {
            Action::Press(_, seat) | Action::Release(_, seat) | Action::UndoPress(seat) => {
                return *seat..=*seat;
            }
            Action::Suspend => {
                self.down.clear();
                return 0..=1;
            }
            Action::Touch(finger) => finger,
        };
        let seat = halves.seat_at(finger.start);
        // The decoder takes neighbouring fingers that swipe alike for one hand, and calls the
        // later one idle. That holds only within a half, so the finger is corrected here.
        let (_, follows_another) = *self.down.entry(finger.id).or_insert((seat, false));
        finger.idle &= finger.still || follows_another;
        if matches!(finger.phase, Phase::Up | Phase::Cancel) {
            self.down.remove(&finger.id);
            for (other_seat, follows_another) in self.down.values_mut() {
                *follows_another |= *other_seat == seat && !finger.still;
            }
        }
        seat..=seat
    }
}
