//! Reads single values. Letter case does not count, nor do quotes around a number or a flag.
//!
//! An error says what to write instead. The reader adds the key and the value to it.

use toml::Spanned;
use toml::de::DeValue;
use unicode_normalization::UnicodeNormalization;

use crate::Millis;
use crate::gfx::{Rgb888, Rotation, Size, rgb};
use crate::input::key_code;

const LONGEST_TITLE: usize = 40;
const LONGEST_IDLE_SECONDS: u32 = 7 * 24 * 3600;
/// The kernel's `KEY_MAX`.
const LAST_KEY_CODE: u32 = 0x2ff;

/// What stands after a key's `=`, or one item of a list there.
pub struct Value {
    /// Its offset in the file.
    pub at: usize,
    /// The value as it was typed.
    pub source: String,
    /// A string, a number or a flag as text. It is empty for a list, a table or a date.
    pub word: String,
    list: Option<Vec<Value>>,
}

impl Value {
    /// `statement` is the text that was parsed, and `start` is its offset in the file.
    pub fn new(value: &Spanned<DeValue>, statement: &str, start: usize) -> Value {
        let word = match value.get_ref() {
            DeValue::String(text) => text.trim().into(),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| number.to_string(), |number| number.to_string()),
            DeValue::Float(number) => number.as_str().into(),
            DeValue::Boolean(flag) => flag.to_string(),
            _ => String::new(),
        };
        let item = |it| Value::new(it, statement, start);
        let items = value.get_ref().as_array();
        Value {
            at: start + value.span().start,
            source: statement[value.span()].into(),
            word,
            list: items.map(|items| items.iter().map(item).collect()),
        }
    }

    pub fn items(&self) -> &[Value] {
        self.list.as_deref().unwrap_or(std::slice::from_ref(self))
    }

    /// The offset and the message for a key that cannot have this value.
    pub fn refusal(&self, key: &str, advice: &str) -> (usize, String) {
        let found = match self.list {
            Some(_) => "a list".into(),
            None if self.is_quoted() => quoted(&self.word),
            None => quoted(&self.source),
        };
        (self.at, format!("{key} cannot be {found}: {advice}"))
    }

    fn is_quoted(&self) -> bool {
        self.source.starts_with(['"', '\''])
    }
}

/// Shortens the user's text for a message, and escapes what a terminal would act on.
pub fn quoted(text: &str) -> String {
    let mut short: String = text.chars().take(24).collect();
    if short.len() < text.len() {
        short += "...";
    }
    format!("{short:?}")
}

/// The value that belongs to `name`. The error lists the names.
pub fn choose<'a, T>(
    name: &str,
    choices: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T, String> {
    let mut names = Vec::new();
    for (choice, value) in choices {
        if choice.eq_ignore_ascii_case(name) {
            return Ok(value);
        }
        if !names.contains(&choice) {
            names.push(choice);
        }
    }
    Err(format!("choose from {}", names.join(", ")))
}

pub fn flag(value: &Value) -> Result<bool, String> {
    choose(&value.word, [("true", true), ("false", false)])
}

/// Reads a whole number from `min` to `max`.
pub fn whole(min: u32, max: u32) -> impl Fn(&Value) -> Result<u32, String> {
    move |value| match value.word.parse::<f64>() {
        Ok(number) if number.fract() == 0.0 && (min.into()..=max.into()).contains(&number) => {
            Ok(number as u32)
        }
        _ => Err(format!("choose from {min} to {max}")),
    }
}

/// Reads a percentage of at least `min`.
pub fn percent(min: u32) -> impl Fn(&Value) -> Result<u8, String> {
    move |value| whole(min, 100)(value).map(|number| number as u8)
}

pub fn text(value: &Value) -> Result<String, String> {
    if value.word.is_empty() {
        Err("write some text in quotes, or leave the key out".into())
    } else if value.word.contains(char::is_control) {
        Err("leave out tabs and line breaks, and write a backslash twice".into())
    } else {
        Ok(value.word.clone())
    }
}

/// Text for the panel. Each letter is joined with its accents, as the fonts have them.
pub fn title(value: &Value) -> Result<String, String> {
    let title: String = text(value)?.nfc().collect();
    if title.chars().count() > LONGEST_TITLE {
        return Err(format!("keep to {LONGEST_TITLE} characters"));
    }
    Ok(title)
}

pub fn rotation(value: &Value) -> Result<Rotation, String> {
    let names = ["0", "90", "180", "270"];
    choose(&value.word, names.into_iter().zip(Rotation::ALL))
}

pub fn resolution(value: &Value) -> Result<Size, String> {
    let side = |text: &str| text.trim().parse::<u16>().ok().filter(|&side| side > 0);
    let sides = value.word.split_once(['x', 'X', '×']);
    match sides.map(|(width, height)| (side(width), side(height))) {
        Some((Some(width), Some(height))) => Ok(Size::new(width.into(), height.into())),
        _ => Err("write a width and a height, such as \"1280x720\"".into()),
    }
}

pub fn color(value: &Value) -> Result<Rgb888, String> {
    let digits = value.word.trim_start_matches('#');
    let is_hex = digits.len() == 6 && digits.chars().all(|it| it.is_ascii_hexdigit());
    match u32::from_str_radix(digits, 16) {
        Ok(number) if is_hex && value.is_quoted() => Ok(rgb(number)),
        _ => Err("write six hex digits in quotes, such as \"#c0392b\"".into()),
    }
}

pub fn key(value: &Value) -> Result<u16, String> {
    // In quotes, "1" more likely means KEY_1 than code 1, which is Esc.
    let code = if value.is_quoted() {
        key_code(&value.word)
    } else {
        whole(1, LAST_KEY_CODE)(value).ok().map(|code| code as u16)
    };
    code.ok_or_else(|| {
        "use an evdev name such as \"KEY_Z\" or \"BTN_SOUTH\", or a code, 1 to 767".into()
    })
}

pub fn matrix_factor(value: &Value) -> Result<f32, String> {
    match value.word.parse::<f32>() {
        Ok(number) if number.abs() <= 1e6 => Ok(number),
        _ => Err("write six numbers, such as [1, 0, 0, 0, 1, 0]".into()),
    }
}

/// `None` is never.
pub fn idle_time(value: &Value) -> Result<Option<Millis>, String> {
    match whole(0, LONGEST_IDLE_SECONDS)(value) {
        Ok(seconds) => Ok((seconds > 0).then_some(Millis::from(seconds) * 1000)),
        Err(_) => choose(&value.word, ["never", "off", "false"].map(|it| (it, None)))
            .map_err(|_| format!("choose from 1 to {LONGEST_IDLE_SECONDS}, or \"never\"")),
    }
}
