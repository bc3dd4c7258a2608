//! Scoring. Every count saturates, since a position or a save may start it anywhere.

use serde::{Deserialize, Serialize};

use super::rules::Rules;

pub const LINES_PER_LEVEL: u64 = 10;

/// Whether a piece locked as a T-spin, and as which sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spin {
    None,
    Mini,
    Full,
}

/// The score, and the counts that the next award depends on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    pub score: u64,
    /// From 1.
    pub level: u32,
    pub lines: u64,
    pub pieces: u64,
    /// How many pieces in a row have cleared something.
    pub streak: u32,
    /// The last clear was of four lines or a T-spin.
    pub difficult: bool,
}

/// What one piece earned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Award {
    /// The lines that score: four at most.
    pub lines: usize,
    pub spin: Spin,
    pub back_to_back: bool,
    pub combo: u32,
    pub perfect: bool,
    pub new_level: Option<u32>,
    pub points: u64,
}

impl Award {
    /// Whether the screen announces it. A plain single line is not worth that.
    pub fn deserves_callout(&self) -> bool {
        let is_special = self.spin != Spin::None || self.perfect || self.new_level.is_some();
        is_special || self.lines > 1 || self.combo > 0
    }

    /// The rows of garbage that it sends in Versus.
    pub fn attack(&self) -> u32 {
        let rows = match self.spin {
            Spin::None => [0, 0, 1, 2, 4][self.lines],
            Spin::Mini => self.lines.saturating_sub(1) as u32,
            Spin::Full => 2 * self.lines as u32,
        };
        let combo = self.combo.div_ceil(2).min(4);
        rows + combo + u32::from(self.back_to_back) + 10 * u32::from(self.perfect)
    }
}

impl Totals {
    pub fn at_level(level: u32) -> Totals {
        Totals {
            level,
            ..Totals::default()
        }
    }

    pub fn add(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }

    /// Counts a locked piece. `emptied` means that the field is now empty.
    pub fn count(&mut self, rules: &Rules, cleared: u32, spin: Spin, emptied: bool) -> Award {
        let lines = cleared.min(4) as usize;
        let spin = if rules.modern { spin } else { Spin::None };
        let bonuses = rules.modern && lines > 0;
        let difficult = lines == 4 || spin != Spin::None;
        let back_to_back = bonuses && difficult && self.difficult;
        let combo = if bonuses { self.streak } else { 0 };
        let perfect = bonuses && emptied;

        let mut points: u64 = match spin {
            Spin::None => [0, 100, 300, 500, 800][lines],
            Spin::Mini => [100, 200, 400][lines.min(2)],
            Spin::Full => [400, 800, 1200, 1600][lines.min(3)],
        };
        if back_to_back {
            points += points / 2;
        }
        if perfect {
            points += [800, 1200, 1800, 2000][lines - 1];
        }
        let points = (points + 50 * u64::from(combo)).saturating_mul(self.level.into());

        self.add(points);
        self.pieces = self.pieces.saturating_add(1);
        if lines > 0 {
            self.streak = self.streak.saturating_add(1);
            self.difficult = difficult;
        } else {
            self.streak = 0;
        }
        Award {
            lines,
            spin,
            back_to_back,
            combo,
            perfect,
            new_level: self.add_lines(rules, cleared),
            points,
        }
    }

    fn add_lines(&mut self, rules: &Rules, cleared: u32) -> Option<u32> {
        let before = self.lines / LINES_PER_LEVEL;
        self.lines = self.lines.saturating_add(cleared.into());
        let gained = (self.lines / LINES_PER_LEVEL - before) as u32;
        let level = self.level.saturating_add(gained).min(rules.top_level);
        (level > self.level).then(|| {
            self.level = level;
            level
        })
    }
}
