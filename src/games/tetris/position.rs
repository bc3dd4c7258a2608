//! Positions as scripts write and read them.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

use super::engine::{
    Cell, Engine, Facing, Falling, Field, HEIGHT, Kind, LINES_PER_LEVEL, Phase, Piece, Stack, WIDTH,
};
use super::modes::Variant;

/// The most pieces that `next` may name.
const LONGEST_NEXT: usize = 10_000;

pub fn describe(engine: &Engine) -> Value {
    let previews = engine.dealer.previews(engine.rules());
    json!({
        "mode": engine.variant,
        "rows": engine.field,
        "piece": engine.falling().map(|falling| falling.piece),
        "next": previews.map(|piece| piece.kind.letter()).collect::<String>(),
        "hold": engine.hold,
        "score": engine.tally.score,
        "level": engine.tally.level,
        "lines": engine.tally.lines,
    })
}

pub fn open(position: &Value, seed: u64) -> Result<Engine> {
    let parts = [
        "mode", "rows", "piece", "next", "hold", "score", "level", "lines", "best",
    ];
    only(position, &parts)?;
    let variant = part(position, "mode")?.unwrap_or(Variant::MARATHON);
    let lines = part(position, "lines")?.unwrap_or(0);
    let earned = (lines / LINES_PER_LEVEL + 1).min(variant.rules().top_level.into());
    let level = part(position, "level")?.unwrap_or(earned as u32);
    ensure!(level > 0, "level: the first is 1");
    let next: String = part(position, "next")?.unwrap_or_default();
    ensure!(
        next.len() <= LONGEST_NEXT,
        "next: give at most {LONGEST_NEXT} pieces"
    );
    let next = next
        .chars()
        .map(kind)
        .collect::<Result<_>>()
        .context("next")?;

    let mut engine = Engine::set_up(variant, seed, next, level);
    engine.tally.lines = lines;
    engine.tally.score = part(position, "score")?.unwrap_or(0);
    engine.hold = part(position, "hold")?
        .map(kind)
        .transpose()
        .context("hold")?;
    if let Some(field) = part::<Field>(position, "rows")? {
        engine.field = field;
    }
    match &position["piece"] {
        Value::Null => engine.enter_next(),
        given => {
            let piece = piece(given).context("piece")?;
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

fn only(object: &Value, parts: &[&str]) -> Result<()> {
    let choices = parts.join(", ");
    let Some(object) = object.as_object() else {
        bail!("expected an object with any of {choices}");
    };
    match object.keys().find(|key| !parts.contains(&key.as_str())) {
        Some(key) => bail!("there is no part {key:?}: choose from {choices}"),
        None => Ok(()),
    }
}

fn part<T: DeserializeOwned>(object: &Value, name: &'static str) -> Result<Option<T>> {
    Option::deserialize(&object[name]).context(name)
}

fn kind(letter: char) -> Result<Kind> {
    Kind::from_letter(letter).ok_or_else(|| anyhow!("{letter:?} is none of I O T S Z J L"))
}

/// Without cells it is not yet anywhere. Without a facing it has the first that its cells allow.
fn piece(given: &Value) -> Result<Piece> {
    only(given, &["kind", "facing", "cells"])?;
    let kind = kind(part(given, "kind")?.context("give its kind")?)?;
    let facing = (part::<String>(given, "facing")?.map(|name| {
        (Facing::ALL
            .into_iter()
            .find(|facing| facing.name().eq_ignore_ascii_case(&name)))
        .ok_or_else(|| anyhow!("facing: {name:?} is none of 0 R 2 L"))
    }))
    .transpose()?;
    let Some(mut cells) = part::<Vec<Cell>>(given, "cells")? else {
        return Ok(Piece::new(kind, facing.unwrap_or(Facing::Up)));
    };
    ensure!(
        cells.len() == 4,
        "it has {} cells, and needs 4",
        cells.len()
    );
    if let Some((x, y)) = cells.iter().find(|&&cell| !Stack::contains(cell)) {
        bail!("[{x},{y}] is outside the field of {WIDTH} by {HEIGHT}");
    }
    cells.sort_unstable();
    (Facing::ALL.into_iter())
        .filter(|&tried| facing.is_none_or(|facing| facing == tried))
        .map(|facing| {
            let piece = Piece::new(kind, facing);
            let (x, y) = piece.sorted_cells()[0];
            piece.moved(cells[0].0 - x, cells[0].1 - y)
        })
        .find(|piece| piece.sorted_cells()[..] == cells)
        .ok_or_else(|| {
            let facing = facing.map_or("any way", Facing::name);
            anyhow!(
                "its cells are not those of {} facing {facing}",
                kind.letter()
            )
        })
}

impl Serialize for Piece {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({"kind": self.kind, "facing": self.facing, "cells": self.sorted_cells()})
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Piece {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Piece, D::Error> {
        piece(&Value::deserialize(deserializer)?)
            .map_err(|error| D::Error::custom(format_args!("piece: {error:#}")))
    }
}
