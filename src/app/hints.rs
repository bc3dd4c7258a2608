//! What is drawn over every screen to show the controls: the few-key scheme and the pointer.

use super::App;
use crate::gfx::{Icon, Layout, MIN_TEXT_SIZE, Rectangle, Style, rect, text_width};
use crate::input::{Button, InputMode, Purpose, TimedKey};
use crate::kiosk::Light;

use crate::screens::{Context, Role};
use crate::ui::KeyCap;

/// One piece of the legend.
enum Piece {
    Key(Button),
    /// It stands between two keys that are pressed together.
    Plus,
    /// The length of a press, what it does, and whether letting go now would do that.
    Meaning(usize, KeyCap, bool),
}

impl App {
    pub(super) fn draw_hints(&mut self) {
        if self.idle.light == Light::Off {
            return;
        }
        let is_raw = matches!(self.input_mode(), InputMode::RawPresses(_));
        if self.stack.role() != Role::Attract && !is_raw {
            self.draw_legend();
        }
        if let Some((at, _)) = self.pointer {
            let (ui, size) = (&mut self.ui, (self.cx.metrics().unit / 3).max(8));
            let dot = rect(at.x, at.y, 1, 1).centered(size, size);
            ui.scene
                .rounded(dot.inset(-2, -2), size, ui.theme.background);
            ui.scene.rounded(dot, size, ui.theme.text);
        }
    }

    fn legend_pieces(&self) -> Vec<Piece> {
        let (cx, purpose, mut pieces) = (&self.cx, self.purpose(), Vec::new());
        for timed in cx.scheme_in_hand(purpose).0 {
            let keys = timed.keys.iter().map(|&key| [Piece::Plus, Piece::Key(key)]);
            pieces.extend(keys.flatten().skip(1));
            let stage = self.few_keys.stage(&timed, cx.now);
            // That a tap of left is left goes without saying.
            let meanings = timed.gives.iter().enumerate();
            let meanings = meanings.filter(|(_, it)| !it.1.is_direction() || timed.keys != [it.1]);
            pieces.extend(meanings.map(|(length, &(_, button))| {
                Piece::Meaning(length, meaning(button, purpose, cx), stage == Some(length))
            }));
        }
        // Where both keys pause, saying so once is enough.
        let is_pause = |it: &Piece| matches!(it, Piece::Meaning(_, KeyCap::Icon(Icon::Pause), _));
        if let Some(first) = pieces.iter().position(is_pause)
            && first + 1 < pieces.len()
            && pieces.last().is_some_and(is_pause)
        {
            pieces.remove(first);
        }
        pieces
    }

    fn draw_legend(&mut self) {
        let Some(strip) = self.cx.legend_area() else {
            return;
        };
        let (pieces, ui) = (self.legend_pieces(), &mut self.ui);
        let (side, gap) = (strip.h() - 2, (strip.h() / 6).max(1));
        let style = Style::new((side * 2 / 3).max(MIN_TEXT_SIZE), ui.theme.text);
        let cap_width = |cap: KeyCap| side.max(cap.text_width(side) + 2 * gap);
        // Where the words do not fit, the length of a bar shows the length of the press.
        let bar = |length: usize| 2 + length as i32 * side / 3;
        let label_width = |length: usize, words: Option<[&str; 3]>| {
            words.map_or(bar(length), |it| text_width(it[length], style))
        };
        let width = |piece: &Piece, words| match *piece {
            Piece::Plus => text_width("+", style) + gap,
            Piece::Key(key) => cap_width(KeyCap::of_button(key)) + gap,
            Piece::Meaning(length, cap, _) => label_width(length, words) + cap_width(cap) + 3 * gap,
        };
        let total = |words| pieces.iter().map(|it| width(it, words)).sum::<i32>();
        let words = Some(TimedKey::LENGTH_NAMES.map(|it| ui.translate(it)));
        let words = words.filter(|_| total(words) <= strip.w());
        let mut line: Rectangle = strip.centered(total(words).min(strip.w()), side);
        for piece in &pieces {
            let place = line.cut_left(width(piece, words).min(line.w()));
            let mut area = place.inset(gap / 2, 0);
            match *piece {
                Piece::Plus => ui.scene.text(area, "+", style),
                Piece::Key(key) => KeyCap::of_button(key).draw(ui, area, false),
                Piece::Meaning(length, cap, lit) => {
                    let (fill, ink) = ui.colors(lit);
                    if lit {
                        ui.scene.rounded(area, side / 4, fill);
                    }
                    let face = area.cut_right(cap_width(cap));
                    let style = Style::new(style.size, ink);
                    match words {
                        Some(words) => ui.scene.text(area, words[length], style),
                        None => ui.scene.fill(area.centered(bar(length), 2), ink),
                    }
                    match cap {
                        KeyCap::Icon(it) => ui.scene.icon(face.inset(gap / 2, gap / 2), it, ink),
                        KeyCap::Text(text) => ui.scene.text(face, text, style.bold()),
                    }
                }
            }
        }
    }
}

/// A picture of what a button does on the screen in front.
fn meaning(button: Button, purpose: Purpose, cx: &Context) -> KeyCap {
    let key = cx.game_keys().into_iter().find(|it| it.button == button);
    match (purpose, button, key) {
        (Purpose::Menu, Button::A, _) => KeyCap::Text("OK"),
        (Purpose::Menu, ..) => KeyCap::Icon(Icon::Undo),
        (_, Button::Start, _) => KeyCap::Icon(Icon::Pause),
        (.., Some(key)) => KeyCap::Icon(key.icon),
        (_, Button::Y, _) => KeyCap::Icon(Icon::Drop),
        _ => KeyCap::of_button(button),
    }
}
