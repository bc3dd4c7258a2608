//! The settings that make sense on this hardware.

use super::calibration::Calibration;
use super::game_settings::GameSettings;
use super::test_card::TestCard;
use super::wizard::Wizard;
use super::{Context, Next, Screen};
use crate::games::{self, SoundEffect};
use crate::gfx::Rotation;
use crate::lang::{Lang, Phrase};
use crate::ui::{Row, Ui, cycle, list};

const BRIGHTNESS_STEPS: [u8; 6] = [10, 20, 40, 60, 80, 100];

pub struct Settings;

impl Screen for Settings {
    fn name(&self) -> &'static str {
        "settings"
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let (prefs, hardware) = (cx.profile.preferences(), &cx.hardware);
        let (controls, touch) = (hardware.input.controls(), hardware.has_touch());
        let link = |name, label| Row::link(name, ui.translate(label));
        let value = |name, label, value: String| Row::adjustable(name, ui.translate(label), value);
        let choice = |name, label, shown| value(name, label, ui.translate(shown).into());
        let switch =
            |name, label, on| choice(name, label, if on { Phrase("on") } else { Phrase("off") });
        let theme = match prefs.dark {
            true => Phrase("settings-dark"),
            false => Phrase("settings-light"),
        };
        let mut rows = vec![
            choice(
                "language",
                Phrase("settings-language"),
                Phrase("language-name"),
            ),
            choice("theme", Phrase("settings-theme"), theme),
            switch(
                "color-blind",
                Phrase("settings-color-blind"),
                prefs.color_blind,
            ),
        ];
        if hardware.brightness_levels > 1 {
            let percent = format!("{}%", prefs.brightness);
            rows.push(value("brightness", Phrase("settings-brightness"), percent));
        }
        if controls.beeper {
            rows.push(switch("sound", Phrase("settings-sound"), prefs.sound));
        }
        if touch {
            rows.push(switch("pad", Phrase("settings-pad"), prefs.pad));
        }
        for (def, _) in &cx.config.kiosk.offered {
            if !def.settings.is_empty() {
                let name = format!("{}-settings", def.name);
                rows.push(Row::link(name, ui.translate(def.title)));
            }
        }
        let degrees = format!("{}°", i64::from(prefs.rotation));
        rows.push(value("rotation", Phrase("settings-rotation"), degrees));
        rows.extend(touch.then(|| link("calibration", Phrase("settings-calibration"))));
        rows.extend((controls.keys).then(|| link("buttons", Phrase("wizard-title"))));
        rows.push(link("test-card", Phrase("settings-test-card")));
        list(ui, ui.translate(Phrase("settings-title")), rows);
    }

    fn choose(&mut self, target: &str, _: &mut Context) -> Next {
        match target {
            "calibration" => Next::open(Calibration::default()),
            "buttons" => Next::open(Wizard::new(None)),
            "test-card" => Next::open(TestCard::default()),
            _ => games::find(target.trim_end_matches("-settings"))
                .map_or(Next::Stay, |def| Next::open(GameSettings(def))),
        }
    }

    fn adjust(&mut self, target: &str, step: i32, cx: &mut Context) {
        let old = cx.profile.preferences();
        cx.profile.change_settings(cx.now, |stored| match target {
            "theme" => stored.dark_theme = Some(!old.dark),
            "color-blind" => stored.color_blind = Some(!old.color_blind),
            "pad" => stored.pad = Some(!old.pad),
            "sound" => stored.sound = Some(!old.sound),
            "language" => {
                let lang = cycle(&Lang::BUILT_IN, |&it| it == old.lang, step);
                stored.language = Some(lang.code().into());
            }
            "rotation" => {
                stored.rotation = Some(*cycle(&Rotation::ALL, |&it| it == old.rotation, step));
            }
            _ => {
                let percent = cycle(&BRIGHTNESS_STEPS, |&it| it >= old.brightness, step);
                stored.brightness = Some(*percent);
            }
        });
        match target {
            "language" => cx.profile.flags_mut().lang = None,
            "rotation" => cx.profile.flags_mut().rotation = None,
            "sound" => cx.play_sound(SoundEffect::Score),
            _ => {}
        }
    }
}
