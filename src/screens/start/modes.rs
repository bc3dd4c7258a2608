//! A game's modes: tiles on one page, or a list where the screen is too small for that.

use super::medals;
use crate::games::{GameDef, Mode, Setting};
use crate::gfx::{Layout, MIN_TEXT_SIZE, Rectangle, Style, rect, text_width};
use crate::kiosk::offered_modes;
use crate::screens::scores::ranked_value;
use crate::screens::settings::game_settings;
use crate::screens::{Context, Event, GameRequest, Next, Role, Screen};
use crate::theme::draw_emblem;
use crate::ui::{Item, Row, Ui, draw_title, list, title_bar};

/// The page on which a player chooses how to play this game.
pub struct Modes(pub &'static GameDef);

#[derive(Clone, Copy, strum::Display)]
enum ModesItem {
    #[strum(to_string = "{0}")]
    Mode(&'static Mode),
    #[strum(to_string = "{0}")]
    Setting(&'static Setting),
}

impl Item for ModesItem {}

impl Modes {
    fn best(&self, mode: &Mode, cx: &Context) -> Option<String> {
        let best = cx.profile.best(self.0, mode);
        (best > 0).then(|| ranked_value(mode, best))
    }

    fn draw_tile(&self, ui: &mut Ui, area: Rectangle, mode: &'static Mode, cx: &Context) {
        let (m, theme) = (ui.metrics, ui.theme);
        let lit = ui.target(ModesItem::Mode(mode), area);
        ui.panel(area, lit);
        let mut emblems = self.0.modes.iter().zip(self.0.emblems);
        let emblem = emblems.find(|it| it.0 == mode).map_or("", |it| it.1);
        let (name, best) = (ui.translate(mode.title), self.best(mode, cx));
        let record = Style::new(m.small, theme.accent_text).bold();
        let mut room = area.inset(m.margin(), m.gap);
        let line = m.small * 4 / 3;
        if room.w() < 9 * m.small || room.h() < m.body + 2 * line {
            let style = ui.bold_style(m.body);
            ui.scene.text(room.cut_bottom(m.body * 4 / 3), name, style);
            if medals::won(self.0, mode, cx) > 0 {
                let place = room.cut_bottom(room.h().min(line * 3 / 4));
                medals::draw(ui, place, self.0, mode, true, cx);
            }
            if let Some(best) = best.filter(|_| room.h() >= line) {
                return ui.scene.text(room, best, record);
            }
            let place = room.centered(m.unit, room.h() - m.gap / 2);
            return draw_emblem(&mut ui.scene, place, emblem);
        }
        room = room.centered(room.w(), room.h().min(m.unit * 3 / 2));
        // The foot of the tile is for what the player has achieved.
        medals::draw(ui, room.cut_bottom(line), self.0, mode, false, cx);
        let aim = ui.translate(mode.aim);
        let aim_line = room.cut_bottom(line + (room.h() - 3 * line).max(0) / 2);
        let least = Style::new((m.small * 4 / 5).max(MIN_TEXT_SIZE), theme.muted);
        // Whoever has a result knows the aim.
        if let Some(best) = best {
            ui.scene.text(aim_line, best, record.left());
        } else if text_width(aim, least) <= aim_line.w() {
            ui.scene.text(aim_line, aim, ui.note_style().left());
        }
        draw_emblem(&mut ui.scene, room.cut_right(room.w() / 4), emblem);
        room.cut_right(m.gap);
        ui.scene
            .text(room, name, ui.bold_style(m.title * 9 / 10).left());
    }
}

impl Screen for Modes {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("modes", Role::Page)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let (def, modes) = (self.0, offered_modes(&cx.config.kiosk, self.0));
        let alone = modes.iter().filter(|mode| !mode.two_players);
        let applies = |it: &&Setting| alone.clone().any(|mode| Some(mode.name) == it.for_mode);
        let row = |it| game_settings::row(ModesItem::Setting(it), it, cx);
        let settings: Vec<_> = def.settings.iter().filter(applies).map(row).collect();
        let m = ui.metrics;
        if m.is_tiny() {
            let row = |&mode: &&'static Mode| {
                let medals = "•".repeat(medals::won(def, mode, cx));
                Row {
                    detail: Some(ui.translate(mode.aim)),
                    value: Some(medals + &self.best(mode, cx).unwrap_or_default()),
                    ..Row::link(ModesItem::Mode(mode), ui.translate(mode.title))
                }
            };
            let rows = modes.iter().map(row).chain(settings).collect();
            return list(ui, ui.translate(def.title), rows);
        }

        let mut room = m.stage();
        let mut bar = title_bar(ui, &mut room, None);
        room = room.inset(m.margin(), 0);
        let places: Vec<_> = if settings.len() == 1 && room.w() >= 11 * m.unit {
            let width = 5 * m.unit;
            bar.cut_right(bar.right() - room.right() + width);
            let place = rect(room.right() - width, bar.y(), width, m.unit);
            room.cut_top(m.gap);
            room.cut_bottom(m.margin());
            vec![place]
        } else {
            room.cut_bottom(m.margin() - m.gap / 2);
            let place = |_| room.cut_bottom(m.unit + m.gap).cut_bottom(m.unit);
            settings.iter().map(place).collect()
        };
        draw_title(ui, bar, ui.translate(def.title));
        let count = modes.len() as i32;
        let columns = if room.h() > room.w() { 2 } else { 3 }.min(count);
        let rows = (count + columns - 1) / columns;
        let room = room.cut_top(room.h().min(rows * m.unit * 5 / 2));
        // The tile of the current mode is marked for a finger too.
        let shows_focus = std::mem::replace(&mut ui.pointing.show_focus, true);
        for (index, &mode) in (0..).zip(modes.iter()) {
            let gap = (m.gap + m.margin()) / 2;
            let row = room.row(index / columns, rows, gap);
            self.draw_tile(ui, row.column(index % columns, columns, gap), mode, cx);
        }
        ui.pointing.show_focus = shows_focus;
        for (row, area) in settings.into_iter().zip(places) {
            row.draw(ui, area);
        }
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        match event {
            Event::Choose(choice) => match choice.item() {
                ModesItem::Mode(mode) => Next::Game(GameRequest::Play(self.0, mode)),
                ModesItem::Setting(it) => {
                    game_settings::adjust(it, choice.step, cx.keep_visitor_choice(), cx)
                }
            },
            Event::Enter => {
                let modes = offered_modes(&cx.config.kiosk, self.0);
                let current = modes.iter().position(|&it| it == cx.current_mode(self.0));
                Next::Focus(current.unwrap_or(0))
            }
            _ => Next::Usual,
        }
    }
}
