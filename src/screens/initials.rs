//! Three letters for the score table, typed on a grid by finger or by buttons.

use super::scores::Scores;
use super::{Context, Next, Screen};
use crate::gfx::{Icon, Layout};
use crate::lang::Phrase;
use crate::ui::{Ui, header};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ.-";
const LENGTH: usize = 3;
const COLUMNS: i32 = 6;
const ROWS: i32 = 5;
/// The numbers of the two keys after the letters.
const ERASE_KEY: usize = LETTERS.len();
const OK_KEY: usize = ERASE_KEY + 1;

#[derive(Default)]
pub struct Initials {
    typed: String,
}

impl Initials {
    /// Until a letter is typed, the last player's initials are offered.
    fn shown<'a>(&'a self, cx: &'a Context) -> &'a str {
        match self.typed.as_str() {
            "" => cx.profile.last_initials(),
            typed => typed,
        }
    }
}

impl Screen for Initials {
    fn name(&self) -> &'static str {
        "initials"
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let (m, shown) = (ui.metrics, self.shown(cx));
        let slots: [&str; LENGTH] = std::array::from_fn(|at| shown.get(at..=at).unwrap_or("_"));
        let label = ui.translate(Phrase("initials-title"));
        let room = header(ui, &format!("{label}  {}", slots.join(" ")), None);
        let side = (room.w() / COLUMNS).min(room.h() / ROWS);
        let side = side.min(m.unit * 5 / 4);
        let grid = room.centered(room.w().min(side * COLUMNS * 5 / 4), side * ROWS);
        let key = |at: usize| {
            let row = grid.row(at as i32 / COLUMNS, ROWS, 0);
            row.column(at as i32 % COLUMNS, COLUMNS, 0)
        };
        let face = |at| key(at).inset(m.gap / 2, m.gap / 2);

        for (at, letter) in LETTERS.char_indices() {
            let lit = ui.target(format!("key-{letter}"), key(at));
            ui.text_button(face(at), &LETTERS[at..=at], lit);
        }
        let lit = ui.target("erase", key(ERASE_KEY));
        ui.icon_button(face(ERASE_KEY), Icon::Undo, lit);
        let ready = shown.len() == LENGTH && !ui.pointing.show_focus;
        let lit = ui.target("ok", key(OK_KEY)) || ready;
        ui.text_button(face(OK_KEY), ui.translate(Phrase("ok")), lit);
    }

    fn choose(&mut self, target: &str, cx: &mut Context) -> Next {
        match (target.strip_prefix("key-"), &cx.session) {
            (Some(letter), _) if self.typed.len() < LENGTH => self.typed.push_str(letter),
            (None, _) if target == "erase" => drop(self.typed.pop()),
            (None, Some(session)) => {
                let (def, mode) = (session.def, session.game().mode());
                let initials = self.shown(cx).to_owned();
                self.typed.clear();
                if !cx.profile.sign(def, mode, initials, cx.now) {
                    cx.show_toast(Phrase("initials-refused"));
                    return Next::Focus(0);
                }
                let mut table = Scores::all_time(def, mode);
                if cx.profile.latest_rank(def, mode).is_none() {
                    table.period = cx.profile.today().unwrap_or(table.period);
                }
                return Next::open(table).after_closing();
            }
            _ => {}
        }
        match self.typed.len() {
            LENGTH => Next::Focus(OK_KEY),
            _ => Next::Stay,
        }
    }

    /// What the player has typed is signed however they leave.
    fn leave(&mut self, cx: &mut Context) {
        if let Some(session) = cx.session.as_ref().filter(|_| !self.typed.is_empty()) {
            let (def, mode) = (session.def, session.game().mode());
            if !cx.profile.sign(def, mode, self.typed.clone(), cx.now) {
                cx.show_toast(Phrase("initials-refused"));
            }
        }
    }
}
