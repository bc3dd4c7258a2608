//! The settings that this device has a use for.

use crate::games::{GameDef, Setting};
use crate::lang::Phrase;
use crate::shell::Shell;
use crate::shell::command::Command;
use crate::shell::page::Page;
use crate::shell::prefs::Adjustable;
use crate::shell::ui::{Row, Ui};

pub const TITLE: Phrase = Phrase("settings-title");

pub fn draw(shell: &Shell, ui: &mut Ui) {
    let (prefs, hardware) = (&shell.prefs, &shell.hardware);
    let link = |name, label, command| Row::new(name, ui.translate(label), command);
    let value =
        |name, label, what, value: &str| link(name, label, Command::Adjust(what)).showing(value);
    let switch = |on| ui.translate(if on { Phrase("on") } else { Phrase("off") });

    let theme = if prefs.dark {
        Phrase("settings-dark")
    } else {
        Phrase("settings-light")
    };
    let mut rows = vec![
        value(
            "language",
            Phrase("settings-language"),
            Adjustable::Language,
            ui.translate(Phrase("language-name")),
        ),
        value(
            "theme",
            Phrase("settings-theme"),
            Adjustable::Theme,
            ui.translate(theme),
        ),
        value(
            "color-blind",
            Phrase("settings-color-blind"),
            Adjustable::ColorBlind,
            switch(prefs.color_blind),
        ),
    ];
    if hardware.brightness_levels > 1 {
        let percent = format!("{}%", prefs.brightness);
        rows.push(value(
            "brightness",
            Phrase("settings-brightness"),
            Adjustable::Brightness,
            &percent,
        ));
    }
    if hardware.controls.beeper {
        rows.push(value(
            "sound",
            Phrase("settings-sound"),
            Adjustable::Sound,
            switch(prefs.sound),
        ));
    }
    if hardware.has_touch() {
        rows.push(value(
            "pad",
            Phrase("settings-pad"),
            Adjustable::Pad,
            switch(prefs.pad),
        ));
    }
    for &(entry, _) in shell
        .config
        .kiosk
        .offered
        .iter()
        .filter(|(it, _)| !it.settings.is_empty())
    {
        let page = Command::Show(Page::GameSettings(entry));
        rows.push(Row::new(
            format!("{}-settings", entry.name),
            ui.translate(entry.title),
            page,
        ));
    }
    let degrees = format!("{}°", i64::from(prefs.rotation));
    rows.push(value(
        "rotation",
        Phrase("settings-rotation"),
        Adjustable::Rotation,
        &degrees,
    ));
    if hardware.has_touch() {
        rows.push(link(
            "calibration",
            Phrase("settings-calibration"),
            Command::Calibrate,
        ));
    }
    if hardware.controls.keys {
        rows.push(link("buttons", super::setup::WIZARD, Command::MapButtons));
    }
    let test_card = Command::Show(Page::TestCard {
        alone: false,
        last: None,
    });
    rows.push(link("test-card", Phrase("settings-test-card"), test_card));
    ui.list(ui.translate(TITLE), rows);
}

pub fn draw_game(shell: &Shell, ui: &mut Ui, entry: &'static GameDef) {
    let rows = entry
        .settings
        .iter()
        .map(|setting| game_row(shell, ui, setting))
        .collect();
    ui.list(ui.translate(entry.title), rows);
}

pub fn game_row(shell: &Shell, ui: &Ui, setting: &'static Setting) -> Row {
    let value = shell.options().get(setting);
    let choice = setting.choices.iter().find(|choice| choice.0 == value);
    Row::new(
        setting.key,
        ui.translate(setting.label),
        Command::Adjust(Adjustable::Game(setting)),
    )
    .showing(choice.map_or(String::new(), |choice| {
        ui.lang.translate_with(choice.1, value as u64)
    }))
}
