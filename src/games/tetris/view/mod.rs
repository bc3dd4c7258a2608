//! The picture of a game. It follows from the engine alone, effects included.

mod card;
mod effects;
mod layout;
mod news;
mod panel;
mod well;

pub use card::draw_card;
pub use layout::cell_size;

use super::bot::Advice;
use super::engine::{Block, Engine, Kind};
use crate::Millis;
use crate::games::{FRAME, View};
use crate::gfx::{Blend, Mark, Rectangle, Rgb888, Scene, WHITE, rgb};
use layout::Plan;

const GREY: Rgb888 = rgb(0x85807A);

pub fn draw(scene: &mut Scene, view: &View, engine: &Engine, advice: Option<&Advice>) {
    let plan = Plan::new(view.area, engine.rules());
    well::draw(scene, view, plan.grid, engine, advice);
    panel::draw(scene, view, &plan, engine, advice.is_some_and(|it| it.hold));
}

/// How long until the picture changes though the position does not.
pub fn next_change(engine: &Engine) -> Option<Millis> {
    let changes = [
        effects::next_change(engine),
        news::next_change(engine),
        panel::next_change(engine),
    ];
    changes.into_iter().flatten().min()
}

/// The time to the next frame of something that moves until it is `end` old.
fn next_frame(age: Millis, end: Millis) -> Option<Millis> {
    (age < end).then(|| FRAME.min(end - age))
}

/// What is left of `full` when something that lasts `length` is `age` old.
fn waning(full: i32, age: Millis, length: Millis) -> i32 {
    full * length.saturating_sub(age) as i32 / length as i32
}

/// The colour of each kind, and its mark for those who cannot tell the colours apart.
fn look(kind: Kind) -> (Rgb888, Mark) {
    let (hex, mark) = match kind {
        Kind::I => (0x00F0F0, Mark::Bar),
        Kind::O => (0xF0F000, Mark::Square),
        Kind::T => (0xA000F0, Mark::Plus),
        Kind::S => (0x00F000, Mark::Slash),
        Kind::Z => (0xF00000, Mark::Backslash),
        Kind::J => (0x0000F0, Mark::Dot),
        Kind::L => (0xF0A000, Mark::Post),
    };
    (rgb(hex), mark)
}

/// A colour, and how many 255ths of it are mixed in.
type Tint = (Rgb888, u8);
const PLAIN: Tint = (WHITE, 0);

fn draw_block(scene: &mut Scene, view: &View, area: Rectangle, block: Block, (tint, amount): Tint) {
    let (color, mark) = match block {
        Block::Of(kind) => (look(kind).0, view.color_blind.then_some(look(kind).1)),
        Block::Garbage => (GREY, None),
    };
    scene.block(area, color.mix(tint, amount), mark);
}
