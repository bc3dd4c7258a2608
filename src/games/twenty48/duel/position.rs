//! A duel as scripts write and read it: the first player's position, with the other's inside it.

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use crate::games::twenty48::modes::DUEL;
use crate::games::twenty48::position;
use crate::games::twenty48::rules::Rules;

pub fn describe([first, second]: [&Rules; 2]) -> Value {
    json!({
        "mode": DUEL.name,
        "board": first.board(),
        "score": first.score(),
        "opponent": {"player": "human", "board": second.board(), "score": second.score()},
    })
}

pub fn open(given: &Value, seed: u64) -> Result<[Rules; 2]> {
    let mut own = given.clone();
    let opponent = own.as_object_mut().and_then(|it| it.remove("opponent"));
    let first = position::open(&own, seed)?;
    let second = open_opponent(opponent.unwrap_or_default(), &first, seed).context("opponent")?;
    Ok([first, second])
}

fn open_opponent(opponent: Value, first: &Rules, seed: u64) -> Result<Rules> {
    // The boards start alike, unless the opponent has its own.
    let mut given = json!({"mode": DUEL.name, "board": first.board()});
    let fields = match opponent {
        Value::Null => Default::default(),
        Value::Object(fields) => fields,
        _ => bail!("expected an object"),
    };
    let is_human = |it: &Value| {
        it.as_str()
            .is_some_and(|it| it.eq_ignore_ascii_case("human"))
    };
    for (name, value) in fields {
        match name.as_str() {
            "board" | "score" => given[name] = value,
            "player" if is_human(&value) => {}
            "player" => bail!(r#"player: give "human", since the computer plays no duel"#),
            _ => bail!("it has no {name:?}: choose from board, score, player"),
        }
    }
    position::open(&given, seed)
}
