//! Hands out the values of a file by key, and collects its mistakes.
//!
//! The keys that exist are those that the code asks for, so there is no list of them to keep.

use std::path::Path;

use super::SECTIONS;
use super::statements::{Entry, Statements};
use super::values::{Value, quoted, text};
use crate::files::{BACKSLASH_IN_PATH, line_at};

/// More than these are only counted, so that a wrong file does not flood the log.
const MOST_LISTED: usize = 10;

/// A configuration file that is being read. A key with a mistake counts as not set.
pub struct Reader<'a> {
    text: &'a str,
    path: &'a Path,
    /// Its entries are those that nobody has asked for yet.
    pub statements: Statements,
    /// The entry that gave the latest value.
    latest: Option<Entry>,
    /// Each section and key that was asked for. The section is empty for the top of the file.
    pub known: Vec<(&'static str, &'static str)>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, path: &'a Path) -> Self {
        Reader {
            text,
            path,
            statements: Statements::parse(text),
            latest: None,
            known: Vec::new(),
        }
    }

    /// The value of a key. An error from `read` says what to write instead.
    pub fn get<T>(
        &mut self,
        section: &'static str,
        key: &'static str,
        read: impl Fn(&Value) -> Result<T, String>,
    ) -> Option<T> {
        let read = |value: &Value| read(value).map_err(|advice| value.refusal(key, &advice));
        self.take(section, key, read)
    }

    /// The items of a list. A single value counts as a list of one.
    pub fn list<T>(
        &mut self,
        section: &'static str,
        key: &'static str,
        read: impl Fn(&Value) -> Result<T, String>,
    ) -> Option<Vec<T>> {
        let read = |item: &Value| read(item).map_err(|advice| item.refusal(key, &advice));
        self.take(section, key, |it| it.items().iter().map(read).collect())
    }

    /// Loads the file that a key names. A relative path starts from the configuration's folder.
    pub fn load<T>(
        &mut self,
        section: &'static str,
        key: &'static str,
        load: impl Fn(&Path) -> anyhow::Result<T>,
    ) -> Option<T> {
        let folder = self.folder();
        self.take(section, key, |value| match text(value) {
            Ok(name) => load(&folder.join(name)).map_err(|error| (value.at, format!("{error:#}"))),
            // TOML has turned the `\b` of "images\banner.png" into a control character.
            Err(_) if value.source.contains('\\') => Err((value.at, BACKSLASH_IN_PATH.into())),
            Err(advice) => Err(value.refusal(key, &advice)),
        })
    }

    pub fn folder(&self) -> &'a Path {
        self.path.parent().unwrap_or(self.path)
    }

    /// Refuses the key that was read last, for a mistake that shows only in its whole value.
    pub fn refuse_latest(&mut self, message: String) {
        if let Some(entry) = self.latest.take() {
            let at = entry.value.at;
            self.statements.refuse(&entry.text(), at, message);
        }
    }

    /// Reports one item of a list whose other items hold.
    pub fn report(&mut self, at: usize, message: String) {
        self.statements.mistakes.push((at, message));
    }

    /// Refuses the keys that nobody asked for. Returns a line for each mistake, in the file's order.
    pub fn finish(&mut self) -> Vec<String> {
        for entry in std::mem::take(&mut self.statements.entries) {
            self.statements.refused.push(entry.text());
            // An unknown section has been reported already.
            if entry.section.is_empty() || SECTIONS.contains(&&*entry.section) {
                self.report(entry.at, self.explain_unknown(&entry));
            }
        }
        let (path, mistakes) = (self.path.display(), &mut self.statements.mistakes);
        mistakes.sort_by_key(|&(at, _)| at);
        let describe = |(at, message): &(usize, String)| {
            format!("{path}, line {}: {message}", line_at(self.text, *at))
        };
        let mut lines = Vec::from_iter(mistakes.iter().take(MOST_LISTED).map(describe));
        if mistakes.len() > MOST_LISTED {
            lines.push(format!("{path} has {} mistakes in all", mistakes.len()));
        }
        lines
    }

    /// The first value of this key that `read` accepts.
    fn take<T>(
        &mut self,
        section: &'static str,
        key: &'static str,
        read: impl Fn(&Value) -> Result<T, (usize, String)>,
    ) -> Option<T> {
        self.known.push((section, key));
        let is_wanted = |entry: &mut Entry| entry.section == section && entry.key == key;
        let mut found = None;
        for entry in Vec::from_iter(self.statements.entries.extract_if(.., is_wanted)) {
            let outcome = match found {
                Some(_) => Err((entry.at, format!("{key} is set twice: keep one"))),
                None => read(&entry.value),
            };
            match outcome {
                Ok(value) => (found, self.latest) = (Some(value), Some(entry)),
                Err((at, message)) => self.statements.refuse(&entry.text(), at, message),
            }
        }
        found
    }

    /// Says where the key belongs, or which keys there are.
    fn explain_unknown(&self, Entry { section, key, .. }: &Entry) -> String {
        if section.is_empty() && SECTIONS.contains(&key.as_str()) {
            return format!("{key} is a section: write [{key}]");
        }
        let name = key.rsplit('.').next().unwrap_or(key);
        match self.known.iter().find(|known| known.1 == name) {
            Some(("", _)) => format!("{name} belongs at the top, above every section"),
            Some((home, _)) if name != key => format!("write {name} without a dot, under [{home}]"),
            Some((home, _)) => format!("{key} belongs under [{home}]"),
            None => {
                let here = self.known.iter().filter(|known| known.0 == section);
                let choices = Vec::from_iter(here.map(|known| known.1)).join(", ");
                format!("there is no key {}: choose from {choices}", quoted(key))
            }
        }
    }
}
