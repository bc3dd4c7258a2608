//! `data.json`, the save of an older 2048 for Qt.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::board::Board;
use super::board_json::{excerpt, read_board};
use super::modes::mode_of;
use super::rules::Rules;
use crate::games::Mode;

/// Every whole number up to here is exact as a float.
const EXACT_FLOATS: f64 = (1u64 << 53) as f64;

/// The board and the scores that were read from a `data.json`.
#[derive(Debug, PartialEq)]
pub struct Imported {
    board: Board,
    pub score: u64,
    pub best: u64,
}

impl Imported {
    pub fn parse(text: &str) -> Result<Imported> {
        let file: Value = serde_json::from_str(text).context("it is not valid JSON")?;
        let Some(labels) = field(&file, "labels") else {
            bail!(r#"it has no "labels", the board: give the data.json that the Qt 2048 wrote"#);
        };
        if let Some(rows) = labels.as_array().map(Vec::len) {
            ensure!(
                rows == Board::STANDARD_SIZE,
                "labels has {rows} rows: only a 4×4 board can be imported"
            );
        }
        Ok(Imported {
            board: read_board(labels, number).context("labels")?,
            score: score(&file, "m_score")?,
            best: score(&file, "m_highScore")?,
        })
    }

    pub fn mode(&self) -> &'static Mode {
        mode_of(&Rules::at(self.board, self.score, 0))
    }

    /// The game as `Game::save` writes it. The file has no random generator, so one is seeded
    /// from the score and `serial`, which makes a replay repeatable.
    pub fn save(&self, serial: u64) -> Value {
        Rules::at(self.board, self.score, self.score ^ serial).save()
    }
}

/// Any letter case is accepted, or a retyped `m_highscore` would quietly count as missing.
fn field<'a>(file: &'a Value, name: &str) -> Option<&'a Value> {
    let mut keys = file.as_object()?.keys();
    let alike = keys.find(|key| key.trim().eq_ignore_ascii_case(name))?;
    file.get(name).or(file.get(alike))
}

fn score(file: &Value, name: &str) -> Result<u64> {
    match field(file, name) {
        None | Some(Value::Null) => Ok(0),
        Some(value) => number(value).with_context(|| {
            let value = excerpt(value);
            format!("{name} is {value}: a score is a whole number, 0 or more")
        }),
    }
}

/// Qt keeps numbers as doubles, and may write a million as `1e+06`. A blank label is 0.
fn number(value: &Value) -> Option<u64> {
    match value.as_str().map(str::trim) {
        Some("") => Some(0),
        Some(text) => text.parse().ok(),
        None => value.as_u64().or_else(|| {
            let float = value.as_f64()?;
            ((0.0..=EXACT_FLOATS).contains(&float) && float.fract() == 0.0).then_some(float as u64)
        }),
    }
}
