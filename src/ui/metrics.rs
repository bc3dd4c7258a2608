//! Every length in the menus follows from the size of the screen.

use crate::gfx::{Layout, Point, Rectangle, Size};

#[derive(Clone, Copy, Default)]
pub struct Metrics {
    pub screen: Rectangle,
    /// The side of the smallest target: 40 px at 240×240.
    pub unit: i32,
    pub gap: i32,
    pub radius: i32,
    /// Sizes of type.
    pub small: i32,
    pub body: i32,
    pub title: i32,
}

impl Metrics {
    pub fn of(size: Size) -> Self {
        let screen = Rectangle::new(Point::zero(), size);
        let side = screen.shorter_side();
        let unit = (16 + side / 10).min(side / 6).max(1);
        Metrics {
            screen,
            unit,
            gap: (unit + 2) / 10 + unit / 60 * unit / 32,
            radius: unit / 5,
            small: unit * 28 / 100,
            body: unit * 36 / 100,
            title: unit / 2,
        }
    }

    /// The part of the screen that a page uses, so that its lines stay short on a wide screen.
    pub fn column(&self) -> Rectangle {
        let width = self.screen.w().min(self.unit * 10);
        self.screen.centered(width, self.screen.h())
    }
}
