//! A skyline under a sky of flat bands. It is made of plain rectangles, so it is sharp at any
//! size, has no gradient for a 16-bit panel to spoil, and costs nothing while it stands still.

use crate::gfx::{BLACK, Blend, Layout, Rectangle, Rgb888, Scene, WHITE, rect, rgb};

const BANDS: i32 = 10;
const STARS: i32 = 16;

/// The width and the height of each building, in cells. The rows repeat across a wide screen.
const FAR_ROW: [(i32, i32); 9] = [
    (3, 6),
    (2, 11),
    (2, 7),
    (4, 10),
    (2, 12),
    (3, 7),
    (5, 6),
    (3, 8),
    (4, 9),
];
const NEAR_ROW: [(i32, i32); 8] = [
    (5, 4),
    (4, 2),
    (3, 6),
    (5, 3),
    (3, 5),
    (6, 2),
    (3, 7),
    (4, 4),
];

/// An hour of the day in the city.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    top: Rgb888,
    horizon: Rgb888,
    /// The far buildings. The near ones are darker.
    haze: Rgb888,
    /// A bright colour of this hour, for the rim of a well. None is red, which means danger.
    pub glow: Rgb888,
    /// The sun or the moon: its colour, and how far across and down the screen it is, in percent.
    disc: Option<(Rgb888, i32, i32)>,
}

/// Dusk, night, aurora, dawn, morning, lagoon, neon and ember.
const HOURS: [Sky; 8] = [
    Sky::new(0x1C1646, 0xE8606A, 0x482868, 0xC898F0).with_disc(0xFFD078, 87, 56),
    Sky::new(0x080C28, 0x27508F, 0x182C60, 0x6098F0).with_disc(0xE8ECFF, 87, 27),
    Sky::new(0x06202E, 0x1FA88A, 0x104858, 0x30C8A0),
    Sky::new(0x232A66, 0xFFAB6B, 0x684880, 0xFFC8A0).with_disc(0xFFF0C0, 87, 60),
    Sky::new(0x0C2460, 0x58B8F0, 0x305898, 0x98D8FF).with_disc(0xFFF8D8, 87, 34),
    Sky::new(0x081838, 0x20C0D8, 0x104870, 0x68E0F0),
    Sky::new(0x200838, 0xF040C0, 0x501878, 0xE080FF).with_disc(0x78F0FF, 87, 50),
    Sky::new(0x280810, 0xFF7820, 0x602028, 0xFFB060).with_disc(0xFFE0A0, 87, 58),
];

impl Sky {
    pub const DUSK: &Sky = &HOURS[0];

    /// The night, with its moon where a table of scores leaves it in view.
    pub const NIGHT: &Sky = &HOURS[1].with_disc(0xE8ECFF, 10, 26);

    const fn new(top: u32, horizon: u32, haze: u32, glow: u32) -> Sky {
        Sky {
            top: rgb(top),
            horizon: rgb(horizon),
            haze: rgb(haze),
            glow: rgb(glow),
            disc: None,
        }
    }

    const fn with_disc(self, color: u32, right: i32, down: i32) -> Sky {
        let disc = Some((rgb(color), right, down));
        Sky { disc, ..self }
    }

    /// The hour moves on with each level, from dusk at level 1, and comes round again.
    pub fn at_level(level: u32) -> &'static Sky {
        &HOURS[level.saturating_sub(1) as usize % HOURS.len()]
    }

    /// For a screen full of panels, between which the sun or moon would show only as slivers.
    pub fn without_disc(&self) -> Sky {
        Sky {
            disc: None,
            ..*self
        }
    }

    /// The upper bands stay dark, so that text can stand on them.
    fn band(&self, index: i32) -> Rgb888 {
        self.top.mix(self.horizon, (index * (index + 3) * 2) as u8)
    }
}

pub fn draw(scene: &mut Scene, panel: Rectangle, sky: &Sky) {
    let (w, h) = (panel.w(), panel.h());
    let cell = (w.max(h) / 54).max(4);
    let mut air = panel;
    air.cut_bottom(3 * cell);
    for index in 0..BANDS {
        scene.fill(air.row(index, BANDS, 0), sky.band(index));
    }
    let (star, light) = ((cell / 6).max(1), sky.top.mix(WHITE, 150));
    for index in 1..=STARS {
        // Squares and primes scatter them without a random generator.
        let (x, y) = (index * 379 % 1000, (index * index * 61 + index * 17) % 400);
        scene.fill(rect(w * x / 1000, h * y / 1000, star, star), light);
    }
    // Only a wide screen has room for it away from the text.
    if let Some((color, right, down)) = sky.disc.filter(|_| w * 2 >= h * 3) {
        let middle = rect(w * right / 100, h * down / 100, 0, 0);
        let step = cell * 5 / 8;
        for (across, up) in [(2, 5), (4, 4), (5, 2)] {
            scene.fill(middle.inset(-across * step, -up * step), color);
        }
    }
    for building in skyline(panel, cell, &FAR_ROW) {
        scene.fill(building.moved(0, -3 * cell), sky.haze);
    }
    let near = sky.haze.mix(sky.top, 128).mix(BLACK, 64);
    scene.fill({ panel }.cut_bottom(3 * cell), near);
    let (pane, lamp) = ((cell / 2).max(1), near.mix(rgb(0xFFD078), 170));
    for (index, building) in (0..).zip(skyline(panel, cell, &NEAR_ROW)) {
        let building = building.moved(0, -2 * cell);
        scene.fill(building, near);
        let (columns, floors) = (building.w() / cell - 1, building.h() / cell);
        for lit in 0..(floors + 1) / 2 {
            let x = 1 + (index + lit * lit * 3) % columns;
            let y = 1 + 2 * lit + (index + lit) % 2;
            let window = rect(building.x() - pane / 2, building.y(), pane, pane);
            scene.fill(window.moved(x * cell, y * cell), lamp);
        }
    }
}

/// Buildings side by side along the bottom of the panel.
fn skyline(panel: Rectangle, cell: i32, row: &[(i32, i32)]) -> impl Iterator<Item = Rectangle> {
    row.iter().cycle().scan(0, move |x, &(w, h)| {
        let building = rect(*x, panel.bottom() - h * cell, w * cell, h * cell);
        *x = building.right();
        (building.x() < panel.right()).then_some(building)
    })
}

#[cfg(test)]
mod tests {
    use embedded_graphics::pixelcolor::Rgb565;

    use super::*;
    use crate::theme::{DARK, contrast};

    #[test]
    fn on_a_16_bit_panel_text_can_stand_on_the_upper_half() {
        let rounded = |color| Rgb888::from(Rgb565::from(color));
        for sky in &HOURS {
            for band in (0..BANDS / 2).map(|index| rounded(sky.band(index))) {
                for ink in [DARK.text, DARK.muted, DARK.accent, DARK.players[0]] {
                    assert!(contrast(rounded(ink), band) >= 4.5, "{ink:?} in {sky:?}");
                }
            }
        }
    }
}
