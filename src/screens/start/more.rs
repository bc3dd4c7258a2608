//! What the launcher would offer, on a one-game kiosk that has none.

use super::challenges::Challenges;
use super::modes::Modes;
use crate::kiosk::offered_modes;
use crate::lang::Phrase;
use crate::screens::scores::Scores;
use crate::screens::settings::power::PowerMenu;
use crate::screens::{Context, Menu, Next};
use crate::ui::{Item, Row, Ui, list};

/// The button that leads out of a game's menus.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum WayOut {
    Launcher,
    More,
}

impl WayOut {
    pub fn of(cx: &Context) -> WayOut {
        if cx.config.kiosk.launcher {
            WayOut::Launcher
        } else {
            WayOut::More
        }
    }

    /// Its button, in a menu that has this item for it.
    pub fn button<I>(item: fn(WayOut) -> I, cx: &Context) -> (I, Phrase) {
        match WayOut::of(cx) {
            way @ WayOut::Launcher => (item(way), Phrase("all-games")),
            way @ WayOut::More => (item(way), Phrase("more")),
        }
    }

    pub fn take(self) -> Next {
        match self {
            WayOut::Launcher => Next::Home,
            WayOut::More => Next::open(More),
        }
    }
}

struct More;

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
enum MoreItem {
    Modes,
    Challenges,
    Scores,
    Power,
}

impl Item for MoreItem {}

impl Menu for More {
    type Item = MoreItem;
    const NAME: &str = "more";

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let kiosk = &cx.config.kiosk;
        let link = |item, label| Row::link(item, ui.translate(label));
        let mut rows = Vec::new();
        if offered_modes(kiosk, kiosk.offered[0].0).len() > 1 {
            rows.push(link(MoreItem::Modes, Phrase("more-modes")));
        }
        rows.push(link(MoreItem::Challenges, Phrase("challenges")));
        rows.push(link(MoreItem::Scores, Phrase("scores-title")));
        rows.push(link(MoreItem::Power, Phrase("power-title")));
        list(ui, ui.translate(Phrase("more")), rows);
    }

    fn choose(&mut self, item: MoreItem, _: i32, cx: &Context) -> Next {
        match item {
            MoreItem::Modes => Next::open(Modes(cx.config.kiosk.offered[0].0)),
            MoreItem::Challenges => Next::open(Challenges),
            MoreItem::Scores => Next::open(Scores::first_to_show(cx)),
            MoreItem::Power => Next::open(PowerMenu).after_unlocking(),
        }
    }
}
