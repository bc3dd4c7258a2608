//! Keeps a save that crashes or hangs its game from doing so at every restart.
//!
//! Before a save is tried, a strike is marked in the service's runtime folder, which outlives
//! a restart but not a boot; coming through wipes it. One strike may be an unlucky `kill -9`.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::games::{Context, FRAME, Game, GameDef, Options, View};
use crate::gfx::{Scene, rect};
use crate::lang::Lang;

const MOST_STRIKES: usize = 2;

pub struct Probation {
    folder: Option<PathBuf>,
}

impl Probation {
    pub fn from_environment() -> Self {
        Probation {
            folder: std::env::var_os("RUNTIME_DIRECTORY").map(PathBuf::from),
        }
    }

    pub fn restore(
        &self,
        label: &str,
        entry: &GameDef,
        saved: &Value,
    ) -> anyhow::Result<Box<dyn Game>> {
        let Some(folder) = &self.folder else {
            return (entry.restore)(saved);
        };
        // Without its marks a save still opens, so trouble with them is no reason to stop.
        let mark = folder.join(format!("opening-{label}"));
        let strikes = fs::metadata(&mark).map_or(0, |file| file.len() as usize);
        let outcome = if strikes >= MOST_STRIKES {
            Err(anyhow::anyhow!(
                "it has stopped the program {strikes} times"
            ))
        } else {
            let _ = fs::write(&mark, "x".repeat(strikes + 1));
            (entry.restore)(saved)
                .map(exercise)
                .and_then(|()| (entry.restore)(saved))
        };
        let _ = fs::remove_file(&mark);
        outcome
    }
}

/// Does to a copy all that happens to a restored game before the player touches anything.
fn exercise(mut game: Box<dyn Game>) {
    let view = View {
        area: rect(0, 0, 240, 240),
        theme: &crate::theme::LIGHT,
        lang: Lang::ENGLISH,
        color_blind: false,
        best: game.summary().score,
        options: &Options::default(),
    };
    let mut scene = Scene::default();
    game.draw(&mut scene, &view);
    game.draw_card(&mut scene, &view);
    game.advance(
        FRAME,
        &mut Context {
            view,
            px_per_mm: 5.0,
            chord: false,
            cue: None,
        },
    );
    std::hint::black_box((scene, game.stats(), game.next_change(), game.save()));
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use crate::games::twenty48;

    #[test]
    fn a_save_that_crashes_twice_is_refused_and_a_good_one_leaves_no_mark() {
        let folder = tempfile::tempdir().unwrap();
        let probation = Probation {
            folder: Some(folder.path().into()),
        };
        let good = &twenty48::DEF;
        let saved = (good.start)(&good.modes[0], 1, &Options::default()).save();
        let crashing = GameDef {
            restore: |_| panic!("a bug"),
            ..*good
        };
        let attempt =
            |entry| catch_unwind(AssertUnwindSafe(|| probation.restore("it", entry, &saved)));

        assert!(attempt(&crashing).is_err());
        assert!(attempt(good).unwrap().is_ok(), "one strike is forgiven");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

        assert!(attempt(&crashing).is_err() && attempt(&crashing).is_err());
        let refusal = attempt(&crashing).unwrap().err().unwrap();
        assert_eq!(refusal.to_string(), "it has stopped the program 2 times");
    }
}
