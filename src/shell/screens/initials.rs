//! Three letters for the score table, from a grid that fingers and buttons both reach.

use crate::gfx::{Icon, Layout};
use crate::lang::Phrase;
use crate::shell::command::Command;
use crate::shell::ui::{Metrics, Ui};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ.-";
const COLUMNS: i32 = 6;
const ROWS: i32 = 5;
/// The focus number of the key that finishes.
pub const SIGN_KEY: usize = LETTERS.len() + 1;

pub fn draw(ui: &mut Ui, typed: &str) {
    let Metrics { unit, gap, .. } = ui.metrics;
    let slots: Vec<&str> = (0..3).map(|at| typed.get(at..=at).unwrap_or("_")).collect();
    let room = ui.header(
        &format!(
            "{}  {}",
            ui.translate(Phrase("initials-title")),
            slots.join(" ")
        ),
        None,
    );
    let side = (room.w() / COLUMNS).min(room.h() / ROWS).min(unit * 5 / 4);
    let grid = room.centered(side * COLUMNS, side * ROWS);
    let key = |at: usize| {
        grid.row(at as i32 / COLUMNS, ROWS, 0)
            .column(at as i32 % COLUMNS, COLUMNS, 0)
    };
    let face = |at| key(at).inset(gap / 2, gap / 2);

    for (at, letter) in LETTERS.char_indices() {
        let lit = ui.target(format!("key-{letter}"), key(at), Command::Type(letter));
        ui.label_face(face(at), &LETTERS[at..=at], lit);
    }
    let lit = ui.target("erase", key(SIGN_KEY - 1), Command::Erase);
    ui.icon_face(face(SIGN_KEY - 1), Icon::Undo, lit);
    let lit = ui.target("ok", key(SIGN_KEY), Command::Sign);
    ui.label_face(
        face(SIGN_KEY),
        ui.translate(Phrase("ok")),
        lit || typed.len() == 3 && !ui.attention.show_focus,
    );
}
