//! The field and all that is in it.

use super::block::{GOLD, PLAIN, Palette, RED, visible_cells};
use super::layout::{Grid, radius};
use super::{callout, effects};
use crate::games::View;
use crate::games::tetris::bot::Advice;
use crate::games::tetris::engine::{Block, Cell, Engine, Phase, Piece, WIDTH};
use crate::games::tetris::settings::GHOST;
use crate::gfx::{Blend, Layout, Scene, WHITE};

/// A stack this high gets a warning.
const DANGER: i32 = 16;

pub fn draw(scene: &mut Scene, view: &View, grid: Grid, engine: &Engine, advice: Option<&Advice>) {
    let palette = Palette::new(view, engine);
    draw_frame(scene, view, grid, engine);
    effects::draw_stack(scene, view, grid, engine);
    callout::draw(scene, view, grid, engine);
    if let Some(falling) = engine.falling() {
        let landed = engine.field.stack().landed(falling.piece);
        if engine.rules().modern && view.options.get(&GHOST) == 1 && landed != falling.piece {
            draw_ghost(scene, palette, grid, landed);
        }
        draw_piece(scene, palette, grid, engine);
        if let Some(advice) = advice {
            draw_outline(scene, grid, advice.place);
        }
    }
    effects::draw_celebration(scene, view, grid, engine);
}

/// A well without text or ghost.
pub fn draw_miniature(scene: &mut Scene, view: &View, grid: Grid, engine: &Engine) {
    draw_frame(scene, view, grid, engine);
    effects::draw_stack(scene, view, grid, engine);
    draw_piece(scene, Palette::new(view, engine), grid, engine);
    effects::draw_celebration(scene, view, grid, engine);
}

fn draw_frame(scene: &mut Scene, view: &View, grid: Grid, engine: &Engine) {
    let (well, radius) = (Palette::new(view, engine).well, radius(grid.cell));
    scene.rounded(grid.well(), radius, well);
    // Striped columns help the player to see where the piece will land. They end where the
    // field does, under the row in which pieces enter.
    let mut field = grid.area;
    field.cut_top(grid.cell);
    for x in (1..WIDTH).step_by(2) {
        scene.fill(field.column(x, WIDTH, 0), well.mix(WHITE, 9));
    }
    let rim = grid.area.x() - grid.well().x();
    if engine.won || engine.phase == Phase::Completed {
        scene.outline(grid.well(), radius, rim, GOLD);
    } else if engine.field.stack().height() >= DANGER && engine.is_running() {
        scene.outline(grid.well(), radius, rim, RED);
    } else if view.theme.dark {
        scene.outline(grid.well(), radius, (rim / 2).max(1), view.theme.panel);
    }
}

fn draw_piece(scene: &mut Scene, palette: Palette, grid: Grid, engine: &Engine) {
    let Some(falling) = engine.falling() else {
        return;
    };
    let tint = effects::resting_tint(engine).unwrap_or(PLAIN);
    for cell in visible_cells(falling.piece) {
        palette.draw(scene, grid.at(cell), Block::Of(falling.piece.kind), tint);
    }
}

fn draw_ghost(scene: &mut Scene, palette: Palette, grid: Grid, piece: Piece) {
    let color = palette.color(piece.kind).mix(WHITE, 60);
    let (space, line) = (grid.cell / 20, (grid.cell / 12).max(1));
    for cell in visible_cells(piece) {
        let area = grid.at(cell).inset(space, space);
        scene.fill(area, palette.well.mix(color, 175));
        scene.fill(area.inset(line, line), palette.well.mix(color, 40));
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
