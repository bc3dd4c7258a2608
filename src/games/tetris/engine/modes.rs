//! The modes: the name and the rules of each.

use serde::{Deserialize, Serialize};

use super::rules::{CLASSIC, Goal, Gravity, MODERN, Rules};
use crate::games::{Mode, Ranking};
use crate::input::Button;
use crate::lang::Phrase;

const fn timed(ranking: Ranking, mode: Mode) -> Mode {
    Mode {
        ranking,
        timed: true,
        ..mode
    }
}

pub static MODES: [Mode; 6] = [
    Mode::new(
        "marathon",
        Phrase("tetris-marathon"),
        Phrase("tetris-marathon-aim"),
    ),
    Mode {
        pause_button: Some(Button::Up),
        ..Mode::new(
            "classic",
            Phrase("tetris-classic"),
            Phrase("tetris-classic-aim"),
        )
    },
    timed(
        Ranking::Time,
        Mode::new(
            "sprint",
            Phrase("tetris-sprint"),
            Phrase("tetris-sprint-aim"),
        ),
    ),
    timed(
        Ranking::Score,
        Mode::new("ultra", Phrase("tetris-ultra"), Phrase("tetris-ultra-aim")),
    ),
    timed(
        Ranking::Time,
        Mode::new("dig", Phrase("tetris-dig"), Phrase("tetris-dig-aim")),
    ),
    Mode::new("zen", Phrase("tetris-zen"), Phrase("tetris-zen-aim")),
];

const fn modern(goal: Goal) -> Rules {
    Rules { goal, ..MODERN }
}

/// In the order of `MODES`.
static RULES: [Rules; 6] = [
    modern(Goal::Milestone(150)),
    CLASSIC,
    modern(Goal::Lines(40)),
    modern(Goal::Time(120_000)),
    modern(Goal::Dig(10)),
    Rules {
        gravity: Gravity::None,
        ..modern(Goal::Endless)
    },
];

/// A mode with its rules. As text it is the mode's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub struct Variant(usize);

impl Variant {
    pub const MARATHON: Variant = Variant(0);

    pub fn of(mode: &Mode) -> Variant {
        Self::named(mode.name).unwrap_or(Self::MARATHON)
    }

    fn named(name: &str) -> Option<Variant> {
        (MODES
            .iter()
            .position(|mode| mode.name.eq_ignore_ascii_case(name)))
        .map(Variant)
    }

    pub fn mode(self) -> &'static Mode {
        &MODES[self.0]
    }

    pub fn rules(self) -> &'static Rules {
        &RULES[self.0]
    }
}

impl TryFrom<String> for Variant {
    type Error = String;

    fn try_from(name: String) -> Result<Variant, String> {
        Variant::named(&name).ok_or_else(|| {
            let choices = MODES.each_ref().map(|mode| mode.name).join(", ");
            format!("there is no mode {name:?}: choose from {choices}")
        })
    }
}

impl From<Variant> for &'static str {
    fn from(variant: Variant) -> &'static str {
        variant.mode().name
    }
}
