//! A match as scripts write and read it: the first player's position, with more keys.

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::rounds::Versus;
use crate::games::tetris::bot::Opponent;
use crate::games::tetris::engine::{Engine, read_key};
use crate::games::tetris::position;

pub fn describe(versus: &Versus) -> Value {
    let [mut first, mut second] = versus.sides.each_ref().map(|side| {
        let mut position = position::describe(side.engine());
        position["incoming"] = side.engine().garbage.rows().into();
        if side.engine().handicap {
            position["handicap"] = true.into();
        }
        position
    });
    second["player"] = versus.strength(1).map_or(json!("human"), Value::from);
    first["rounds"] = json!(versus.rounds);
    first["opponent"] = second;
    first
}

pub fn open(given: &Value, seed: u64) -> Result<Versus> {
    let first = open_side(given, &["rounds", "opponent"], seed)?;
    let (second, computer, second_incoming) = open_opponent(given, seed).context("opponent")?;
    let mut versus = Versus::new([first, second], [None, computer], seed);
    // Rows in a position have already waited their time.
    versus.attack(0, read_key(given, "incoming")?.unwrap_or(0), 0);
    versus.attack(1, second_incoming, 0);
    versus.rounds = read_key(given, "rounds")?.unwrap_or([0, 0]);
    versus.check()?;
    versus.settle();
    Ok(versus)
}

fn open_side(given: &Value, other_keys: &[&str], seed: u64) -> Result<Engine> {
    let keys = [&["incoming", "handicap"], other_keys].concat();
    let mut engine = position::open(given, &keys, seed)?;
    engine.handicap = read_key(given, "handicap")?.unwrap_or(false);
    Ok(engine)
}

/// The second side, the computer that plays it, and the rows of garbage that it faces.
fn open_opponent(first: &Value, seed: u64) -> Result<(Engine, Option<Opponent>, u32)> {
    // Both sides get the same pieces and level, unless the opponent has its own.
    let mut given = json!({"mode": "versus", "next": first["next"], "level": first["level"]});
    match &first["opponent"] {
        Value::Null => {}
        Value::Object(fields) => {
            for (key, value) in fields {
                given[key] = value.clone();
            }
        }
        _ => bail!("expected an object"),
    }
    let engine = open_side(&given, &["player"], seed)?;
    let computer = match given["player"].as_str() {
        Some(name) if name.eq_ignore_ascii_case("human") => None,
        Some(_) => bail!(r#"player: give "human", or a strength from 1 to 5"#),
        None => read_key(&given, "player")?,
    };
    Ok((engine, computer, read_key(&given, "incoming")?.unwrap_or(0)))
}
