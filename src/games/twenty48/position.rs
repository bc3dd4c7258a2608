//! Positions as scripts write them.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::board_json::{excerpt, read_board};
use super::modes::{self, MODES};
use super::rules::Rules;
use crate::games::Mode;

/// A fresh game at a script's position.
pub fn open(position: &Value, seed: u64) -> Result<Rules> {
    let fields = position
        .as_object()
        .context(r#"a position is a JSON object, such as {"board": [[2,0,0],[0,0,0],[0,0,0]]}"#)?;
    for (name, value) in fields {
        match name.as_str() {
            "board" | "mode" => {}
            "score" | "best" => ensure!(
                value.is_u64(),
                "{name} is {}: it must be a whole number, 0 or more",
                excerpt(value)
            ),
            _ => bail!("a position has no {name:?}: choose from board, score, best, mode"),
        }
    }
    let score = position["score"].as_u64().unwrap_or(0);
    let mode = mode(position)?;
    let board = match (fields.get("board"), mode) {
        (Some(rows), _) => read_board(rows, Value::as_u64).context("board")?,
        (None, Some(mode)) => *modes::start(mode, seed).board(),
        (None, None) => bail!("the position needs a board or a mode"),
    };
    let mut rules = Rules::at(board, score, seed);
    if let Some(mode) = mode {
        let (name, size) = (mode.name, modes::board_size(mode));
        ensure!(size == board.size(), "{name} needs a {size}×{size} board");
        rules.saved.blitz = mode.timed;
    }
    Ok(rules)
}

pub fn mode(position: &Value) -> Result<Option<&'static Mode>> {
    let Some(name) = position.get("mode") else {
        return Ok(None);
    };
    let text = name.as_str().unwrap_or_default();
    let mode = MODES.iter().find(|it| it.name.eq_ignore_ascii_case(text));
    mode.map(Some).with_context(|| {
        let choices = MODES.each_ref().map(|mode| mode.name).join(", ");
        format!("there is no mode {}: choose from {choices}", excerpt(name))
    })
}
