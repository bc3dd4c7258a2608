//! What each page looks like, and what can be chosen on it.

mod attract;
mod game;
mod help;
mod initials;
mod launcher;
mod lock;
mod messages;
mod modes;
mod scores;
mod settings;
mod setup;
mod test_card;

pub use initials::SIGN_KEY;
pub use launcher::Card;
pub use setup::{CALIBRATED, MAPPED, UNCHANGED};

use super::Shell;
use super::idle::Light;
use super::page::Page;
use super::ui::{Attention, Metrics, Ui};
use crate::gfx::{BLACK, Blend, Icon, Layout, Style, WHITE, rect, text_width};

pub fn draw(shell: &Shell, ui: &mut Ui) {
    ui.metrics = Metrics::of(shell.hardware.screen);
    ui.theme = shell.prefs.theme();
    ui.lang = shell.prefs.lang;
    ui.attention = Attention {
        focus: shell.layer().focus,
        show_focus: shell.buttons.in_use || !shell.hardware.has_touch(),
        finger: shell.fingers.pressing(),
        touchscreen: shell.hardware.has_touch(),
    };
    if shell.idle.light == Light::Off {
        // Not every panel can be turned off.
        return ui.clear(BLACK);
    }
    ui.clear(ui.theme.background);
    draw_page(shell, ui);
    draw_marks(shell, ui);
}

fn draw_page(shell: &Shell, ui: &mut Ui) {
    match shell.page() {
        Page::Launcher => launcher::draw(shell, ui),
        Page::Modes(entry) => modes::draw(shell, ui, entry),
        Page::Scores(entry, mode) => scores::draw(shell, ui, entry, mode),
        Page::Game => game::draw(shell, ui),
        Page::Paused => game::draw_paused(shell, backdrop(shell, ui)),
        Page::Won | Page::Over => game::draw_results(shell, backdrop(shell, ui)),
        Page::Confirm => messages::draw_confirm(backdrop(shell, ui)),
        Page::Power => messages::draw_power(shell, backdrop(shell, ui)),
        Page::Notice(message) => messages::draw_notice(backdrop(shell, ui), message),
        Page::Initials(typed) => initials::draw(ui, shell.initials_with(typed)),
        Page::Help => help::draw(shell, ui),
        Page::Settings => settings::draw(shell, ui),
        Page::GameSettings(entry) => settings::draw_game(shell, ui, entry),
        Page::Unlock { entered, .. } => lock::draw(ui, entered.len()),
        Page::Calibration(step) => setup::draw_calibration(ui, *step),
        Page::Wizard(step) => setup::draw_wizard(ui, *step),
        Page::TestCard { .. } => test_card::draw(shell, ui),
        Page::Attract => attract::draw(shell, ui),
    }
}

/// Draws what a dialog lies over, with nothing lit.
fn backdrop<'a>(shell: &Shell, ui: &'a mut Ui) -> &'a mut Ui {
    let attention = ui.attention;
    ui.attention = Attention {
        show_focus: false,
        finger: None,
        ..attention
    };
    if shell.session.is_some() {
        game::draw(shell, ui)
    } else {
        launcher::draw(shell, ui)
    }
    ui.attention = attention;
    ui
}

/// What may show over any page.
fn draw_marks(shell: &Shell, ui: &mut Ui) {
    let Metrics {
        screen,
        unit,
        gap,
        body,
        ..
    } = ui.metrics;
    if let Some((phrase, _)) = shell.toast {
        let style = Style::new(body, ui.theme.background).bold();
        let width = (text_width(ui.translate(phrase), style) + unit).min(screen.w());
        let toast = screen
            .inset(0, 2 * gap)
            .cut_bottom(unit * 4 / 5)
            .centered(width, unit * 4 / 5);
        ui.scene.rounded(toast, toast.h() / 2, ui.theme.text);
        ui.scene
            .text(toast.inset(gap, 0), ui.translate(phrase), style);
    }
    if shell.saves.is_failing() {
        let badge = rect(1, 1, unit / 2, unit / 2);
        ui.scene.rounded(badge, unit / 8, ui.theme.warning);
        ui.scene
            .icon(badge.inset(gap / 2, gap / 2), Icon::NotSaved, WHITE);
    }
    if shell.idle.light == Light::Dim && shell.hardware.brightness_levels < 2 {
        ui.scene.fill(screen, BLACK.with_alpha(170));
    }
}
