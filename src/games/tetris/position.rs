//! Positions as scripts write and read them.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::engine::{
    Engine, Falling, Field, LINES_PER_LEVEL, Phase, Variant, check_keys, read_key, read_kind,
    read_piece,
};

/// The most pieces that `next` may name.
const LONGEST_NEXT: usize = 10_000;

pub fn describe(engine: &Engine) -> Value {
    let previews = engine.queue.previews(engine.rules());
    json!({
        "mode": engine.variant,
        "rows": engine.field,
        "piece": engine.falling().map(|falling| falling.piece),
        "next": previews.map(|piece| piece.kind.letter()).collect::<String>(),
        "hold": engine.hold,
        "score": engine.totals.score,
        "level": engine.totals.level,
        "lines": engine.totals.lines,
    })
}

pub fn open(position: &Value, seed: u64) -> Result<Engine> {
    let parts = [
        "mode", "rows", "piece", "next", "hold", "score", "level", "lines", "best",
    ];
    check_keys(position, &parts)?;
    let variant = read_key(position, "mode")?.unwrap_or(Variant::MARATHON);
    let lines = read_key(position, "lines")?.unwrap_or(0);
    let earned = (lines / LINES_PER_LEVEL + 1).min(variant.rules().top_level.into());
    let level = read_key(position, "level")?.unwrap_or(earned as u32);
    ensure!(level > 0, "level: the first is 1");
    let next: String = read_key(position, "next")?.unwrap_or_default();
    ensure!(
        next.len() <= LONGEST_NEXT,
        "next: give at most {LONGEST_NEXT} pieces"
    );
    let next = next
        .chars()
        .map(read_kind)
        .collect::<Result<_>>()
        .context("next")?;

    let mut engine = Engine::set_up(variant, seed, next, level);
    engine.totals.lines = lines;
    engine.totals.score = read_key(position, "score")?.unwrap_or(0);
    engine.hold = read_key(position, "hold")?
        .map(read_kind)
        .transpose()
        .context("hold")?;
    if let Some(field) = read_key::<Field>(position, "rows")? {
        engine.field = field;
    }
    match &position["piece"] {
        Value::Null => engine.enter_next(),
        given => {
            let piece = read_piece(given).context("piece")?;
            let stack = engine.field.stack();
            if given["cells"].is_null() {
                engine.enter(piece);
            } else {
                ensure!(stack.fits(piece), "piece: its cells overlap the stack");
                engine.phase = Phase::Falling(Falling::at(piece, stack));
            }
        }
    }
    Ok(engine)
}
