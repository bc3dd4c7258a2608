//! Maps buttons to moves, and repeats the moves of held buttons.

use std::collections::BTreeMap;

use super::engine::{Engine, Rules, Turn};
use super::settings::{
    B_BUTTON, CLEAR_DELAY, REPEAT_DELAY, REPEAT_INTERVAL, SOFT_DROP, SWAP_TURNS, UP_BUTTON,
};
use super::touch::{GestureScale, Stroke};
use crate::Millis;
use crate::games::Options;
use crate::input::{Button, Finger, Phase};

/// Another finger takes over from one that has rested this long.
const HAND_OVER: Millis = 150;

/// The player's settings for the buttons.
#[derive(Clone, Copy, Debug)]
pub struct Handling {
    delay: Millis,
    interval: Millis,
    soft_drop: u32,
    pub clear_delay: Millis,
    /// The values of `UP_BUTTON` and `B_BUTTON`.
    up_button: i32,
    b_button: i32,
    swap_turns: bool,
}

/// What a button does to the piece in play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Shift(i32),
    Turn(Turn),
    SoftDrop,
    HardDrop,
    Hold,
}

impl Handling {
    pub fn new(options: &Options) -> Handling {
        Handling {
            delay: options.get(&REPEAT_DELAY) as Millis,
            interval: options.get(&REPEAT_INTERVAL) as Millis,
            soft_drop: options.get(&SOFT_DROP) as u32,
            clear_delay: options.get(&CLEAR_DELAY) as Millis,
            up_button: options.get(&UP_BUTTON),
            b_button: options.get(&B_BUTTON),
            swap_turns: options.get(&SWAP_TURNS) == 1,
        }
    }

    pub fn command(&self, button: Button, rules: &Rules) -> Option<Command> {
        // Classic has no hold, and the app uses up to pause it.
        Some(match button {
            Button::Left => Command::Shift(-1),
            Button::Right => Command::Shift(1),
            Button::Down => Command::SoftDrop,
            Button::Up | Button::X if !rules.modern => return None,
            Button::Up if self.up_button == 1 => Command::Turn(Turn::Right),
            Button::Up if self.up_button == 2 => Command::Turn(Turn::Half),
            Button::Up | Button::Y => Command::HardDrop,
            Button::B if self.b_button == 1 && rules.modern => Command::Hold,
            Button::B if self.b_button == 2 => Command::Turn(Turn::Half),
            Button::A if self.swap_turns => Command::Turn(Turn::Right),
            Button::B if self.swap_turns => Command::Turn(Turn::Left),
            Button::A => Command::Turn(Turn::Left),
            Button::B => Command::Turn(Turn::Right),
            Button::X => Command::Hold,
            Button::Start | Button::Select => return None,
        })
    }
}

/// The direction that is held, and when it next shifts the piece.
#[derive(Clone, Copy, Debug)]
struct Repeat {
    dx: i32,
    /// It stays at 0 while the piece is blocked, so the next piece moves with no delay.
    due_in: Millis,
    /// The opposite direction, pressed earlier, is still down.
    overrides: bool,
}

/// An engine, with the held buttons and the fingers that steer it.
#[derive(Clone, Debug)]
pub struct Controls {
    pub engine: Engine,
    handling: Handling,
    repeat: Option<Repeat>,
    down: bool,
    /// The stroke of each finger that is down, by its id.
    strokes: BTreeMap<u32, Stroke>,
    /// The finger that moved last, and the engine's time then.
    steering: Option<(u32, Millis)>,
}

impl Controls {
    pub fn new(engine: Engine) -> Controls {
        Controls {
            engine,
            handling: Handling::new(Options::DEFAULT),
            repeat: None,
            down: false,
            strokes: BTreeMap::new(),
            steering: None,
        }
    }

    pub fn set_handling(&mut self, handling: Handling) {
        self.handling = handling;
        self.engine.clear_delay = Some(handling.clear_delay);
    }

    pub fn press(&mut self, button: Button) {
        if !self.engine.is_running() {
            return;
        }
        match self.handling.command(button, self.engine.rules()) {
            Some(Command::Shift(dx)) => self.press_shift(dx),
            Some(Command::Turn(turn)) => {
                self.engine.stats.count_press();
                self.engine.turn(turn);
            }
            Some(Command::SoftDrop) => {
                self.down = true;
                self.engine.soft_drop(1);
            }
            Some(Command::HardDrop) => self.engine.hard_drop(),
            Some(Command::Hold) => self.engine.hold(),
            None => {}
        }
        self.repeat_shifts();
    }

    fn press_shift(&mut self, dx: i32) {
        if let Some(held) = &mut self.repeat
            && (held.dx, held.due_in) == (dx, self.handling.delay)
        {
            // A direction that is pressed again without a release has been held for a while.
            held.due_in = self.handling.interval;
            return;
        }
        let overrides = self.repeat.is_some_and(|old| old.dx != dx || old.overrides);
        self.start_repeat(dx, overrides);
        self.engine.stats.count_press();
        self.engine.shift(dx);
    }

    pub fn release(&mut self, button: Button) {
        let command = self.handling.command(button, self.engine.rules());
        match (command, &mut self.repeat) {
            (Some(Command::SoftDrop), _) => self.down = false,
            (Some(Command::Shift(dx)), Some(repeat)) if repeat.dx != dx => repeat.overrides = false,
            (Some(Command::Shift(dx)), Some(repeat)) if repeat.overrides => {
                self.start_repeat(-dx, false)
            }
            (Some(Command::Shift(_)), _) => self.repeat = None,
            _ => {}
        }
    }

    pub fn touch(&mut self, finger: Finger, scale: GestureScale) {
        let now = self.engine.time;
        // Two fingers that drag together move the piece once. A tap is always a turn.
        let is_rival = |(id, moved_at)| id != finger.id && now < moved_at + HAND_OVER;
        let waits = !finger.still && self.steering.is_some_and(is_rival);
        if finger.phase == Phase::Down || waits && self.strokes.contains_key(&finger.id) {
            self.strokes.insert(finger.id, Stroke::new(finger));
        } else if let Some(stroke) = self.strokes.get_mut(&finger.id)
            && self.engine.is_running()
            && !finger.idle
        {
            if stroke.follow(finger, scale, &mut self.engine) {
                self.steering = Some((finger.id, now));
            }
            self.repeat_shifts();
        }
        if matches!(finger.phase, Phase::Up | Phase::Cancel) {
            self.strokes.remove(&finger.id);
            self.steering.take_if(|(id, _)| *id == finger.id);
        }
    }

    pub fn release_all(&mut self) {
        (self.repeat, self.down, self.steering) = (None, false, None);
        self.strokes.clear();
    }

    pub fn soft_drop(&self) -> Option<u32> {
        self.down.then_some(self.handling.soft_drop)
    }

    /// How long until the engine or a held button does something.
    pub fn due_in(&self) -> Option<Millis> {
        let repeat = self.repeat.filter(|it| self.engine.can_shift(it.dx));
        let engine = self.engine.due_in(self.soft_drop());
        engine.into_iter().chain(repeat.map(|it| it.due_in)).min()
    }

    /// Advances to each timed event in turn, so that one long step gives the same game as many
    /// short ones.
    pub fn advance(&mut self, mut time: Millis) {
        while time > 0 {
            let step = self.due_in().map_or(time, |due| due.clamp(1, time));
            time -= step;
            self.engine.advance(step, self.soft_drop());
            if let Some(repeat) = &mut self.repeat {
                repeat.due_in = repeat.due_in.saturating_sub(step);
            }
            self.repeat_shifts();
        }
    }

    fn start_repeat(&mut self, dx: i32, overrides: bool) {
        self.repeat = Some(Repeat {
            dx,
            due_in: self.handling.delay,
            overrides,
        });
    }

    fn repeat_shifts(&mut self) {
        if let Some(repeat) = &mut self.repeat {
            while repeat.due_in == 0 && self.engine.shift(repeat.dx) {
                repeat.due_in = self.handling.interval;
            }
        }
    }
}
