//! A rectangle by its edges, which is what clipping wants.

use super::{Point, Rectangle, Rotation, Size, rect};

/// Far outside any screen, and small enough that products of coordinates fit an `i32`.
const FAR: i32 = 1 << 14;

/// `right` and `bottom` are the first column and row past it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    pub fn of(size: Size) -> Self {
        Self::new(0, 0, size.width as i32, size.height as i32)
    }

    pub fn w(self) -> i32 {
        self.right - self.left
    }

    pub fn h(self) -> i32 {
        self.bottom - self.top
    }

    pub fn size(self) -> Size {
        Size::new(self.w() as u32, self.h() as u32)
    }

    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self::new(
            self.left + dx,
            self.top + dy,
            self.right + dx,
            self.bottom + dy,
        )
    }

    pub fn inset(self, dx: i32, dy: i32) -> Self {
        Self::new(
            self.left + dx,
            self.top + dy,
            self.right - dx,
            self.bottom - dy,
        )
    }

    pub fn clipped(self, to: Self) -> Self {
        Self {
            left: self.left.max(to.left),
            top: self.top.max(to.top),
            right: self.right.min(to.right),
            bottom: self.bottom.min(to.bottom),
        }
    }

    /// Neither may be empty.
    pub fn overlaps(self, other: Self) -> bool {
        self.top < other.bottom
            && other.top < self.bottom
            && self.left < other.right
            && other.left < self.right
    }

    /// Where this part of a picture of that size lies once the picture is turned.
    pub fn turned(self, rotation: Rotation, picture: Size) -> Self {
        let (w, h) = (picture.width as i32, picture.height as i32);
        let Self {
            left,
            top,
            right,
            bottom,
        } = self;
        match rotation {
            Rotation::Deg0 => self,
            Rotation::Deg90 => Self::new(h - bottom, left, h - top, right),
            Rotation::Deg180 => Self::new(w - right, h - bottom, w - left, h - top),
            Rotation::Deg270 => Self::new(top, w - right, bottom, w - left),
        }
    }
}

impl From<Rectangle> for Area {
    fn from(rect: Rectangle) -> Self {
        let Point { x, y } = rect.top_left;
        let (left, top) = (x.clamp(-FAR, FAR), y.clamp(-FAR, FAR));
        let length = |length: u32| length.min(2 * FAR as u32) as i32;
        Self::new(
            left,
            top,
            left + length(rect.size.width),
            top + length(rect.size.height),
        )
    }
}

impl From<Area> for Rectangle {
    fn from(area: Area) -> Self {
        rect(area.left, area.top, area.w(), area.h())
    }
}
