//! Every length in the menus follows from the size and shape of the panel.

use crate::gfx::{Layout, MIN_TEXT_SIZE, Point, Rectangle, Size};

/// The lengths and type sizes that suit a panel, in pixels.
#[derive(Clone, Copy, Default)]
pub struct Metrics {
    pub panel: Rectangle,
    /// The part of the panel that is sure to be visible: on a round one, the largest square.
    pub screen: Rectangle,
    /// The side of the smallest target: 40 px at 240×240.
    pub unit: i32,
    pub gap: i32,
    pub radius: i32,
    /// Font sizes.
    pub small: i32,
    pub body: i32,
    pub title: i32,
}

impl Metrics {
    pub fn of(size: Size, round: bool) -> Self {
        let panel = Rectangle::new(Point::zero(), size);
        // The side of a square inside a circle is the diameter divided by √2.
        let square = panel.shorter_side() * 703 / 1000;
        let screen = if round {
            panel.centered(square, square)
        } else {
            panel
        };
        let side = screen.shorter_side();
        // Beyond 480 px a screen is larger rather than finer, so it should show more rows.
        let unit = 16 + side.min(480) / 10 + (side - 480).max(0) / 12;
        let unit = unit.min(side / 6).max(1);
        // Chinese is only just readable at the smallest size, so few screens use it.
        let least = MIN_TEXT_SIZE + i32::from(side >= 160);
        Metrics {
            panel,
            screen,
            unit,
            gap: (unit + 2) / 10 + unit / 60 * unit / 40,
            radius: unit / 5,
            small: (unit * 28 / 100).max(least),
            body: (unit * 36 / 100).max(least + 1),
            title: (unit / 2).max(least + 3),
        }
    }

    pub fn is_round(&self) -> bool {
        self.screen != self.panel
    }

    /// Type cannot shrink with a screen under 240 px, so margins and decoration must give way.
    pub fn is_tiny(&self) -> bool {
        self.screen.shorter_side() < 240
    }

    /// The space around and between panels.
    pub fn margin(&self) -> i32 {
        self.gap + (self.screen.shorter_side() - 200).max(0) / 28
    }

    /// The margin for the sides on which a tiny screen has no room for one.
    pub fn optional_margin(&self) -> i32 {
        if self.is_tiny() { 0 } else { self.margin() }
    }

    /// The width that a wide layout uses. It keeps clear of the edges, which a television hides.
    pub fn stage(&self) -> Rectangle {
        let side = self.screen.shorter_side();
        let overscan = if side >= 700 { side / 40 } else { 0 };
        let width = self.screen.w().min(self.screen.h() * 2);
        let middle = self.screen.centered(width, self.screen.h());
        middle.inset(2 * overscan, overscan)
    }

    /// The part of the screen that a page uses, so that its lines stay short on a wide screen.
    pub fn column(&self) -> Rectangle {
        let stage = self.stage();
        stage.centered(stage.w().min(self.unit * 12), stage.h())
    }
}
