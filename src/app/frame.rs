//! Draws one frame: the screen in front, what shows behind it, and the marks over it.

use super::App;
use crate::gfx::{BLACK, Blend, Icon, Layout, Scene, Style, rect, text_width};
use crate::kiosk::Light;
use crate::screens::Role;
use crate::screens::play::game::sky_of;
use crate::screens::play::side_panel;
use crate::theme::Sky;
use crate::ui::{Pointing, Ui};

impl App {
    pub fn scene(&mut self) -> &Scene {
        self.draw();
        &self.ui.scene
    }

    /// Rebuilds the scene and the targets. Both are derived, so nothing has to mark them stale.
    pub(super) fn draw(&mut self) {
        let (ui, stack, light, cx) = (&mut self.ui, &self.stack, self.idle.light, &self.cx);
        let (preferences, touchscreen) = (cx.preferences(), cx.hardware.has_touch());
        ui.pointing = Pointing {
            touchscreen,
            focus: stack.top().focus,
            show_focus: self.buttons.used_last || !touchscreen,
            ignored: self.guard.is_active(),
            pressed_at: self.touches.pressed_at(),
            fingers: self.touches.positions().collect(),
            buttons: self.buttons.down.iter().map(|it| it.1).collect(),
            on_screen_buttons: self.touches.held_buttons().collect(),
        };
        ui.metrics = cx.metrics();
        (ui.theme, ui.lang) = (preferences.theme, preferences.lang);
        if light == Light::Off {
            // Not every panel can be turned off.
            return ui.clear(BLACK);
        }
        ui.clear_targets();
        let session = cx.session.as_ref();
        let page = &stack.page().screen;
        ui.draw_scenery(&match (page.role(), session) {
            (Role::Game | Role::Results, Some(it)) => sky_of(it.game()),
            (Role::Attract, _) => *Sky::DUSK,
            _ => Sky::DUSK.without_disc(),
        });
        // A game against the clock must not be studied while it stands still.
        let is_secret = page.role() == Role::Game && session.is_some_and(|it| it.is_real_time());
        if stack.role().is_overlay() && !is_secret {
            // Nothing lights up behind a dialog.
            let pressed_at = ui.pointing.pressed_at.take();
            ui.pointing.show_focus = false;
            page.draw(ui, cx);
            ui.pointing.pressed_at = pressed_at;
        }
        stack.top().screen.draw(ui, cx);
        if stack.role() == Role::Game {
            side_panel::draw(ui, cx);
        }

        let m = ui.metrics;
        if let Some((message, _)) = &self.toast {
            draw_toast(ui, message, stack.role());
        }
        if cx.profile.is_unsaved() {
            let badge = rect(m.screen.x() + 1, m.screen.y() + 1, m.unit / 2, m.unit / 2);
            ui.scene.rounded(badge, m.unit / 8, ui.theme.warning);
            let inner = badge.inset(m.gap / 2, m.gap / 2);
            ui.scene.icon(inner, Icon::NotSaved, ui.theme.background);
        }
        if light == Light::Dim && cx.hardware.brightness_levels < 2 {
            ui.scene.fill(m.panel, BLACK.with_alpha(170));
        }
        self.draw_hints();
    }
}

/// In a menu it lies over the title, and in a game at the bottom, so that it hides nothing needed.
fn draw_toast(ui: &mut Ui, text: &str, role: Role) {
    let (m, height) = (ui.metrics, ui.metrics.unit * 4 / 5);
    let style = Style::new(m.body, ui.theme.background).bold();
    let width = (text_width(text, style) + m.unit).min(m.screen.w());
    let mut room = m.stage().inset(0, m.gap);
    let strip = if role == Role::Page {
        room.cut_top(height)
    } else {
        room.cut_bottom(height)
    };
    let toast = strip.centered(width, height);
    ui.scene.cover_texts(toast);
    ui.scene.rounded(toast, height / 2, ui.theme.text);
    ui.scene.text(toast.inset(m.gap, 0), text, style);
}
