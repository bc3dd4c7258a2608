//! Positions as scripts write and read them.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::engine::{
    Engine, Falling, Field, LINES_PER_LEVEL, Variant, check_keys, read_key, read_kind, read_piece,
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

pub fn variant(position: &Value) -> Result<Variant> {
    Ok(read_key(position, "mode")?.unwrap_or(Variant::MARATHON))
}

/// `other_keys` are allowed too, and left for the caller to read.
pub fn open(position: &Value, other_keys: &[&str], seed: u64) -> Result<Engine> {
    let keys = [
        "mode", "rows", "piece", "next", "hold", "score", "level", "lines", "best",
    ];
    check_keys(position, &[&keys, other_keys].concat())?;
    let variant = variant(position)?;
    let lines = read_key(position, "lines")?.unwrap_or(0);
    let earned = (lines / LINES_PER_LEVEL + 1).min(variant.rules().top_level.into());
    let level = read_key(position, "level")?.unwrap_or(earned as u32);
    ensure!(level > 0, "level: the first is 1");
    let next: String = read_key(position, "next")?.unwrap_or_default();
    ensure!(
        next.len() <= LONGEST_NEXT,
        "next: give at most {LONGEST_NEXT} pieces"
    );
    let next: Result<_> = next.chars().map(read_kind).collect();

    let mut engine = Engine::set_up(variant, seed, next.context("next")?, level);
    engine.totals.lines = lines;
    engine.totals.score = read_key(position, "score")?.unwrap_or(0);
    if let Some(letter) = read_key(position, "hold")? {
        engine.hold = Some(read_kind(letter).context("hold")?);
    }
    if let Some(field) = read_key::<Field>(position, "rows")? {
        engine.field = field;
    }
    match &position["piece"] {
        Value::Null => engine.enter_next(),
        given => {
            check_keys(given, &["kind", "facing", "cells"]).context("piece")?;
            let piece = read_piece(given).context("piece")?;
            let stack = engine.field.stack();
            if given["cells"].is_null() {
                engine.enter(piece);
            } else {
                ensure!(stack.fits(piece), "piece: its cells overlap the stack");
                let lock_delay = variant.rules().lock_delay_at(level);
                engine.put_in_play(Falling::at(piece, stack, lock_delay));
            }
        }
    }
    Ok(engine)
}
