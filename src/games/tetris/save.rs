//! A game as it is stored.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::engine::{DROP_GUARD, Engine, LOCK_DELAY, Phase, RENEWALS};

pub const VERSION: u64 = 1;

#[derive(Deserialize)]
pub struct Save {
    pub game: Engine,
    pub helped: bool,
}

impl Save {
    pub fn read(value: &Value) -> Result<Save> {
        let version = &value["version"];
        ensure!(
            version == VERSION,
            "its version is {version}, and this release reads {VERSION}"
        );
        let save = Save::deserialize(value)?;
        check(&save.game)?;
        Ok(save)
    }
}

/// Refuses states that the engine assumes to be impossible.
fn check(engine: &Engine) -> Result<()> {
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
                && falling.lock_in <= LOCK_DELAY
                && falling.renewals <= Some(RENEWALS)
                && !engine.won
        }
        Phase::Between { wait, quarters, .. } => wait <= rules.wait_after_clear && quarters < 4,
        Phase::Completed | Phase::Lost => !engine.won,
    };
    ensure!(
        in_range && engine.drop_guard <= DROP_GUARD,
        "its timers are out of range"
    );
    Ok(())
}
