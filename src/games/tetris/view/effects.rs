//! The stack and its animations.

use super::block::{GREY, PLAIN, Tint, color_and_mark, draw_block, visible_cells};
use super::layout::Grid;
use super::timing::{fade_out, next_frame};
use crate::Millis;
use crate::games::View;
use crate::games::tetris::engine::{Engine, LOCK_DELAY, Lock, Phase, VISIBLE, WIDTH};
use crate::gfx::{Blend, Layout, Scene, WHITE, rect};

/// How long a locked piece glows, and its trail lasts.
const FLASH: Millis = 160;
/// A longer trail would cost a slow panel most of its rows on every drop.
const TRAIL_ROWS: i32 = 4;
/// How long each cleared block takes to vanish.
const SHRINK: i32 = 68;
/// The last part of the wait after a clear, in which the rows above come down.
const SETTLE: i32 = 64;
/// A grounded piece gets brighter at this interval until it locks.
const BRIGHTEN_STEP: Millis = 100;
/// A lost game turns grey from the floor up, one row at this interval.
const GREYING_ROW: Millis = 24;

pub fn next_change(engine: &Engine) -> Option<Millis> {
    let brightening = resting(engine).map(|rested| BRIGHTEN_STEP - rested % BRIGHTEN_STEP);
    let moving = engine.last_lock.as_ref().and_then(|lock| {
        let height = engine.field.stack().height();
        let greying = GREYING_ROW * height.min(VISIBLE + 1) as Millis;
        let settles = height > lock.cleared.trailing_zeros() as i32;
        let clearing = engine.rules().wait_after_clear - if settles { 0 } else { SETTLE as Millis };
        if lock.cleared != 0 && lock.age < clearing {
            next_frame(lock.age, clearing)
        } else if engine.phase == Phase::Lost && lock.age < greying {
            Some(GREYING_ROW - lock.age % GREYING_ROW)
        } else {
            next_frame(lock.age, FLASH)
        }
    });
    brightening.into_iter().chain(moving).min()
}

/// How much of its lock delay a resting piece has used.
fn resting(engine: &Engine) -> Option<Millis> {
    (engine.falling())
        .filter(|falling| engine.rules().modern && falling.is_grounded(engine.field.stack()))
        .map(|falling| LOCK_DELAY - falling.lock_in)
}

pub fn resting_tint(engine: &Engine) -> Option<Tint> {
    resting(engine).map(|rested| (WHITE, (rested / BRIGHTEN_STEP * 28) as u8))
}

pub fn draw_stack(scene: &mut Scene, view: &View, grid: Grid, engine: &Engine) {
    let lock = engine.last_lock.as_ref();
    let flashing = lock.filter(|lock| lock.age < FLASH);
    if let Some(lock) = flashing {
        draw_trail(scene, grid, lock);
    }
    let length = engine.rules().wait_after_clear;
    if let Some(lock) = lock.filter(|lock| lock.cleared != 0 && lock.age < length) {
        return draw_clearing(scene, view, grid, lock, length);
    }
    let grey_rows = match engine.phase {
        Phase::Lost => lock.map_or(Millis::MAX, |lock| lock.age / GREYING_ROW),
        _ => 0,
    };
    for y in 0..=VISIBLE {
        for (x, block) in engine.field.row(y) {
            let tint = match flashing {
                _ if (y as Millis) < grey_rows => (GREY.mix(view.theme.well, 70), 215),
                Some(lock) if lock.piece.cells().contains(&(x, y)) => {
                    (WHITE, fade_out(190, lock.age, FLASH) as u8)
                }
                _ => PLAIN,
            };
            draw_block(scene, view, grid.at((x, y)), block, tint);
        }
    }
}

/// A streak above each column of a dropped piece, brightest at its foot.
fn draw_trail(scene: &mut Scene, grid: Grid, lock: &Lock) {
    let color = color_and_mark(lock.piece.kind).0.mix(WHITE, 110);
    let steps = 2 * lock.dropped.min(TRAIL_ROWS);
    let is_top = |&(x, y): &(i32, i32)| !lock.piece.cells().contains(&(x, y + 1));
    for foot in visible_cells(lock.piece)
        .filter(is_top)
        .map(|cell| grid.at(cell))
    {
        let edge = |step: i32| foot.y() - step * grid.cell / 2;
        for step in 0..steps {
            let (top, bottom) = (edge(step + 1), edge(step));
            let strip = rect(foot.x(), top, foot.w(), bottom - top).intersection(&grid.area);
            let alpha = fade_out(110 * (steps - step) / steps, lock.age, FLASH);
            scene.fill(strip, color.with_alpha(alpha as u8));
        }
    }
}

/// Full rows turn white and shrink away from the middle outwards; then the rest fall.
fn draw_clearing(scene: &mut Scene, view: &View, grid: Grid, lock: &Lock, length: Millis) {
    let (age, length) = (lock.age as i32, length as i32);
    let vanished = length - SETTLE;
    let (sweep, falling) = (vanished - SHRINK, (age - vanished).max(0));
    let mut gone = 0;
    for y in 0..=VISIBLE {
        let cleared = lock.cleared >> y & 1 == 1;
        let fallen = gone * grid.cell * falling * (falling + SETTLE) / (2 * SETTLE * SETTLE);
        for (x, block) in lock.field.row(y) {
            let area = grid.at((x, y));
            if !cleared {
                draw_block(scene, view, area.moved(0, fallen), block, PLAIN);
                continue;
            }
            let from_middle = (2 * x + 1 - WIDTH).abs() / 2;
            let shrinking = age - sweep * (from_middle + 1) / (WIDTH / 2);
            if shrinking <= 0 {
                let whiteness = (130 + 120 * age / sweep) as u8;
                draw_block(scene, view, area, block, (WHITE, whiteness));
            } else {
                let side = grid.cell - grid.cell * shrinking / SHRINK;
                scene.fill(area.centered(side, side), WHITE);
            }
        }
        gone += i32::from(cleared);
    }
}
