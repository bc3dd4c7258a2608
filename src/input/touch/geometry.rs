//! The panel's size, pixel density and rotation.

use super::transform::{TouchMap, Xy, length};
use crate::gfx::{Point, Rotation, Size};
use crate::input::Axis;

/// Hobby panels from 2.8 to 7 inches are all within 20% of this.
const USUAL_PX_PER_MM: f32 = 6.0;
/// From a large television to a telephone. A size outside this range is a placeholder.
const LIKELY_PX_PER_MM: std::ops::RangeInclusive<f32> = 1.0..=25.0;
const LONGEST_SIDE: u32 = 1 << 16;

/// Converts between the panel's pixels, the picture's pixels and millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PanelGeometry {
    pub panel: Size,
    pub px_per_mm: f32,
    millimetres: Option<Size>,
    pub rotation: Rotation,
}

impl Default for PanelGeometry {
    fn default() -> Self {
        Self::new(Size::zero(), None, Rotation::Deg0)
    }
}

impl PanelGeometry {
    pub fn new(panel: Size, millimetres: Option<Size>, rotation: Rotation) -> Self {
        let [width, height] = [panel.width, panel.height].map(|it| it.clamp(1, LONGEST_SIDE));
        Self {
            panel: Size::new(width, height),
            px_per_mm: USUAL_PX_PER_MM,
            millimetres,
            rotation,
        }
    }

    /// Uses the panel's physical size if it is known, else a touchscreen's.
    pub fn estimate_density(&mut self, touchscreens: impl Iterator<Item = [Axis; 2]>) {
        let declared = self.millimetres.map(extent);
        let sensed = touchscreens.map(|axes| axes.map(|it| it.span() / f64::from(it.resolution)));
        let sizes = declared.into_iter().chain(sensed);
        // Diagonals are compared, because the axes may be swapped.
        self.px_per_mm = sizes
            .filter(|size| !size.contains(&0.0))
            .map(|size| (length(extent(self.panel)) / length(size)) as f32)
            .find(|density| LIKELY_PX_PER_MM.contains(density))
            .unwrap_or(USUAL_PX_PER_MM);
    }

    /// Converts millimetres to pixels.
    pub fn mm(&self, millimetres: f64) -> f64 {
        millimetres * f64::from(self.px_per_mm)
    }

    pub fn shorter_side(&self) -> f64 {
        f64::from(self.panel.width.min(self.panel.height))
    }

    /// Converts fractions of the panel's width and height to its pixels.
    pub fn pixels(&self, [x, y]: Xy) -> Xy {
        let [width, height] = extent(self.panel);
        [x * width, y * height]
    }

    /// Converts a touchscreen's raw values to the panel's pixels.
    pub(super) fn locate(&self, raw: Xy, map: TouchMap) -> Xy {
        match map {
            TouchMap::Pixels(transform) => transform.apply(raw),
            TouchMap::Fractions(transform) => self.pixels(transform.apply(raw)),
        }
    }

    /// Whether a position is so far outside the panel that the calibration must be wrong.
    pub fn is_far_outside(&self, at: Xy) -> bool {
        let mut sides = at.into_iter().zip(extent(self.panel));
        !sides.all(|(at, side)| (-0.25..=1.25).contains(&(at / side)))
    }

    /// Converts a position on the panel to the nearest pixel of the rotated picture.
    pub fn picture_pixel(&self, at: Xy) -> Point {
        // Without the small offset, 4.9999999 would become pixel 4.
        let [x, y] = at.map(|it| (it + 1e-6) as i32);
        let on_panel = inside(Point::new(x, y), self.panel);
        self.rotation.to_picture(on_panel, self.panel)
    }

    pub fn clamp(&self, at: Point) -> Point {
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
