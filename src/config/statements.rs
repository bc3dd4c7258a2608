//! Splits TOML into statements and parses each alone, so that bad syntax costs only one.
//!
//! `DeTable::parse_recoverable` is not enough for that. After a missing `]` it takes the
//! following keys into the list, and it keeps half-read values, such as half of a lock.

use toml::de::DeTable;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;
use unicode_normalization::UnicodeNormalization;

use super::SECTIONS;
use super::values::{Value, quoted};
use crate::files::{BACKSLASH_IN_PATH, NOT_TEXT};
use crate::input::Button;

/// Each syntax error can cost a pass over the rest of the text, so their number is limited.
const MOST_SYNTAX_ERRORS: usize = 100;

/// What a file says, and what is wrong with it. Names are in lower case, with `_` for `-`.
#[derive(Default)]
pub struct Statements {
    pub entries: Vec<Entry>,
    /// Each has its offset in the text.
    pub mistakes: Vec<(usize, String)>,
    /// The text of each statement that has no effect.
    pub refused: Vec<String>,
}

/// A key with its value.
pub struct Entry {
    /// It is empty above the first section.
    pub section: String,
    pub key: String,
    /// The key's offset in the text.
    pub at: usize,
    pub value: Value,
}

impl Entry {
    pub fn text(&self) -> String {
        format!("{} = {}", self.key, self.value.source)
    }
}

impl Statements {
    pub fn parse(text: &str) -> Self {
        let mut found = Self::default();
        let (mut start, mut section, mut syntax_errors) = (0, String::new(), 0);
        while start < text.len() {
            let rest = &text[start..];
            if syntax_errors == MOST_SYNTAX_ERRORS {
                let message = "too many syntax errors: the rest is not read";
                found.refuse(rest, start, message.into());
                break;
            }
            let mut source = &rest[..statement_length(rest)];
            match parse(source) {
                Ok(_) if source.trim_start().starts_with('[') => {
                    section = first_name(source);
                    found.check_section(&section, start);
                }
                Ok(table) => found.add_keys(&table, &section, "", source, start),
                Err(error) => {
                    source = &rest[..broken_length(rest)];
                    section = known_header(&plain(source)).unwrap_or(section);
                    // The first error may point at a later, correct line.
                    let (at, message) = parse(source).err().unwrap_or(error);
                    // An error at the very end belongs to the last line, not to the one after it.
                    let at = start + at.min(source.trim_end().len());
                    found.refuse(source, at, message);
                    syntax_errors += 1;
                }
            }
            start += source.len();
        }
        found
    }

    pub fn refuse(&mut self, statement: &str, at: usize, message: String) {
        self.refused.push(statement.into());
        self.mistakes.push((at, message));
    }

    fn check_section(&mut self, name: &str, at: usize) {
        if !SECTIONS.contains(&name) {
            let (shown, choices) = (quoted(name), SECTIONS.join(", "));
            let message = format!("there is no section {shown}: choose from {choices}");
            self.refuse(name, at, message);
        }
    }

    /// `source` is the table's text, at offset `start`. `prefix` is the start of a dotted key.
    fn add_keys(
        &mut self,
        table: &DeTable,
        section: &str,
        prefix: &str,
        source: &str,
        start: usize,
    ) {
        for (name, value) in table {
            let key = prefix.to_owned() + &normalized(name.get_ref());
            let at = start + name.span().start;
            match value.get_ref().as_table() {
                // `display.rotate = 90`, or `display = { rotate = 90 }`
                Some(inner) if section.is_empty() && !key.is_empty() => {
                    self.add_keys(inner, &key, "", source, start);
                    self.check_section(&key, at);
                }
                Some(inner) if !inner.is_empty() => {
                    self.add_keys(inner, section, &(key + "."), source, start);
                }
                _ => self.entries.push(Entry {
                    section: section.into(),
                    key,
                    at,
                    value: Value::new(value, source, start),
                }),
            }
        }
    }
}

/// The error has an offset into `source`.
fn parse(source: &str) -> Result<DeTable<'_>, (usize, String)> {
    if let Some(at) = source.find(char::REPLACEMENT_CHARACTER) {
        return Err((at, NOT_TEXT.into()));
    }
    let table = DeTable::parse(source).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        let found = source.get(at..).and_then(|rest| rest.chars().next());
        // Text from a web page has curly quotes and no-break spaces, which look correct.
        let message = match found.filter(|it| !it.is_ascii() && !it.is_alphanumeric()) {
            Some(pasted) => {
                let code = u32::from(pasted);
                format!("{} (U+{code:04X} is here: retype it)", error.message())
            }
            None if plain(source).contains('\\') => BACKSLASH_IN_PATH.into(),
            None => error.message().into(),
        };
        (at, message)
    })?;
    Ok(table.into_inner())
}

/// A statement ends with the first line break outside all brackets.
fn statement_length(text: &str) -> usize {
    let mut depth = 0;
    for token in Source::new(text).lex() {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth -= 1,
            TokenKind::Newline if depth <= 0 => return token.span().end(),
            _ => {}
        }
    }
    text.len()
}

/// A broken statement is one line, and those below it that go on with its unfinished list.
pub fn broken_length(text: &str) -> usize {
    let (mut length, mut is_in_list, mut awaits_value) = (0, false, false);
    for line in text.split_inclusive('\n') {
        let code = plain(line);
        let starts_with_name =
            code.starts_with(char::is_alphabetic) && first_name(&code).parse::<Button>().is_err();
        let is_items =
            !starts_with_name && !code.contains(['=', ':', '[']) && known_header(&code).is_none();
        let is_list = code.rfind('[') == Some(0) && code.contains([',', '"', '\'']) || code == "[";
        if length > 0 && !(is_in_list && is_items || awaits_value && is_list) {
            break;
        }
        length += line.len();
        awaits_value = code.ends_with(['=', ':']);
        is_in_list = code.rfind('[') > code.rfind(']') || (is_in_list && !code.contains(']'));
    }
    length
}

/// Text as its writer meant it: in lower case, without comments, and with ASCII in place of
/// full-width characters and curly quotes.
pub fn plain(text: &str) -> String {
    let text = text.nfkc().collect::<String>().to_lowercase();
    let text = text.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'");
    let lines = text.lines().map(|line| {
        let starts_comment = |&at: &usize| {
            let (before, rest) = line.split_at(at);
            let before_quote = before.strip_suffix(['"', '\'']);
            let starts_color = before_quote.is_some_and(|it| it.ends_with(['=', ' ']));
            (rest.starts_with('#') && !starts_color)
                || rest.starts_with("//")
                || (rest.starts_with(';') && before.trim_end().is_empty())
        };
        let mut marks = line.match_indices(['#', '/', ';']).map(|(at, _)| at);
        line[..marks.find(starts_comment).unwrap_or(line.len())].trim()
    });
    lines.collect::<Vec<_>>().join(" ")
}

/// The section that a line such as `[kiosk` or `kiosk:` is meant to start.
fn known_header(code: &str) -> Option<String> {
    let name = first_name(code);
    let is_key = code.contains('=') && !code.starts_with('[');
    (SECTIONS.contains(&&*name) && !is_key).then_some(name)
}

fn first_name(line: &str) -> String {
    let mut words = line.split(|it: char| !it.is_alphanumeric() && !"_-.".contains(it));
    normalized(words.find(|word| !word.is_empty()).unwrap_or_default())
}

fn normalized(name: &str) -> String {
    name.to_ascii_lowercase().replace('-', "_")
}
