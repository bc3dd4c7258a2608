//! Keeps a save that crashes or hangs its game from doing so at every restart.
//!
//! Before a save is opened, a marker file counts the attempt. Success removes the file. It is in
//! the service's runtime folder, which survives a restart but not a boot. One crash is
//! forgiven, because it may have been a `kill -9`.

use std::fs;
use std::path::Path;

use anyhow::anyhow;
use serde_json::Value;

use crate::games::{Context, FRAME, Game, GameDef, View};
use crate::gfx::{Scene, rect};

const MAX_CRASHES: usize = 2;

/// Opens a saved game, unless it has crashed the program before.
pub fn restore(label: &str, def: &GameDef, saved: &Value) -> anyhow::Result<Box<dyn Game>> {
    let Some(folder) = std::env::var_os("RUNTIME_DIRECTORY") else {
        return (def.restore)(saved);
    };
    let marker = Path::new(&folder).join(format!("opening-{label}"));
    restore_marked(&marker, def, saved)
}

/// A save opens without the marker too, so errors with that file are ignored.
fn restore_marked(marker: &Path, def: &GameDef, saved: &Value) -> anyhow::Result<Box<dyn Game>> {
    let crashes = fs::metadata(marker).map_or(0, |file| file.len() as usize);
    let outcome = if crashes >= MAX_CRASHES {
        Err(anyhow!("it has stopped the program {crashes} times"))
    } else {
        _ = fs::write(marker, "x".repeat(crashes + 1));
        let trial = (def.restore)(saved).map(exercise);
        trial.and_then(|()| (def.restore)(saved))
    };
    _ = fs::remove_file(marker);
    outcome
}

/// Runs on a copy everything that a restored game does before the player's first input.
fn exercise(mut game: Box<dyn Game>) {
    let view = View::plain(rect(0, 0, 240, 240));
    let mut scene = Scene::default();
    game.draw(&mut scene, &view);
    game.draw_card(&mut scene, &view);
    game.advance(FRAME, &mut Context::plain(view));
    std::hint::black_box((scene, game.stats(), game.next_change(), game.save()));
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use crate::games::{Options, twenty48};

    #[test]
    fn a_save_that_crashes_twice_is_refused_and_a_good_one_leaves_no_mark() {
        let folder = tempfile::tempdir().unwrap();
        let marker = folder.path().join("opening-it");
        let good = &twenty48::DEF;
        let saved = (good.start)(&good.modes[0], 1, &Options::default()).save();
        let crashing = GameDef {
            restore: |_| panic!("a bug"),
            ..*good
        };
        let attempt = |def| catch_unwind(AssertUnwindSafe(|| restore_marked(&marker, def, &saved)));

        assert!(attempt(&crashing).is_err());
        assert!(attempt(good).unwrap().is_ok(), "one crash is forgiven");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

        assert!(attempt(&crashing).is_err() && attempt(&crashing).is_err());
        let refusal = attempt(&crashing).unwrap().err().unwrap();
        assert_eq!(refusal.to_string(), "it has stopped the program 2 times");
    }
}
