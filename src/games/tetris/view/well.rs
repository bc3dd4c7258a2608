//! The field and all that is in it.

use super::block::{GOLD, RED, Well, visible_cells};
use super::layout::{Grid, ROWS, radius};
use super::{callout, effects};
use crate::games::tetris::bot::Advice;
use crate::games::tetris::engine::{Block, Cell, Falling, Phase, Piece, WIDTH};
use crate::games::tetris::settings::GHOST;
use crate::gfx::{Blend, Layout, Rectangle, Scene, WHITE, rect, rgb};
use crate::theme::Sky;

/// A stack this high gets a warning.
const DANGER: i32 = 16;

/// `beside` is room outside the well in which to announce a clear.
pub fn draw(scene: &mut Scene, well: &Well, beside: Option<Rectangle>, advice: Option<&Advice>) {
    let Well { view, engine, .. } = well;
    draw_frame(scene, well);
    effects::draw_stack(scene, well);
    callout::draw(scene, well, beside);
    if let Some(falling) = engine.falling() {
        let landed = engine.field.stack().landed(falling.piece);
        if engine.rules().modern && view.options.get(&GHOST) == 1 && landed != falling.piece {
            draw_ghost(scene, well, landed);
        }
        draw_piece(scene, well);
        if let Some(advice) = advice {
            draw_outline(scene, well.grid, advice.place);
        }
    }
    effects::draw_celebration(scene, well);
}

/// A well without text or ghost.
pub fn draw_miniature(scene: &mut Scene, well: &Well) {
    draw_frame(scene, well);
    effects::draw_stack(scene, well);
    draw_piece(scene, well);
    effects::draw_celebration(scene, well);
}

fn draw_frame(scene: &mut Scene, well: &Well) {
    let Well { engine, grid, .. } = *well;
    scene.rounded(grid.well(), radius(grid.cell), well.background());
    // A plain rectangle hides the scenery from the renderer, which a rounded one cannot.
    scene.fill(grid.area, well.background());
    draw_dots(scene, grid, ROWS);
    let full = grid.area.x() - grid.well().x();
    let (color, width) = if engine.won || engine.phase == Phase::Completed {
        (GOLD, full)
    } else if engine.field.stack().height() >= DANGER && engine.is_running() {
        (RED, full)
    } else if let Some(color) = callout::celebration_color(engine) {
        (color, full)
    } else {
        let glow = Sky::at_level(engine.totals.level).glow;
        (well.rim.unwrap_or(glow), (full * 2 / 3).max(1))
    };
    scene.outline(grid.well(), radius(grid.cell), width, color);
}

/// Dots where cells meet help the player to see where the piece will land.
pub fn draw_dots(scene: &mut Scene, grid: Grid, rows: i32) {
    let (cell, dot) = (grid.cell, (grid.cell + 4) / 12);
    for y in 0..rows - 1 {
        let corner = grid.at((1, y)).moved(-dot, -dot);
        let row = rect(corner.x(), corner.y(), (WIDTH - 2) * cell + dot, dot);
        scene.dots(row, cell as u16, rgb(0x303050));
    }
}

fn draw_piece(scene: &mut Scene, well: &Well) {
    if let Some(Falling { piece, .. }) = well.engine.falling() {
        let tint = effects::resting_tint(well.engine);
        for cell in visible_cells(*piece) {
            well.block(scene, well.grid.at(cell), Block::Of(piece.kind), tint);
        }
    }
}

fn draw_ghost(scene: &mut Scene, well: &Well, piece: Piece) {
    let (grid, color) = (well.grid, well.color(piece.kind).mix(WHITE, 60));
    let [edge, middle] = [200, 40].map(|amount| well.background().mix(color, amount));
    let (space, line) = (grid.cell / 20, (grid.cell / 12).max(1));
    for cell in visible_cells(piece) {
        let area = grid.at(cell).inset(space, space);
        scene.rounded(area, grid.cell / 7, edge);
        scene.rounded(area.inset(line, line), grid.cell / 7 - line, middle);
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
