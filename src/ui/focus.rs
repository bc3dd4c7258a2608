//! Moving between targets with the four directions.

use super::Target;
use crate::gfx::{Layout, Rectangle};
use crate::input::Button;

/// The nearest target in that direction. Targets in line with `from` come first, and at an edge
/// the focus wraps round to the far side.
pub fn next_focus(targets: &[Target], from: &Target, direction: Button) -> Option<usize> {
    let [along, across] = spans(from.area, direction);
    let distance = |target: &Target| {
        let [its_along, its_across] = spans(target.area, direction);
        let behind = its_along.0 < along.1;
        let out_of_line = its_across.0 >= across.1 || its_across.1 <= across.0;
        let sideways = (its_across.0 - across.0).abs();
        let is_level = behind && its_along.1 > along.0;
        (!is_level).then_some((behind, out_of_line, its_along.0, sideways))
    };
    let candidates = targets.iter().filter_map(|it| distance(it).zip(it.focus));
    candidates.min().map(|(_, focus)| focus)
}

/// A rectangle as (start, end) along the direction of travel, and across it.
fn spans(area: Rectangle, direction: Button) -> [(i32, i32); 2] {
    let (columns, rows) = ((area.x(), area.right()), (area.y(), area.bottom()));
    match direction {
        Button::Left => [(-columns.1, -columns.0), rows],
        Button::Right => [columns, rows],
        Button::Up => [(-rows.1, -rows.0), columns],
        _ => [rows, columns],
    }
}
