//! A mode's three medals, and how far it is to the next.

use crate::games::{GameDef, Medals, Mode};
use crate::gfx::{Layout, Rectangle, text_width};
use crate::lang::Phrase;
use crate::screens::Context;
use crate::screens::scores::ranked_value;
use crate::ui::{METALS, Ui};

const TO_NEXT: [Phrase; 3] = [
    Phrase("medal-to-bronze"),
    Phrase("medal-to-silver"),
    Phrase("medal-to-gold"),
];

const NAMES: [Phrase; 3] = [
    Phrase("medal-bronze"),
    Phrase("medal-silver"),
    Phrase("medal-gold"),
];

pub fn won(def: &GameDef, mode: &Mode, cx: &Context) -> usize {
    Medals::of(mode, cx.best_for_medals(def, mode)).map_or(0, |it| it.won)
}

/// Draws three discs, followed by the distance to the next medal if that fits.
pub fn draw(
    ui: &mut Ui,
    area: Rectangle,
    def: &GameDef,
    mode: &Mode,
    is_centred: bool,
    cx: &Context,
) {
    let best = cx.best_for_medals(def, mode);
    let Some(medals) = Medals::of(mode, best) else {
        return;
    };
    let (m, style) = (ui.metrics, ui.note_style().left());
    let side = (area.h() * 3 / 4).min(m.body);
    let pitch = side * 5 / 4;
    let name = |medal: usize| ui.translate(NAMES[medal]);
    let text = match medals.next_mark.zip(TO_NEXT.get(medals.won)) {
        None => name(medals.won - 1).into(),
        Some((mark, _)) if def.gives_medals_for_wins(mode) => {
            let computer = ui.translate(Phrase("tetris-panel-computer"));
            format!("{}: {computer} {mark}", name(medals.won))
        }
        Some((mark, _)) if best == 0 => {
            format!("{}: {}", name(medals.won), ranked_value(mode, mark))
        }
        Some((mark, &to_next)) => {
            let distance = ranked_value(mode, mark.abs_diff(best));
            format!("{} {distance}", ui.translate(to_next))
        }
    };
    let width = |text: &String| 3 * pitch + m.gap + text_width(text, style);
    let to_next = Some(text).filter(|text| width(text) <= area.w());
    let width = to_next.as_ref().map_or(3 * pitch, width);
    let mut room = if is_centred {
        area.centered(width, area.h())
    } else {
        area
    };
    for (index, &metal) in METALS.iter().rev().enumerate() {
        let is_won = index < medals.won;
        let color = if is_won { metal } else { ui.theme.cell };
        let disc = room.cut_left(pitch).centered(side, side);
        ui.scene.rounded(disc, side, color);
    }
    room.cut_left(m.gap);
    if let Some(text) = to_next {
        ui.scene.text(room, text, style);
    }
}
