//! Positions as scripts write them.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::board_json::{excerpt, read_board};
use super::rules::Rules;

/// A fresh game at a script's position.
pub fn open(position: &Value, seed: u64) -> Result<Rules> {
    let fields = (position.as_object())
        .context(r#"a position is a JSON object, such as {"board": [[2,0,0],[0,0,0],[0,0,0]]}"#)?;
    for (name, value) in fields {
        match name.as_str() {
            "board" => {}
            "score" | "best" => ensure!(
                value.is_u64(),
                "{name} is {}: it must be a whole number, 0 or more",
                excerpt(value)
            ),
            _ => bail!("a position has no {name:?}: choose from board, score, best"),
        }
    }
    let rows = fields.get("board").context("the position needs a board")?;
    let board = read_board(rows, Value::as_u64).context("board")?;
    let score = position["score"].as_u64().unwrap_or(0);
    Ok(Rules::at(board, score, seed))
}
