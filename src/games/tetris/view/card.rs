//! The picture on the launcher's card: the top of the stack, with the piece in play above it.

use super::block::{PLAIN, draw_block};
use super::layout::Grid;
use crate::games::View;
use crate::games::tetris::engine::{Block, Engine, Kind, WIDTH};
use crate::gfx::{Layout, Scene};

/// From the floor up: shown for an empty field, which would not look like the game.
const SAMPLE: [&str; 4] = ["JJJTTT.LLI", "JOO.T..SLI", ".OO...SSLI", "......S..I"];

pub fn draw_card(scene: &mut Scene, view: &View, engine: &Engine) {
    let side = view.area.shorter_side();
    let cell = side * 24 / 25 / WIDTH;
    let area = view.area.centered(WIDTH * cell, WIDTH * cell);
    let grid = Grid { area, cell };
    scene.rounded(view.area.centered(side, side), side / 24, view.theme.well);
    let mut draw = |cell, block| draw_block(scene, view, grid.at(cell), block, PLAIN);

    let height = engine.field.stack().height();
    let floor = (height - (WIDTH - 3)).max(0);
    for y in floor..height {
        (engine.field.row(y)).for_each(|(x, block)| draw((x, y - floor), block));
    }
    for (y, row) in (0..).zip(SAMPLE).filter(|_| height == 0) {
        for (x, kind) in (0..).zip(row.chars().map(Kind::from_letter)) {
            kind.into_iter()
                .for_each(|kind| draw((x, y), Block::Of(kind)));
        }
    }
    if let Some(falling) = engine.falling() {
        let piece = falling.piece;
        let ((_, bottom), (_, top)) = piece.bounds();
        let lifted = (WIDTH - 2 - top)
            .max(height - floor - bottom)
            .min(WIDTH - 1 - top);
        for cell in piece.moved(0, lifted).cells() {
            draw(cell, Block::Of(piece.kind));
        }
    }
}
