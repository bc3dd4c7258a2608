//! The modes: the name and the rules of each.

use serde::{Deserialize, Serialize};

use super::rules::{CLASSIC, Goal, Gravity, MODERN, Rules};
use crate::games::{Mode, Ranking};
use crate::input::Button;
use crate::lang::Phrase;

const fn race(name: &'static str, title: Phrase, aim: Phrase) -> Mode {
    Mode {
        ranking: Ranking::Time,
        timed: true,
        countdown: true,
        ..Mode::new(name, title, aim)
    }
}

pub static MODES: [Mode; 9] = [
    Mode::scored(
        "marathon",
        Phrase("tetris-marathon"),
        Phrase("tetris-marathon-aim"),
    ),
    Mode {
        pause_button: Some(Button::Up),
        ..Mode::scored(
            "classic",
            Phrase("tetris-classic"),
            Phrase("tetris-classic-aim"),
        )
    },
    race(
        "sprint",
        Phrase("tetris-sprint"),
        Phrase("tetris-sprint-aim"),
    ),
    Mode {
        timed: true,
        ..Mode::scored("ultra", Phrase("tetris-ultra"), Phrase("tetris-ultra-aim"))
    },
    race("dig", Phrase("tetris-dig"), Phrase("tetris-dig-aim")),
    Mode::scored("zen", Phrase("tetris-zen"), Phrase("tetris-zen-aim")),
    Mode {
        countdown: true,
        two_players: true,
        ..Mode::scored(
            "versus",
            Phrase("tetris-versus"),
            Phrase("tetris-versus-aim"),
        )
    },
    Mode::scored(
        "survival",
        Phrase("tetris-survival"),
        Phrase("tetris-survival-aim"),
    ),
    Mode::scored(
        "master",
        Phrase("tetris-master"),
        Phrase("tetris-master-aim"),
    ),
];

const fn modern(goal: Goal) -> Rules {
    Rules { goal, ..MODERN }
}

/// Clearing lines does not raise the level.
const fn without_levels(goal: Goal) -> Rules {
    Rules {
        top_level: 1,
        ..modern(goal)
    }
}

/// In the order of `MODES`.
static RULES: [Rules; 9] = [
    modern(Goal::Milestone(150)),
    CLASSIC,
    without_levels(Goal::Lines(40)),
    modern(Goal::Time(120_000)),
    without_levels(Goal::Dig(10)),
    Rules {
        gravity: Gravity::None,
        ..modern(Goal::Endless)
    },
    without_levels(Goal::Versus),
    modern(Goal::RisingGarbage),
    Rules {
        gravity: Gravity::Instant,
        ..modern(Goal::Milestone(200))
    },
];

/// A mode with its rules. As text it is the mode's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub struct Variant(usize);

impl Variant {
    pub const MARATHON: Variant = Variant(0);
    pub const VERSUS: Variant = Variant(6);
    pub const MASTER: Variant = Variant(8);

    pub fn of(mode: &Mode) -> Variant {
        Self::named(mode.name).unwrap_or(Self::MARATHON)
    }

    fn named(name: &str) -> Option<Variant> {
        MODES
            .iter()
            .position(|mode| mode.name.eq_ignore_ascii_case(name))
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
