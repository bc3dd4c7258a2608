//! Where the two sides of a match go.

use super::layout::{Areas, Grid, ROWS, gap, overscan, rim};
use crate::games::tetris::engine::WIDTH;
use crate::gfx::{Layout, Rectangle, rect};

/// The places of one side.
pub struct Half {
    /// The well, with next and hold. Both boxes are missing where the computer's well is smaller.
    pub areas: Areas,
    /// The bar of incoming garbage, on the side that faces the other well.
    pub bar: Rectangle,
    /// A line above the well for the name and the rounds. It is empty on a tiny screen.
    pub heading: Rectangle,
}

impl Half {
    /// A well that starts at `x` and stands on `floor`.
    fn new(x: i32, floor: i32, cell: i32, heading: i32, faces_right: bool) -> Half {
        let top = floor - rim(cell) - ROWS * cell;
        let area = rect(x + rim(cell), top, WIDTH * cell, ROWS * cell);
        let (grid, width) = (Grid { area, cell }, bar_width(cell));
        let (well, space) = (grid.well(), gap(cell) / 2);
        let bar_x = if faces_right {
            well.right() + space
        } else {
            well.x() - width
        };
        Half {
            areas: Areas::bare(grid, Rectangle::zero(), None),
            bar: rect(bar_x, area.y(), width - space, area.h()),
            heading: rect(well.x(), well.y() - heading, well.w(), heading),
        }
    }

    fn well(&self) -> Rectangle {
        self.areas.grid.well()
    }

    /// Puts next above hold, in a strip that starts at `x`.
    fn add_strip(&mut self, x: i32, width: i32) {
        let (well, cell) = (self.well(), self.areas.grid.cell);
        let mut strip = rect(x, well.y(), width, well.h());
        self.areas.next = strip.cut_top(12 * cell);
        strip.cut_top(gap(cell));
        self.areas.hold = Some(strip.cut_top((4 * cell).max(28).min(strip.h())));
    }
}

fn bar_width(cell: i32) -> i32 {
    (cell * 2 / 3).max(3)
}

fn strip_width(cell: i32) -> i32 {
    (cell * 3).max(11)
}

/// A well and its bar.
fn well_width(cell: i32) -> i32 {
    WIDTH * cell + 2 * rim(cell) + bar_width(cell)
}

fn side_width(cell: i32) -> i32 {
    strip_width(cell) + gap(cell) + well_width(cell)
}

/// The largest cell with which a well fits into `height` and `width_of` it into `width`.
fn largest(width: i32, height: i32, width_of: impl Fn(i32) -> i32) -> i32 {
    let fits = |&cell: &i32| ROWS * cell + 2 * rim(cell) <= height && width_of(cell) <= width;
    (1..=height / ROWS).rev().find(fits).unwrap_or(1)
}

pub fn versus_cell_size(area: Rectangle, both_human: bool) -> i32 {
    halves(area, both_human)[0].areas.grid.cell
}

/// Two people get a half of the screen each. So does the computer, if the player's well hardly
/// shrinks for it.
pub fn halves(area: Rectangle, both_human: bool) -> [Half; 2] {
    let margin = area.shorter_side() / 80 + overscan(area);
    let mut room = area.inset(margin, margin);
    // Two people need room for a pause button: between the wells, or else above them.
    let is_wide = area.w() * 4 > area.h() * 5;
    if both_human && !is_wide {
        room.cut_top(area.w() / 6);
    }
    let middle = if is_wide { area.w() / 10 } else { 0 };
    let heading = if area.h() >= 200 {
        (area.h() / 14).min(area.w() / 14).max(14)
    } else {
        0
    };
    let height = room.h() - heading;
    let floor = |cell: i32| room.bottom() - (height - ROWS * cell - 2 * rim(cell)) / 2;

    let equal = largest((room.w() - middle) / 2, height, side_width);
    let alone = largest(room.w(), height, |cell| {
        side_width(cell) + (7 * cell).min(6 * cell - 12).max(12)
    });
    if both_human || 5 * equal >= 4 * alone {
        let spare = (room.w() / 2 - side_width(equal) - middle / 2).max(0);
        let (strip, between) = (strip_width(equal) + spare.min(equal), gap(equal));
        let outer = (spare - equal).max(0) / 2;
        let (left, right) = (room.x() + outer, room.right() - outer - strip);
        let mut first = Half::new(left + strip + between, floor(equal), equal, heading, true);
        let x = right - between - first.well().w();
        let mut second = Half::new(x, floor(equal), equal, heading, false);
        first.add_strip(left, strip);
        second.add_strip(right, strip);
        return [first, second];
    }

    let (strip, between, floor) = (strip_width(alone), gap(alone), floor(alone));
    let beside = largest(room.w() - side_width(alone) - between, height, well_width).min(alone);
    if 2 * beside >= alone && beside >= 8 {
        let mut first = Half::new(room.x() + strip + between, floor, alone, heading, true);
        first.add_strip(room.x(), strip);
        let x = room.right() - well_width(beside) + bar_width(beside);
        return [first, Half::new(x, floor, beside, heading, false)];
    }

    // The computer's well stands under the player's next and hold.
    let mut first = Half::new(room.x(), floor, alone, heading, true);
    let x = first.bar.right() + between;
    let mut column = rect(x, first.well().y(), room.right() - x, first.well().h());
    let small = largest(column.w(), column.h() * 3 / 5 - heading, well_width);
    let x = column.centered(well_width(small), 0).x() + bar_width(small);
    let second = Half::new(x, floor, small, heading, false);
    column.cut_bottom(second.well().h() + heading + between);
    first.areas.next = column.column(0, 2, between);
    first.areas.hold = Some(column.column(1, 2, between));
    [first, second]
}
