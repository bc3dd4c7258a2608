//! Languages. Each has one Fluent catalogue, in `locales/` or beside the configuration.
//! The code names messages by key.

mod catalogue;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{anyhow, ensure};
use unicode_normalization::UnicodeNormalization;

use catalogue::Catalogue;

use crate::files::read_text;
use crate::gfx::has_glyph;

const CATALOGUE_LIMIT: u64 = 128 << 10;
const LONGEST_CODE: usize = 16;

static ENGLISH: Source = Source::new("en", include_str!("../../locales/en.ftl"));
static CHINESE: Source = Source::new("zh", include_str!("../../locales/zh.ftl"));

/// The key of a message. Write it as a literal, so that the tests can find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase(pub &'static str);

/// A language that can translate phrases. Copying it is cheap.
#[derive(Clone, Copy)]
pub struct Lang(&'static Source);

impl Lang {
    pub fn english() -> Lang {
        Lang(&ENGLISH)
    }

    pub fn built_in() -> [Lang; 2] {
        [Lang(&ENGLISH), Lang(&CHINESE)]
    }

    #[cfg(test)]
    pub fn chinese() -> Lang {
        Lang(&CHINESE)
    }

    /// The built-in languages and those of each `CODE.ftl` in the folder, English first.
    /// Also returns a message for each catalogue that was refused.
    pub fn all_in(folder: &Path) -> (Vec<Lang>, Vec<String>) {
        let (mut languages, mut refusals) = (Lang::built_in().to_vec(), Vec::new());
        for path in catalogue_files(folder) {
            let text = read_text(&path, CATALOGUE_LIMIT);
            let lang = text.and_then(|text| Lang::parse(&text, &path));
            match lang.and_then(|lang| lang.check_glyphs(&path)) {
                Ok(lang) => match languages.iter_mut().find(|known| **known == lang) {
                    Some(known) => *known = lang,
                    None => languages.push(lang),
                },
                Err(error) => refusals.push(format!("{error:#}")),
            }
        }
        (languages, refusals)
    }

    /// The language of a catalogue. It stays in memory until the program ends.
    pub fn parse(text: &str, path: &Path) -> anyhow::Result<Lang> {
        let name = path.display();
        let code = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_allowed = |it: char| it.is_ascii_alphanumeric() || "-_".contains(it);
        ensure!(
            code.len() <= LONGEST_CODE && code.chars().all(is_allowed),
            "{name}: name a catalogue after its language's code, such as de.ftl or pt-BR.ftl"
        );
        // The fonts have each letter joined with its accents, and some editors store them apart.
        let text: String = text.nfc().collect();
        let (mut catalogue, unknown) =
            Catalogue::checked(&code, &text, Lang::english().catalogue())
                .map_err(|(line, cause)| anyhow!("{name}, line {line}: {cause}"))?;
        // Only a warning, so that a catalogue goes on working when a release drops a message.
        if let Some(first) = unknown.first() {
            let count = unknown.len();
            log::warn!("{name}: keys that are not used: {count}, such as {first:.40}");
        }
        let has_code = |it: &Lang| it.code().eq_ignore_ascii_case(&code);
        let built_in = Lang::built_in().into_iter().find(has_code);
        let Phrase(own_name) = Phrase("language-name");
        if built_in.is_none() && !catalogue.texts.contains_key(own_name) {
            // Otherwise the menu would call this language "English".
            catalogue.texts.insert(own_name.into(), code.to_string());
        }
        Ok(Lang(Box::leak(Box::new(Source {
            code: code.into_owned().leak(),
            text: "",
            parsed: catalogue.into(),
            fallback: Some(built_in.unwrap_or(Lang::english())),
        }))))
    }

    /// Refuses a language that would show mostly as boxes, and warns of one that has a few.
    fn check_glyphs(self, path: &Path) -> anyhow::Result<Lang> {
        let texts = self.catalogue().texts.values();
        // A code in place of the language's name was not written by the translator.
        let written = texts.filter(|it| *it != self.code());
        let chars = written.flat_map(|it| it.chars().filter(|it| !it.is_whitespace()));
        let (shown, missing): (Vec<_>, Vec<_>) = chars.partition(|&it| has_glyph(it));
        if let Some(&example) = missing.iter().max() {
            let (name, code) = (path.display(), u32::from(example));
            let message = format!(
                "{name}: no font has its {example} (U+{code:04X}): name one in [kiosk] font"
            );
            ensure!(missing.len() < shown.len(), message);
            log::warn!("{message}");
        }
        Ok(self)
    }

    pub fn code(self) -> &'static str {
        self.0.code
    }

    /// The text of a message. A key that no catalogue has is shown as it is.
    pub fn translate(self, phrase @ Phrase(key): Phrase) -> &'static str {
        match self.catalogue().texts.get(key) {
            Some(text) => text,
            None => self.0.fallback.map_or(key, |lang| lang.translate(phrase)),
        }
    }

    /// The text of a message that has a number, `$value`, in it.
    pub fn translate_with(self, phrase @ Phrase(key): Phrase, value: u64) -> String {
        self.catalogue()
            .format(key, Some(value), &mut Vec::new())
            .or_else(|| Some(self.0.fallback?.translate_with(phrase, value)))
            .unwrap_or_else(|| key.into())
    }

    /// Parsed on first use, so that a built-in language costs nothing until it is shown.
    fn catalogue(self) -> &'static Catalogue {
        let parse = || Catalogue::trusted(self.0.code, self.0.text);
        self.0.parsed.get_or_init(parse)
    }
}

impl PartialEq for Lang {
    fn eq(&self, other: &Lang) -> bool {
        self.code().eq_ignore_ascii_case(other.code())
    }
}

impl std::fmt::Debug for Lang {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.code())
    }
}

/// A language's code and catalogue. Only a built-in language keeps its `text`.
struct Source {
    code: &'static str,
    text: &'static str,
    parsed: OnceLock<Catalogue>,
    /// Has the messages that this catalogue lacks.
    fallback: Option<Lang>,
}

impl Source {
    const fn new(code: &'static str, text: &'static str) -> Self {
        Source {
            code,
            text,
            parsed: OnceLock::new(),
            fallback: None,
        }
    }
}

/// In the order of their names. Hidden files, such as macOS leaves on a card, are skipped.
fn catalogue_files(folder: &Path) -> Vec<PathBuf> {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten();
    let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let mut paths: Vec<_> = names
        .filter(|name| name.to_lowercase().ends_with(".ftl") && !name.starts_with('.'))
        .map(|name| folder.join(name))
        .collect();
    paths.sort();
    paths
}
