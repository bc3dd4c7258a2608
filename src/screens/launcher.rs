//! The first screen: a card for each game.

use super::modes::Modes;
use super::power::Power;
use super::scores::{Scores, ranked_value};
use super::settings::Settings;
use super::{Context, Kind, Next, Screen};
use crate::games::{Game, GameDef, Mode};
use crate::gfx::{Icon, Layout, Rectangle, Style};
use crate::kiosk::{self, offered_modes};
use crate::lang::Phrase;
use crate::ui::{OnPress, Ui};

#[derive(Default)]
pub struct Launcher {
    cards: Vec<Card>,
}

struct Card {
    def: &'static GameDef,
    mode: &'static Mode,
    /// The saved game, or else a new one. It is only drawn.
    preview: Box<dyn Game>,
    in_progress: bool,
    has_modes: bool,
}

impl Launcher {
    pub fn new(cx: &mut Context) -> Self {
        let games: Vec<_> = cx.config.kiosk.offered.iter().map(|it| it.0).collect();
        let cards = games.into_iter().map(|def| Card::new(def, cx)).collect();
        Launcher { cards }
    }

    /// Lays the cards out in a line, on as many pages as they need. The focus picks the page.
    /// Returns the focus number that the next page starts with, if there are several pages.
    fn draw_cards(&self, ui: &mut Ui, room: Rectangle, gap: i32, cx: &Context) -> Option<usize> {
        let (m, screen) = (ui.metrics, ui.metrics.screen);
        let side_by_side = screen.w() >= screen.h();
        let length = if side_by_side { room.w() } else { room.h() };
        let per_page = ((length / (3 * m.unit)).max(2) as usize).min(self.cards.len().max(1));
        let first_focus = |page: usize| {
            let before = self.cards.iter().take(page * per_page);
            before.map(|card| 1 + usize::from(card.has_modes)).sum()
        };
        let pages = self.cards.len().div_ceil(per_page);
        let shown = (0..pages).rfind(|&page| first_focus(page) <= ui.pointing.focus)?;
        for (index, card) in self.cards.iter().enumerate() {
            let (place, count) = ((index % per_page) as i32, per_page as i32);
            let pages_away = (index / per_page) as i32 - shown as i32;
            let area = match side_by_side {
                true => (room.column(place, count, gap)).moved(pages_away * screen.w(), 0),
                false => (room.row(place, count, gap)).moved(0, pages_away * screen.h()),
            };
            card.draw(ui, area, cx);
        }
        (pages > 1).then(|| first_focus((shown + 1) % pages))
    }
}

impl Screen for Launcher {
    fn name(&self) -> &'static str {
        "launcher"
    }

    fn kind(&self) -> Kind {
        Kind::Launcher
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let (m, screen) = (ui.metrics, ui.metrics.screen);
        let margin = m.gap * 3 / 2 + (screen.shorter_side() - 240).max(0) / 40;
        let width = screen.w().min(screen.h() * 2);
        let mut room = screen.centered(width, screen.h()).inset(margin, 0);
        room.cut_top(margin - m.gap);
        let mut bar = room.cut_top(m.unit);
        room.cut_top(margin - m.gap);
        if ui.pointing.touchscreen && !kiosk::is_locked(&cx.config.kiosk) {
            let area = room.cut_bottom(m.small + margin + m.gap / 2);
            let hint = ui.translate(Phrase("launcher-calibration-hint"));
            ui.scene.text(area, hint, ui.note_style());
        } else {
            room.cut_bottom(margin);
        }
        let next_page = self.draw_cards(ui, room, margin, cx);

        let mut icons = bar.cut_right(3 * m.unit);
        let names = ["scores", "settings", "power"];
        for (name, icon) in names
            .into_iter()
            .zip([Icon::Trophy, Icon::Settings, Icon::Power])
        {
            let area = icons.cut_left(m.unit);
            let lit = ui.target(name, area);
            ui.flat_icon_button(area, icon, lit);
        }
        if let Some(focus) = next_page {
            let area = bar.cut_right(m.unit);
            let lit = ui.touch_target("next", area, OnPress::Focus(focus));
            ui.flat_icon_button(area, Icon::Forward, lit);
        }
        let title = cx.config.kiosk.title.as_deref().unwrap_or("fbarcade");
        let style = Style::new(m.title, ui.theme.text).bold().left();
        ui.scene.text(bar.inset(m.gap, 0), title, style);
    }

    fn choose(&mut self, target: &str, cx: &mut Context) -> Next {
        let game = target.trim_end_matches("-modes");
        match (target, self.cards.iter().find(|it| it.def.name == game)) {
            (_, Some(card)) if target == game => Next::Play(card.def, card.mode),
            (_, Some(card)) => Next::open(Modes(card.def)),
            ("settings", _) => Next::open(Settings).after_unlocking(),
            ("power", _) => Next::open(Power).after_unlocking(),
            _ => {
                let (def, _) = cx.config.kiosk.offered[0];
                let mode = cx.current_mode(def);
                Next::open(Scores { def, mode })
            }
        }
    }

    fn back(&mut self, _: &mut Context) -> Next {
        Next::Stay
    }

    fn offers_calibration(&self, _: &Context) -> bool {
        true
    }
}

impl Card {
    fn new(def: &'static GameDef, cx: &mut Context) -> Card {
        let mode = cx.current_mode(def);
        let saved = cx.profile.restore_game(def, mode, cx.now);
        let saved = saved.filter(|_| !cx.config.kiosk.fresh_games);
        Card {
            def,
            mode,
            in_progress: saved.is_some(),
            preview: saved.unwrap_or_else(|| (def.start)(mode, 0, cx.profile.options())),
            has_modes: offered_modes(&cx.config.kiosk, def).len() > 1,
        }
    }

    fn draw(&self, ui: &mut Ui, whole: Rectangle, cx: &Context) {
        let (m, theme, radius) = (ui.metrics, ui.theme, ui.metrics.radius * 3 / 2);
        let mut main = whole;
        let strip = self.has_modes.then(|| main.cut_bottom(m.unit));
        let lit = ui.target(self.def.name, main);
        let strip = strip.map(|it| (it, ui.target(format!("{}-modes", self.def.name), it)));
        if !m.screen.contains(whole.top_left) {
            return;
        }
        ui.scene.rounded(whole, radius, theme.card);
        if lit {
            ui.scene.outline(whole, radius, m.gap / 2 + 1, theme.accent);
        }
        self.draw_contents(ui, main.inset(2 * m.gap, 0), cx);

        let Some((strip, lit)) = strip else { return };
        let (fill, ink, arrow) = match lit {
            true => (theme.accent, theme.on_accent, theme.on_accent),
            false => (theme.background, theme.text, theme.muted),
        };
        let chip = strip.inset(m.gap + m.gap / 2, m.gap + m.gap / 2);
        ui.scene.rounded(chip, radius * 2 / 3, fill);
        let mut chip = chip.inset(m.gap, 0);
        (ui.scene).icon(chip.cut_right(m.unit / 3), Icon::Forward, arrow);
        let (mode, style) = (ui.translate(self.mode.title), Style::new(m.body, ink));
        ui.scene.text(chip.inset(m.gap, 0), mode, style.left());
    }

    /// The picture, with the title and best score beside it or beneath it.
    fn draw_contents(&self, ui: &mut Ui, mut area: Rectangle, cx: &Context) {
        let (m, theme) = (ui.metrics, ui.theme);
        area.cut_top(2 * m.gap);
        let (name, best) = (
            ui.translate(self.def.title),
            cx.profile.best(self.def, self.mode),
        );
        let label = ui.translate(Phrase("launcher-best"));
        let record = (best > 0).then(|| format!("{label} {}", ranked_value(self.mode, best)));
        let action = ui.translate(match self.in_progress {
            true => Phrase("launcher-continue"),
            false => Phrase("launcher-play"),
        });
        let bold = |size, color| Style::new(size, color).bold();

        let picture = if area.w() * 10 >= area.h() * 15 {
            let picture = area.cut_left(area.h().min(area.w() * 11 / 20));
            area.cut_left(3 * m.gap);
            let (heading, line) = (m.unit * 9 / 10, m.body * 3 / 2);
            let lines = 1 + i32::from(record.is_some());
            let mut room = area.centered(area.w(), heading + lines * line);
            let style = bold(m.title * 13 / 10, theme.text).left();
            ui.scene.text(room.cut_top(heading), name, style);
            if let Some(record) = record {
                let style = Style::new(m.body, theme.muted).left();
                ui.scene.text(room.cut_top(line), record, style);
            }
            (ui.scene).text(room, action, bold(m.body, theme.accent).left());
            picture
        } else {
            let line = area.cut_bottom(m.small * 3 / 2);
            match record {
                Some(record) => ui.scene.text(line, record, ui.note_style()),
                None => ui.scene.text(line, action, bold(m.small, theme.accent)),
            }
            let heading = area.cut_bottom(m.title * 3 / 2);
            ui.scene.text(heading, name, bold(m.title, theme.text));
            area.inset(0, m.gap / 2)
        };
        let side = picture.shorter_side();
        let view = cx.profile.view(picture.centered(side, side), best);
        self.preview.draw_card(&mut ui.scene, &view);
    }
}
