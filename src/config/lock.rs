//! The lock on the settings and on power-off. A mistyped lock must not leave the kiosk open, and
//! another mistake must not lock it. So each refused line is searched for an attempt at a lock.

use super::reader::Reader;
use super::statements::{broken_length, plain};
use super::values::choose;
use crate::input::Button;

const LONGEST_SEQUENCE: usize = 16;

/// What a visitor must press to reach the settings.
#[derive(Clone, Debug, PartialEq)]
pub enum Lock {
    Off,
    /// These buttons open it. There is at least one.
    Sequence(Vec<Button>),
    /// The lock could not be read. Nothing opens it until the file is corrected.
    Unreadable,
}

impl Lock {
    pub(super) fn read(file: &mut Reader) -> Lock {
        let names = Button::ALL.map(|button| (button.name(), button));
        let buttons = file.list("kiosk", "lock", |item| {
            choose(&item.word, names).map_err(|it| format!("{it}. For no lock, leave the line out"))
        });
        match buttons.filter(|buttons| !buttons.is_empty()) {
            None => Lock::Off,
            Some(buttons) if buttons.len() > LONGEST_SEQUENCE => {
                let message = format!("lock is too long: {LONGEST_SEQUENCE} buttons at most");
                file.refuse_latest(message);
                Lock::Unreadable
            }
            Some(buttons) => Lock::Sequence(buttons),
        }
    }
}

/// Whether a line that the finished reader refused was meant as the lock.
pub fn was_refused(file: &Reader) -> bool {
    let is_other_key = |name: &&str| *name != "lock" && file.known.iter().any(|it| it.1 == *name);
    for mut rest in file.statements.refused.iter().map(String::as_str) {
        // Inside a string of several lines, only a line with an equals sign can be meant as a key.
        let has_long_string = rest.contains("\"\"\"") || rest.contains("'''");
        while !rest.is_empty() {
            let (line, after) = rest.split_at(broken_length(rest));
            for (names, value) in assignments(&plain(line).replace('-', "_")) {
                let mut ends = names.first().into_iter().chain(names.last());
                let is_prose = has_long_string && !line.contains('=') && !line.contains('[');
                if !is_prose && !ends.any(is_other_key) && is_lock(&names, value) {
                    return true;
                }
            }
            rest = after;
        }
    }
    false
}

/// The keys in a line that may not be TOML, each as the words of its name, with its value.
fn assignments(code: &str) -> Vec<(Vec<&str>, &str)> {
    let code = code.trim_start_matches(|it: char| !it.is_alphanumeric());
    let end_of_word = code.find([' ', '\t', '[']).unwrap_or(code.len());
    let parts = code.split_once(['=', ':']);
    let (key, value) = parts.unwrap_or(code.split_at(end_of_word));
    let value = value.trim_start();
    let mut found = vec![(words(key), value)];

    // More keys follow in an inline table, or where two lines have been joined.
    let after_string = match value.chars().next() {
        Some(quote @ ('"' | '\'')) => {
            let inside = value.trim_start_matches(quote);
            inside.split_once(quote).map_or("", |(_, after)| after)
        }
        _ => value,
    };
    let pieces: Vec<_> = after_string.split('=').map(str::trim).collect();
    for pair in pieces.windows(2) {
        if pair[1].starts_with(['[', '"', '\'']) {
            found.push((Vec::from_iter(words(pair[0]).pop()), pair[1]));
        }
    }
    found
}

/// Judges a key that is either `lock` or unknown.
fn is_lock(names: &[&str], value: &str) -> bool {
    let items = value.split(']').next().unwrap_or(value).replace('_', " ");
    let buttons = words(&items);
    let has_only_buttons =
        !buttons.is_empty() && buttons.iter().all(|it| it.parse::<Button>().is_ok());
    // "Start" may be a title, so one button in plain text counts only under a name much like `lock`.
    let is_list = items.contains(['[', ',']) || buttons.len() > 1;
    let is_like_lock =
        |name: &&str| name.contains("lock") || strsim::osa_distance(name, "lock") <= 1;
    names.contains(&"lock") || (has_only_buttons && (is_list || names.iter().any(is_like_lock)))
}

fn words(text: &str) -> Vec<&str> {
    let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
    words.filter(|word| !word.is_empty()).collect()
}
