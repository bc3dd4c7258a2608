//! Which controller or half of the touchscreen plays which side of a two-player game.

use crate::games::Seat;
use crate::input::{Controller, Controls};

/// The name of whoever holds a seat by touch.
const TOUCH: &str = "touch";

/// Who sits where. Controllers are known by name, so a seat waits for a pad that is unplugged.
#[derive(Clone, Default)]
pub struct Seats {
    /// Those who took the seats. They are saved with the game.
    pub holders: [Option<String>; 2],
    /// Those who play in a seat while its holder is unplugged.
    stand_ins: [Option<String>; 2],
}

impl Seats {
    /// The controller that chose the game has a seat. After a choice by touch, both are free.
    pub fn chosen_by(controller: Controller, controls: &Controls) -> Seats {
        let mut seats = Seats::default();
        if controller != Controller::First {
            seats.claim(controller, controls);
        }
        seats
    }

    pub fn taken(&self) -> usize {
        self.holders.iter().flatten().count()
    }

    pub fn taken_by_touch(&self) -> usize {
        let holders = self.holders.iter().flatten();
        holders.filter(|&name| name == TOUCH).count()
    }

    /// A seat that is taken stays as it is.
    pub fn claim_by_touch(&mut self, seat: Seat) {
        self.holders[seat].get_or_insert_with(|| TOUCH.into());
    }

    /// Whether a finger plays in this seat. It never disturbs somebody who has a controller.
    pub fn is_open_to_touch(&self, seat: Seat, controls: &Controls) -> bool {
        self.player(seat, controls).is_none_or(|name| name == TOUCH)
    }

    /// The controller's seat, or the empty one that it would take. A third controller gets none.
    pub fn seat_for(&self, controller: Controller, controls: &Controls) -> Option<Seat> {
        let order = match controller {
            Controller::Second | Controller::SecondPlayer(_) | Controller::LetterKeys(_) => [1, 0],
            _ => [0, 1],
        };
        let name = controls.name_of(controller);
        let seats = || order.into_iter();
        let played_by = |name| seats().find(|&it| self.player(it, controls) == name);
        let free = seats().find(|&it| self.holders[it].is_none());
        played_by(Some(&name)).or(free).or(played_by(None))
    }

    pub fn claim(&mut self, controller: Controller, controls: &Controls) -> Option<Seat> {
        let seat = self.seat_for(controller, controls)?;
        let name = controls.name_of(controller);
        if *self.holders[seat].get_or_insert_with(|| name.clone()) != name {
            self.stand_ins[seat] = Some(name);
        }
        Some(seat)
    }

    /// Whether a seat was taken, and nobody is there to play in it.
    pub fn has_lost_player(&self, controls: &Controls) -> bool {
        (0..2).any(|seat| self.holders[seat].is_some() && self.player(seat, controls).is_none())
    }

    pub fn free_unplugged(&mut self, controls: &Controls) {
        for holder in &mut self.holders {
            holder.take_if(|name| !is_present(name, controls));
        }
    }

    /// Who can play in this seat now.
    fn player(&self, seat: Seat, controls: &Controls) -> Option<&String> {
        let mut names = self.holders[seat].iter().chain(&self.stand_ins[seat]);
        names.find(|name| is_present(name, controls))
    }
}

fn is_present(name: &str, controls: &Controls) -> bool {
    name == TOUCH || controls.has_controller(name)
}
