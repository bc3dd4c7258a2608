//! Power off, restart or quit.

use crate::lang::Phrase;
use crate::screens::{Context, Exit, Menu, Next, Role};
use crate::ui::{Item, Ui, dialog};

/// The ways to end the program.
pub struct PowerMenu;

/// The buttons of the power menu.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum PowerItem {
    Cancel,
    Off,
    Restart,
    Quit,
}

impl Item for PowerItem {}

impl Menu for PowerMenu {
    type Item = PowerItem;
    const NAME: &str = "power";
    const ROLE: Role = Role::Dialog;

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let mut buttons = vec![(PowerItem::Cancel, Phrase("cancel"))];
        if cx.hardware.service {
            buttons.push((PowerItem::Off, Phrase("power-off")));
            buttons.push((PowerItem::Restart, Phrase("power-restart")));
        } else {
            buttons.push((PowerItem::Quit, Phrase("power-quit")));
        }
        dialog(ui, Phrase("power-title"), buttons);
    }

    fn choose(&mut self, item: PowerItem, _: i32, _: &Context) -> Next {
        Next::Back.then(match item {
            PowerItem::Cancel => Next::Stay,
            PowerItem::Off => Next::Exit(Exit::PowerOff),
            PowerItem::Restart => Next::Exit(Exit::Reboot),
            PowerItem::Quit => Next::Exit(Exit::Quit),
        })
    }
}
