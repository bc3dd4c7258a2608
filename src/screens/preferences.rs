//! The settings that a visitor may need in order to play. On a locked kiosk they have this page
//! of their own, and last only for the visit.

use super::{Context, Screen};
use crate::lang::Phrase;
use crate::profile::Keep;
use crate::ui::{Row, Ui, cycle, list};

pub struct VisitorPreferences;

impl Screen for VisitorPreferences {
    fn name(&self) -> &'static str {
        "preferences"
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        list(
            ui,
            ui.translate(Phrase("preferences-title")),
            rows(ui, cx).into(),
        );
    }

    fn adjust(&mut self, target: &str, step: i32, cx: &mut Context) {
        adjust(target, step, Keep::ForVisit, cx);
    }
}

pub fn rows(ui: &Ui, cx: &Context) -> [Row; 3] {
    let prefs = cx.profile.preferences();
    let [label, language] =
        [Phrase("settings-language"), Phrase("language-name")].map(|it| ui.translate(it));
    [
        Row::adjustable("language", label, language),
        switch(
            ui,
            "color-blind",
            Phrase("settings-color-blind"),
            prefs.color_blind,
        ),
        switch(
            ui,
            "reduce-motion",
            Phrase("settings-reduce-motion"),
            prefs.reduce_motion,
        ),
    ]
}

pub fn switch(ui: &Ui, name: &'static str, label: Phrase, on: bool) -> Row {
    let value = if on { Phrase("on") } else { Phrase("off") };
    Row::adjustable(name, ui.translate(label), ui.translate(value))
}

pub fn adjust(target: &str, step: i32, keep: Keep, cx: &mut Context) {
    let old = cx.profile.preferences();
    let lang = cycle(&cx.config.languages, |&it| it == old.lang, step);
    cx.profile
        .change_settings(keep, cx.now, |settings| match target {
            "language" => settings.language = Some(lang.code().into()),
            "color-blind" => settings.color_blind = Some(!old.color_blind),
            _ => settings.reduce_motion = Some(!old.reduce_motion),
        });
    if target == "language" && keep == Keep::Stored {
        cx.profile.settings.flags.lang = None;
    }
}
