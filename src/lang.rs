//! The languages, and text that exists in each of them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[default]
    En,
    Zh,
}

/// English, then Chinese. Phrases stand beside the code that shows them; after adding a
/// Chinese character, run `scripts/subset-font`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase(pub &'static str, pub &'static str);

impl Lang {
    pub fn say(self, phrase: Phrase) -> &'static str {
        match self {
            Lang::En => phrase.0,
            Lang::Zh => phrase.1,
        }
    }
}
