//! Drops the presses that a player did not mean: those of a thumb that rolls through a diagonal.

use std::collections::BTreeMap;

use crate::Millis;
use crate::input::Button::{self, Left, Right, Up};
use crate::input::class::DeviceClass;

/// In a real-time game up cannot be taken back, so it waits to see if a diagonal is coming.
const UP_DELAY: Millis = 35;
/// A direction that began in a diagonal counts once it has been held alone for this long.
const HELD_ALONE: Millis = 200;

/// Whether a direction that is held counts as pressed.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Reported,
    Ignored,
    /// It counts at this time, or when it is released before then.
    Delayed(Millis),
    /// It counts at this time, but only if it is still held.
    Doubtful(Millis),
}

struct Held {
    /// How many switches hold it. A D-pad may be both a hat and four keys.
    switches: u32,
    state: State,
}

/// Filters the buttons of one controller.
#[derive(Default)]
pub struct DirectionFilter {
    held: BTreeMap<Button, Held>,
    /// The output, which the owner takes: each button, and whether it went down.
    pub edges: Vec<(Button, bool)>,
}

impl DirectionFilter {
    pub fn press(&mut self, button: Button, class: DeviceClass, real_time: bool, now: Millis) {
        if !button.is_direction() {
            // Keep the order of the presses.
            self.report(|state| matches!(state, State::Delayed(_)));
            return self.edges.push((button, true));
        }
        if let Some(held) = self.held.get_mut(&button) {
            held.switches += 1;
            return;
        }
        let mut diagonal = false;
        for (_, other) in self.held.iter_mut().filter(|it| crosses(*it.0, button)) {
            diagonal = true;
            if other.state != State::Reported {
                other.state = State::Ignored;
            }
        }
        let state = match class {
            // A finger on a second key is no accident.
            DeviceClass::Keyboard | DeviceClass::Remote => State::Reported,
            _ if diagonal && (button == Up || !real_time) => State::Ignored,
            _ if button == Up && real_time => State::Delayed(now.saturating_add(UP_DELAY)),
            _ => State::Reported,
        };
        self.held.insert(button, Held { switches: 1, state });
        if state == State::Reported {
            self.edges.push((button, true));
        }
    }

    pub fn release(&mut self, button: Button, now: Millis) {
        let Some(held) = self.held.get_mut(&button) else {
            return self.edges.push((button, false));
        };
        held.switches -= 1;
        match held.state {
            _ if held.switches > 0 => return,
            State::Reported => self.edges.push((button, false)),
            State::Delayed(_) => self.edges.extend([(button, true), (button, false)]),
            State::Ignored | State::Doubtful(_) => {}
        }
        self.held.remove(&button);
        let is_alone = self.held.len() == 1;
        for other in self.held.values_mut() {
            if is_alone && other.state == State::Ignored {
                other.state = State::Doubtful(now.saturating_add(HELD_ALONE));
            }
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.held.values().filter_map(|it| due(it.state)).min()
    }

    pub fn tick(&mut self, now: Millis) {
        self.report(|state| due(state).is_some_and(|due| due <= now));
    }

    pub fn is_idle(&self) -> bool {
        self.held.is_empty()
    }

    fn report(&mut self, chosen: impl Fn(State) -> bool) {
        for (&button, held) in self.held.iter_mut().filter(|it| chosen(it.1.state)) {
            held.state = State::Reported;
            self.edges.push((button, true));
        }
    }
}

fn due(state: State) -> Option<Millis> {
    match state {
        State::Delayed(due) | State::Doubtful(due) => Some(due),
        State::Reported | State::Ignored => None,
    }
}

/// Whether two directions are at right angles.
fn crosses(one: Button, other: Button) -> bool {
    matches!(one, Left | Right) != matches!(other, Left | Right)
}
