//! Affine maps from a touchscreen's raw values to positions on the panel.

use crate::input::Axis;

/// A position with fractions, in raw units or in pixels.
pub type Xy = [f64; 2];

/// The move that leads from one position to another.
pub fn step(from: Xy, to: Xy) -> Xy {
    [to[0] - from[0], to[1] - from[1]]
}

pub fn length([x, y]: Xy) -> f64 {
    (x * x + y * y).sqrt()
}

pub fn distance(from: Xy, to: Xy) -> f64 {
    length(step(from, to))
}

/// An affine map: a row for x and one for y, each the weights of raw x, raw y and 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform(pub [[f64; 3]; 2]);

impl Transform {
    pub fn apply(&self, [x, y]: Xy) -> Xy {
        self.0.map(|[a, b, c]| a * x + b * y + c)
    }

    /// libinput's matrix works on fractions of the declared ranges.
    pub fn from_matrix(matrix: [f32; 6], axes: [Axis; 2]) -> Self {
        // A raw value stands for the middle of its step, so that mirroring loses no pixel.
        let [(x_scale, x_offset), (y_scale, y_offset)] = axes.map(|axis| {
            let step = 1.0 / (axis.span() + axis.span().signum());
            (step, step.abs() / 2.0 - f64::from(axis.min) * step)
        });
        let [a, b, c, d, e, f] = matrix.map(f64::from);
        let rows = [[a, b, c], [d, e, f]];
        Self(rows.map(|[x, y, one]| [x * x_scale, y * y_scale, x * x_offset + y * y_offset + one]))
    }

    /// The least-squares fit of `raw` onto `wanted`. `None` if `raw` lies along one line.
    pub fn fit(raw: &[Xy], wanted: &[Xy]) -> Option<Self> {
        let column = |points: &[Xy], index: usize| {
            let mean = points.iter().map(|it| it[index]).sum::<f64>() / points.len() as f64;
            let centred: Vec<_> = points.iter().map(|it| it[index] - mean).collect();
            (centred, mean)
        };
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        let ((x, x_mean), (y, y_mean)) = (column(raw, 0), column(raw, 1));
        let (xx, xy, yy) = (dot(&x, &x), dot(&x, &y), dot(&y, &y));
        let determinant = xx * yy - xy * xy;
        (determinant > xx * yy / 10.0).then(|| {
            Self([0, 1].map(|index| {
                let (w, w_mean) = column(wanted, index);
                let (xw, yw) = (dot(&x, &w), dot(&y, &w));
                let a = (xw * yy - yw * xy) / determinant;
                let b = (yw * xx - xw * xy) / determinant;
                [a, b, w_mean - a * x_mean - b * y_mean]
            }))
        })
    }
}

/// A touchscreen's calibration. Its results are fractions of the panel's size, or pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TouchMap {
    Fractions(Transform),
    Pixels(Transform),
}
