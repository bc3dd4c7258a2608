//! One touchscreen between two players.

use crate::gfx::{Layout, Point, Rectangle};

/// Which player: 0 or 1. A game for one player ignores it.
pub type Seat = usize;

/// The part of the screen that each seat touches.
#[derive(Clone, Copy)]
pub struct Halves(pub [Rectangle; 2]);

impl Halves {
    /// The first player is at the left.
    pub fn side_by_side(area: Rectangle) -> Halves {
        Halves([0, 1].map(|seat| area.column(seat, 2, 0)))
    }

    /// The first player is at the top.
    pub fn stacked(area: Rectangle) -> Halves {
        Halves([0, 1].map(|seat| area.row(seat, 2, 0)))
    }

    /// A point outside both halves belongs to the nearer one.
    pub fn seat_at(&self, point: Point) -> Seat {
        let [first, second] = self.0;
        Seat::from(if second.x() > first.x() {
            point.x >= second.x()
        } else {
            point.y >= second.y()
        })
    }
}
