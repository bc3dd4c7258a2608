//! The game with its on-screen buttons, and the pause menu and results that lie over it.

use super::scores::{Clock, figure};
use crate::games::{Ranking, Stat, Status};
use crate::gfx::{Layout, Style, WHITE};
use crate::input::Button;
use crate::lang::Phrase;
use crate::shell::Shell;
use crate::shell::command::Command;
use crate::shell::page::{Guarded, Page};
use crate::shell::ui::{Dialog, Item, Metrics, Ui, item};

pub const NEW_GAME: Phrase = Phrase("new-game");
const LAUNCHER: Phrase = Phrase("all-games");
const SCORE: Phrase = Phrase("result-score");
const TIME: Phrase = Phrase("result-time");

pub fn draw(shell: &Shell, ui: &mut Ui) {
    let Some(session) = &shell.session else {
        return;
    };
    let pad = shell.pad(&session.keys);
    let best = shell.saves.best(session.entry, session.game().mode());
    session
        .game()
        .draw(&mut ui.scene, &shell.view(pad.game_area, best));
    for key in pad.keys() {
        ui.touch_target(key.button.name(), key.area, Command::Hold(key.button));
        ui.icon_face(key.area, key.icon, shell.fingers.holds(key.button));
    }
    if let Some(figure) = session.countdown(shell.now) {
        let side = ui.metrics.unit * 3 / 2;
        let disc = pad.game_area.centered(side, side);
        let style = Style::new(side * 3 / 5, WHITE).bold();
        ui.scene
            .tile(disc, side / 2, ui.theme.accent, figure, style);
    }
}

fn in_game((button, label): (Button, Phrase)) -> Item {
    item(button.name(), label, Command::InGame(button))
}

pub fn draw_paused(shell: &Shell, ui: &mut Ui) {
    let mut items = vec![
        item("resume", Phrase("pause-resume"), Command::Back),
        item("new", NEW_GAME, Command::AskNewGame),
        item("launcher", LAUNCHER, Command::Launcher),
    ];
    items.extend(shell.menu_keys().map(in_game));
    items.push(item("help", super::help::TITLE, Command::Show(Page::Help)));
    items.push(item(
        "settings",
        super::settings::TITLE,
        Command::Ask(Guarded::Settings),
    ));
    ui.dialog(
        Dialog {
            title: ui.translate(Phrase("pause-title")),
            items,
        },
        0,
    );
}

pub fn draw_results(shell: &Shell, ui: &mut Ui) {
    let Some(session) = &shell.session else {
        return;
    };
    let (entry, game) = (session.entry, session.game());
    let (mode, summary) = (game.mode(), game.summary());
    let place = shell
        .saves
        .place(entry, mode)
        .filter(|_| game.status() == Status::Over);

    let mut items = Vec::new();
    let title = if game.status() == Status::Won {
        items.push(item("continue", Phrase("result-keep-going"), Command::Back));
        items.push(item("new", NEW_GAME, Command::AskNewGame));
        entry.won
    } else {
        items.push(item("new", NEW_GAME, Command::NewGame));
        if place.is_some() {
            let sign = Command::Show(Page::Initials(String::new()));
            items.push(item("initials", Phrase("result-add-initials"), sign));
        }
        items.extend(
            shell
                .menu_keys()
                .filter(|&(button, _)| button == Button::B)
                .map(in_game),
        );
        if summary.completed {
            Phrase("result-finished")
        } else {
            entry.lost
        }
    };
    items.push(item("launcher", LAUNCHER, Command::Launcher));

    let time = Stat {
        label: TIME,
        value: Clock::seconds(summary.time).to_string(),
    };
    let (headline, other) = if mode.ranking == Ranking::Time && summary.completed {
        (
            figure(mode, summary.time),
            Stat {
                label: SCORE,
                value: summary.score.to_string(),
            },
        )
    } else {
        (summary.score.to_string(), time)
    };
    let stats: Vec<Stat> = [other].into_iter().chain(game.stats()).collect();

    let Metrics {
        unit,
        gap,
        small,
        body,
        ..
    } = ui.metrics;
    let (theme, line) = (ui.theme, small * 3 / 2);
    let height = unit * 4 / 5 + if place.is_some() { line } else { 0 } + unit * 9 / 10 + 2 * gap;
    let mut room = ui.dialog(
        Dialog {
            title: ui.translate(title),
            items,
        },
        height,
    );
    ui.scene.text(
        room.cut_top(unit * 4 / 5),
        headline,
        Style::new(unit * 3 / 4, theme.accent).bold(),
    );
    if let Some(place) = place {
        let text = match place {
            0 => ui.translate(Phrase("result-new-best")).to_owned(),
            _ => ui
                .lang
                .translate_with(Phrase("result-rank"), place as u64 + 1),
        };
        ui.scene.text(
            room.cut_top(line),
            text,
            Style::new(small, theme.accent).bold(),
        );
    }
    let row = room.centered(room.w(), unit * 17 / 20);
    for (index, stat) in (0..).zip(&stats) {
        let mut cell = row.column(index, stats.len() as i32, gap / 2);
        ui.scene.text(
            cell.cut_top(unit * 19 / 40),
            &stat.value,
            Style::new(body, theme.text).bold(),
        );
        ui.scene.text(
            cell,
            ui.translate(stat.label),
            Style::new(small, theme.muted),
        );
    }
}
