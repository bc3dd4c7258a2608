//! Draws a game. The picture and its effects depend only on the state of the engine.

mod attack;
mod block;
mod callout;
mod card;
mod effects;
mod figures;
mod layout;
mod panel;
mod timing;
mod versus;
mod versus_layout;
mod well;

pub use card::draw_card;
pub use layout::cell_size;
pub use versus::{Contestant, draw_versus};
pub use versus_layout::versus_cell_size;

use super::bot::Advice;
use super::engine::Engine;
use crate::Millis;
use crate::games::View;
use crate::gfx::Scene;
use block::Well;
use layout::Areas;

pub fn draw(scene: &mut Scene, view: &View, engine: &Engine, advice: Option<&Advice>) {
    let areas = Areas::new(view.area, view.corner, engine.rules().modern);
    let well = Well::new(view, engine, areas.grid, None);
    well::draw(scene, &well, areas.callout, advice);
    panel::draw_pieces(scene, &well, &areas, advice.is_some_and(|it| it.hold));
    panel::draw_figures(scene, &well, &areas, figures::of_solo(engine, view.best));
}

/// The time until an animation or a clock changes the picture.
pub fn next_change(engine: &Engine) -> Option<Millis> {
    let changes = [
        effects::next_change(engine),
        callout::next_change(engine),
        figures::next_change(engine),
        attack::next_change(engine),
        engine.garbage.due_in().filter(|_| engine.is_running()),
    ];
    changes.into_iter().flatten().min()
}
