//! Which figures each mode shows beside the well.

use crate::Millis;
use crate::games::Ranking;
use crate::games::tetris::engine::{Engine, Goal, LINES_PER_LEVEL};
use crate::lang::Phrase;

const SCORE: Phrase = Phrase("tetris-panel-score");
const LEVEL: Phrase = Phrase("tetris-panel-level");
const LINES: Phrase = Phrase("tetris-panel-lines");
const TIME: Phrase = Phrase("tetris-panel-time");

/// A caption and the value that is shown under it.
pub type Figure = (Phrase, Value);

/// A number beside the well, in the form in which it is shown.
#[derive(Clone, Copy)]
pub enum Value {
    Count(u64),
    /// A number, and a progress bar in percent.
    Progress(u64, u64),
    /// Seven-segment digits, and the least number of them.
    Segments(u64, u32),
    TimeLeft(Millis),
    /// A time with tenths of a second.
    Time(Millis),
    /// The time of a race, and how many milliseconds it is behind the best.
    Split(Millis, i64),
    /// The game in play is the best so far.
    Record,
    Nothing,
}

/// The time until the clock shows another figure.
pub fn next_change(engine: &Engine) -> Option<Millis> {
    let tick = match engine.rules().goal {
        Goal::Time(_) => 1000,
        Goal::Lines(_) | Goal::Dig(_) => 100,
        _ => return None,
    };
    engine.is_running().then(|| tick - engine.time % tick)
}

/// The figures of a game for one, the most important first. The last is the best result.
pub fn of_solo(engine: &Engine, best: u64) -> [Figure; 4] {
    let totals = &engine.totals;
    let score = (SCORE, Value::Count(totals.score));
    let lines = (LINES, Value::Count(totals.lines));
    let race = |left: u64, all: u64| {
        let done = all.saturating_sub(left);
        let to_go = Value::Progress(left, done * 100 / all);
        [
            (TIME, race_time(engine, best, done, all)),
            (Phrase("tetris-panel-to-go"), to_go),
            (Phrase("tetris-panel-pieces"), Value::Count(totals.pieces)),
        ]
    };
    let to_next_level = totals.lines % LINES_PER_LEVEL * 100 / LINES_PER_LEVEL;
    let level = (LEVEL, Value::Progress(totals.level.into(), to_next_level));
    let [first, second, third] = match (engine.rules().goal, engine.time_left()) {
        (Goal::Lines(lines), _) => race(lines.saturating_sub(totals.lines), lines),
        (Goal::Dig(rows), _) => race(engine.field.garbage_rows(), rows as u64),
        (Goal::Survive, _) => [
            (SCORE, Value::Segments(totals.score, 6)),
            (LEVEL, Value::Segments(totals.level.into(), 1)),
            (LINES, Value::Progress(totals.lines, to_next_level)),
        ],
        (_, Some(left)) => [score, (TIME, Value::TimeLeft(left)), lines],
        (_, None) => [score, level, lines],
    };
    let (caption, value) = match engine.variant.mode().ranking {
        Ranking::Score if totals.score >= best => (Phrase("tetris-panel-best"), Value::Record),
        Ranking::Score => (Phrase("tetris-panel-best"), Value::Count(best)),
        Ranking::Time => (Phrase("tetris-panel-best-time"), Value::Time(best)),
    };
    let value = if best == 0 { Value::Nothing } else { value };
    [first, second, third, (caption, value)]
}

/// The split is how far the last clear is behind a game that reaches the best time at an even pace.
fn race_time(engine: &Engine, best: Millis, done: u64, all: u64) -> Value {
    if best == 0 || done == 0 || engine.stats.last_clear == 0 {
        return Value::Time(engine.time);
    }
    let target = best.saturating_mul(done) / all;
    let behind = engine.stats.last_clear.wrapping_sub(target) as i64;
    Value::Split(engine.time, behind)
}
