//! The ways to play one game.

use std::fmt;

use crate::input::Button;
use crate::lang::Phrase;

/// One way to play a game, with its own save and its own scores.
#[derive(Debug, PartialEq)]
pub struct Mode {
    /// Its name in saves and the configuration, unique within its game.
    pub name: &'static str,
    pub title: Phrase,
    /// The goal, in a few words.
    pub aim: Phrase,
    pub ranking: Ranking,
    /// It is played against the clock, so a restart needs no confirmation.
    pub timed: bool,
    /// A new game starts after a countdown.
    pub countdown: bool,
    /// A second person can `Game::join` it.
    pub two_players: bool,
    /// A lower score gets no place in the table.
    pub least_score: u64,
    /// A button that starts, pauses and resumes it, besides `start`.
    pub pause_button: Option<Button>,
}

impl fmt::Display for Mode {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name)
    }
}

impl Mode {
    /// The only mode of a game that defines none.
    pub const STANDARD: Mode = Mode::new(
        "standard",
        Phrase("mode-standard"),
        Phrase("mode-standard-aim"),
    );

    /// An untimed mode, ranked by score.
    pub const fn new(name: &'static str, title: Phrase, aim: Phrase) -> Mode {
        Mode {
            name,
            title,
            aim,
            ranking: Ranking::Score,
            timed: false,
            countdown: false,
            two_players: false,
            least_score: 1,
            pause_button: None,
        }
    }

    /// Like `new`, but a score below 100 takes no skill, and gets no place in the table.
    pub const fn scored(name: &'static str, title: Phrase, aim: Phrase) -> Mode {
        Mode {
            least_score: 100,
            ..Mode::new(name, title, aim)
        }
    }
}

/// What makes one result of a mode better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    Score,
    /// Only completed games count, and the fastest is first.
    Time,
}
