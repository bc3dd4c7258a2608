//! A demonstration or a score table, and the invitation to play.

use super::scores;
use crate::gfx::{Layout, Rectangle, Style};
use crate::lang::Phrase;
use crate::shell::Shell;
use crate::shell::ui::{Metrics, Ui};

impl Shell {
    /// The screen, less the invitation.
    pub(in crate::shell) fn attract_area(&self) -> Rectangle {
        let Metrics {
            mut screen, unit, ..
        } = Metrics::of(self.hardware.screen);
        screen.cut_top(unit * 3 / 4);
        screen
    }
}

pub fn draw(shell: &Shell, ui: &mut Ui) {
    let Some(attract) = &shell.attract else {
        return;
    };
    let Metrics {
        mut screen,
        unit,
        gap,
        body,
        title,
        ..
    } = ui.metrics;
    let area = shell.attract_area();
    match &attract.demo {
        Some(demo) => {
            let best = shell.saves.best(attract.entry, attract.mode);
            demo.game.draw(&mut ui.scene, &shell.view(area, best));
        }
        None => {
            let mut room = area.centered(ui.column().w(), area.h());
            let heading = scores::title(ui, attract.entry, attract.mode);
            let style = Style::new(title * 9 / 10, ui.theme.text).bold();
            ui.scene.text(room.cut_top(unit * 3 / 4), heading, style);
            scores::draw_table(shell, ui, attract.entry, attract.mode, room);
        }
    }
    let banner = screen.cut_top(area.y());
    ui.scene.fill(banner, ui.theme.accent);
    let invitation = ui.translate(Phrase("attract-invitation"));
    ui.scene.text(
        banner.inset(gap, 0),
        invitation,
        Style::new(body, ui.theme.on_accent).bold(),
    );
}
