//! Moving between targets by the four directions.

use super::{Target, Ui};
use crate::gfx::{Layout, Rectangle};
use crate::input::Button;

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

impl Ui {
    pub fn focused(&self) -> Option<&Target> {
        self.targets
            .iter()
            .find(|target| target.focus == Some(self.attention.focus))
    }

    /// The nearest target that way, those in line first, and round to the far side at an edge.
    pub fn focus_towards(&self, direction: Button) -> usize {
        let Some(from) = self.focused() else { return 0 };
        let [along, across] = spans(from.area, direction);
        let rank = |target: &&Target| {
            let [their_along, their_across] = spans(target.area, direction);
            let behind = their_along.0 < along.1;
            let aside = their_across.0 >= across.1 || their_across.1 <= across.0;
            let drift = (their_across.0 - across.0).abs();
            (behind, aside, their_along.0, drift)
        };
        (self.targets.iter())
            .filter(|target| target.focus.is_some())
            .filter(|target| {
                let [theirs, _] = spans(target.area, direction);
                theirs.0 >= along.1 || theirs.1 <= along.0
            })
            .min_by_key(rank)
            .and_then(|target| target.focus)
            .unwrap_or(self.attention.focus)
    }
}
