//! The rules of every mode: moves and time in, a position out.

mod falling;
mod field;
mod garbage;
mod json;
mod modes;
mod piece;
mod queue;
mod rules;
mod scoring;
mod stats;

use serde::{Deserialize, Serialize};

pub use falling::{Falling, RENEWALS};
pub use field::{Block, Field, HEIGHT, Rows, Stack, VISIBLE, WIDTH, height_of};
pub use garbage::{GARBAGE_DELAY, Garbage};
pub use json::{check_keys, read_key, read_kind, read_piece};
pub use modes::{MODES, Variant};
pub use piece::{Cell, Facing, Piece, Tetromino, Turn};
pub use queue::PieceQueue;
#[cfg(test)]
pub use rules::MODERN;
pub use rules::{Goal, Gravity, LOCK_DELAY, LONGEST_CLEAR_DELAY, ROUNDS_TO_WIN, Rules};
pub use scoring::{Award, LINES_PER_LEVEL, Spin, Totals};
pub use stats::Stats;

use crate::Millis;

/// A hard drop this soon after a piece locked by itself was meant for that piece.
pub const DROP_GUARD: Millis = 100;

/// One player's game. Its serialised form is the format of a save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Engine {
    #[serde(rename = "mode")]
    pub variant: Variant,
    #[serde(rename = "rows")]
    pub field: Field,
    #[serde(rename = "dealer")]
    pub queue: PieceQueue,
    pub phase: Phase,
    pub hold: Option<Tetromino>,
    pub hold_used: bool,
    #[serde(rename = "tally")]
    pub totals: Totals,
    /// Time played.
    pub time: Millis,
    /// What is left of `DROP_GUARD`.
    pub drop_guard: Millis,
    /// The milestone is reached. Play stops until the player chooses to continue.
    pub won: bool,
    /// What is left of `Rules::interval`.
    #[serde(default)]
    pub timer: Millis,
    #[serde(default)]
    pub garbage: Garbage,
    #[serde(default)]
    pub stats: Stats,
    /// In Versus, this side receives half the garbage and its level does not rise.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub handicap: bool,
    /// The player's setting for the wait after a clear.
    #[serde(skip)]
    pub clear_delay: Option<Millis>,
    #[serde(skip)]
    pub last_lock: Option<Lock>,
    /// The last award that the screen announces, and its age.
    #[serde(skip)]
    pub callout: Option<(Award, Millis)>,
}

/// What the engine is doing: moving a piece, waiting, or nothing any more.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Falling(Falling),
    /// The pause after a clear. A hold or turns pressed now apply to the next piece.
    Between {
        wait: Millis,
        hold: bool,
        quarters: u8,
    },
    Completed,
    Lost,
}

/// How a piece locked, for the animations.
#[derive(Clone, Debug, PartialEq)]
pub struct Lock {
    pub age: Millis,
    pub piece: Piece,
    /// The rows of its hard drop.
    pub dropped: i32,
    /// The field before the `cleared` rows were removed.
    pub field: Field,
    pub cleared: Rows,
    pub award: Award,
    /// The time that the clear takes.
    pub delay: Millis,
}

impl Engine {
    /// A game with no piece in play yet. The pieces in `next` come first.
    pub fn set_up(variant: Variant, seed: u64, next: Vec<Tetromino>, level: u32) -> Engine {
        let rules = variant.rules();
        let mut queue = PieceQueue::new(rules, seed, next);
        let field = match rules.goal {
            Goal::Dig(rows) => queue.garbage(rows),
            _ => Field::default(),
        };
        Engine {
            variant,
            field,
            queue,
            phase: Phase::between(0),
            hold: None,
            hold_used: false,
            totals: Totals::at_level(level),
            time: 0,
            drop_guard: 0,
            won: false,
            timer: rules.interval(level).unwrap_or(0),
            garbage: Garbage::default(),
            stats: Stats::default(),
            handicap: false,
            clear_delay: None,
            last_lock: None,
            callout: None,
        }
    }

    pub fn new(variant: Variant, seed: u64, level: u32) -> Engine {
        let mut engine = Engine::set_up(variant, seed, Vec::new(), level);
        engine.enter_next();
        engine
    }

    /// An empty field for the next round of a match. The score and the statistics continue.
    pub fn next_round(&self, seed: u64) -> Engine {
        let mut engine = Engine::set_up(self.variant, seed, Vec::new(), 1);
        engine.totals = Totals {
            level: 1,
            streak: 0,
            difficult: false,
            ..self.totals
        };
        (engine.time, engine.handicap) = (self.time, self.handicap);
        engine.stats = Stats {
            presses: 0,
            ..self.stats.clone()
        };
        engine.enter_next();
        engine
    }

    pub fn rules(&self) -> &'static Rules {
        self.variant.rules()
    }

    pub fn falling(&self) -> Option<&Falling> {
        match &self.phase {
            Phase::Falling(falling) => Some(falling),
            _ => None,
        }
    }

    /// Whether a piece is in play and has room to fall.
    pub fn is_airborne(&self) -> bool {
        let stack = self.field.stack();
        self.falling().is_some_and(|it| !it.is_grounded(stack))
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Completed | Phase::Lost)
    }

    pub fn is_running(&self) -> bool {
        !self.won && !self.is_over()
    }

    /// How long until something happens by itself. `soft_drop` is its speed, while it is held.
    pub fn due_in(&self, soft_drop: Option<u32>) -> Option<Millis> {
        let rules = self.rules();
        let due = match self.phase {
            Phase::Falling(falling) => {
                let speed = rules.fall_speed(self.totals.level, soft_drop);
                falling.due_in(self.field.stack(), rules, speed)
            }
            Phase::Between { wait, .. } if !self.won => Some(wait),
            _ => return None,
        };
        let timer = rules.interval(self.totals.level).map(|_| self.timer);
        [due, self.time_left(), timer].into_iter().flatten().min()
    }

    pub fn time_left(&self) -> Option<Millis> {
        match self.rules().goal {
            Goal::Time(limit) => Some(limit.saturating_sub(self.time)),
            _ => None,
        }
    }

    /// Lets time pass. `time` must not be more than `due_in`.
    pub fn advance(&mut self, time: Millis, soft_drop: Option<u32>) {
        if let Some(Lock { age, .. }) = &mut self.last_lock {
            *age = age.saturating_add(time);
        }
        if let Some((_, age)) = &mut self.callout {
            *age = age.saturating_add(time);
        }
        if !self.is_running() {
            return;
        }
        self.time = self.time.saturating_add(time);
        self.drop_guard = self.drop_guard.saturating_sub(time);
        self.garbage.advance(time);
        let rules = self.rules();
        match self.phase {
            _ if self.time_left() == Some(0) => self.phase = Phase::Completed,
            Phase::Falling(mut falling) => {
                let speed = rules.fall_speed(self.totals.level, soft_drop);
                let (rows, locks) = falling.advance(time, self.field.stack(), rules, speed);
                self.phase = Phase::Falling(falling);
                if soft_drop.is_some() {
                    self.count_soft_drop(rows);
                }
                if locks {
                    self.drop_guard = DROP_GUARD;
                    self.lock(falling, 0);
                }
            }
            Phase::Between { ref mut wait, .. } if *wait > time => *wait -= time,
            _ => self.enter_next(),
        }
        if let Some(interval) = rules.interval(self.totals.level) {
            self.timer = self.timer.saturating_sub(time);
            if self.timer == 0 && self.is_running() {
                self.timer = interval;
                self.end_interval();
            }
        }
    }

    fn end_interval(&mut self) {
        if self.rules().goal == Goal::RisingGarbage {
            let hole = self.queue.random_column();
            return self.raise_garbage(hole);
        }
        if self.handicap {
            return;
        }
        self.totals.level = self.totals.level.saturating_add(1);
        if let Phase::Falling(falling) = &mut self.phase {
            // The way to the next row was counted at the old level's speed, so it starts again.
            falling.fallen = 0;
        }
    }

    fn raise_garbage(&mut self, hole: i32) {
        self.garbage.risen += 1;
        let mut has_room = self.field.push_garbage(hole);
        if let Phase::Falling(falling) = &mut self.phase {
            has_room &= falling.lift(self.field.stack());
        }
        if let Some(lock) = &mut self.last_lock {
            lock.piece = lock.piece.moved(0, i32::from(lock.piece.y < HEIGHT));
        }
        if !has_room {
            self.phase = Phase::Lost;
        }
    }

    pub fn can_shift(&self, dx: i32) -> bool {
        self.falling()
            .is_some_and(|falling| self.field.stack().fits(falling.piece.moved(dx, 0)))
    }

    pub fn shift(&mut self, dx: i32) -> bool {
        let moved = match &mut self.phase {
            Phase::Falling(falling) => falling.shift(dx, self.field.stack()),
            _ => false,
        };
        self.apply_instant_gravity();
        moved
    }

    pub fn turn(&mut self, turn: Turn) {
        let rules = self.rules();
        match &mut self.phase {
            Phase::Falling(falling) => _ = falling.turn(turn, self.field.stack(), rules),
            Phase::Between { quarters, .. } => *quarters = (*quarters + turn as u8) % 4,
            Phase::Completed | Phase::Lost => {}
        }
        self.apply_instant_gravity();
    }

    fn apply_instant_gravity(&mut self) {
        if let (Gravity::Instant, Phase::Falling(falling)) = (self.rules().gravity, &mut self.phase)
        {
            falling.descend(HEIGHT, self.field.stack());
        }
    }

    pub fn can_hold(&self) -> bool {
        self.rules().modern && !self.hold_used
    }

    pub fn hold(&mut self) {
        if !self.can_hold() {
            return;
        }
        match &mut self.phase {
            Phase::Falling(falling) => {
                let kind = falling.piece.kind;
                self.stats.presses = 0;
                let piece = self.swap(kind);
                self.enter(piece);
            }
            Phase::Between { hold, .. } => *hold = true,
            Phase::Completed | Phase::Lost => {}
        }
    }

    /// Moves the piece down by up to `rows`.
    pub fn soft_drop(&mut self, rows: i32) {
        if let Phase::Falling(falling) = &mut self.phase {
            let rows = falling.descend(rows, self.field.stack());
            if rows > 0 {
                falling.fallen = 0;
            }
            self.count_soft_drop(rows);
        }
    }

    fn count_soft_drop(&mut self, rows: i32) {
        self.totals.add(rows as u64);
        self.stats.start.take_if(|_| rows > 0);
    }

    pub fn hard_drop(&mut self) {
        if let (Phase::Falling(mut falling), 0) = (self.phase, self.drop_guard) {
            let rows = falling.descend(HEIGHT, self.field.stack());
            self.totals.add(2 * rows as u64);
            self.lock(falling, rows);
        }
    }

    /// Puts the next piece in play, with the hold and turns that were pressed for it.
    pub fn enter_next(&mut self) {
        let Phase::Between { hold, quarters, .. } = self.phase else {
            return;
        };
        let mut piece = self.queue.pop(self.rules());
        if hold {
            piece = self.swap(piece.kind);
        }
        self.enter(piece);
        match quarters {
            3 => self.turn(Turn::Left),
            _ => (0..quarters).for_each(|_| self.turn(Turn::Right)),
        }
    }

    pub fn enter(&mut self, piece: Piece) {
        match Falling::enter(piece, self.field.stack(), self.rules(), self.totals.level) {
            Some(falling) => self.put_in_play(falling),
            None if self.top_out() => {}
            None => self.enter(piece),
        }
    }

    pub fn put_in_play(&mut self, falling: Falling) {
        self.stats.start = Some(falling.piece);
        self.phase = Phase::Falling(falling);
        self.apply_instant_gravity();
    }

    /// Puts a piece on hold, and returns the one that takes its place.
    fn swap(&mut self, kind: Tetromino) -> Piece {
        self.hold_used = true;
        match self.hold.replace(kind) {
            Some(held) => Piece::new(held, Facing::Up),
            None => self.queue.pop(self.rules()),
        }
    }

    fn lock(&mut self, falling: Falling, dropped: i32) {
        let (rules, piece) = (self.rules(), falling.piece);
        let spin = falling.spin(self.field.stack());
        let lines_before = self.totals.lines;
        let (field, cleared) = self.field.place(piece);
        let emptied = self.field.stack().height() == 0;
        let lines = cleared.count_ones();
        let award = self.totals.count(rules, lines, spin, emptied);
        if award.deserves_callout() {
            self.callout = Some((award, 0));
        }
        self.stats.count_lock(piece, &award, self.time);
        if rules.goal == Goal::Versus {
            self.garbage.send(award.attack());
        }
        let chosen_delay = self.clear_delay.filter(|_| rules.modern);
        let delay = chosen_delay.unwrap_or(rules.wait_after_clear);
        self.last_lock = Some(Lock {
            age: 0,
            piece,
            dropped,
            field,
            cleared,
            award,
            delay,
        });
        self.hold_used = false;
        self.phase = Phase::between(delay);

        let completed = match rules.goal {
            Goal::Lines(lines) => self.totals.lines >= lines,
            Goal::Dig(_) => cleared != 0 && self.field.garbage_rows() == 0,
            _ => false,
        };
        if completed {
            self.phase = Phase::Completed;
        } else if rules.modern && piece.bottom() >= VISIBLE {
            self.top_out();
        } else if cleared == 0 {
            for hole in self.garbage.take_ready() {
                self.raise_garbage(hole);
            }
            self.enter_next();
        } else if let Goal::Milestone(lines) = rules.goal
            && lines_before < lines
            && lines <= self.totals.lines
        {
            self.won = true;
        } else if delay == 0 {
            self.enter_next();
        }
    }

    /// The field is full. Returns whether that ended the game.
    fn top_out(&mut self) -> bool {
        if self.rules().goal == Goal::Endless {
            let field = std::mem::take(&mut self.field);
            if let Some(lock) = &mut self.last_lock {
                (lock.age, lock.cleared) = (0, (1 << field.stack().height()) - 1);
                lock.field = field;
            }
        } else {
            self.phase = Phase::Lost;
        }
        self.is_over()
    }
}

impl Phase {
    fn between(wait: Millis) -> Phase {
        Phase::Between {
            wait,
            hold: false,
            quarters: 0,
        }
    }
}
