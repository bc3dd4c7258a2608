//! The picture on the launcher's card and beside the results.

use super::block::{PLAIN, Well};
use super::layout::{Grid, ROWS};
use super::well;
use crate::games::tetris::engine::{Block, Engine, Tetromino, WIDTH};
use crate::games::{Status, View};
use crate::gfx::{Layout, Scene};
use crate::theme::DARK;

/// From the floor up: shown for an empty field, which would not look like the game.
const SAMPLE: [&str; 5] = [
    "LTTTJJSZO.",
    "LLTJJSSZO.",
    "OOIIIISZZ.",
    "OO.SSZZTTT",
    "JJJ.SS..T.",
];

/// `engines` has one game for each seat.
pub fn draw_card(scene: &mut Scene, view: &View, status: Status, engines: &[&Engine]) {
    match status {
        Status::Playing => draw_close_up(scene, view, engines[0]),
        _ => draw_whole(scene, view, engines),
    }
}

/// Whole wells side by side, or only the first if more would be too small.
fn draw_whole(scene: &mut Scene, view: &View, engines: &[&Engine]) {
    let (area, seats) = (view.area, engines.len() as i32);
    // A cell's width is left around each well, for its rim and a gap.
    let largest = (area.h() - 2) * 3 / (3 * ROWS + 1);
    let cell = |count: i32| (area.w() / count / (WIDTH + 1)).min(largest);
    let count = if cell(2) >= 2 { seats } else { 1 };
    let cell = cell(count);
    let all = area.centered(count * (WIDTH + 1) * cell, area.h());
    for (seat, engine) in (0..count).zip(engines) {
        let column = all.column(seat, count, 0);
        let area = column.centered(WIDTH * cell, ROWS * cell);
        let rim = (seats > 1).then_some(DARK.players[seat as usize]);
        well::draw_miniature(scene, &Well::new(view, engine, Grid { area, cell }, rim));
    }
}

/// The top of the stack, with the piece in play above it.
fn draw_close_up(scene: &mut Scene, view: &View, engine: &Engine) {
    let side = view.area.shorter_side();
    let (frame, cell) = (view.area.centered(side, side), side * 23 / 25 / WIDTH);
    let area = view.area.centered(WIDTH * cell, WIDTH * cell);
    let well = Well::new(view, engine, Grid { area, cell }, None);
    scene.rounded(frame, side / 24, well.background());
    scene.outline(frame, side / 24, (side / 80).max(1), DARK.card);
    well::draw_dots(scene, well.grid, WIDTH);
    let mut draw = |cell, block| well.block(scene, well.grid.at(cell), block, PLAIN);

    let height = engine.field.stack().height();
    let floor = (height - (WIDTH - 3)).max(0);
    for y in floor..height {
        for (x, block) in engine.field.row(y) {
            draw((x, y - floor), block);
        }
    }
    for (y, row) in (0..).zip(SAMPLE).filter(|_| height == 0) {
        for (x, letter) in (0..).zip(row.chars()) {
            if let Some(kind) = Tetromino::from_letter(letter) {
                draw((x, y), Block::Of(kind));
            }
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
