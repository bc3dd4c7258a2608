//! Collects the mistakes in a file, so that reading can go on after each.

use std::path::Path;

use toml::Spanned;

use super::values::{Text, choose};
use crate::files::line_at;

/// More than these are only counted, so that a wrong file does not flood the log.
const MOST_LISTED: usize = 10;

pub struct Mistake {
    /// An offset in the text.
    pub at: usize,
    pub message: String,
}

impl Mistake {
    pub fn about<T>(value: &Spanned<T>, message: impl Into<String>) -> Mistake {
        Mistake {
            at: value.span().start,
            message: message.into(),
        }
    }
}

#[derive(Default)]
pub struct Mistakes(Vec<Mistake>);

impl Mistakes {
    pub fn add(&mut self, mistake: Mistake) {
        self.0.push(mistake);
    }

    /// Converts the value of a key that is set. After a mistake, the key counts as not set.
    pub fn check<T, U>(
        &mut self,
        value: Option<T>,
        convert: impl FnOnce(T) -> Result<U, Mistake>,
    ) -> Option<U> {
        convert(value?).map_err(|mistake| self.add(mistake)).ok()
    }

    /// Loads the file that a key names. A relative path starts from `folder`.
    pub fn load<T>(
        &mut self,
        name: Option<Spanned<Text>>,
        folder: &Path,
        load: impl FnOnce(&Path) -> anyhow::Result<T>,
    ) -> Option<T> {
        self.check(name, |name| {
            load(&folder.join(&name.get_ref().0))
                .map_err(|error| Mistake::about(&name, format!("{error:#}")))
        })
    }

    /// One line for each mistake, in the order of the file.
    pub fn into_lines(mut self, path: &Path, text: &str) -> Vec<String> {
        self.0.sort_by_key(|mistake| mistake.at);
        let path = path.display();
        let describe = |mistake: &Mistake| {
            let line = line_at(text.as_bytes(), mistake.at);
            format!("{path}, line {line}: {}", mistake.message)
        };
        let mut lines: Vec<_> = self.0.iter().take(MOST_LISTED).map(describe).collect();
        if self.0.len() > MOST_LISTED {
            lines.push(format!("{path} has {} mistakes in all", self.0.len()));
        }
        lines
    }
}

/// Looks up the value of `key` among names that the schema cannot know, such as the games'.
pub fn look_up<'a, T>(
    key: &str,
    value: &Spanned<Text>,
    choices: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T, Mistake> {
    let name = &value.get_ref().0;
    choose(name, choices).map_err(|advice| {
        Mistake::about(value, format!("{key} cannot be {}: {advice}", quoted(name)))
    })
}

/// Shortens the user's text for a message, and escapes what a terminal would act on.
pub fn quoted(text: &str) -> String {
    let mut short: String = text.chars().take(24).collect();
    if short.len() < text.len() {
        short += "...";
    }
    format!("{short:?}")
}
