//! The computer player. It is shown the board, and never the generator.

mod bitboard;
mod chances;
mod endgame;
mod formation;
mod heuristic;
mod model;
mod search;
mod strongest;

use serde_json::{Value, json};

use super::board::{Board, Direction};
use super::rules::Rules;
use crate::games::{Autoplay, Effort, Strength};
use bitboard::Bitboards;
use model::AnyBoard;
use search::{Search, TranspositionTable};
pub use strongest::Strongest;

/// The most positions that one move may take. Casual play is nearly free, and good enough to watch.
pub const CASUAL_BUDGET: u32 = 8_000;
pub const STANDARD_BUDGET: u32 = 200_000;

/// Without the bitboard's tables, a position takes about this many times as long.
const ANY_BOARD_COST: u32 = 8;

/// Chooses moves for hints and demonstrations, within a budget of positions.
pub struct Player {
    budget: u32,
    table: TranspositionTable,
}

impl Player {
    pub fn new(budget: u32, effort: Effort) -> Player {
        Player {
            budget: (budget / 100).saturating_mul(effort.0),
            table: TranspositionTable::default(),
        }
    }

    /// `None` when no move is left. The answer depends on the board and the budget alone.
    pub fn choose(&mut self, board: &Board) -> Option<Direction> {
        let (budget, table) = (self.budget, &mut self.table);
        match bitboard::pack(board) {
            Some(packed) => Search::new(Bitboards::get(), board, budget, table).choose(packed),
            None => Search::new(&AnyBoard, board, budget / ANY_BOARD_COST, table).choose(*board),
        }
    }
}

pub fn autoplay(options: &Autoplay, progress: &mut dyn FnMut(&str)) -> Value {
    let mut standard = Player::new(STANDARD_BUDGET, Effort::STANDARD);
    let mut strongest = matches!(options.strength, Strength::Strongest).then(Strongest::new);
    let mut choose = |board: &Board| match &mut strongest {
        Some(strongest) => strongest.choose(board),
        None => standard.choose(board),
    };
    let mut rules = Rules::new(Board::STANDARD_SIZE, options.seed);
    let until = options.until;
    while until.is_none_or(|tile| rules.board().top_tile() < tile)
        && let Some(direction) = choose(rules.board())
    {
        rules.play(direction);
        rules.keep_going();
        if rules.moves().is_multiple_of(100) {
            let (moves, score, tile) = (rules.moves(), rules.score(), rules.board().top_tile());
            progress(&format!("{moves} moves, score {score}, best tile {tile}"));
        }
    }
    json!({"score": rules.score(), "moves": rules.moves(), "max_tile": rules.board().top_tile()})
}
