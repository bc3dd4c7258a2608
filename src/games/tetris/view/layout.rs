//! Where everything goes, for any area.

use crate::games::tetris::engine::{Cell, VISIBLE, WIDTH};
use crate::gfx::{Layout, MIN_TEXT_SIZE, Rectangle, rect};

/// The well shows one row above the field, so that a piece is whole as it enters.
pub const ROWS: i32 = VISIBLE + 1;

/// The least width that a caption and six digits can be read in.
const NARROWEST_PANEL: i32 = 38;

/// Below this size of cell, margins and gaps shrink to leave room for the text.
const SMALL_CELL: i32 = 8;

/// A field on the screen.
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

fn margin(area: Rectangle, cell: i32) -> i32 {
    if cell < SMALL_CELL {
        0
    } else {
        (area.shorter_side() / 60).max(3) + overscan(area)
    }
}

/// A television may hide the outer twentieth of its picture.
pub fn overscan(area: Rectangle) -> i32 {
    if area.shorter_side() >= 700 {
        area.h() / 24
    } else {
        0
    }
}

pub fn rim(cell: i32) -> i32 {
    if cell < SMALL_CELL {
        1
    } else {
        (cell / 6).max(2)
    }
}

pub fn gap(cell: i32) -> i32 {
    if cell < SMALL_CELL {
        2
    } else {
        (cell / 3).max(3)
    }
}

pub fn radius(cell: i32) -> i32 {
    gap(cell)
}

fn well_width(cell: i32) -> i32 {
    WIDTH * cell + 2 * rim(cell)
}

/// The largest that leaves room for a panel beside the well.
pub fn cell_size(area: Rectangle) -> i32 {
    let fits = |&cell: &i32| {
        let (margin, panel) = (margin(area, cell), NARROWEST_PANEL.max(cell * 7 / 2));
        ROWS * cell + 2 * rim(cell) + margin + overscan(area) <= area.h()
            && well_width(cell) + gap(cell) + panel + 2 * margin <= area.w()
    };
    (1..=area.h() / ROWS).rev().find(fits).unwrap_or(1)
}

/// Where the well and the boxes around it are drawn.
pub struct Areas {
    pub grid: Grid,
    /// The size of captions.
    pub caption: i32,
    pub next: Rectangle,
    pub hold: Option<Rectangle>,
    /// The most important first. The last ones are left out where room is short.
    pub figures: [Option<Rectangle>; 4],
    /// One box behind the first three figures, which otherwise have one each.
    pub plate: Option<Rectangle>,
    /// Room on the sky for the mode's name and best result, and for announcing a clear.
    pub title: Option<Rectangle>,
    pub callout: Option<Rectangle>,
}

impl Areas {
    /// A well with only the boxes of pieces.
    pub fn bare(grid: Grid, next: Rectangle, hold: Option<Rectangle>) -> Areas {
        Areas {
            grid,
            caption: caption_size(grid.cell),
            next,
            hold,
            figures: [None; 4],
            plate: None,
            title: None,
            callout: None,
        }
    }

    /// `corner` is free room outside `area`, and may be empty.
    pub fn new(area: Rectangle, mut corner: Rectangle, has_hold: bool) -> Areas {
        let cell = cell_size(area);
        let (rim, gap, well_w) = (rim(cell), gap(cell), well_width(cell));
        let spare = area.w() - 2 * margin(area, cell) - well_w;
        let two_panels = has_hold && spare / 2 - gap >= (cell * 7 / 2).max(NARROWEST_PANEL);
        let (panels, widest_cells) = if two_panels { (2, 7) } else { (1, 8) };
        let panel_w = ((spare - 2) / panels - gap).min((widest_cells * cell).max(56));
        let panel_w = panel_w.max(NARROWEST_PANEL);

        let caption = caption_size(cell);
        let lowest = caption * 5 / 2 + 1;
        let column = |rest| Column { rest, gap, lowest };
        // Beside a very small well, a panel with captions may be taller than it.
        let wanted = 5 * (lowest + gap);
        let panel_h = (ROWS * cell + 2 * rim).max(area.h().min(wanted));
        let mut rest = area.centered(well_w + panels * (panel_w + gap), panel_h);
        let right = rest.cut_right(panel_w);
        rest.cut_right(gap);
        let well = rest.cut_right(well_w);
        let left_edge = area.x() + 2 * margin(area, cell);
        let area = well.centered(WIDTH * cell, ROWS * cell);
        let mut areas = Areas::bare(Grid { area, cell }, right, None);
        if corner.w() >= 7 * cell && corner.h() >= 8 * cell {
            corner.cut_top(well.y());
            (areas.title, areas.callout) = (Some(corner.cut_top(3 * cell)), Some(corner));
        }
        let right = column(right);
        if two_panels {
            areas.on_both_sides(column(rest.cut_left(panel_w)), right, left_edge);
        } else if !has_hold {
            areas.without_hold(right);
        } else if panel_w >= 2 * (areas.caption * 13 / 4).max(NARROWEST_PANEL) + gap {
            areas.in_two_columns(right);
        } else {
            areas.in_one_column(right);
        }
        areas
    }

    fn figure_height(&self) -> i32 {
        3 * self.caption.max(self.grid.cell)
    }

    fn on_both_sides(&mut self, mut left: Column, mut right: Column, left_edge: i32) {
        let (cell, gap) = (self.grid.cell, left.gap);
        let narrow = left.rest.w().min((5 * cell).max(56));
        let hold = left.top(self.caption * 3 / 2 + cell * 3).cut_right(narrow);
        self.hold = Some(hold);
        let count = left.fitting_boxes().clamp(1, 3);
        let height = left.share(count).min(self.figure_height() + cell / 3);
        let is_wide = left.rest.w() >= 7 * cell && cell >= 12;
        let mut plate = if is_wide {
            left.bottom(height * 9 / 4)
        } else {
            left.bottom(count * height)
        };
        self.plate = Some(plate);
        plate = plate.inset(0, (gap / 2).min((height - left.lowest) / 2).max(0));
        if is_wide {
            self.figures[0] = Some(plate.cut_top(height * 7 / 6));
            [self.figures[1], self.figures[2]] = [0, 1].map(|at| Some(plate.column(at, 2, 0)));
        } else {
            let height = plate.h() / count;
            for index in (0..count as usize).rev() {
                self.figures[index] = Some(plate.cut_bottom(height));
            }
        }
        let sky = |right: i32, y: i32, h: i32| rect(left_edge, y, right - left_edge - gap, h);
        let title = sky(hold.x(), hold.y(), 3 * cell);
        if is_wide && title.w() >= 5 * cell {
            self.title = Some(title);
            self.callout = Some(sky(hold.right(), left.rest.y(), left.rest.h()).inset(0, gap));
        }
        right.rest = right.rest.cut_left(narrow);
        if self.title.is_none() {
            self.figures[3] = Some(right.bottom(height));
        }
        self.next = right.rest.cut_top(right.rest.h().min(14 * cell));
    }

    fn without_hold(&mut self, mut panel: Column) {
        self.next = panel.top(self.caption * 3 / 2 + panel.rest.w().min(self.grid.cell * 5));
        let count = panel.fitting_boxes().min(4);
        for index in 0..count {
            self.figures[index as usize] = Some(panel.rest.row(index, count, panel.gap));
        }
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
        // Next and hold take a box each. Optional figures show only if next can have a second box.
        let boxes = panel.fitting_boxes();
        let (count, height) = if boxes >= 7 {
            (3, 3 * self.caption)
        } else {
            ((boxes - 1).min(2), panel.lowest)
        };
        for index in (0..count).rev() {
            self.figures[index as usize] = Some(panel.bottom(height));
        }
        if panel.fitting_boxes() >= 2 {
            let height = self.caption * 3 / 2 + self.grid.cell * 9 / 4;
            self.hold = Some(panel.bottom(height.max(panel.lowest).min(panel.share(2))));
        }
        self.next = panel.rest;
    }
}

fn caption_size(cell: i32) -> i32 {
    (cell / 2 + 5).max(MIN_TEXT_SIZE)
}

/// Whether a box is wide enough for a caption.
pub fn has_caption(area: Rectangle) -> bool {
    area.w() >= NARROWEST_PANEL
}

/// A panel that boxes are taken from.
struct Column {
    rest: Rectangle,
    gap: i32,
    /// The least height of a box with a caption and a figure, or a caption and a piece.
    lowest: i32,
}

impl Column {
    fn top(&mut self, height: i32) -> Rectangle {
        self.rest.cut_top(height + self.gap).cut_top(height)
    }

    fn bottom(&mut self, height: i32) -> Rectangle {
        self.rest.cut_bottom(height + self.gap).cut_bottom(height)
    }

    /// How many of the lowest boxes fit.
    fn fitting_boxes(&self) -> i32 {
        (self.rest.h() + self.gap) / (self.lowest + self.gap)
    }

    /// The height of each of `count` boxes that fill it.
    fn share(&self, count: i32) -> i32 {
        (self.rest.h() + self.gap) / count.max(1) - self.gap
    }
}
