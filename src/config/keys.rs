//! The values that each key takes.

use std::collections::BTreeMap;

use toml::de::DeValue;

use super::entries::Entries;
use super::item::{Checked, Item, Mistake};
use crate::Millis;
use crate::gfx::has_glyph;
use crate::input::{Button, key_code};

const LONGEST_TITLE: usize = 40;
const LONGEST_IDLE_SECONDS: u32 = 7 * 24 * 3600;
/// The kernel's `KEY_MAX`.
const LAST_KEY_CODE: u32 = 0x2ff;

pub fn bad_syntax(text: &str, error: &toml::de::Error) -> Mistake {
    let at = error.span().map_or(0, |span| span.start);
    // Pasting from a web page brings curly quotes and no-break spaces, which look right.
    let culprit = text.get(at..).and_then(|rest| rest.chars().next());
    let pasted = culprit.filter(|it| !it.is_ascii() && !it.is_alphanumeric());
    let message = match pasted.map(u32::from) {
        Some(code) => format!("{} (U+{code:04X} is here: retype it)", error.message()),
        None => error.message().to_owned(),
    };
    Mistake { at, message }
}

pub fn matrix(item: Item) -> Checked<[f32; 6]> {
    let advice = "write six numbers, such as [1, 0, 0, 0, 1, 0]";
    let number = |item: Item| {
        let number = item.number().filter(|number| number.abs() <= 1e6);
        number
            .map(|it| it as f32)
            .ok_or_else(|| item.refuse(advice))
    };
    let numbers = (item.list().into_iter().map(number)).collect::<Checked<Vec<_>>>()?;
    let matrix @ [a, b, _, d, e, _] = <[f32; 6]>::try_from(numbers).map_err(|numbers| {
        item.mistake(format!("matrix has {} numbers: write six", numbers.len()))
    })?;
    // Relative, since a panel that uses a sliver of its range has a sound matrix of any scale.
    if (a * e - b * d).abs() <= 1e-5 * (a * e).abs() {
        let message = "this matrix puts all touches on one line: start from [1, 0, 0, 0, 1, 0]";
        return Err(item.mistake(message.into()));
    }
    Ok(matrix)
}

pub fn buttons(entries: &Entries) -> Checked<BTreeMap<Button, Vec<u16>>> {
    let mut buttons = BTreeMap::new();
    let mut owners = BTreeMap::new();
    for button in Button::ALL {
        for item in entries.list(button.name()) {
            let code = key(item)?;
            match owners.insert(code, button) {
                None => buttons.entry(button).or_insert_with(Vec::new).push(code),
                Some(owner) if owner == button => {}
                Some(owner) => return Err(item.refuse(&format!("{} has that key", owner.name()))),
            }
        }
    }
    Ok(buttons)
}

fn key(item: Item) -> Checked<u16> {
    // In quotes, "1" is more likely KEY_1 than code 1, which is Esc.
    let code = match item.value.get_ref() {
        DeValue::String(name) => key_code(name.trim()),
        _ => item.whole(1..=LAST_KEY_CODE).map(|code| code as u16),
    };
    code.ok_or_else(|| {
        item.refuse("use an evdev name such as \"KEY_Z\" or \"BTN_SOUTH\", or a code, 1 to 767")
    })
}

pub fn title(item: Item) -> Checked<String> {
    let title = item.text()?;
    if title.chars().count() > LONGEST_TITLE {
        return Err(item.refuse(&format!("keep to {LONGEST_TITLE} characters")));
    }
    // By number, since the panel that shows this message has the same font.
    match title.chars().zip(1..).find(|&(it, _)| !has_glyph(it)) {
        Some(('\u{300}'..='\u{36f}', place)) => Err(item.mistake(format!(
            "character {place} of the title is a loose accent: type letter and accent as one"
        ))),
        Some((lacking, place)) => Err(item.mistake(format!(
            "the font lacks character {place} of the title (U+{:04X}): choose another",
            u32::from(lacking)
        ))),
        None => Ok(title),
    }
}

pub fn idle_time(item: Item) -> Checked<Option<Millis>> {
    match item.whole(0..=LONGEST_IDLE_SECONDS) {
        Some(seconds) => Ok((seconds > 0).then_some(Millis::from(seconds) * 1000)),
        None if item.is_one_of(&["never", "off", "false"]) => Ok(None),
        None => Err(item.refuse(&format!(
            "choose from 1 to {LONGEST_IDLE_SECONDS}, or \"never\""
        ))),
    }
}
