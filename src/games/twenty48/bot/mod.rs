//! The computer player. It is shown the board, and never the generator.

mod bitboard;
mod chances;
mod endgame;
mod formation;
mod heuristic;
mod model;
mod search;

use serde_json::{Value, json};

use super::board::{Board, Direction};
use super::rules::Rules;
use crate::games::{Autoplay, Effort, Strength};
use bitboard::Bitboards;
use endgame::Endgame;
use formation::Formation;
use model::AnyBoard;
use search::{Search, TranspositionTable};

/// The most positions that one move may take. Casual play is nearly free, and good enough to watch.
pub const CASUAL_BUDGET: u32 = 8_000;
pub const STANDARD_BUDGET: u32 = 200_000;

/// Without the bitboard's tables, a position takes about this many times as long.
const ANY_BOARD_COST: u32 = 8;

/// Chooses moves for hints, demonstrations and `autoplay`, within a budget of positions.
pub struct Player {
    budget: u32,
    table: TranspositionTable,
    /// Only the strongest player has these.
    expert: Option<(Endgame, Formation)>,
}

impl Player {
    pub fn new(budget: u32, effort: Effort) -> Player {
        Player {
            budget: (budget / 100).saturating_mul(effort.0),
            table: TranspositionTable::default(),
            expert: None,
        }
    }

    /// The player that gets furthest, at the cost of time and memory. It plays exactly where
    /// `endgame` has the position, and otherwise searches by `formation`.
    pub fn strongest() -> Player {
        Player {
            expert: Some((Endgame::new(), Formation::new())),
            ..Player::new(STANDARD_BUDGET, Effort::STANDARD)
        }
    }

    /// `None` when no move is left. The answer depends on the board and the budget alone.
    pub fn choose(&mut self, board: &Board) -> Option<Direction> {
        let (budget, table) = (self.budget, &mut self.table);
        match (bitboard::pack(board), &mut self.expert) {
            (Some(bits), None) => Search::new(Bitboards::get(), board, budget, table).choose(bits),
            (Some(bits), Some((endgame, formation))) => endgame
                .choose(bits)
                .or_else(|| Search::new(formation, board, budget, table).choose(bits)),
            (None, expert) => {
                // The strongest player takes the time that its whole budget needs.
                let cost = if expert.is_some() { 1 } else { ANY_BOARD_COST };
                Search::new(&AnyBoard, board, budget / cost, table).choose(*board)
            }
        }
    }
}

pub fn autoplay(options: &Autoplay, progress: &mut dyn FnMut(&str)) -> Value {
    let mut player = match options.strength {
        Strength::Standard => Player::new(STANDARD_BUDGET, Effort::STANDARD),
        Strength::Strongest => Player::strongest(),
    };
    let mut rules = Rules::new(Board::STANDARD_SIZE, options.seed);
    let until = options.until;
    while until.is_none_or(|tile| rules.board().top_tile() < tile)
        && let Some(direction) = player.choose(rules.board())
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
