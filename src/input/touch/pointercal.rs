//! tslib's calibration file.

use anyhow::{anyhow, ensure};

use super::transform::{TouchMap, Transform};

const FIX: &str = "run ts_calibrate again, or calibrate in the settings instead";

/// A touch calibration from tslib's file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointercal(pub(super) TouchMap);

impl Pointercal {
    /// Reads `a b c d e f s [width height [rotation]]`. The rotation is ignored: the other
    /// numbers give pixels of the unrotated panel, and we apply our own rotation to those.
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let numbers = text.split_whitespace().map(|word| {
            let shown = word.escape_debug().to_string();
            let refusal = |_| anyhow!("\"{shown:.20}\" is not a whole number: {FIX}");
            word.parse::<i64>().map_err(refusal)
        });
        let numbers = numbers.collect::<anyhow::Result<Vec<_>>>()?;
        ensure!(
            matches!(numbers.len(), 7 | 9 | 10),
            "a pointercal has 7, 9 or 10 numbers (a b c d e f s [width height [rotation]]), \
             and this has {}: {FIX}",
            numbers.len()
        );
        let [a, b, c, d, e, f, divisor] = std::array::from_fn(|index| numbers[index]);
        ensure!(divisor != 0, "the seventh number, the divisor, is 0: {FIX}");
        ensure!(
            i128::from(a) * i128::from(e) != i128::from(b) * i128::from(d),
            "every touch would land on one point or line: {FIX}"
        );
        // This is the size of the screen that the calibration was made on.
        let size = numbers.get(7..9).map(|size| [size[0], size[1]]);
        ensure!(
            size.iter().flatten().all(|&side| side >= 0),
            "the geometry's width or height is negative: {FIX}"
        );
        let transform = |[width, height]: [i64; 2]| {
            let row = |row: [i64; 3], side| row.map(|it| it as f64 / divisor as f64 / side as f64);
            Transform([row([a, b, c], width), row([d, e, f], height)])
        };
        Ok(Self(match size.filter(|size| !size.contains(&0)) {
            Some(size) => TouchMap::Fractions(transform(size)),
            None => TouchMap::Pixels(transform([1, 1])),
        }))
    }
}
