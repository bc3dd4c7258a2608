//! One TOML value, read forgivingly, with its place in the file for when it is wrong.

use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::DeValue;

pub struct Mistake {
    /// An offset in the text.
    pub at: usize,
    pub message: String,
}

pub type Checked<T> = Result<T, Mistake>;

#[derive(Clone, Copy)]
pub struct Item<'a> {
    /// The key that the value, or the list around it, stands under.
    pub key: &'a str,
    pub value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Item<'a> {
    pub fn mistake(self, message: String) -> Mistake {
        let at = self.value.span().start;
        Mistake { at, message }
    }

    /// Says what was found, and then what is wanted.
    pub fn refuse(self, advice: &str) -> Mistake {
        let found = match self.value.get_ref() {
            DeValue::Array(_) => "a list".into(),
            DeValue::Table(_) => "a section".into(),
            DeValue::Datetime(_) => "a date".into(),
            _ => quoted(&self.word().unwrap_or_default()),
        };
        self.mistake(format!("{} cannot be {found}: {advice}", self.key))
    }

    /// A single value as text, so that quotes around a number, or none around 2048, do not matter.
    pub fn word(self) -> Option<String> {
        Some(match self.value.get_ref() {
            DeValue::String(text) => text.trim().to_owned(),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| number.to_string(), |number| number.to_string()),
            DeValue::Float(number) => number.as_str().to_owned(),
            DeValue::Boolean(flag) => flag.to_string(),
            _ => return None,
        })
    }

    pub fn text(self) -> Checked<String> {
        (self.word().filter(|word| !word.is_empty()))
            .ok_or_else(|| self.refuse("write some text in quotes, or leave the key out"))
    }

    pub fn number(self) -> Option<f64> {
        self.word()?.parse().ok().filter(|it: &f64| it.is_finite())
    }

    pub fn whole(self, range: RangeInclusive<u32>) -> Option<u32> {
        let number = self.number()?;
        let whole = number as u32;
        (f64::from(whole) == number && range.contains(&whole)).then_some(whole)
    }

    pub fn is_one_of(self, words: &[&str]) -> bool {
        (self.word()).is_some_and(|word| words.iter().any(|it| it.eq_ignore_ascii_case(&word)))
    }

    /// The value that goes with the name that was written, in any letter case.
    pub fn choice<T>(self, choices: impl IntoIterator<Item = (&'a str, T)>) -> Checked<T> {
        let mut names = Vec::new();
        for (name, value) in choices {
            if self.is_one_of(&[name]) {
                return Ok(value);
            }
            names.push(name);
        }
        Err(self.refuse(&format!("choose from {}", names.join(", "))))
    }

    pub fn flag(self) -> Checked<bool> {
        self.choice([("true", true), ("false", false)])
    }

    /// A single value is a list of one.
    pub fn list(self) -> Vec<Item<'a>> {
        match self.value.get_ref() {
            DeValue::Array(values) => values.iter().map(|value| Item { value, ..self }).collect(),
            _ => vec![self],
        }
    }
}

/// Short, and with nothing in it that a terminal would act on.
pub fn quoted(text: &str) -> String {
    let mut short: String = text.chars().take(24).collect();
    if short.len() < text.len() {
        short += "...";
    }
    format!("{short:?}")
}
