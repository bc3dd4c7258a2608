//! Times the presses of a controller that has too few keys, or whose releases come late, and
//! gives the buttons that they stand for.

use crate::Millis;
use crate::input::{Button, Controller, Purpose, TimedKey};

/// How long one key of a pair waits for the other. A wrong move costs more than a late one,
/// except in real time.
const PAIR_WAIT: Millis = 200;
const PAIR_WAIT_IN_REAL_TIME: Millis = 70;

/// A button of a controller, and whether it goes down.
pub type Edge = (Controller, Button, bool);

/// What has become of a key that is down.
enum State {
    /// It waits for the other key of its pair. Alone, it is a tap if it comes up before this
    /// time, and else a held button.
    Waiting(Millis),
    /// It has acted as a tap, and becomes a held button if it is still down at this time.
    Tapped(Millis),
    /// It is down as itself.
    Passed,
    Timing(TimedKey),
    /// It has acted, and does nothing more until it is pressed again.
    Spent,
}

struct Held {
    controller: Controller,
    key: Button,
    since: Millis,
    purpose: Purpose,
    state: State,
}

/// The keys that are down and do not simply act as themselves.
#[derive(Default)]
pub struct FewKeys {
    held: Vec<Held>,
}

fn tap(controller: Controller, button: Button) -> Vec<Edge> {
    vec![(controller, button, true), (controller, button, false)]
}

impl FewKeys {
    /// `timed` is the key's place in the controller's scheme, if it has one.
    pub fn press(
        &mut self,
        (controller, key): (Controller, Button),
        timed: Option<TimedKey>,
        longest_tap: Millis,
        purpose: Purpose,
        now: Millis,
    ) -> Vec<Edge> {
        let pair = timed.as_ref().map_or(&[][..], |it| &it.keys);
        let mut others = self.held.iter_mut().filter(|it| it.key != key);
        let partner = others.find(|it| it.controller == controller && pair.contains(&it.key));
        let mut edges = Vec::new();
        let state = match (timed, partner) {
            (Some(timed), Some(partner)) => {
                if let State::Passed = std::mem::replace(&mut partner.state, State::Spent) {
                    edges.push((controller, partner.key, false));
                }
                State::Timing(timed)
            }
            (Some(timed), None) if timed.keys.len() == 1 => State::Timing(timed),
            (Some(_), None) => {
                let wait = match purpose {
                    Purpose::RealTime => PAIR_WAIT_IN_REAL_TIME,
                    Purpose::Menu | Purpose::Moves => PAIR_WAIT,
                };
                State::Waiting(now + wait.max(longest_tap))
            }
            // It is a tap until it has lasted too long for one.
            (None, _) if longest_tap > 0 && key.is_direction() => {
                edges = tap(controller, key);
                match (purpose, key) {
                    (Purpose::Moves, _) | (Purpose::RealTime, Button::Up) => State::Spent,
                    _ => State::Tapped(now + longest_tap),
                }
            }
            (None, _) => return vec![(controller, key, true)],
        };
        self.held.push(Held {
            controller,
            key,
            since: now,
            purpose,
            state,
        });
        edges
    }

    pub fn release(&mut self, controller: Controller, key: Button, now: Millis) -> Vec<Edge> {
        let mut edges = Vec::new();
        // A pair ends when either of its keys comes up.
        for held in &mut self.held {
            if let State::Timing(timed) = &held.state
                && held.controller == controller
                && timed.keys.contains(&key)
            {
                let (_, button) = timed.gives[timed.stage(now - held.since)];
                edges.extend(tap(controller, button));
                held.state = State::Spent;
            }
        }
        let is_key = |it: &Held| (it.controller, it.key) == (controller, key);
        let index = self.held.iter().position(is_key);
        match index.map(|index| self.held.remove(index).state) {
            Some(State::Waiting(_)) => edges.extend(tap(controller, key)),
            Some(State::Passed) | None => edges.push((controller, key, false)),
            Some(_) => {}
        }
        edges
    }

    /// A key that was pressed for one kind of screen does nothing on another.
    pub fn keep_only(&mut self, purpose: Purpose) {
        for held in self.held.iter_mut().filter(|it| it.purpose != purpose) {
            if !matches!(held.state, State::Passed) {
                held.state = State::Spent;
            }
        }
    }

    /// The last meaning of a timed key acts as soon as it is reached.
    pub fn advance(&mut self, now: Millis) -> Vec<Edge> {
        let mut edges = Vec::new();
        for held in &mut self.held {
            match &held.state {
                State::Waiting(until) | State::Tapped(until) if *until <= now => {
                    edges.push((held.controller, held.key, true));
                    held.state = State::Passed;
                }
                State::Timing(timed) if timed.stage(now - held.since) + 1 == timed.gives.len() => {
                    edges.extend(tap(held.controller, timed.gives[timed.gives.len() - 1].1));
                    held.state = State::Spent;
                }
                _ => {}
            }
        }
        edges
    }

    pub fn deadline(&self, now: Millis) -> Option<Millis> {
        let due = |held: &Held| match &held.state {
            State::Waiting(until) | State::Tapped(until) => Some(*until),
            State::Timing(timed) => {
                let mut stages = timed.gives.iter().map(|it| held.since + it.0);
                stages.find(|&it| it > now)
            }
            State::Passed | State::Spent => None,
        };
        self.held.iter().filter_map(due).min()
    }

    /// Which of its meanings a timed key would have if it were released now.
    pub fn stage(&self, key: &TimedKey, now: Millis) -> Option<usize> {
        self.held.iter().find_map(|held| match &held.state {
            State::Timing(timed) if timed.keys == key.keys => Some(timed.stage(now - held.since)),
            _ => None,
        })
    }
}
