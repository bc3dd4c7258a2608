//! The checks on a stored game.

use anyhow::{Result, ensure};
use serde_json::Value;

use super::engine::{DROP_GUARD, Engine, LOCK_DELAY, LONGEST_CLEAR_DELAY, Phase, RENEWALS};
use crate::games::LaterRelease;

/// Fields that are added with a default do not change it.
pub const VERSION: u64 = 1;

pub fn check_version(save: &Value) -> Result<()> {
    LaterRelease::check(save, VERSION)?;
    let version = &save["version"];
    ensure!(version == VERSION, "its version is {version}");
    Ok(())
}

/// Refuses states that the engine assumes to be impossible.
pub fn check(engine: &Engine) -> Result<()> {
    let rules = engine.rules();
    ensure!(engine.totals.level > 0, "its level is 0");
    let previews = engine.queue.previews(rules).count();
    ensure!(previews == rules.previews, "it has too few next pieces");
    let in_range = match engine.phase {
        Phase::Falling(falling) => {
            ensure!(
                engine.field.stack().fits(falling.piece),
                "its piece overlaps the stack"
            );
            falling.fallen < rules.fall_speed(engine.totals.level, None).row
                && falling.lock_in <= falling.lock_delay
                && falling.lock_delay <= LOCK_DELAY
                && falling.renewals <= Some(RENEWALS)
                && !engine.won
        }
        Phase::Between { wait, quarters, .. } => wait <= LONGEST_CLEAR_DELAY && quarters < 4,
        Phase::Completed | Phase::Lost => !engine.won,
    };
    ensure!(
        in_range
            && engine.drop_guard <= DROP_GUARD
            && engine.timer <= rules.interval(1).unwrap_or(0),
        "its timers are out of range"
    );
    Ok(())
}
