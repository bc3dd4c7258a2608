//! An attack on its way from one well to the bar beside the other.

use super::block::Well;
use crate::Millis;
use crate::games::tetris::engine::{Engine, GARBAGE_DELAY};
use crate::gfx::{Layout, MIN_TEXT_SIZE, Point, Rgb888, Scene, Style, rect};
use crate::theme::DARK;

/// The time between frames.
const STEP: Millis = 25;
const STEPS: i32 = (GARBAGE_DELAY / STEP) as i32;
/// How many squares fly in a line.
const TRAIL: i32 = 5;

/// The rows and the age of the attack that is flying to this side.
fn in_flight(target: &Engine) -> Option<(u32, Millis)> {
    target.garbage.in_flight().filter(|_| target.is_running())
}

pub fn next_change(target: &Engine) -> Option<Millis> {
    in_flight(target).map(|(_, age)| STEP - age % STEP)
}

/// The attack flies in an arc, from low in the sender's well to the point `to`.
pub fn draw(scene: &mut Scene, sender: &Well, target: &Engine, to: Point, color: Rgb888) {
    let Some((rows, age)) = in_flight(target) else {
        return;
    };
    let Well { view, grid, .. } = sender;
    let from = Point::new(grid.area.center().x, grid.at((0, 3)).y());
    let point_at = |step: i32| {
        let lift = 24 * grid.cell * step * (STEPS - step) / (STEPS * STEPS);
        from + (to - from) * step / STEPS - Point::new(0, lift)
    };
    // With less motion, the number stands still halfway, and has no trail.
    let (now, trail) = if view.reduce_motion {
        (STEPS / 2, 0)
    } else {
        ((age / STEP) as i32, TRAIL)
    };
    for behind in (1..=trail).rev() {
        let Point { x, y } = point_at((now - 2 * behind).max(0));
        let side = grid.cell * (TRAIL + 2 - behind) / TRAIL;
        let square = rect(x, y, 0, 0).centered(side, side);
        scene.rounded(square.intersection(&view.area), side / 5, color);
    }
    let (Point { x, y }, size) = (point_at(now), (grid.cell * 3 / 2).max(MIN_TEXT_SIZE));
    let (w, h, area) = (size * 2, size * 3 / 2, view.area);
    let x = (x - w / 2).min(area.right() - w).max(area.x());
    let head = rect(x, (y - h / 2).min(area.bottom() - h).max(area.y()), w, h);
    scene.cover_texts(head);
    let (rows, style) = (rows.min(99), Style::new(size, DARK.well).bold());
    scene.tile(head, size / 3, color, format_args!("+{rows}"), style);
}
