//! The settings that this device has a use for.

use crate::games::{Entry, Setting};
use crate::lang::Phrase;
use crate::shell::Shell;
use crate::shell::command::Command;
use crate::shell::page::Page;
use crate::shell::prefs::Adjustable;
use crate::shell::ui::{Row, Ui};

pub const TITLE: Phrase = Phrase("Settings", "设置");

pub fn draw(shell: &Shell, ui: &mut Ui) {
    let (prefs, hardware) = (&shell.prefs, &shell.hardware);
    let link = |name, label, command| Row::new(name, ui.say(label), command);
    let value =
        |name, label, what, value: &str| link(name, label, Command::Adjust(what)).showing(value);
    let switch = |on| {
        ui.say(if on {
            Phrase("On", "开")
        } else {
            Phrase("Off", "关")
        })
    };

    let theme = if prefs.dark {
        Phrase("Dark", "深色")
    } else {
        Phrase("Light", "浅色")
    };
    let mut rows = vec![
        value(
            "language",
            Phrase("Language", "语言"),
            Adjustable::Language,
            ui.say(Phrase("English", "中文")),
        ),
        value(
            "theme",
            Phrase("Theme", "主题"),
            Adjustable::Theme,
            ui.say(theme),
        ),
        value(
            "color-blind",
            Phrase("Colour-blind", "色盲模式"),
            Adjustable::ColorBlind,
            switch(prefs.color_blind),
        ),
    ];
    if hardware.brightness_levels > 1 {
        let percent = format!("{}%", prefs.brightness);
        rows.push(value(
            "brightness",
            Phrase("Brightness", "亮度"),
            Adjustable::Brightness,
            &percent,
        ));
    }
    if hardware.controls.beeper {
        rows.push(value(
            "sound",
            Phrase("Sound", "声音"),
            Adjustable::Sound,
            switch(prefs.sound),
        ));
    }
    if hardware.has_touch() {
        rows.push(value(
            "pad",
            Phrase("On-screen pad", "屏幕按键"),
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
            ui.say(entry.title),
            page,
        ));
    }
    let degrees = format!("{}°", i64::from(prefs.rotation));
    rows.push(value(
        "rotation",
        Phrase("Rotation", "旋转"),
        Adjustable::Rotation,
        &degrees,
    ));
    if hardware.has_touch() {
        rows.push(link(
            "calibration",
            Phrase("Calibrate touch", "校准触摸"),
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
    rows.push(link(
        "test-card",
        Phrase("Test card", "测试画面"),
        test_card,
    ));
    ui.list(ui.say(TITLE), rows);
}

pub fn draw_game(shell: &Shell, ui: &mut Ui, entry: &'static Entry) {
    let rows = entry
        .settings
        .iter()
        .map(|setting| game_row(shell, ui, setting))
        .collect();
    ui.list(ui.say(entry.title), rows);
}

pub fn game_row(shell: &Shell, ui: &Ui, setting: &'static Setting) -> Row {
    let value = shell.options().get(setting);
    let choice = setting.choices.iter().find(|choice| choice.0 == value);
    Row::new(
        setting.key,
        ui.say(setting.label),
        Command::Adjust(Adjustable::Game(setting)),
    )
    .showing(choice.map_or("", |choice| ui.say(choice.1)))
}
