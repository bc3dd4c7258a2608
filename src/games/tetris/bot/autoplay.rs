//! A game with no screen, for measuring the computer player.

use serde_json::{Value, json};

use super::player::ComputerPlayer;
use crate::games::tetris::controls::Controls;
use crate::games::tetris::engine::{Engine, Variant};
use crate::games::{Autoplay, Effort, FRAME, Strength};

/// The computer may never lose, so a game without `--until` ends at this many lines.
const DEFAULT_LINES: u64 = 100_000;
const PIECES_PER_REPORT: u64 = 10_000;

/// A marathon at one press a frame, so that at top speed each piece has landed before it moves.
pub fn autoplay(run: &Autoplay, progress: &mut dyn FnMut(&str)) -> Value {
    let effort = match run.strength {
        Strength::Standard => Effort::STANDARD,
        Strength::Strongest => Effort(400),
    };
    let until = run.until.unwrap_or(DEFAULT_LINES);
    let mut controls = Controls::new(Engine::new(Variant::MARATHON, run.seed, 1));
    let mut computer = ComputerPlayer::new(FRAME, FRAME);
    let mut report_at = PIECES_PER_REPORT;
    while controls.engine.totals.lines < until {
        let engine = &controls.engine;
        if engine.totals.pieces >= report_at {
            report_at += PIECES_PER_REPORT;
            progress(&format!("{} of {until} lines", engine.totals.lines));
        }
        if let Some(snapshot) = computer.next_search(engine) {
            computer.accept(&snapshot.search(effort), engine);
        }
        let Some(due) = computer.due_in(engine) else {
            break;
        };
        computer.advance(due, &mut controls);
    }
    let totals = &controls.engine.totals;
    json!({"score": totals.score, "moves": totals.pieces, "lines": totals.lines})
}
