//! The rules of every mode: moves and time in, a position out.

mod falling;
mod field;
mod json;
mod modes;
mod piece;
mod queue;
mod rules;
mod scoring;

use serde::{Deserialize, Serialize};

pub use falling::{Falling, LOCK_DELAY, RENEWALS};
pub use field::{Block, Field, HEIGHT, Rows, Stack, VISIBLE, WIDTH, height_of};
pub use json::{check_keys, read_key, read_kind, read_piece};
pub use modes::{MODES, Variant};
pub use piece::{Cell, Facing, Kind, Piece, Turn};
pub use queue::PieceQueue;
#[cfg(test)]
pub use rules::MODERN;
pub use rules::{FallSpeed, Goal, Rules};
pub use scoring::{Award, LINES_PER_LEVEL, Spin, Totals};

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
    pub hold: Option<Kind>,
    pub hold_used: bool,
    #[serde(rename = "tally")]
    pub totals: Totals,
    /// Time played.
    pub time: Millis,
    /// What is left of `DROP_GUARD`.
    pub drop_guard: Millis,
    /// The milestone is reached. Play stops until the player chooses to continue.
    pub won: bool,
    #[serde(skip)]
    pub last_lock: Option<Lock>,
    /// The last award that the screen announces, and its age.
    #[serde(skip)]
    pub callout: Option<(Award, Millis)>,
}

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
}

impl Engine {
    /// A game with no piece in play yet. The pieces in `next` come first.
    pub fn set_up(variant: Variant, seed: u64, next: Vec<Kind>, level: u32) -> Engine {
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
            last_lock: None,
            callout: None,
        }
    }

    pub fn new(variant: Variant, seed: u64, level: u32) -> Engine {
        let mut engine = Engine::set_up(variant, seed, Vec::new(), level);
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
        due.into_iter().chain(self.time_left()).min()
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
        let rules = self.rules();
        match self.phase {
            _ if self.time_left() == Some(0) => self.phase = Phase::Completed,
            Phase::Falling(mut falling) => {
                let speed = rules.fall_speed(self.totals.level, soft_drop);
                let (rows, locks) = falling.advance(time, self.field.stack(), rules, speed);
                self.phase = Phase::Falling(falling);
                if soft_drop.is_some() {
                    self.totals.add(rows as u64);
                }
                if locks {
                    self.drop_guard = DROP_GUARD;
                    self.lock(falling, 0);
                }
            }
            Phase::Between { ref mut wait, .. } if *wait > time => *wait -= time,
            _ => self.enter_next(),
        }
    }

    pub fn can_shift(&self, dx: i32) -> bool {
        (self.falling()).is_some_and(|falling| self.field.stack().fits(falling.piece.moved(dx, 0)))
    }

    pub fn shift(&mut self, dx: i32) -> bool {
        match &mut self.phase {
            Phase::Falling(falling) => falling.shift(dx, self.field.stack()),
            _ => false,
        }
    }

    pub fn turn(&mut self, turn: Turn) {
        let rules = self.rules();
        match &mut self.phase {
            Phase::Falling(falling) => _ = falling.turn(turn, self.field.stack(), rules),
            Phase::Between { quarters, .. } => *quarters = (*quarters + turn as u8) % 4,
            Phase::Completed | Phase::Lost => {}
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
                self.totals.add(rows as u64);
            }
        }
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
        match Falling::enter(piece, self.field.stack(), self.rules()) {
            Some(falling) => self.phase = Phase::Falling(falling),
            None if self.top_out() => {}
            None => self.enter(piece),
        }
    }

    /// Puts a piece on hold, and returns the one that takes its place.
    fn swap(&mut self, kind: Kind) -> Piece {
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
        let award = self
            .totals
            .count(rules, cleared.count_ones(), spin, emptied);
        if award.is_special() || award.lines > 1 || award.combo > 0 {
            self.callout = Some((award, 0));
        }
        self.last_lock = Some(Lock {
            age: 0,
            piece,
            dropped,
            field,
            cleared,
            award,
        });
        self.hold_used = false;
        self.phase = Phase::between(rules.wait_after_clear);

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
            self.enter_next();
        } else if let Goal::Milestone(lines) = rules.goal {
            self.won = lines_before < lines && lines <= self.totals.lines;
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
