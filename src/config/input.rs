//! The `[touch]`, `[buttons]` and `[controllers]` sections.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Context;

use super::controllers::read_database;
use super::reader::Reader;
use super::values::{key, matrix_factor};
use crate::files::{may_exist, read_text};
use crate::input::{Button, InputConfig, Pointercal};

const POINTERCAL_LIMIT: u64 = 4 << 10;

pub fn read(file: &mut Reader) -> InputConfig {
    let matrix = matrix(file);
    let pointercal = file.load("touch", "pointercal", |path| {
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
        buttons: key_codes(file),
        mappings: Vec::from_iter(file.load("controllers", "database", read_database)),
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

fn matrix(file: &mut Reader) -> Option<[f32; 6]> {
    let numbers = file.list("touch", "matrix", matrix_factor)?;
    let message = match <[f32; 6]>::try_from(&numbers[..]) {
        // The test is relative, because a correct matrix can have any scale.
        Ok([a, b, _, d, e, _]) if (a * e - b * d).abs() <= 1e-5 * (a * e).abs() => {
            "this matrix puts all touches on one line: start from [1, 0, 0, 0, 1, 0]".into()
        }
        Ok(matrix) => return Some(matrix),
        Err(_) => format!("matrix has {} numbers: write six", numbers.len()),
    };
    file.refuse_latest(message);
    None
}

fn key_codes(file: &mut Reader) -> BTreeMap<Button, Vec<u16>> {
    let mut codes: BTreeMap<Button, Vec<u16>> = BTreeMap::new();
    for button in Button::ALL {
        let keys = file.list("buttons", button.name(), |item| Ok((item.at, key(item)?)));
        for (at, code) in keys.unwrap_or_default() {
            match codes.iter().find(|(_, taken)| taken.contains(&code)) {
                None => codes.entry(button).or_default().push(code),
                Some((&owner, _)) if owner == button => {}
                Some((owner, _)) => {
                    let name = evdev::KeyCode(code);
                    let message = format!("{button} cannot be \"{name:?}\": {owner} has that key");
                    file.report(at, message);
                }
            }
        }
    }
    codes
}
