//! The first screen: a card for each game.

use super::scores::figure;
use crate::games::{Game, GameDef, Mode};
use crate::gfx::{Icon, Layout, Rectangle, Style};
use crate::lang::Phrase;
use crate::shell::Shell;
use crate::shell::command::Command;
use crate::shell::page::{Guarded, Page};
use crate::shell::ui::{Metrics, Ui};

const BEST: Phrase = Phrase("launcher-best");
const CONTINUE: Phrase = Phrase("launcher-continue");
const PLAY: Phrase = Phrase("launcher-play");
const CALIBRATION_HINT: Phrase = Phrase("launcher-calibration-hint");

pub struct Card {
    entry: &'static GameDef,
    mode: &'static Mode,
    picture: Box<dyn Game>,
    in_progress: bool,
}

impl Shell {
    pub(in crate::shell) fn deal_cards(&mut self) {
        self.cards.clear();
        for (entry, _) in self.config.kiosk.offered.clone() {
            let mode = self.last_mode(entry);
            let saved = (self.saves.restore(entry, mode, self.now))
                .filter(|_| !self.config.kiosk.fresh_games);
            let in_progress = saved.is_some();
            let picture = saved.unwrap_or_else(|| (entry.start)(mode, 0, self.options()));
            self.cards.push(Card {
                entry,
                mode,
                picture,
                in_progress,
            });
        }
    }
}

pub fn draw(shell: &Shell, ui: &mut Ui) {
    let Metrics {
        screen,
        unit,
        gap,
        small,
        ..
    } = ui.metrics;
    let margin = gap * 3 / 2 + (screen.shorter_side() - 240).max(0) / 40;
    let mut room = screen
        .centered(screen.w().min(screen.h() * 2), screen.h())
        .inset(margin, 0);
    room.cut_top(margin - gap);
    let bar = room.cut_top(unit);
    room.cut_top(margin - gap);
    if ui.attention.touchscreen && !shell.is_locked() {
        let hint = room.cut_bottom(small + margin + gap / 2);
        ui.scene.text(
            hint,
            ui.translate(CALIBRATION_HINT),
            Style::new(small, ui.theme.muted),
        );
    } else {
        room.cut_bottom(margin);
    }

    let count = shell.cards.len() as i32;
    for (index, card) in (0..).zip(&shell.cards) {
        let area = if screen.w() >= screen.h() {
            room.column(index, count, margin)
        } else {
            room.row(index, count, margin)
        };
        draw_card(shell, ui, card, area);
    }
    draw_bar(shell, ui, bar);
}

fn draw_bar(shell: &Shell, ui: &mut Ui, mut bar: Rectangle) {
    let Metrics {
        unit, gap, title, ..
    } = ui.metrics;
    let (entry, _) = shell.config.kiosk.offered[0];
    let buttons = [
        (
            "scores",
            Icon::Trophy,
            Command::Show(Page::Scores(entry, shell.last_mode(entry))),
        ),
        ("settings", Icon::Settings, Command::Ask(Guarded::Settings)),
        ("power", Icon::Power, Command::Ask(Guarded::Power)),
    ];
    let row = bar.cut_right(3 * unit);
    for (index, (name, icon, command)) in (0..).zip(buttons) {
        let area = row.column(index, 3, 0);
        let lit = ui.target(name, area, command);
        ui.bare_icon(area, icon, lit);
    }
    let name = shell.config.kiosk.title.as_deref().unwrap_or("fbarcade");
    ui.scene.text(
        bar.inset(gap, 0),
        name,
        Style::new(title, ui.theme.text).bold().left(),
    );
}

fn draw_card(shell: &Shell, ui: &mut Ui, card: &Card, whole: Rectangle) {
    let Metrics {
        unit,
        gap,
        radius,
        body,
        ..
    } = ui.metrics;
    let (theme, radius) = (ui.theme, radius * 3 / 2);
    ui.scene.rounded(whole, radius, theme.card);

    let mut main = whole;
    let strip = (shell.modes_of(card.entry).len() > 1).then(|| main.cut_bottom(unit));
    let lit = ui.target(card.entry.name, main, Command::Play(card.entry, card.mode));
    if lit {
        ui.scene.outline(whole, radius, gap / 2 + 1, theme.accent);
    }
    draw_contents(shell, ui, card, main.inset(2 * gap, 0));

    let Some(strip) = strip else { return };
    let name = format!("{}-modes", card.entry.name);
    let lit = ui.target(name, strip, Command::Show(Page::Modes(card.entry)));
    let (fill, ink) = if lit {
        ui.colors(true)
    } else {
        (theme.background, theme.text)
    };
    let mut chip = strip.inset(gap + gap / 2, gap + gap / 2);
    ui.scene.rounded(chip, radius * 2 / 3, fill);
    chip = chip.inset(gap, 0);
    let arrow = chip.cut_right(unit / 3);
    ui.scene
        .icon(arrow, Icon::Forward, if lit { ink } else { theme.muted });
    ui.scene.text(
        chip.inset(gap, 0),
        ui.translate(card.mode.title),
        Style::new(body, ink).left(),
    );
}

/// The picture, with the title and best score beside it or beneath it.
fn draw_contents(shell: &Shell, ui: &mut Ui, card: &Card, mut area: Rectangle) {
    let Metrics {
        unit,
        gap,
        small,
        body,
        title,
        ..
    } = ui.metrics;
    let theme = ui.theme;
    area.cut_top(2 * gap);
    let best = shell.saves.best(card.entry, card.mode);
    let record = (best > 0).then(|| format!("{} {}", ui.translate(BEST), figure(card.mode, best)));
    let action = ui.translate(if card.in_progress { CONTINUE } else { PLAY });
    let name = ui.translate(card.entry.title);

    let picture = if area.w() * 10 >= area.h() * 15 {
        let picture = area.cut_left(area.h().min(area.w() * 11 / 20));
        area.cut_left(3 * gap);
        let line = body * 3 / 2;
        let lines = if record.is_some() { 2 } else { 1 };
        let mut words = area.centered(area.w(), unit * 9 / 10 + lines * line);
        let heading = Style::new(title * 13 / 10, theme.text).bold().left();
        ui.scene.text(words.cut_top(unit * 9 / 10), name, heading);
        if let Some(record) = record {
            ui.scene.text(
                words.cut_top(line),
                record,
                Style::new(body, theme.muted).left(),
            );
        }
        ui.scene
            .text(words, action, Style::new(body, theme.accent).bold().left());
        picture
    } else {
        let line = area.cut_bottom(small * 3 / 2);
        match record {
            Some(record) => ui.scene.text(line, record, Style::new(small, theme.muted)),
            None => ui
                .scene
                .text(line, action, Style::new(small, theme.accent).bold()),
        }
        ui.scene.text(
            area.cut_bottom(title * 3 / 2),
            name,
            Style::new(title, theme.text).bold(),
        );
        area.inset(0, gap / 2)
    };
    let side = picture.shorter_side();
    card.picture.draw_card(
        &mut ui.scene,
        &shell.view(picture.centered(side, side), best),
    );
}
