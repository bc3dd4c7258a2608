//! A game's statistics, for the results screen and for `replay`.

use serde_json::{Value, json};

use super::engine::Engine;
use crate::games::Stat;
use crate::lang::Phrase;

pub fn stats(engine: &Engine) -> Vec<Stat> {
    let Engine { totals, stats, .. } = engine;
    let hundredths = totals.pieces.saturating_mul(100_000);
    let hundredths = hundredths.checked_div(engine.time).unwrap_or(0);
    let (combo, faults) = (stats.best_combo, stats.finesse_faults);
    let pace = format!("{}.{:02}", hundredths / 100, hundredths % 100);
    let mut all = vec![
        Stat::new(Phrase("tetris-stat-lines"), totals.lines),
        Stat::new(Phrase("tetris-stat-fours"), stats.fours),
    ];
    if engine.rules().modern {
        all.push(Stat::new(Phrase("tetris-stat-t-spins"), stats.t_spins));
        all.push(Stat::new(Phrase("tetris-stat-best-combo"), combo));
    } else {
        all.push(Stat::new(Phrase("tetris-stat-level"), totals.level));
    }
    all.push(Stat::new(Phrase("tetris-stat-pace"), pace));
    all.push(Stat::new(Phrase("tetris-stat-faults"), faults));
    all
}

pub fn counters(engine: &Engine) -> Value {
    json!({
        "pieces": engine.totals.pieces,
        "fours": engine.stats.fours,
        "t_spins": engine.stats.t_spins,
        "best_combo": engine.stats.best_combo,
        "finesse_faults": engine.stats.finesse_faults,
    })
}
