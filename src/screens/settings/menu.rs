//! The settings that make sense on this hardware.

use super::calibration::Calibration;
use super::diagnosis::Diagnosis;
use super::edit_scores::EditScores;
use super::game_settings::GameSettings;
use super::preferences::{Preference, on_or_off};
use super::test_card::TestCard;
use super::volume::{self, VolumeSettings};
use super::wizard::Wizard;
use crate::games::GameDef;
use crate::gfx::Rotation;
use crate::lang::Phrase;
use crate::profile::Keep;
use crate::screens::{Context, Menu, Next};
use crate::ui::{Item, Row, Ui, cycle, list};

const BRIGHTNESS_STEPS: [u8; 6] = [10, 20, 40, 60, 80, 100];

/// The main page of settings.
pub struct SettingsMenu;

/// A row of the settings.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum SettingsItem {
    #[strum(to_string = "{0}")]
    Personal(Preference),
    Theme,
    Brightness,
    Sound,
    Pad,
    #[strum(to_string = "{0}-settings")]
    Game(&'static GameDef),
    Rotation,
    Calibration,
    Buttons,
    TestCard,
    Volume,
    EditScores,
    Diagnosis,
}

impl Item for SettingsItem {}

impl Menu for SettingsMenu {
    type Item = SettingsItem;
    const NAME: &str = "settings";

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        use SettingsItem as It;
        let (now, hardware) = (cx.preferences(), &cx.hardware);
        let link = |item, label| Row::link(item, ui.translate(label));
        let value = |item, label, value: &str| Row::adjustable(item, ui.translate(label), value);
        let personal = |it: Preference| it.row(It::Personal(it), cx);
        let theme = if now.dark {
            Phrase("settings-dark")
        } else {
            Phrase("settings-light")
        };
        let mut rows = vec![
            personal(Preference::Language),
            value(It::Theme, Phrase("settings-theme"), ui.translate(theme)),
            personal(Preference::ColorBlind),
        ];
        if hardware.brightness_levels > 1 {
            let text = format!("{}%", now.brightness);
            rows.push(value(It::Brightness, Phrase("settings-brightness"), &text));
        }
        if hardware.controls.beeper {
            rows.push(volume::sound_row(It::Sound, cx));
        }
        if hardware.has_touch() {
            let state = ui.translate(on_or_off(now.pad));
            rows.push(value(It::Pad, Phrase("settings-pad"), state));
        }
        for &(def, _) in &cx.config.kiosk.offered {
            if !def.settings.is_empty() {
                rows.push(link(It::Game(def), def.title));
            }
        }
        let degrees = format!("{}°", i64::from(now.rotation));
        rows.push(value(It::Rotation, Phrase("settings-rotation"), &degrees));
        if hardware.pointer || hardware.controls.touchscreen {
            rows.push(link(It::Calibration, Phrase("settings-calibration")));
        }
        if hardware.controls.keys {
            rows.push(link(It::Buttons, Phrase("wizard-title")));
        }
        rows.push(link(It::TestCard, Phrase("settings-test-card")));
        if hardware.sound_card {
            rows.push(link(It::Volume, Phrase("volume-title")));
        }
        rows.push(personal(Preference::ReduceMotion));
        rows.push(link(It::EditScores, Phrase("edit-scores-title")));
        if cx.doctor.is_some() {
            rows.push(link(It::Diagnosis, Phrase("diagnosis-title")));
        }
        list(ui, ui.translate(Phrase("settings-title")), rows);
    }

    fn choose(&mut self, item: SettingsItem, step: i32, cx: &Context) -> Next {
        use SettingsItem as It;
        let old = cx.preferences();
        match item {
            It::Personal(it) => it.adjust(step, cx.keep_personal_setting(), cx),
            It::Theme => Next::change(Keep::Stored, move |it| it.dark_theme = Some(!old.dark)),
            It::Brightness => {
                let percent = next_brightness(old.brightness, step);
                Next::change(Keep::Stored, move |it| it.brightness = Some(percent))
            }
            It::Sound => volume::switch_sound(cx),
            It::Pad => Next::change(Keep::Stored, move |it| it.pad = Some(!old.pad)),
            It::Game(def) => Next::open(GameSettings(def)),
            It::Rotation => {
                let rotation = *cycle(&Rotation::ALL, |&it| it == old.rotation, step);
                Next::change(Keep::Stored, move |it| it.rotation = Some(rotation))
            }
            It::Calibration => Next::open(Calibration::default()),
            It::Buttons => Next::open(Wizard::new(None)),
            It::TestCard => Next::open(TestCard::default()),
            It::Volume => Next::open(VolumeSettings),
            It::EditScores => Next::open(EditScores::Tables(cx.profile.today())),
            It::Diagnosis => cx.doctor.as_ref().map_or(Next::Stay, |doctor| {
                let report = doctor(&cx.config, &cx.profile.settings.stored().learned);
                Next::open(Diagnosis::new(report))
            }),
        }
    }
}

/// The configuration may give a brightness between two steps.
fn next_brightness(percent: u8, step: i32) -> u8 {
    let [dimmest, .., brightest] = BRIGHTNESS_STEPS;
    let mut steps = BRIGHTNESS_STEPS.into_iter();
    match step {
        1.. => steps.find(|&it| it > percent).unwrap_or(dimmest),
        _ => steps.rfind(|&it| it < percent).unwrap_or(brightest),
    }
}

#[cfg(test)]
mod tests {
    use super::next_brightness;

    #[test]
    fn brightness_skips_no_step() {
        let steps = [(50, 1), (50, -1), (5, 1), (100, 1), (10, -1), (90, 1)];
        let reached = steps.map(|(percent, step)| next_brightness(percent, step));
        assert_eq!(reached, [60, 40, 10, 10, 100, 100]);
    }
}
