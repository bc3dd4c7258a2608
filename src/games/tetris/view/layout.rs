//! Where everything goes, for any area.

use crate::games::tetris::engine::{Cell, Rules, VISIBLE, WIDTH};
use crate::gfx::{Layout, Rectangle, rect};

/// The least width that a caption and six digits can be read in.
const NARROWEST_PANEL: i32 = 42;
/// The same for half of a panel, which holds the lesser figures.
const NARROWEST_COLUMN: i32 = 39;

/// The field on the screen.
#[derive(Clone, Copy)]
pub struct Grid {
    /// The visible cells.
    pub area: Rectangle,
    pub cell: i32,
}

impl Grid {
    pub fn at(&self, (x, y): Cell) -> Rectangle {
        let corner = rect(self.area.x(), self.area.bottom(), self.cell, self.cell);
        corner.moved(x * self.cell, -(y + 1) * self.cell)
    }

    /// The cells with the rim around them.
    pub fn well(&self) -> Rectangle {
        self.area.inset(-rim(self.cell), -rim(self.cell))
    }
}

pub struct Areas {
    pub grid: Grid,
    /// The size of captions.
    pub caption: i32,
    pub next: Rectangle,
    pub hold: Option<Rectangle>,
    /// The most important first. The last is left out where room is short.
    pub figures: [Option<Rectangle>; 4],
}

fn margin(area: Rectangle) -> i32 {
    (area.shorter_side() / 60).max(3)
}

fn rim(cell: i32) -> i32 {
    (cell / 6).max(2)
}

fn gap(cell: i32) -> i32 {
    (cell / 3).max(3)
}

pub fn radius(cell: i32) -> i32 {
    (cell / 3).max(3)
}

/// The largest that leaves room for a panel beside the field, and for one row above it, where
/// pieces enter.
pub fn cell_size(area: Rectangle) -> i32 {
    let margin = margin(area);
    let fits = |&cell: &i32| {
        let panel = NARROWEST_PANEL.max(cell * 7 / 2);
        (VISIBLE + 1) * cell + rim(cell) + margin < area.h()
            && WIDTH * cell + 2 * rim(cell) + gap(cell) + panel + 2 * margin <= area.w()
    };
    (1..=area.h() / VISIBLE).rev().find(fits).unwrap_or(1)
}

impl Areas {
    pub fn new(area: Rectangle, rules: &Rules) -> Areas {
        let cell = cell_size(area);
        let (rim, gap, margin) = (rim(cell), gap(cell), margin(area));
        let (well_w, well_h) = (WIDTH * cell + 2 * rim, VISIBLE * cell + 2 * rim);
        let top = area.y() + (area.h() - well_h + cell - rim) / 2;
        let spare = area.w() - 2 * margin - well_w;
        let two_panels = rules.modern && spare / 2 - gap >= (cell * 9 / 2).max(NARROWEST_PANEL);
        let (panels, widest_cells) = if two_panels { (2, 6) } else { (1, 8) };
        let panel_w = (spare / panels - gap).min((widest_cells * cell).max(NARROWEST_PANEL));

        let whole_w = well_w + panels * (panel_w + gap);
        let mut rest = rect(area.x() + (area.w() - whole_w) / 2, top, whole_w, well_h);
        let right = rest.cut_right(panel_w);
        rest.cut_right(gap);
        let area = rest.cut_right(well_w).inset(rim, rim);
        let mut areas = Areas {
            grid: Grid { area, cell },
            caption: (cell / 2 + 5).max(9),
            next: right,
            hold: None,
            figures: [None; 4],
        };
        let column = |rest| Column { rest, gap };
        if two_panels {
            areas.on_both_sides(column(rest.cut_left(panel_w)), column(right));
        } else if !rules.modern {
            areas.without_hold(column(right));
        } else if panel_w >= 2 * (areas.caption * 13 / 4).max(NARROWEST_COLUMN) + gap {
            areas.in_two_columns(column(right));
        } else {
            areas.in_one_column(column(right));
        }
        areas
    }

    fn figure_height(&self) -> i32 {
        (3 * self.caption).max(3 * self.grid.cell)
    }

    fn on_both_sides(&mut self, mut left: Column, mut right: Column) {
        let height = self.figure_height() + self.grid.cell / 3;
        self.hold = Some(left.top(self.caption * 3 / 2 + self.grid.cell * 7 / 2));
        for index in (0..3).rev() {
            self.figures[index] = Some(left.bottom(height));
        }
        self.figures[3] = Some(right.bottom(height));
        self.next = right.rest;
    }

    fn without_hold(&mut self, mut panel: Column) {
        self.next = panel.top(self.caption * 3 / 2 + panel.rest.w().min(self.grid.cell * 5));
        self.figures = [0, 1, 2, 3].map(|index| Some(panel.rest.row(index, 4, panel.gap)));
    }

    fn in_two_columns(&mut self, mut panel: Column) {
        let height = self.figure_height() + self.grid.cell / 2;
        self.figures[0] = Some(panel.top(height));
        self.figures[3] = Some(panel.bottom(height));
        self.next = panel.rest.column(0, 2, panel.gap);
        let beside = |index| Some(panel.rest.column(1, 2, panel.gap).row(index, 3, panel.gap));
        (self.hold, self.figures[1], self.figures[2]) = (beside(0), beside(1), beside(2));
    }

    fn in_one_column(&mut self, mut panel: Column) {
        let height = 3 * self.caption;
        for index in (0..3).rev() {
            self.figures[index] = Some(panel.bottom(height));
        }
        self.hold = Some(panel.bottom(self.caption * 3 / 2 + self.grid.cell * 9 / 4));
        self.next = panel.rest;
    }
}

/// A panel that boxes are taken from.
struct Column {
    rest: Rectangle,
    gap: i32,
}

impl Column {
    fn top(&mut self, height: i32) -> Rectangle {
        self.rest.cut_top(height + self.gap).cut_top(height)
    }

    fn bottom(&mut self, height: i32) -> Rectangle {
        self.rest.cut_bottom(height + self.gap).cut_bottom(height)
    }
}
