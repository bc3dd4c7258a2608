//! The settings of one game.

use crate::games::{GameDef, Setting};
use crate::profile::Keep;
use crate::screens::{Context, Menu, Next};
use crate::ui::{Item, Row, Ui, cycle, list};

/// The page with a row for each of a game's own settings.
pub struct GameSettings(pub &'static GameDef);

impl Item for &'static Setting {}

impl Menu for GameSettings {
    type Item = &'static Setting;
    const NAME: &str = "game-settings";

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let rows = self.0.settings.iter().map(|it| row(it, it, cx)).collect();
        list(ui, ui.translate(self.0.title), rows);
    }

    fn choose(&mut self, setting: &'static Setting, step: i32, cx: &Context) -> Next {
        adjust(setting, step, cx.keep_personal_setting(), cx)
    }
}

pub fn row<I: Item>(item: I, setting: &Setting, cx: &Context) -> Row<I> {
    let value = cx.options().get(setting);
    let choice = cycle(setting.choices, |choice| choice.0 == value, 0);
    let shown = cx.preferences().lang.translate_with(choice.1, value as u64);
    Row::adjustable(item, cx.translate(setting.label), shown)
}

pub fn adjust(setting: &'static Setting, step: i32, keep: Keep, cx: &Context) -> Next {
    let value = cx.options().get(setting);
    let choice = cycle(setting.choices, |choice| choice.0 == value, step);
    Next::change(keep, |it| it.options.set(setting, choice.0))
}
