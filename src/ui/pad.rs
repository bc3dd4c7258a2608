//! The on-screen buttons: beneath the game on a tall screen, on both sides of it otherwise.

use super::Metrics;
use crate::games::{Key, Slot};
use crate::gfx::{Icon, Layout, Rectangle, rect};
use crate::input::Button;

#[derive(Clone, Copy)]
pub struct PadKey {
    pub button: Button,
    pub icon: Icon,
    pub area: Rectangle,
}

/// The number of keys: left, down, right, pause and one for each `Slot`.
const PLACES: usize = 8;
const SLOTS: [Slot; 4] = [Slot::Up, Slot::First, Slot::Second, Slot::Third];
const PAUSE: (Button, Icon) = (Button::Start, Icon::Pause);

pub struct Pad {
    /// What is left for the game.
    pub game_area: Rectangle,
    pub keys: Vec<PadKey>,
}

impl Pad {
    pub fn hidden(m: Metrics) -> Pad {
        let (game_area, keys) = (m.screen, Vec::new());
        Pad { game_area, keys }
    }

    pub fn full(m: Metrics, keys: &[Key]) -> Pad {
        let mut game_area = m.screen;
        let places = match is_tall(game_area) {
            true => beneath(&mut game_area, m),
            false => either_side(&mut game_area, m),
        };
        let fixed = [
            (Button::Left, Icon::Left),
            (Button::Down, Icon::Down),
            (Button::Right, Icon::Right),
            PAUSE,
        ];
        let in_slot = |slot| keys.iter().find(|key| key.slot == slot);
        let slotted = SLOTS.map(|slot| in_slot(slot).map(|key| (key.button, key.icon)));
        let keys = (fixed.map(Some).into_iter().chain(slotted).zip(places))
            .filter_map(|(key, area)| key.map(|(button, icon)| PadKey { button, icon, area }))
            .collect();
        Pad { game_area, keys }
    }

    /// One line with pause and the keys that no gesture replaces.
    pub fn minimal(m: Metrics, keys: &[Key]) -> Pad {
        let (mut game_area, pitch) = (m.screen, m.unit + m.gap);
        let ((x, y), (dx, dy)) = if is_tall(game_area) {
            let strip = game_area.cut_bottom(pitch);
            ((strip.right() - pitch, strip.y()), (-pitch, 0))
        } else {
            let strip = game_area.cut_right(pitch);
            ((strip.x(), strip.y() + m.gap), (0, pitch))
        };
        let kept = keys.iter().filter(|key| key.in_menu.is_some());
        let faces = std::iter::once(PAUSE).chain(kept.map(|key| (key.button, key.icon)));
        let place = |(at, (button, icon))| {
            let area = rect(x + dx * at, y + dy * at, m.unit, m.unit);
            PadKey { button, icon, area }
        };
        let keys = (0..).zip(faces).map(place).collect();
        Pad { game_area, keys }
    }
}

fn is_tall(screen: Rectangle) -> bool {
    screen.h() * 5 >= screen.w() * 6
}

/// Two rows of five: up above left, down and right, and the others under the right thumb.
fn beneath(area: &mut Rectangle, Metrics { unit, gap, .. }: Metrics) -> [Rectangle; PLACES] {
    let side = ((area.w() - 7 * gap) / 5).min(area.h() / 9).max(unit);
    let strip = area.cut_bottom(2 * (side + gap) + gap).inset(gap, gap);
    let pitch = side + gap;
    let left = |column, row| {
        rect(
            strip.x() + column * pitch,
            strip.y() + row * pitch,
            side,
            side,
        )
    };
    let right = |column, row| left(column, row).moved(strip.w() + gap - 2 * pitch, 0);
    [
        left(0, 1),
        left(1, 1),
        left(2, 1),
        right(1, 0),
        left(1, 0),
        right(0, 1),
        right(1, 1),
        right(0, 0),
    ]
}

/// Directions on the left and the rest on the right, each two wide if the game can spare it.
fn either_side(area: &mut Rectangle, Metrics { unit, gap, .. }: Metrics) -> [Rectangle; PLACES] {
    let side = (area.h() / 6).min(area.w() / 10).max(unit);
    let pitch = side + gap;
    let spare = |columns: i32| (area.w() - columns * pitch - gap) * 100 / area.h().max(1);
    let (wide_left, wide_right) = (spare(3) >= 72, spare(4) >= 90);
    let width = |wide| if wide { 2 * pitch } else { pitch } + gap / 2;
    // The clusters rest a little above the bottom edge, where thumbs are.
    let floor = area.bottom() - gap - (area.h() - 5 * pitch).max(0) / 3;
    // Places count in half keys from the cluster's lower left.
    let place = |x: i32, across: i32, up: i32| {
        rect(
            x + across * pitch / 2,
            floor - side - up * pitch / 2,
            side,
            side,
        )
    };
    let x = area.cut_left(width(wide_left)).x() + gap;
    let [left, down, right, up] = if wide_left {
        [(0, 2), (1, 0), (2, 2), (1, 4)]
    } else {
        [(0, 4), (0, 0), (0, 2), (0, 6)]
    }
    .map(|(across, up)| place(x, across, up));
    let column = area.cut_right(width(wide_right));
    let [first, second, third] = if wide_right {
        [(0, 1), (2, 2), (1, 4)]
    } else {
        [(0, 2), (0, 0), (0, 4)]
    }
    .map(|(across, up)| place(column.x() + gap / 2, across, up));
    let pause = rect(column.right() - gap - unit, column.y() + gap, unit, unit);
    [left, down, right, pause, up, first, second, third]
}
