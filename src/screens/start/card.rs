//! A game's card on the launcher.

use crate::games::{Game, GameDef, Mode};
use crate::gfx::{Layout, Rectangle, text_width};
use crate::kiosk::offered_modes;
use crate::lang::Phrase;
use crate::screens::Context;
use crate::screens::scores::ranked_value;
use crate::ui::{Item, Ui};

/// What the launcher offers.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum LauncherItem {
    #[strum(to_string = "{0}")]
    Play(&'static GameDef),
    #[strum(to_string = "{0}-modes")]
    Modes(&'static GameDef),
    Challenge,
    Language,
    Scores,
    Settings,
    Power,
}

impl Item for LauncherItem {}

/// A game on the launcher, in the mode that choosing it opens.
pub struct Card {
    def: &'static GameDef,
    mode: &'static Mode,
    /// The saved game, or else a new one. It is only drawn.
    preview: Box<dyn Game>,
    pub in_progress: bool,
    has_modes: bool,
}

impl Card {
    /// `saved` is the game that the player would continue.
    pub fn new(def: &'static GameDef, saved: Option<Box<dyn Game>>, cx: &Context) -> Card {
        let mode = cx.current_mode(def);
        Card {
            def,
            mode,
            in_progress: saved.is_some(),
            preview: saved.unwrap_or_else(|| (def.start)(mode, 0, cx.options())),
            has_modes: offered_modes(&cx.config.kiosk, def).len() > 1,
        }
    }

    pub fn target_count(&self) -> usize {
        1 + usize::from(self.has_modes)
    }

    /// While no focus shows, the main action is that of the card which `is_suggested`.
    pub fn draw(&self, ui: &mut Ui, whole: Rectangle, is_suggested: bool, cx: &Context) {
        let m = ui.metrics;
        let padding = if m.is_tiny() {
            m.gap
        } else {
            m.margin().max(m.gap * 3 / 2)
        };
        let mut main = whole;
        let strip = main.cut_bottom(m.unit + padding - m.gap).cut_top(m.unit);
        let is_wide = strip.w() >= (m.unit * 7 / 2).max(110);
        let (mut play, mut modes) = (strip, strip);
        if is_wide && self.has_modes {
            modes = play.cut_right(strip.w() * 2 / 5);
        }
        // The whole card plays. The focus moves by its upper part, so that it goes from game to game.
        let lit = ui.target(LauncherItem::Play(self.def), main);
        ui.extend_target(whole);
        let is_main = lit || (is_suggested && !ui.pointing.show_focus);
        let modes_lit = self.has_modes && ui.target(LauncherItem::Modes(self.def), modes);
        if !m.panel.contains(whole.top_left) {
            return;
        }
        ui.panel(whole, lit);

        let faces = strip.inset(padding, 0).cut_top(m.unit - m.gap);
        let mut contents = main.inset(padding, 0);
        let play = match (self.has_modes, is_wide) {
            (false, _) => faces,
            (true, true) => faces.intersection(&play.moved(-m.gap, 0)),
            (true, false) => contents.cut_bottom(m.body * 2).cut_top(m.body * 2 - m.gap),
        };
        let action = if self.in_progress {
            Phrase("launcher-continue")
        } else {
            Phrase("launcher-play")
        };
        ui.text_button(play, ui.translate(action), is_main);
        if self.has_modes {
            let label = ui.translate(Phrase("more-modes"));
            ui.text_button(faces.intersection(&modes), label, modes_lit);
        }
        contents.cut_top(padding);
        contents.cut_bottom(padding / 2);
        self.draw_contents(ui, contents, cx);
    }

    /// The picture, with the title, the mode and the best result beside it or above it.
    fn draw_contents(&self, ui: &mut Ui, mut area: Rectangle, cx: &Context) {
        let (m, best) = (ui.metrics, cx.profile.best(self.def, self.mode));
        let (name, mode) = (ui.translate(self.def.title), ui.translate(self.mode.title));
        let label = ui.translate(Phrase("launcher-best"));
        let record = match best {
            0 => String::new(),
            _ => format!("{label} {}", ranked_value(self.mode, best)),
        };
        let (title, note) = (ui.bold_style(m.title * 13 / 10).left(), ui.note_style());
        let (small_title, line) = (ui.bold_style(m.title), m.small * 5 / 4);

        let scene = &mut ui.scene;
        let picture = if area.w() >= area.h() + 8 * m.small && area.h() >= m.title + 2 * line {
            let picture = area.cut_left(area.h());
            area.cut_left(m.margin() + m.gap);
            let mut room = area.centered(area.w(), area.h().min(m.title * 2 + 2 * line));
            scene.text(room.cut_bottom(line), record, note.left());
            scene.text(room.cut_bottom(line), mode, note.left());
            scene.text(room, name, title);
            picture
        } else if area.w() >= (8 * m.title).max(150) && area.h() >= 3 * line {
            let mut heading = area.cut_top(2 * line);
            let notes = heading.cut_right(heading.w() / 2);
            scene.text(heading, name, title);
            scene.text(notes.row(0, 2, 0), mode, note.right());
            scene.text(notes.row(1, 2, 0), record, note.right());
            area.cut_top(m.gap);
            area
        } else {
            let heading = area.cut_top(area.h().min(m.title * 5 / 4));
            scene.text(heading, name, small_title);
            if area.h() >= 4 * line {
                let shows_record = best > 0 && text_width(&record, note) <= area.w();
                let text = if shows_record { &record } else { mode };
                scene.text(area.cut_top(line), text, note);
            }
            area.cut_top(m.gap / 2);
            area
        };
        let side = picture.shorter_side();
        if side >= m.small {
            let view = cx.view(picture.centered(side, side), best);
            scene.miniature(|scene| self.preview.draw_card(scene, &view));
        }
    }
}
