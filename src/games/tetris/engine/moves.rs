//! What the player can do to the piece.

use super::{Engine, HEIGHT, Phase, Turn};

impl Engine {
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
        self.rules().aids && !self.hold_used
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

    /// Goes down so many rows at once.
    pub fn soft_drop(&mut self, rows: i32) {
        if let Phase::Falling(falling) = &mut self.phase {
            let rows = falling.descend(rows, self.field.stack());
            if rows > 0 {
                falling.fallen = 0;
                self.tally.add(rows as u64);
            }
        }
    }

    pub fn hard_drop(&mut self) {
        if let (Phase::Falling(mut falling), 0) = (self.phase, self.drop_guard) {
            let rows = falling.descend(HEIGHT, self.field.stack());
            self.tally.add(2 * rows as u64);
            self.lock(falling, rows);
        }
    }
}
