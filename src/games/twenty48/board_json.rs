//! A board as JSON: rows of tile values, top first.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::board::{self, Board};

/// Errors name the place, counting from 1. `number` decides how a tile may be written.
pub fn read_board(rows: &Value, number: fn(&Value) -> Option<u64>) -> Result<Board> {
    let rows = rows.as_array().context("it must be a list of rows")?;
    let size = rows.len();
    ensure!(
        Board::SIZES.contains(&size),
        "it has {size} rows: boards run from 3×3 to 6×6"
    );
    let mut board = Board::empty(size);
    for (y, row) in rows.iter().enumerate() {
        let Some(tiles) = row.as_array().filter(|tiles| tiles.len() == size) else {
            let (y, row) = (y + 1, excerpt(row));
            bail!("row {y} is {row}: each row of a {size}×{size} board is a list of {size} tiles");
        };
        for (x, tile) in tiles.iter().enumerate() {
            let Some(rank) = number(tile).and_then(board::rank) else {
                let (y, x, tile) = (y + 1, x + 1, excerpt(tile));
                bail!(
                    "row {y}, column {x} is {tile}: a tile is a power of two (2, 4, 8, ...), \
                     or 0 for an empty cell"
                );
            };
            board = board.with(y * size + x, rank);
        }
    }
    Ok(board)
}

/// The start of a wrong value, for an error message.
pub fn excerpt(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        read_board(&Value::deserialize(deserializer)?, Value::as_u64)
            .map_err(|error| serde::de::Error::custom(format!("board: {error}")))
    }
}
