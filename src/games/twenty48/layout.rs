//! Where the board and the scores go, in an area of any shape.

use crate::gfx::{Layout, Rectangle, rect};

/// The smallest score box whose caption and six figures can be read.
const MIN_BOX_WIDTH: i32 = 64;
const MIN_BOX_HEIGHT: i32 = 30;

/// A board's cells, all of one size and evenly spaced.
#[derive(Clone, Copy)]
pub struct Grid {
    pub frame: Rectangle,
    pub size: i32,
    pub tile: i32,
    pub gap: i32,
}

impl Grid {
    /// The largest that fits, in the middle of `room`.
    pub fn new(room: Rectangle, size: usize) -> Grid {
        let (size, side) = (size as i32, room.shorter_side());
        let gap = (side * 12 / (115 * size)).max(1);
        let tile = ((side - gap) / size - gap).max(0);
        let side = (tile + gap) * size + gap;
        Grid {
            frame: room.centered(side, side),
            size,
            tile,
            gap,
        }
    }

    pub fn pitch(&self) -> i32 {
        self.tile + self.gap
    }

    pub fn radius(&self) -> i32 {
        (self.tile / 16).max(2)
    }

    pub fn cell(&self, cell: usize) -> Rectangle {
        let (column, row) = (cell as i32 % self.size, cell as i32 / self.size);
        let first = rect(self.frame.x(), self.frame.y(), self.tile, self.tile);
        let offset = |index| self.gap + index * self.pitch();
        first.moved(offset(column), offset(row))
    }
}

pub struct Areas {
    pub grid: Grid,
    pub score: Rectangle,
    pub best: Rectangle,
    /// The game's name, where the scores leave room for it.
    pub title: Option<Rectangle>,
}

impl Areas {
    /// The scores go beside the board or above it, whichever leaves it larger.
    pub fn new(area: Rectangle, size: usize) -> Areas {
        let margin = (area.shorter_side() / 48).max(4);
        let room = area.inset(margin, margin);
        let column = MIN_BOX_WIDTH.max(room.h() / 4) + margin;
        let header = MIN_BOX_HEIGHT.max(room.w() / 9) + margin;
        let side_if_beside = room.h().min(room.w() - column);
        let side_if_above = room.w().min(room.h() - header);
        let grid = |side| Grid::new(room.centered(side, side), size);
        if side_if_beside > side_if_above {
            Areas::beside(room, grid(side_if_beside), margin)
        } else {
            Areas::above(room, grid(side_if_above), margin)
        }
    }

    fn beside(room: Rectangle, mut grid: Grid, margin: i32) -> Areas {
        let side = grid.frame.w();
        let spare = room.w() - side;
        let space = (spare / 12).min(side / 16).max(margin);
        let width = (spare - space).min(MIN_BOX_WIDTH.max(side * 11 / 25));
        let height = (width / 2).max(MIN_BOX_HEIGHT * 4 / 3);
        let mut all = room.centered(side + space + width, side);
        grid.frame = all.cut_left(side);
        let gap = grid.gap.max(margin);
        let boxes = all.cut_right(width).centered(width, 2 * height + gap);
        Areas {
            grid,
            score: boxes.row(0, 2, gap),
            best: boxes.row(1, 2, gap),
            title: None,
        }
    }

    fn above(room: Rectangle, mut grid: Grid, margin: i32) -> Areas {
        let side = grid.frame.w();
        let spare = room.h() - side;
        let space = (spare / 8).min(side / 24).max(margin);
        let height = (spare - space).min((side / 6).max(MIN_BOX_HEIGHT * 6 / 5));
        let mut all = room.centered(side, height + space + side);
        grid.frame = all.cut_bottom(side);
        let mut header = all.cut_top(height);
        let title = (side >= 3 * MIN_BOX_WIDTH + 2 * margin).then(|| header.cut_left(side * 3 / 8));
        Areas {
            grid,
            score: header.column(0, 2, margin),
            best: header.column(1, 2, margin),
            title: title.map(|mut title| title.cut_left(title.w() - 2 * margin)),
        }
    }
}
