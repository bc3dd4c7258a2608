//! Languages. Each has one Fluent catalogue in `locales/`, and the code names messages by key.

#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use fluent_syntax::ast::Entry;
use rustc_hash::FxHashMap;

static ENGLISH: Source = Source::new("en", include_str!("../../locales/en.ftl"));
static CHINESE: Source = Source::new("zh", include_str!("../../locales/zh.ftl"));

/// The key of a message. Write it as a literal, so that the tests can find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase(pub &'static str);

#[derive(Clone, Copy)]
pub struct Lang(&'static Source);

impl Lang {
    pub const ENGLISH: Lang = Lang(&ENGLISH);
    pub const CHINESE: Lang = Lang(&CHINESE);
    pub const BUILT_IN: [Lang; 2] = [Lang::ENGLISH, Lang::CHINESE];

    /// The built-in language with this code, in any letter case.
    pub fn find(code: &str) -> Option<Lang> {
        (Lang::BUILT_IN.into_iter()).find(|lang| lang.code().eq_ignore_ascii_case(code))
    }

    pub fn code(self) -> &'static str {
        self.0.code
    }

    /// The text of a message. A key that no catalogue has is shown as it is.
    pub fn translate(self, Phrase(key): Phrase) -> &'static str {
        self.catalogue().texts.get(key).map_or(key, String::as_str)
    }

    /// The text of a message that has a number, `$value`, in it.
    pub fn translate_with(self, Phrase(key): Phrase, value: u64) -> String {
        let args = FluentArgs::from_iter([("value", value)]);
        format(&self.catalogue().bundle, key, Some(&args)).unwrap_or_else(|| key.into())
    }

    /// Parsed on first use, so that a language costs nothing until it is shown.
    fn catalogue(self) -> &'static Catalogue {
        (self.0.parsed).get_or_init(|| Catalogue::parse(self.0.code, self.0.text))
    }
}

impl PartialEq for Lang {
    fn eq(&self, other: &Lang) -> bool {
        self.code() == other.code()
    }
}

impl std::fmt::Debug for Lang {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.code())
    }
}

struct Source {
    code: &'static str,
    text: &'static str,
    parsed: OnceLock<Catalogue>,
}

impl Source {
    const fn new(code: &'static str, text: &'static str) -> Self {
        let parsed = OnceLock::new();
        Source { code, text, parsed }
    }
}

struct Catalogue {
    bundle: FluentBundle<FluentResource>,
    /// Every message, formatted once, so that drawing a frame only looks it up.
    texts: FxHashMap<String, String>,
}

impl Catalogue {
    fn parse(code: &str, text: &str) -> Catalogue {
        let resource = FluentResource::try_new(text.into()).unwrap_or_else(|(partial, _)| partial);
        let keys = keys(&resource);
        let mut bundle = FluentBundle::new_concurrent(vec![code.parse().unwrap_or_default()]);
        // The font has no glyphs for the marks that isolate right-to-left text.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);
        let texts = (keys.into_iter())
            .filter_map(|key| format(&bundle, &key, None).map(|text| (key, text)))
            .collect();
        Catalogue { bundle, texts }
    }
}

fn keys(resource: &FluentResource) -> Vec<String> {
    let key = |entry: &Entry<&str>| match entry {
        Entry::Message(message) => Some(message.id.name.to_owned()),
        _ => None,
    };
    resource.entries().filter_map(key).collect()
}

fn format(
    bundle: &FluentBundle<FluentResource>,
    key: &str,
    args: Option<&FluentArgs>,
) -> Option<String> {
    let pattern = bundle.get_message(key)?.value()?;
    Some(bundle.format_pattern(pattern, args, &mut Vec::new()).into())
}
