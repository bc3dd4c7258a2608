//! Draws a game. The picture and its effects depend only on the state of the engine.

mod block;
mod callout;
mod card;
mod effects;
mod figures;
mod layout;
mod panel;
mod timing;
mod versus;
mod well;

pub use card::{draw_card, draw_final};
pub use versus::{Contestant, draw_versus, versus_cell_size};

use super::bot::Advice;
use super::engine::Engine;
use crate::Millis;
use crate::games::{Ranking, View};
use crate::gfx::{Rectangle, Scene};
use layout::{Areas, Contents};

pub fn draw(scene: &mut Scene, view: &View, engine: &Engine, advice: Option<&Advice>) {
    let contents = match engine.variant.mode().ranking {
        _ if !engine.rules().modern => Contents::Classic,
        Ranking::Score => Contents::Solo { essential: 2 },
        Ranking::Time => Contents::Solo { essential: 3 },
    };
    let areas = Areas::new(view.area, contents);
    well::draw(scene, view, areas.grid, engine, advice);
    let figures = figures::of_solo(engine, view.best);
    let advise_hold = advice.is_some_and(|it| it.hold);
    panel::draw(scene, view, &areas, engine, &figures, advise_hold);
}

/// The size of a cell in a game for one player.
pub fn cell_size(area: Rectangle) -> i32 {
    layout::cell_size(area, Contents::Classic)
}

/// The time until an animation or a clock changes the picture.
pub fn next_change(engine: &Engine) -> Option<Millis> {
    let changes = [
        effects::next_change(engine),
        callout::next_change(engine),
        figures::next_change(engine),
        engine.garbage.due_in().filter(|_| engine.is_running()),
    ];
    changes.into_iter().flatten().min()
}
