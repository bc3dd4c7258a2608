//! Tells of a mistake in the configuration, or of a save that could not be opened.

use super::{Context, Menu, Next, Role};
use crate::config::{Config, Lock};
use crate::lang::Phrase;
use crate::store;
use crate::ui::{Item, Ui, message, message_pages};

/// A small panel cannot show more characters of an error than this. The log has all of it.
const LONGEST_ERROR: usize = 280;

/// A message that stays until somebody has read it.
pub struct Notice {
    title: Phrase,
    /// An error message, which is not translated.
    detail: Option<String>,
    text: Phrase,
    /// A small panel shows a long message in several parts.
    page: usize,
}

impl Notice {
    pub fn of_config(config: &Config) -> Notice {
        let error = config.mistakes.join("\n");
        let mut shown: String = error.chars().take(LONGEST_ERROR).collect();
        if shown.len() < error.len() {
            shown.push('…');
        }
        Notice {
            title: Phrase("notice-config-title"),
            detail: Some(shown),
            page: 0,
            text: match config.kiosk.lock {
                Lock::Unreadable => Phrase("notice-config-locked"),
                _ => Phrase("notice-config"),
            },
        }
    }

    pub fn of_store(notice: store::Notice) -> Notice {
        let damaged = Phrase("notice-damaged-title");
        let (update, copy) = (Phrase("notice-update-title"), Phrase("notice-copy-title"));
        let (title, text) = match notice {
            store::Notice::Restored => (damaged, Phrase("notice-restored")),
            store::Notice::Repaired => (damaged, Phrase("notice-repaired")),
            store::Notice::Damaged => (damaged, Phrase("notice-damaged")),
            store::Notice::Newer => (Phrase("notice-newer-title"), Phrase("notice-newer")),
            store::Notice::UpdateDropped => (update, Phrase("notice-update")),
            store::Notice::FolderRestored => (copy, Phrase("notice-copy-restored")),
            store::Notice::FolderLost => (damaged, Phrase("notice-no-copy")),
        };
        Notice {
            title,
            detail: None,
            page: 0,
            text,
        }
    }
}

/// The notice's one button.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum NoticeItem {
    More,
    Ok,
}

impl Item for NoticeItem {}

impl Menu for Notice {
    type Item = NoticeItem;
    const NAME: &str = "notice";
    const ROLE: Role = Role::Notice;

    fn draw(&self, ui: &mut Ui, _: &Context) {
        let text = match &self.detail {
            Some(detail) => &format!("{detail}\n{}", ui.translate(self.text)),
            None => ui.translate(self.text),
        };
        let pages = message_pages(ui.metrics, text);
        let page = self.page.min(pages.len() - 1);
        let button = if page + 1 < pages.len() {
            (NoticeItem::More, Phrase("more"))
        } else {
            (NoticeItem::Ok, Phrase("ok"))
        };
        message(ui, self.title, &pages[page], vec![button]);
    }

    fn choose(&mut self, item: NoticeItem, _: i32, _: &Context) -> Next {
        self.page += 1;
        match item {
            NoticeItem::More => Next::Stay,
            NoticeItem::Ok => Next::Back,
        }
    }
}
