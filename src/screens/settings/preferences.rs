//! The settings that a visitor may need in order to play. On a locked kiosk they have this page
//! of their own, and last only for the visit.

use strum::IntoEnumIterator;

use crate::lang::Phrase;
use crate::profile::Keep;
use crate::screens::{Context, Menu, Next};
use crate::ui::{Item, Row, Ui, cycle, list};

/// The page that anybody can open.
pub struct VisitorPreferences;

/// A setting that a visitor may change.
#[derive(Clone, Copy, strum::Display, strum::EnumIter)]
#[strum(serialize_all = "kebab-case")]
pub enum Preference {
    Language,
    ColorBlind,
    ReduceMotion,
}

impl Item for Preference {}

impl Menu for VisitorPreferences {
    type Item = Preference;
    const NAME: &str = "preferences";

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let rows = Preference::iter().map(|it| it.row(it, cx)).collect();
        list(ui, ui.translate(Phrase("preferences-title")), rows);
    }

    fn choose(&mut self, item: Preference, step: i32, cx: &Context) -> Next {
        item.adjust(step, Keep::ForVisit, cx)
    }
}

impl Preference {
    pub fn row<I: Item>(self, item: I, cx: &Context) -> Row<I> {
        let now = cx.preferences();
        let (label, value) = match self {
            Self::Language => (Phrase("settings-language"), Phrase("language-name")),
            Self::ColorBlind => (Phrase("settings-color-blind"), on_or_off(now.color_blind)),
            Self::ReduceMotion => (
                Phrase("settings-reduce-motion"),
                on_or_off(now.reduce_motion),
            ),
        };
        Row::adjustable(item, cx.translate(label), cx.translate(value))
    }

    pub fn adjust(self, step: i32, keep: Keep, cx: &Context) -> Next {
        let old = cx.preferences();
        let lang = *cycle(&cx.config.languages, |&it| it == old.lang, step);
        Next::change(keep, move |settings| match self {
            Self::Language => settings.language = Some(lang.code().into()),
            Self::ColorBlind => settings.color_blind = Some(!old.color_blind),
            Self::ReduceMotion => settings.reduce_motion = Some(!old.reduce_motion),
        })
    }
}

pub fn on_or_off(is_on: bool) -> Phrase {
    if is_on { Phrase("on") } else { Phrase("off") }
}
