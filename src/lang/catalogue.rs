//! A parsed Fluent catalogue, and the checks on one that comes from a file.

use anyhow::{Context, bail};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentError, FluentResource};
use fluent_syntax::ast::Entry;
use rustc_hash::FxHashMap;

use crate::files::line_at;

/// Fluent's parser recurses into brackets, so their number bounds its stack.
const MOST_BRACKETS: usize = 1000;
/// Fluent panics when it takes the plural form of a number that does not fit in 64 bits.
const LONGEST_NUMBER: usize = 15;
const LONGEST_MESSAGE: usize = 500;

/// The messages of one language, by key.
pub struct Catalogue {
    bundle: FluentBundle<FluentResource>,
    /// Every message, formatted once, so that drawing a frame only looks it up.
    pub texts: FxHashMap<String, String>,
}

/// A line number, and what is wrong there.
pub type Refusal = (usize, String);

impl Catalogue {
    /// For a built-in catalogue, which the tests have checked.
    pub fn trusted(code: &str, text: &str) -> Catalogue {
        let parse = |text| FluentResource::try_new(text).unwrap_or_else(|(partial, _)| partial);
        let resource = parse(text.into());
        let keys = keys(&resource);
        let mut catalogue = Catalogue::new(code, resource);
        for key in keys {
            if let Some(text) = catalogue.format(&key, None, &mut Vec::new()) {
                catalogue.texts.insert(key, text);
            }
        }
        // The whole syntax tree takes 140 KB, and only messages with a number need it again.
        let lines = text.split_inclusive('\n');
        let numbered = lines.filter(|line| line.contains("$value"));
        Catalogue {
            texts: catalogue.texts,
            ..Catalogue::new(code, parse(numbered.collect()))
        }
    }

    /// For a file. Returns the catalogue, and those of its keys that `english` does not have.
    pub fn checked(
        code: &str,
        text: &str,
        english: &Catalogue,
    ) -> Result<(Catalogue, Vec<String>), Refusal> {
        check_lines(text, english)?;
        let resource = FluentResource::try_new(text.into()).map_err(|(_, errors)| {
            let start = errors[0].slice.as_ref().unwrap_or(&errors[0].pos).start;
            // The cause may quote the file, so its control characters are made harmless.
            let cause = errors[0].to_string().escape_debug().to_string();
            let message = format!("this is not `key = text`: {:.80}", cause.replace('\\', ""));
            (line_at(text, start), message)
        })?;
        let is_known = |key: &String| english.texts.contains_key(key);
        let (known, unknown): (Vec<_>, _) = keys(&resource).into_iter().partition(is_known);
        let mut catalogue = Catalogue::new(code, resource);
        for key in known {
            let message = catalogue.checked_message(&key, &english.texts[&key]);
            let message = message.map_err(|cause| {
                let line = text.lines().position(|line| key_of(line) == Some(&key));
                (line.map_or(1, |line| line + 1), format!("{key} {cause}"))
            })?;
            catalogue.texts.insert(key, message);
        }
        Ok((catalogue, unknown))
    }

    /// `None` if the catalogue has no such message.
    pub fn format(
        &self,
        key: &str,
        value: Option<u64>,
        errors: &mut Vec<FluentError>,
    ) -> Option<String> {
        let args = value.map(|value| FluentArgs::from_iter([("value", value)]));
        let Some(message) = self.bundle.get_message(key) else {
            return self.texts.get(key).cloned();
        };
        let pattern = message.value()?;
        let text = self.bundle.format_pattern(pattern, args.as_ref(), errors);
        Some(text.trim().to_owned())
    }

    /// Its `texts` are still to be filled in.
    fn new(code: &str, resource: FluentResource) -> Catalogue {
        let mut bundle = FluentBundle::new_concurrent(vec![code.parse().unwrap_or_default()]);
        // The font has no glyphs for the marks that isolate right-to-left text.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);
        let texts = FxHashMap::default();
        Catalogue { bundle, texts }
    }

    fn checked_message(&self, key: &str, english: &str) -> anyhow::Result<String> {
        let value = english.contains("$value").then_some(1);
        let mut errors = Vec::new();
        let text = self.format(key, value, &mut errors);
        let text = text.context("has no text")?;
        if !errors.is_empty() {
            bail!("has something in {{ }} that its English message does not have");
        }
        if text.chars().count() > LONGEST_MESSAGE {
            bail!("is longer than the limit of {LONGEST_MESSAGE} characters");
        }
        Ok(text)
    }
}

pub fn keys(resource: &FluentResource) -> Vec<String> {
    let key = |entry: &Entry<&str>| match entry {
        Entry::Message(message) => Some(message.id.name.to_owned()),
        _ => None,
    };
    resource.entries().filter_map(key).collect()
}

fn key_of(line: &str) -> Option<&str> {
    Some(line.split_once('=')?.0.trim())
}

/// Refuses what would crash Fluent, and what it would accept with another meaning.
fn check_lines(text: &str, english: &Catalogue) -> Result<(), Refusal> {
    let mut brackets = 0;
    for (line, number) in text.lines().zip(1..) {
        brackets += line.matches(['{', '(']).count();
        let mut numbers = line.split(|it: char| !it.is_ascii_digit() && it != '.');
        let is_message = key_of(line).is_some_and(|key| english.texts.contains_key(key));
        let cause = if brackets > MOST_BRACKETS {
            format!("more than the limit of {MOST_BRACKETS} brackets")
        } else if numbers.any(|digits| digits.len() > LONGEST_NUMBER) {
            format!("a number is longer than the limit of {LONGEST_NUMBER} digits")
        } else if line.contains('\r') {
            "lines end in a carriage return alone: save the file with LF or CRLF".into()
        } else if is_message && line.starts_with(' ') {
            "remove the indent, which makes this line a part of the message above".into()
        } else {
            continue;
        };
        return Err((number, cause));
    }
    Ok(())
}
