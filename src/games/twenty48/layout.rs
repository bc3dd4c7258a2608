//! Where the board and the scores go, in an area of any shape.

use crate::gfx::{Layout, Rectangle, rect};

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

/// Where the board, the score boxes and the title are drawn.
pub struct Areas {
    pub grid: Grid,
    /// The boxes for the score, the best score and the clock. The last is used only in Blitz.
    pub boxes: [Rectangle; 3],
    /// The game's name, where the boxes leave room for it.
    pub title: Option<Rectangle>,
}

/// The sizes that are smaller on a small screen, to leave the tiles' numbers legible.
#[derive(Clone, Copy)]
struct Spacing {
    margin: i32,
    gap: i32,
    /// The least width and height of a box.
    box_w: i32,
    box_h: i32,
}

impl Spacing {
    fn of(area: Rectangle) -> Spacing {
        let side = area.shorter_side();
        let (margin, gap, box_w, box_h) = match side {
            ..160 => (side / 120, 1, 40, 21),
            _ => ((side / 48).max(4), (side / 48).max(4), 64, 30),
        };
        Spacing {
            margin,
            gap,
            box_w,
            box_h,
        }
    }
}

impl Areas {
    /// The `count` boxes go beside the board or above it, whichever leaves it larger.
    pub fn new(area: Rectangle, size: usize, count: i32) -> Areas {
        let spacing = Spacing::of(area);
        let room = area.inset(spacing.margin, spacing.margin);
        let column = spacing.box_w.max(room.h() / 4) + spacing.gap;
        let header = spacing.box_h.max(room.w() / 9) + spacing.gap;
        let side_if_beside = room.h().min(room.w() - column);
        let side_if_above = room.w().min(room.h() - header);
        let grid = |side| Grid::new(room.centered(side, side), size);
        if side_if_beside > side_if_above {
            Areas::beside(room, grid(side_if_beside), spacing, count)
        } else {
            Areas::above(room, grid(side_if_above), spacing, count)
        }
    }

    /// The board fills `area` and the boxes go into `corner`, if that makes the board larger.
    pub fn with_corner(area: Rectangle, mut corner: Rectangle, size: usize, count: i32) -> Areas {
        let (usual, spacing) = (Areas::new(area, size, count), Spacing::of(area));
        let Spacing { margin, gap, .. } = spacing;
        let grid = Grid::new(area.inset(margin, margin), size);
        let boxes_fit = corner.w() >= spacing.box_w && corner.h() >= count * (spacing.box_h + gap);
        if !boxes_fit || grid.tile <= usual.grid.tile {
            return usual;
        }
        corner.cut_top(margin);
        let column = corner.cut_top(corner.h().min(count * (corner.w() / 2 + gap)));
        Areas::in_column(grid, column, count, gap)
    }

    fn in_column(grid: Grid, column: Rectangle, count: i32, gap: i32) -> Areas {
        Areas {
            grid,
            boxes: [0, 1, 2].map(|index| column.row(index, count, gap)),
            title: None,
        }
    }

    fn beside(room: Rectangle, mut grid: Grid, spacing: Spacing, count: i32) -> Areas {
        let (side, gap) = (grid.frame.w(), grid.gap.max(spacing.gap));
        let spare = room.w() - side;
        let space = (spare / 12)
            .min(side / 16)
            .min(spare - spacing.box_w)
            .max(spacing.gap);
        let width = (spare - space).min((side * 11 / 25).max(64));
        let height = (width / 2).max(spacing.box_h * 4 / 3);
        let mut all = room.centered(side + space + width, side);
        grid.frame = all.cut_left(side);
        let column_h = (count * (height + gap) - gap).min(side);
        let column = all.cut_right(width).centered(width, column_h);
        Areas::in_column(grid, column, count, gap)
    }

    fn above(room: Rectangle, mut grid: Grid, spacing: Spacing, count: i32) -> Areas {
        let (side, gap) = (grid.frame.w(), grid.gap.min(2).max(spacing.gap));
        let spare = room.h() - side;
        let space = (spare / 8)
            .min(side / 24)
            .min(spare - spacing.box_h)
            .max(spacing.gap);
        let height = (spare - space).min((side / 6).max(spacing.box_h * 6 / 5));
        let mut all = room.centered(side, height + space + side);
        grid.frame = all.cut_bottom(side);
        // Above a very small board, the boxes may be wider than it.
        let width = side.max((count * (40 + gap)).min(room.w()));
        let mut header = all.cut_top(height).centered(width, height);
        let has_title = count == 2 && side >= 200;
        let title = has_title.then(|| header.cut_left(side * 3 / 8));
        Areas {
            grid,
            boxes: [0, 1, 2].map(|index| header.column(index, count, gap)),
            title: title.map(|mut title| title.cut_left(title.w() - 2 * gap)),
        }
    }
}
