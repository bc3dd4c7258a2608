//! The field and all that is in it.

use super::block::{PLAIN, color_and_mark, draw_block, visible_cells};
use super::layout::{Grid, radius};
use super::{callout, effects};
use crate::games::View;
use crate::games::tetris::bot::Advice;
use crate::games::tetris::engine::{Block, Cell, Engine, Piece, WIDTH};
use crate::games::tetris::settings::GHOST;
use crate::gfx::{Blend, Layout, Scene, WHITE};

/// A stack this high gets a warning.
const DANGER: i32 = 16;

pub fn draw(scene: &mut Scene, view: &View, grid: Grid, engine: &Engine, advice: Option<&Advice>) {
    let (theme, stack) = (view.theme, engine.field.stack());
    let radius = radius(grid.cell);
    scene.rounded(grid.well(), radius, theme.well);
    // Striped columns help the player to see where the piece will land.
    let lane = theme.well.mix(WHITE, 9);
    for x in (1..WIDTH).step_by(2) {
        scene.fill(grid.area.column(x, WIDTH, 0), lane);
    }
    let rim = grid.area.x() - grid.well().x();
    if stack.height() >= DANGER && engine.is_running() {
        scene.outline(grid.well(), radius, rim, theme.warning);
    } else if theme.dark {
        scene.outline(grid.well(), radius, (rim / 2).max(1), theme.panel);
    }

    effects::draw_stack(scene, view, grid, engine);
    callout::draw(scene, view, grid, engine);
    let Some(falling) = engine.falling() else {
        return;
    };
    let (piece, landed) = (falling.piece, stack.landed(falling.piece));
    if engine.rules().modern && view.options.get(&GHOST) == 1 && landed != piece {
        draw_ghost(scene, view, grid, landed);
    }
    let tint = effects::resting_tint(engine).unwrap_or(PLAIN);
    for cell in visible_cells(piece) {
        draw_block(scene, view, grid.at(cell), Block::Of(piece.kind), tint);
    }
    if let Some(advice) = advice {
        draw_outline(scene, grid, advice.place);
    }
}

fn draw_ghost(scene: &mut Scene, view: &View, grid: Grid, piece: Piece) {
    let color = color_and_mark(piece.kind).0.mix(WHITE, 90);
    let (space, line) = (grid.cell / 20, (grid.cell / 12).max(1));
    for cell in visible_cells(piece) {
        let area = grid.at(cell).inset(space, space);
        scene.fill(area, view.theme.well.mix(color, 175));
        scene.fill(area.inset(line, line), view.theme.well.mix(color, 40));
    }
}

/// One line around the whole piece.
fn draw_outline(scene: &mut Scene, grid: Grid, piece: Piece) {
    let line = (grid.cell / 8).max(1);
    let inside = |cell: Cell| piece.cells().contains(&cell);
    for (x, y) in visible_cells(piece) {
        for (dx, dy) in (-1..=1).flat_map(|dx| [(dx, -1), (dx, 0), (dx, 1)]) {
            // The edge or corner of this cell that touches that neighbour.
            let touching = grid.at((x + dx, y + dy)).inset(-line, -line);
            if !inside((x + dx, y + dy)) {
                scene.fill(grid.at((x, y)).intersection(&touching), WHITE);
            }
        }
    }
}
