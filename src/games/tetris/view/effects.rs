//! The stack and its animations.

use super::block::{GREY, PLAIN, Tint, Well, visible_cells};
use super::layout::ROWS;
use super::timing::{fade_out, next_frame};
use crate::Millis;
use crate::games::Sparks;
use crate::games::tetris::engine::{Engine, Lock, Phase, Spin, WIDTH};
use crate::gfx::{Blend, Layout, Point, Scene, WHITE, rect};

/// How long a locked piece glows, and its trail lasts.
const FLASH: Millis = 160;
/// A longer trail would cost a slow panel most of its rows on every drop.
const TRAIL_ROWS: i32 = 4;
/// A grounded piece gets brighter at this interval until it locks.
const BRIGHTEN_STEP: Millis = 100;
/// A lost game turns grey from the floor up, one row at this interval.
const GREYING_ROW: Millis = 24;

/// The last part of the wait after a clear, in which the rows above come down. Each cleared
/// block takes as long to vanish.
fn settle_time(lock: &Lock) -> Millis {
    (lock.delay / 3).min(64)
}

/// Four lines, a T-spin that clears, and a perfect clear get sparks.
fn celebrated(engine: &Engine) -> Option<&Lock> {
    engine.last_lock.as_ref().filter(|Lock { award, .. }| {
        award.lines == 4 || award.perfect || (award.lines > 0 && award.spin != Spin::None)
    })
}

pub fn next_change(engine: &Engine) -> Option<Millis> {
    let brightening = resting(engine).map(|rested| BRIGHTEN_STEP - rested % BRIGHTEN_STEP);
    let moving = engine.last_lock.as_ref().and_then(|lock| {
        let height = engine.field.stack().height();
        let greying = GREYING_ROW * height.min(ROWS) as Millis;
        let settles = height > lock.cleared.trailing_zeros() as i32;
        let clearing = lock.delay - if settles { 0 } else { settle_time(lock) };
        if lock.cleared != 0 && lock.age < clearing {
            next_frame(lock.age, clearing)
        } else if engine.phase == Phase::Lost && lock.age < greying {
            Some(GREYING_ROW - lock.age % GREYING_ROW)
        } else {
            next_frame(lock.age, FLASH)
        }
    });
    let sparks = celebrated(engine).and_then(|lock| Sparks::next_change(lock.age));
    [brightening, moving, sparks].into_iter().flatten().min()
}

/// How much of its lock delay a resting piece has used.
fn resting(engine: &Engine) -> Option<Millis> {
    let falling = engine.falling()?;
    let is_resting = engine.rules().modern && !engine.is_airborne();
    is_resting.then(|| falling.lock_delay - falling.lock_in)
}

pub fn resting_tint(engine: &Engine) -> Tint {
    resting(engine).map_or(PLAIN, |rested| (WHITE, (rested / BRIGHTEN_STEP * 28) as u8))
}

pub fn draw_celebration(scene: &mut Scene, well: &Well) {
    if let Some(lock) = celebrated(well.engine).filter(|_| !well.view.reduce_motion) {
        let (area, age) = (well.grid.area, lock.age);
        let top_row = well.grid.at((0, lock.cleared.ilog2() as i32));
        let origin = Point::new(area.center().x, top_row.y());
        let bursts = match lock.award {
            award if award.perfect => 3,
            award if award.spin != Spin::None => 2,
            _ => 1,
        };
        Sparks { area, origin, age }.draw_many(scene, bursts);
    }
}

pub fn draw_stack(scene: &mut Scene, well: &Well) {
    let Well { view, engine, .. } = well;
    let lock = engine.last_lock.as_ref().filter(|_| !view.reduce_motion);
    let flashing = lock.filter(|lock| lock.age < FLASH);
    if let Some(lock) = flashing {
        draw_trail(scene, well, lock);
    }
    if let Some(lock) = lock.filter(|lock| lock.cleared != 0 && lock.age < lock.delay) {
        return draw_clearing(scene, well, lock);
    }
    let grey_rows = match engine.phase {
        Phase::Lost => lock.map_or(Millis::MAX, |lock| lock.age / GREYING_ROW),
        _ => 0,
    };
    let flash = flashing
        .filter(|lock| lock.cleared == 0)
        .map(|lock| (lock.piece.cells(), fade_out(190, lock.age, FLASH) as u8));
    let grey = (GREY.mix(well.background(), 50), 225);
    for y in 0..engine.field.stack().height().min(ROWS) {
        for (x, block) in engine.field.row(y) {
            let tint = match flash {
                Some((cells, amount)) if cells.contains(&(x, y)) => (WHITE, amount),
                _ if (y as Millis) < grey_rows => grey,
                _ => PLAIN,
            };
            well.block(scene, well.grid.at((x, y)), block, tint);
        }
    }
}

/// A streak above each column of a dropped piece, brightest at its foot.
fn draw_trail(scene: &mut Scene, well: &Well, lock: &Lock) {
    let (grid, color) = (well.grid, well.color(lock.piece.kind).mix(WHITE, 110));
    let steps = 2 * lock.dropped.min(TRAIL_ROWS);
    let is_top = |&(x, y): &(i32, i32)| !lock.piece.cells().contains(&(x, y + 1));
    for cell in visible_cells(lock.piece).filter(is_top) {
        let foot = grid.at(cell);
        let edge = |step: i32| foot.y() - step * grid.cell / 2;
        for step in 0..steps {
            let (top, bottom) = (edge(step + 1), edge(step));
            let strip = rect(foot.x(), top, foot.w(), bottom - top).intersection(&grid.area);
            let alpha = fade_out(110 * (steps - step) / steps, lock.age, FLASH);
            scene.fill(strip, color.with_alpha(alpha as u8));
        }
    }
}

/// Full rows turn white and shrink away from the middle outwards. Then the rest fall.
fn draw_clearing(scene: &mut Scene, well: &Well, lock: &Lock) {
    let (age, settle) = (lock.age as i32, settle_time(lock) as i32);
    let vanished = lock.delay as i32 - settle;
    let (sweep, falling) = (vanished - settle, (age - vanished).max(0));
    let (grid, mut gone) = (well.grid, 0);
    for y in 0..ROWS {
        let cleared = lock.cleared >> y & 1 == 1;
        let fallen = gone * grid.cell * falling * (falling + settle) / (2 * settle * settle);
        for (x, block) in lock.field.row(y) {
            let area = grid.at((x, y));
            let from_middle = (2 * x + 1 - WIDTH).abs() / 2;
            let shrinking = age - sweep * (from_middle + 1) / (WIDTH / 2);
            if !cleared {
                well.block(scene, area.moved(0, fallen), block, PLAIN);
            } else if shrinking <= 0 {
                well.block(scene, area, block, (WHITE, (130 + 120 * age / sweep) as u8));
            } else {
                let side = grid.cell - grid.cell * shrinking / settle;
                scene.fill(area.centered(side, side), WHITE);
            }
        }
        gone += i32::from(cleared);
    }
}
