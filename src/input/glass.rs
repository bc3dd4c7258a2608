//! The screen as touch needs it: its pixels, its millimetres and its turn.

use super::Axis;
use super::transform::{Xy, distance};
use crate::gfx::{Point, Rotation, Size};

/// Hobby panels from 2.8 to 7 inches are all within a fifth of this.
const USUAL_PX_PER_MM: f32 = 6.0;
/// From a large television to a telephone. Drivers that know nothing report sizes beyond it.
const LIKELY_PX_PER_MM: std::ops::RangeInclusive<f32> = 1.0..=25.0;
const LONGEST_SIDE: u32 = 1 << 16;

#[derive(Clone, Copy)]
pub struct Glass {
    pub panel: Size,
    pub px_per_mm: f32,
    millimetres: Option<Size>,
    pub rotation: Rotation,
}

impl Glass {
    pub fn new(panel: Size, millimetres: Option<Size>, rotation: Rotation) -> Self {
        let [width, height] = [panel.width, panel.height].map(|it| it.clamp(1, LONGEST_SIDE));
        Self {
            panel: Size::new(width, height),
            px_per_mm: USUAL_PX_PER_MM,
            millimetres,
            rotation,
        }
    }

    /// Takes its size from the panel, else from the axes of a touchscreen.
    pub fn measure(&mut self, touchscreens: impl Iterator<Item = [Axis; 2]>) {
        let length =
            |axis: Axis| (f64::from(axis.max) - f64::from(axis.min)) / f64::from(axis.resolution);
        let sizes = (self.millimetres.map(extent).into_iter())
            .chain(touchscreens.map(|axes| axes.map(length)));
        // By the diagonal, which is the same if the axes are swapped.
        let diagonal = |size| distance([0.0; 2], size);
        self.px_per_mm = (sizes.filter(|size| !size.contains(&0.0)))
            .map(|size| (diagonal(extent(self.panel)) / diagonal(size)) as f32)
            .find(|density| LIKELY_PX_PER_MM.contains(density))
            .unwrap_or(USUAL_PX_PER_MM);
    }

    /// That length in pixels.
    pub fn mm(&self, millimetres: f64) -> f64 {
        millimetres * f64::from(self.px_per_mm)
    }

    pub fn shorter_side(&self) -> f64 {
        f64::from(self.panel.width.min(self.panel.height))
    }

    /// The panel's pixels at these fractions of its width and height.
    pub fn pixels(&self, [x, y]: Xy) -> Xy {
        let [width, height] = extent(self.panel);
        [x * width, y * height]
    }

    /// Further outside the panel than a calibration that is nearly right would put a finger.
    pub fn is_far_outside(&self, at: Xy) -> bool {
        let mut sides = at.into_iter().zip(extent(self.panel));
        !sides.all(|(at, side)| (-0.25..=1.25).contains(&(at / side)))
    }

    /// The player's pixel nearest to a place in the panel's pixels.
    pub fn seen(&self, at: Xy) -> Point {
        // A whole pixel must not become the one before by a rounding error.
        let [x, y] = at.map(|it| (it + 1e-6) as i32);
        let on_panel = inside(Point::new(x, y), self.panel);
        self.rotation.to_picture(on_panel, self.panel)
    }

    pub fn nearest_seen(&self, at: Point) -> Point {
        inside(at, self.rotation.picture_size(self.panel))
    }
}

fn extent(size: Size) -> Xy {
    [size.width, size.height].map(f64::from)
}

fn inside(at: Point, size: Size) -> Point {
    let (right, bottom) = (size.width as i32 - 1, size.height as i32 - 1);
    Point::new(at.x.clamp(0, right), at.y.clamp(0, bottom))
}
