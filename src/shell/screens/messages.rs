//! Questions and notices.

use super::game::NEW_GAME;
use crate::lang::Phrase;
use crate::shell::command::Command;
use crate::shell::page::Message;
use crate::shell::ui::{Dialog, Ui, item};
use crate::shell::{Exit, Shell};
use crate::store::Notice;

pub const CANCEL: Phrase = Phrase("cancel");
/// More of an error than this cannot be read on a small panel; the log has it whole.
const LONGEST_ERROR: usize = 280;

pub fn draw_confirm(ui: &mut Ui) {
    let items = vec![
        item("cancel", CANCEL, Command::Back),
        item("new", NEW_GAME, Command::NewGame),
    ];
    let title = ui.translate(Phrase("confirm-title"));
    let text = ui.translate(Phrase("confirm-text"));
    ui.message(Dialog { title, items }, text);
}

pub fn draw_power(shell: &Shell, ui: &mut Ui) {
    let mut items = vec![item("cancel", CANCEL, Command::Back)];
    if shell.service {
        items.push(item(
            "off",
            Phrase("power-off"),
            Command::Exit(Exit::PowerOff),
        ));
        items.push(item(
            "restart",
            Phrase("power-restart"),
            Command::Exit(Exit::Reboot),
        ));
    } else {
        items.push(item(
            "quit",
            Phrase("power-quit"),
            Command::Exit(Exit::Quit),
        ));
    }
    ui.dialog(
        Dialog {
            title: ui.translate(Phrase("power-title")),
            items,
        },
        0,
    );
}

pub fn draw_notice(ui: &mut Ui, message: &Message) {
    const DAMAGED: Phrase = Phrase("notice-damaged-title");
    let (title, text) = match message {
        Message::Config(_) => (Phrase("notice-config-title"), Phrase("notice-config")),
        Message::Store(Notice::Restored) => (DAMAGED, Phrase("notice-restored")),
        Message::Store(Notice::Damaged) => (DAMAGED, Phrase("notice-damaged")),
        Message::Store(Notice::Newer) => (Phrase("notice-newer-title"), Phrase("notice-newer")),
    };
    let mut text = ui.translate(text).to_owned();
    if let Message::Config(error) = message {
        let mut shown: String = error.chars().take(LONGEST_ERROR).collect();
        if shown.len() < error.len() {
            shown.push('…');
        }
        text = format!("{shown}\n{text}");
    }
    let items = vec![item("ok", Phrase("ok"), Command::Back)];
    ui.message(
        Dialog {
            title: ui.translate(title),
            items,
        },
        &text,
    );
}
