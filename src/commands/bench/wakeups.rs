//! The slowest wakeup in play, which is what a player feels. The real loop runs on a simulated board.

use std::time::Instant;

use anyhow::Result;

use crate::Millis;
use crate::app::{App, Startup};
use crate::games::tetris;
use crate::gfx::{Panel, Rotation};
use crate::input::{Button, Controller};
use crate::lang::Lang;
use crate::platform::simulated::Simulated;
use crate::profile::Flags;
use crate::replay::{Command, Player};

/// Each is a position in which a drop clears four lines, and how long to play on after that. The
/// first sends an attack to the strongest computer. The second is a perfect clear and a new level.
const GAMES: [(&str, Millis); 2] = [
    (r#""mode": "versus", "opponent": {"player": 5}"#, 2000),
    (r#""mode": "marathon", "lines": 8"#, 1400),
];
const READY: &str = r#""rows": ["JJJOOLLLS.", "ZZSOOLTSS.", "IIIIZTTTS.", "LLLZZJJJO."],
    "piece": {"kind": "I", "facing": "R", "cells": [[9, 15], [9, 16], [9, 17], [9, 18]]}"#;

/// Every round has the same wakeups. Each counts with its quickest time, which leaves out
/// whatever else the machine was doing.
pub fn quickest_times(
    panel: Panel,
    rotation: Rotation,
    lang: Lang,
    rounds: u32,
) -> Result<Vec<u64>> {
    let mut quickest = play(panel, rotation, lang)?;
    for _ in 1..rounds {
        for (least, time) in quickest.iter_mut().zip(play(panel, rotation, lang)?) {
            *least = time.min(*least);
        }
    }
    Ok(quickest)
}

/// The time of each wakeup, from a new start of the program.
fn play(panel: Panel, rotation: Rotation, lang: Lang) -> Result<Vec<u64>> {
    let flags = Flags {
        lang: Some(lang),
        rotation: Some(rotation),
    };
    let app = App::new(Startup {
        flags,
        ..Startup::default()
    });
    let mut player = Player::start(app, Simulated::new(panel, false))?;
    let mut times = Vec::new();
    for (game, length) in GAMES {
        let position = serde_json::from_str(&format!("{{{game}, {READY}}}"))?;
        player.play(Command::Open(Some(&tetris::DEF), Some(position)))?;
        let end = player.board.now + length;
        let mut next = Some(Command::Hold(Controller::First, Button::Y));
        while let Some(command) = next {
            let start = Instant::now();
            player.play(command)?;
            times.push(start.elapsed().as_nanos() as u64);
            let due = player.runtime.deadline().filter(|&due| due <= end);
            next = due.map(|due| Command::Wait(due.saturating_sub(player.board.now)));
        }
        player.play(Command::Release(Controller::First, Button::Y))?;
    }
    Ok(times)
}
