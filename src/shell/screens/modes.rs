//! Choosing a game's mode.

use super::scores::figure;
use super::settings::game_row;
use crate::games::GameDef;
use crate::shell::Shell;
use crate::shell::command::Command;
use crate::shell::ui::{Row, Ui};

pub fn draw(shell: &Shell, ui: &mut Ui, entry: &'static GameDef) {
    let modes = shell.modes_of(entry);
    let playable = modes.iter().map(|&mode| {
        let best = shell.saves.best(entry, mode);
        Row {
            detail: Some(ui.translate(mode.aim)),
            value: (best > 0).then(|| figure(mode, best)),
            ..Row::new(
                mode.name,
                ui.translate(mode.title),
                Command::Play(entry, mode),
            )
        }
    });
    let shaping = (entry.settings.iter())
        .filter(|setting| modes.iter().any(|mode| Some(mode.name) == setting.for_mode))
        .map(|setting| game_row(shell, ui, setting));
    let rows = playable.chain(shaping).collect();
    ui.list(ui.translate(entry.title), rows);
}
