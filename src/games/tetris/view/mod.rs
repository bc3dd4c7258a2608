//! Draws a game. The picture and its effects depend only on the state of the engine.

mod block;
mod callout;
mod card;
mod effects;
mod layout;
mod panel;
mod timing;
mod well;

pub use card::draw_card;
pub use layout::cell_size;

use super::bot::Advice;
use super::engine::Engine;
use crate::Millis;
use crate::games::View;
use crate::gfx::Scene;
use layout::Areas;

pub fn draw(scene: &mut Scene, view: &View, engine: &Engine, advice: Option<&Advice>) {
    let areas = Areas::new(view.area, engine.rules());
    well::draw(scene, view, areas.grid, engine, advice);
    let advise_hold = advice.is_some_and(|it| it.hold);
    panel::draw(scene, view, &areas, engine, advise_hold);
}

/// The time until an animation or a clock changes the picture.
pub fn next_change(engine: &Engine) -> Option<Millis> {
    let changes = [
        effects::next_change(engine),
        callout::next_change(engine),
        panel::next_change(engine),
    ];
    changes.into_iter().flatten().min()
}
