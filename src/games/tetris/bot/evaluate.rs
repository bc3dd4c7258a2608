//! How good a placement is, by the features and weights of Thiery and Scherrer's BCTS
//! ("Building Controllers for Tetris", 2009), which extend Dellacherie's.

use crate::games::tetris::engine::{Piece, Rows, Stack, VISIBLE, WIDTH, height_of};

const LANDING_HEIGHT: i32 = -1263;
const ERODED_CELLS: i32 = 660;
const ROW_TRANSITIONS: i32 = -922;
const COLUMN_TRANSITIONS: i32 = -1977;
const HOLES: i32 = -1308;
const WELL_DEPTHS: i32 = -1049;
const HOLE_DEPTH: i32 = -161;
const ROWS_WITH_HOLES: i32 = -2404;
/// These two are our own, for Versus.
const FOUR_LINES: i32 = 20_000;
const BLOCKED_WELL: i32 = -16_000;
pub const LOSS: i32 = -10_000_000;

const WALL: Rows = (1 << VISIBLE) - 1;

/// The stack that a placement leaves, and how good that is.
#[derive(Clone, Copy)]
pub struct Evaluation {
    pub stack: Stack,
    pub move_value: i32,
    /// `move_value` plus the value of `stack`.
    pub total: i32,
}

/// `well` is a column that is kept empty for a clear of four lines.
pub fn evaluate(piece: Piece, before: &Stack, well: Option<usize>) -> Evaluation {
    let mut stack = *before;
    let cleared = stack.place(piece);
    let ((_, bottom), (_, top)) = piece.bounds();
    let cells = piece.cells();
    let eroded: i32 = cells.iter().map(|(_, y)| count(cleared & 1 << y)).sum();
    let mut move_value = if bottom < VISIBLE {
        LANDING_HEIGHT * (bottom + top) / 2 + ERODED_CELLS * eroded * count(cleared)
    } else {
        LOSS
    };
    let mut shape = stack;
    if let Some(well) = well {
        // Treated as a wall, the well costs nothing however deep it is.
        shape.0[well] = WALL;
        if count(cleared) == 4 {
            move_value += FOUR_LINES;
        } else if cells.iter().any(|&(x, _)| x as usize == well) {
            move_value += BLOCKED_WELL;
        }
    }
    Evaluation {
        stack,
        move_value,
        total: move_value + stack_value(&shape),
    }
}

fn count(rows: Rows) -> i32 {
    rows.count_ones() as i32
}

fn stack_value(stack: &Stack) -> i32 {
    let column = |x: i32| stack.0.get(x as usize).copied().unwrap_or(WALL);
    let mut value = ROW_TRANSITIONS * count(column(WIDTH - 1) ^ WALL);
    let mut holed = 0;
    for x in 0..WIDTH {
        let (left, cells, right) = (column(x - 1), column(x), column(x + 1));
        value += ROW_TRANSITIONS * count(left ^ cells);

        let holes = !cells & ((1 << height_of(cells)) - 1);
        if holes != 0 {
            holed |= holes;
            // Every column has one transition at its top, so that one is not counted.
            value += COLUMN_TRANSITIONS * (count(cells ^ (cells << 1 | 1)) - 1)
                + HOLES * count(holes)
                + HOLE_DEPTH * count(cells >> holes.trailing_zeros());
        }

        // A well counts 1 + 2 + … + its depth.
        let mut well = left & right & !cells;
        while well != 0 {
            value += WELL_DEPTHS * count(well);
            well = well >> 1 & !cells;
        }
    }
    value + ROWS_WITH_HOLES * count(holed)
}

/// A stack that is low and has no holes needs no deeper search.
pub fn is_low_and_solid(stack: &Stack) -> bool {
    stack.height() <= 6 && is_solid(stack)
}

/// No empty cell has a block above it.
pub fn is_solid(stack: &Stack) -> bool {
    stack.0.iter().all(|cells| cells & (cells + 1) == 0)
}
