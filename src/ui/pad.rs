//! The on-screen buttons. The full pad lies beneath the game on a tall screen, and on both sides
//! of it otherwise. Where that would leave the game too little room, a smaller pad is used.

use super::Metrics;
use crate::games::{Key, Slot};
use crate::gfx::{Icon, Layout, Rectangle, rect};
use crate::input::Button;

/// An on-screen button in its place.
#[derive(Clone, Copy)]
pub struct PadKey {
    pub button: Button,
    pub icon: Icon,
    pub area: Rectangle,
}

/// What a key does and shows, before it has a place.
type Face = (Button, Icon);

const LEFT: Face = (Button::Left, Icon::Left);
const DOWN: Face = (Button::Down, Icon::Down);
const RIGHT: Face = (Button::Right, Icon::Right);
const PAUSE: Face = (Button::Start, Icon::Pause);
const SLOTS: [Slot; 4] = [Slot::Up, Slot::First, Slot::Second, Slot::Third];
/// The number of keys: left, down, right, pause and one for each `Slot`.
const PLACES: usize = 8;

/// How the screen is shared between the game and the on-screen buttons.
pub struct Pad {
    /// What is left for the game.
    pub game_area: Rectangle,
    pub keys: Vec<PadKey>,
    /// Free room at the top left, above the directions. It may be empty.
    pub corner: Rectangle,
    /// A free place for one more button.
    pub spare: Option<Rectangle>,
}

impl Pad {
    fn new(game_area: Rectangle, keys: Vec<PadKey>) -> Pad {
        Pad {
            game_area,
            keys,
            corner: Rectangle::zero(),
            spare: None,
        }
    }

    pub fn hidden(m: Metrics) -> Pad {
        Pad::new(m.screen, Vec::new())
    }

    /// Only pause, at the top between the halves of two players.
    pub fn between_players(m: Metrics) -> Pad {
        let side = m.unit.min(m.screen.w() / 6);
        let top = m.stage().inset(0, m.gap / 2).cut_top(side);
        Pad::new(m.screen, place([PAUSE], &[top.centered(side, side)]))
    }

    /// The largest pad that leaves the game room to be played.
    pub fn largest(m: Metrics, keys: &[Key]) -> Pad {
        if m.is_tiny() || m.is_round() {
            return Pad::minimal(m, keys);
        }
        let full = Pad::full(m, keys);
        if full.game_area.shorter_side() * 3 >= m.screen.shorter_side() * 2 {
            return full;
        }
        if keys.iter().any(|key| key.in_menu.is_some()) {
            return Pad::minimal(m, keys);
        }
        // One row of six: left, down, right, the second thumb key, up and pause.
        let mut game_area = m.screen;
        let strip = game_area.cut_bottom(m.unit);
        let slotted = [Slot::Second, Slot::Up].map(|slot| in_slot(keys, slot));
        let faces = [LEFT, DOWN, RIGHT].into_iter();
        let faces = faces.chain(slotted.into_iter().flatten()).chain([PAUSE]);
        let places = [0, 1, 2, 3, 4, 5].map(|at| strip.column(at, 6, 0));
        Pad::new(game_area, place(faces, &places))
    }

    fn full(m: Metrics, keys: &[Key]) -> Pad {
        let mut game_area = m.screen;
        let places = if is_tall(game_area) {
            beneath(&mut game_area, m)
        } else {
            either_side(&mut game_area, m)
        };
        let fixed = [LEFT, DOWN, RIGHT, PAUSE].map(Some).into_iter();
        let faces = fixed.chain(SLOTS.map(|slot| in_slot(keys, slot)));
        let key = |(face, area): (Option<Face>, _)| {
            face.map(|(button, icon)| PadKey { button, icon, area })
        };
        let mut pad = Pad::new(game_area, faces.zip(places).filter_map(key).collect());
        let [left, _, _, pause, up, .., third] = places;
        if is_tall(m.screen) {
            pad.spare = Some(rect(left.x(), pause.y(), pause.w(), pause.h()));
        } else {
            let below_pause = pause.moved(0, pause.h() + m.gap);
            pad.spare = Some(below_pause).filter(|it| it.bottom() < third.y());
            let x = m.stage().x().min(left.x() + m.gap).max(left.x());
            let y = m.screen.y();
            pad.corner = rect(x, y, game_area.x() - x, up.y() - m.gap - y);
        }
        pad
    }

    /// Only pause, and the keys that no gesture replaces.
    pub fn minimal(m: Metrics, keys: &[Key]) -> Pad {
        let kept = keys.iter().filter(|key| key.in_menu.is_some());
        let faces = std::iter::once(PAUSE).chain(kept.map(|key| (key.button, key.icon)));
        let (game_area, places) = if m.is_round() {
            around(m)
        } else {
            along_one_edge(m)
        };
        Pad::new(game_area, place(faces, &places))
    }
}

fn in_slot(keys: &[Key], slot: Slot) -> Option<Face> {
    let key = keys.iter().find(|key| key.slot == slot)?;
    Some((key.button, key.icon))
}

fn place(faces: impl IntoIterator<Item = Face>, places: &[Rectangle]) -> Vec<PadKey> {
    let key = |((button, icon), &area)| PadKey { button, icon, area };
    faces.into_iter().zip(places).map(key).collect()
}

/// The game's area, and three keys along the bottom of a tall screen or the right of another.
fn along_one_edge(m: Metrics) -> (Rectangle, [Rectangle; 3]) {
    let (mut area, tall) = (m.screen, is_tall(m.screen));
    // On a tiny screen, keys grow towards the size of a fingertip if the game can spare it.
    let spare = if tall { area.h() - 128 } else { area.w() - 106 };
    let side = m.unit.max((spare - m.gap).min(40));
    let pitch = side + m.gap;
    let places = if tall {
        let strip = area.cut_bottom(pitch);
        [1, 2, 3].map(|at| rect(strip.right() - at * pitch, strip.y(), side, side))
    } else {
        let strip = area.cut_right(pitch);
        [0, 1, 2].map(|at| rect(strip.x(), strip.y() + m.gap + at * pitch, side, side))
    };
    (area, places)
}

/// A square for the game on a round panel, and three keys between its sides and the rim.
fn around(m: Metrics) -> (Rectangle, [Rectangle; 3]) {
    let diameter = m.panel.shorter_side();
    let side = (diameter / 6).min(m.unit * 3 / 2);
    let reach = diameter * 29 / 60 - side / 2;
    let square = (2 * reach - side).min(m.screen.w());
    let key = m.panel.centered(side, side);
    let places = [(reach, 0), (-reach, 0), (0, reach)].map(|(dx, dy)| key.moved(dx, dy));
    (m.panel.centered(square, square), places)
}

fn is_tall(screen: Rectangle) -> bool {
    screen.h() * 5 >= screen.w() * 6
}

/// Two rows of five: up above left, down and right, and the others under the right thumb.
fn beneath(area: &mut Rectangle, Metrics { unit, gap, .. }: Metrics) -> [Rectangle; PLACES] {
    let side = ((area.w() - 7 * gap) / 5).min(area.h() / 9).max(unit);
    let strip = area.cut_bottom(2 * (side + gap) + gap).inset(gap, gap);
    let pitch = side + gap;
    let first = rect(strip.x(), strip.y(), side, side);
    let left = |column, row| first.moved(column * pitch, row * pitch);
    let right = |column, row| left(column, row).moved(strip.w() + gap - 2 * pitch, 0);
    [
        left(0, 1),
        left(1, 1),
        left(2, 1),
        // Pause keeps away from the keys that are used in haste.
        rect(strip.right() - unit, strip.y(), unit, unit),
        left(1, 0),
        right(0, 1),
        right(1, 1),
        right(0, 0).moved(-pitch / 2, 0),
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
        rect(x, floor - side, side, side).moved(across * pitch / 2, -up * pitch / 2)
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
