//! The on-screen buttons: beneath the game on a tall screen, on both sides of it otherwise.

use super::Shell;
use super::ui::Metrics;
use crate::games::{Key, Slot};
use crate::gfx::{Icon, Layout, Rectangle, rect};
use crate::input::Button;

#[derive(Clone, Copy)]
pub struct PadKey {
    pub button: Button,
    pub icon: Icon,
    pub area: Rectangle,
}

/// Left, down, right, pause and one for each `Slot`.
const PLACES: usize = 8;
const SLOTS: [Slot; 4] = [Slot::Up, Slot::First, Slot::Second, Slot::Third];
const PAUSE: (Button, Icon) = (Button::Start, Icon::Pause);

pub struct Pad {
    /// What is left for the game.
    pub game_area: Rectangle,
    keys: [Option<PadKey>; PLACES],
}

impl Pad {
    pub fn keys(&self) -> impl Iterator<Item = PadKey> {
        self.keys.into_iter().flatten()
    }

    fn full(metrics: Metrics, keys: &[Key]) -> Pad {
        let mut game_area = metrics.screen;
        let places = if is_tall(game_area) {
            beneath(&mut game_area, metrics)
        } else {
            either_side(&mut game_area, metrics)
        };
        let fixed = [
            (Button::Left, Icon::Left),
            (Button::Down, Icon::Down),
            (Button::Right, Icon::Right),
            PAUSE,
        ];
        let slotted = SLOTS.map(|slot| {
            keys.iter()
                .find(|key| key.slot == slot)
                .map(|key| (key.button, key.icon))
        });
        let faces = fixed.map(Some).into_iter().chain(slotted);
        let mut pad = Pad {
            game_area,
            keys: [None; PLACES],
        };
        for ((key, face), area) in pad.keys.iter_mut().zip(faces).zip(places) {
            *key = face.map(|(button, icon)| PadKey { button, icon, area });
        }
        pad
    }

    /// With the pad hidden, a rail keeps what no gesture does.
    fn rail(metrics: Metrics, keys: &[Key]) -> Pad {
        let Metrics {
            screen: mut game_area,
            unit,
            gap,
            ..
        } = metrics;
        let (first, step) = if is_tall(game_area) {
            let rail = game_area.cut_bottom(unit + gap);
            (
                rect(rail.right() - gap - unit, rail.y(), unit, unit),
                (-unit - gap, 0),
            )
        } else {
            let rail = game_area.cut_right(unit + gap);
            (rect(rail.x(), rail.y() + gap, unit, unit), (0, unit + gap))
        };
        let kept = keys
            .iter()
            .filter(|key| key.in_menu.is_some())
            .map(|key| (key.button, key.icon));
        let mut pad = Pad {
            game_area,
            keys: [None; PLACES],
        };
        for ((key, (button, icon)), at) in pad
            .keys
            .iter_mut()
            .zip([PAUSE].into_iter().chain(kept))
            .zip(0..)
        {
            *key = Some(PadKey {
                button,
                icon,
                area: first.moved(step.0 * at, step.1 * at),
            });
        }
        pad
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

impl Shell {
    pub(super) fn pad(&self, keys: &[Key]) -> Pad {
        let metrics = Metrics::of(self.hardware.screen);
        match (self.hardware.has_touch(), self.prefs.pad) {
            (true, true) => Pad::full(metrics, keys),
            (true, false) => Pad::rail(metrics, keys),
            (false, _) => Pad {
                game_area: metrics.screen,
                keys: [None; PLACES],
            },
        }
    }
}
