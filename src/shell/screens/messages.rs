//! Questions and notices.

use super::game::NEW_GAME;
use crate::lang::Phrase;
use crate::shell::command::Command;
use crate::shell::page::Message;
use crate::shell::ui::{Dialog, Ui, item};
use crate::shell::{Exit, Shell};
use crate::store::Notice;

pub const CANCEL: Phrase = Phrase("Cancel", "取消");
/// More of an error than this cannot be read on a small panel; the log has it whole.
const LONGEST_ERROR: usize = 280;

pub fn draw_confirm(ui: &mut Ui) {
    let items = vec![
        item("cancel", CANCEL, Command::Back),
        item("new", NEW_GAME, Command::NewGame),
    ];
    let title = ui.say(Phrase("Start again?", "重新开始?"));
    let text = ui.say(Phrase(
        "The game in progress will be lost.",
        "当前的进度将会丢失。",
    ));
    ui.message(Dialog { title, items }, text);
}

pub fn draw_power(shell: &Shell, ui: &mut Ui) {
    let mut items = vec![item("cancel", CANCEL, Command::Back)];
    if shell.service {
        items.push(item(
            "off",
            Phrase("Power off", "关机"),
            Command::Exit(Exit::PowerOff),
        ));
        items.push(item(
            "restart",
            Phrase("Restart", "重启"),
            Command::Exit(Exit::Reboot),
        ));
    } else {
        items.push(item(
            "quit",
            Phrase("Quit", "退出"),
            Command::Exit(Exit::Quit),
        ));
    }
    ui.dialog(
        Dialog {
            title: ui.say(Phrase("Power", "电源")),
            items,
        },
        0,
    );
}

pub fn draw_notice(ui: &mut Ui, message: &Message) {
    const DAMAGED: Phrase = Phrase("Damaged save", "存档已损坏");
    let (title, text) = match message {
        Message::Config(_) => (
            Phrase("Configuration error", "配置文件有误"),
            Phrase("Playing with the defaults.", "现使用默认设置。"),
        ),
        Message::Store(Notice::Restored) => (
            DAMAGED,
            Phrase(
                "The last good save is in use. The damaged one has been kept aside.",
                "已恢复到上一个完好的存档，损坏的存档已另行保留。",
            ),
        ),
        Message::Store(Notice::Damaged) => (
            DAMAGED,
            Phrase(
                "A save could not be opened. It has been kept aside.",
                "有一个存档无法打开，已另行保留。",
            ),
        ),
        Message::Store(Notice::Newer) => (
            Phrase("Newer save", "存档版本较新"),
            Phrase(
                "A newer fbarcade wrote the save. It is left as it is, so this play is not saved.",
                "存档来自较新版本的 fbarcade，将保持原样，本次游戏不会保存。",
            ),
        ),
    };
    let mut text = ui.say(text).to_owned();
    if let Message::Config(error) = message {
        let mut shown: String = error.chars().take(LONGEST_ERROR).collect();
        if shown.len() < error.len() {
            shown.push('…');
        }
        text = format!("{shown}\n{text}");
    }
    let items = vec![item("ok", Phrase("OK", "好"), Command::Back)];
    ui.message(
        Dialog {
            title: ui.say(title),
            items,
        },
        &text,
    );
}
