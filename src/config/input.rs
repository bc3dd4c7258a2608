//! The `[touch]`, `[buttons]` and `[controllers]` sections.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Context;

use super::controllers::read_database;
use super::mistakes::{Mistake, Mistakes};
use super::schema::{Controllers, List, Touch};
use super::values::{Factor, KeyCode};
use crate::files::{may_exist, read_text};
use crate::input::{Button, InputConfig, Pointercal};

const POINTERCAL_LIMIT: u64 = 4 << 10;

pub fn build(
    touch: Touch,
    buttons: BTreeMap<Button, List<KeyCode>>,
    controllers: Controllers,
    folder: &Path,
    mistakes: &mut Mistakes,
) -> InputConfig {
    let matrix = mistakes.check(touch.matrix, matrix);
    let pointercal = mistakes.load(touch.pointercal, folder, |path| {
        if matrix.is_some() && !may_exist(path) {
            log::warn!("{} does not exist: the matrix is used", path.display());
            return Ok(None);
        }
        read_pointercal(path).map(Some)
    });
    let pointercal = pointercal.flatten();
    InputConfig {
        matrix: matrix.filter(|_| pointercal.is_none()),
        pointercal,
        buttons: key_codes(buttons, mistakes),
        mappings: Vec::from_iter(mistakes.load(controllers.database, folder, read_database)),
    }
}

/// Uses the system's tslib calibration, unless the configuration has one.
///
/// System images often ship an empty or broken file there, so an error is only logged.
pub fn add_system_pointercal(input: &mut InputConfig, path: &Path) {
    let has_content = path.metadata().is_ok_and(|file| file.len() > 0);
    if input.matrix.is_none() && input.pointercal.is_none() && has_content {
        input.pointercal = read_pointercal(path)
            .inspect_err(|error| log::warn!("{error:#}; touch goes without it"))
            .ok();
    }
}

fn read_pointercal(path: &Path) -> anyhow::Result<Pointercal> {
    Pointercal::parse(&read_text(path, POINTERCAL_LIMIT)?).context(path.display().to_string())
}

fn matrix(list: List<Factor>) -> Result<[f32; 6], Mistake> {
    let numbers: Vec<_> = list.get_ref().iter().map(|it| it.get_ref().0).collect();
    let Ok(matrix @ [a, b, _, d, e, _]) = <[f32; 6]>::try_from(&numbers[..]) else {
        let message = format!("matrix has {} numbers: write six", numbers.len());
        return Err(Mistake::about(&list, message));
    };
    // The test is relative, because a correct matrix can have any scale.
    if (a * e - b * d).abs() <= 1e-5 * (a * e).abs() {
        let message = "this matrix puts all touches on one line: start from [1, 0, 0, 0, 1, 0]";
        return Err(Mistake::about(&list, message));
    }
    Ok(matrix)
}

fn key_codes(
    buttons: BTreeMap<Button, List<KeyCode>>,
    mistakes: &mut Mistakes,
) -> BTreeMap<Button, Vec<u16>> {
    let mut owners: BTreeMap<u16, Button> = BTreeMap::new();
    let mut codes: BTreeMap<Button, Vec<u16>> = BTreeMap::new();
    for (button, keys) in buttons {
        for key in keys.get_ref() {
            let code = key.get_ref().0;
            match owners.get(&code) {
                None => {
                    owners.insert(code, button);
                    codes.entry(button).or_default().push(code);
                }
                Some(&owner) if owner == button => {}
                Some(owner) => {
                    let (button, owner) = (button.name(), owner.name());
                    let name = evdev::KeyCode(code);
                    let message = format!("{button} cannot be \"{name:?}\": {owner} has that key");
                    mistakes.add(Mistake::about(key, message));
                }
            }
        }
    }
    codes
}
