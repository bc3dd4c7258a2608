//! A game from its first tiles to its last, with undo, and how it is saved.

use anyhow::{Context, Result, ensure};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::board::{self, Board, Direction, Path, Rank};
use crate::Millis;
use crate::games::pace::Pace;
use crate::games::{LaterRelease, Status};

/// The saves of this version have no `version` field.
const SAVE_VERSION: u64 = 1;
const BLITZ_TIME: Millis = 180_000;
const UNDO_LIMIT: usize = 256;
const WINNING_RANK: Rank = 11;
/// How a save writes each of `Direction::ALL`.
const LETTERS: [char; 4] = ['L', 'R', 'U', 'D'];

/// What a move did.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub paths: Vec<Path>,
    pub gained: u64,
    /// The cell of the new tile.
    pub spawned: usize,
}

/// The state that undo restores. The generator is part of it, so a move that is made again
/// brings the same tile again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct State {
    board: Board,
    score: u64,
    moves: u64,
    rng: Xoshiro256PlusPlus,
}

impl State {
    /// Saves replay their moves through this, so its use of the generator is part of their
    /// format, and is not left to `rand`'s distributions.
    fn spawn(&mut self) -> usize {
        let mut below = |count: usize| (u64::from(self.rng.next_u32()) * count as u64) >> 32;
        let choice = below(self.board.free_cells().count()) as usize;
        let rank = if below(10) == 0 { 2 } else { 1 };
        let cell = self.board.free_cells().nth(choice);
        let cell = cell.expect("a move leaves a cell free");
        self.board = self.board.with(cell, rank);
        cell
    }

    fn play(&mut self, direction: Direction) -> Option<Turn> {
        let mut paths = Vec::with_capacity(self.board.cells().len());
        self.board = self.board.trace(direction, |path| paths.push(path))?;
        let merged = paths.iter().filter(|path| path.merges);
        let points = merged.map(|path| board::value(path.rank + 1));
        let gained = points.fold(0, u64::saturating_add);
        self.score = self.score.saturating_add(gained);
        self.moves = self.moves.saturating_add(1);
        Some(Turn {
            paths,
            gained,
            spawned: self.spawn(),
        })
    }

    fn play_letter(&mut self, letter: char) -> Option<Turn> {
        let index = LETTERS.iter().position(|&known| known == letter)?;
        self.play(Direction::ALL[index])
    }
}

/// The part of a game that is stored. The present board follows from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    /// The earliest state that undo can reach.
    from: State,
    /// The moves since then, one of `LETTERS` for each.
    then: String,
    /// A game is won only once, even if the winning move is undone.
    won: bool,
    pub time: Millis,
    pub helped: bool,
    /// The game has a time limit, and no undo or win.
    #[serde(default)]
    pub blitz: bool,
    #[serde(default)]
    pub undos: u32,
    #[serde(default)]
    pub pace: Pace,
}

impl Save {
    /// The state that its moves lead to. Only a damaged save holds a move that cannot be made.
    fn replay(&self) -> Result<State> {
        let mut state = self.from.clone();
        for (number, letter) in (1..).zip(self.then.chars()) {
            let refusal = || format!("its move {number}, {letter:?}, cannot be made");
            state.play_letter(letter).with_context(refusal)?;
        }
        Ok(state)
    }
}

/// The whole state of a game of 2048, which only legal moves can change.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub saved: Save,
    now: State,
    /// The win awaits the player's "keep going".
    win_pending: bool,
}

impl Rules {
    pub fn new(size: usize, seed: u64) -> Rules {
        let mut rules = Rules::at(Board::empty(size), 0, seed);
        rules.now.spawn();
        rules.now.spawn();
        rules.saved.from = rules.now.clone();
        rules
    }

    pub fn at(board: Board, score: u64, seed: u64) -> Rules {
        let now = State {
            board,
            score,
            moves: 0,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        };
        let saved = Save {
            from: now.clone(),
            then: String::new(),
            won: false,
            time: 0,
            helped: false,
            blitz: false,
            undos: 0,
            pace: Pace::default(),
        };
        Rules::resume(saved, now)
    }

    /// A board that already holds the winning tile has had its win.
    fn resume(mut saved: Save, now: State) -> Rules {
        saved.won |= now.board.top_rank() >= WINNING_RANK;
        Rules {
            saved,
            now,
            win_pending: false,
        }
    }

    pub fn board(&self) -> &Board {
        &self.now.board
    }

    pub fn score(&self) -> u64 {
        self.now.score
    }

    pub fn moves(&self) -> u64 {
        self.now.moves
    }

    /// Whether there is more to the game than the two small tiles that it starts with.
    pub fn is_begun(&self) -> bool {
        let board = self.board();
        let tiles = board.cells().len() - board.free_cells().count();
        self.moves() > 0 || self.score() > 0 || tiles > 2 || board.top_rank() > 2
    }

    pub fn status(&self) -> Status {
        if self.win_pending {
            Status::Won
        } else if self.board().is_stuck() || self.time_left() == Some(0) {
            Status::Over
        } else {
            Status::Playing
        }
    }

    pub fn time_left(&self) -> Option<Millis> {
        let Save { blitz, time, .. } = self.saved;
        blitz.then(|| BLITZ_TIME.saturating_sub(time))
    }

    pub fn advance(&mut self, elapsed: Millis) {
        if self.status() == Status::Playing {
            let elapsed = elapsed.min(self.time_left().unwrap_or(elapsed));
            self.saved.time = self.saved.time.saturating_add(elapsed);
        }
    }

    pub fn keep_going(&mut self) {
        self.win_pending = false;
    }

    /// `None`, and nothing changes, if no tile can move that way or play has stopped.
    pub fn play(&mut self, direction: Direction) -> Option<Turn> {
        if self.win_pending || self.time_left() == Some(0) {
            return None;
        }
        let turn = self.now.play(direction)?;
        let saved = &mut self.saved;
        if saved.then.len() == UNDO_LIMIT {
            saved.from.play_letter(saved.then.remove(0));
        }
        saved.then.push(LETTERS[direction as usize]);
        self.win_pending = !saved.won && !saved.blitz && self.now.board.top_rank() >= WINNING_RANK;
        saved.won |= self.win_pending;
        Some(turn)
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Turn> {
        if self.saved.blitz {
            return None;
        }
        let last = self.saved.then.pop()?;
        self.saved.undos = self.saved.undos.saturating_add(1);
        self.now = self.saved.replay().ok()?;
        self.win_pending = false;
        self.now.clone().play_letter(last)
    }

    pub fn save(&self) -> Value {
        json!(self.saved)
    }

    pub fn restore(save: &Value) -> Result<Rules> {
        LaterRelease::check(save, SAVE_VERSION)?;
        let save = Save::deserialize(save)?;
        ensure!(
            save.then.len() <= UNDO_LIMIT,
            "it holds more than {UNDO_LIMIT} moves to undo"
        );
        ensure!(
            !save.blitz || save.from.board.size() == Board::STANDARD_SIZE,
            "blitz needs a 4×4 board"
        );
        let now = save.replay()?;
        Ok(Rules::resume(save, now))
    }
}
