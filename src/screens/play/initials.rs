//! Three letters for the score table, or a name for an event, typed on a grid by finger or by buttons.

use crate::config::LONGEST_NAME;
use crate::gfx::{Icon, Layout};
use crate::lang::Phrase;
use crate::profile::Period;
use crate::screens::scores::Scores;
use crate::screens::{Context, Event, Next, Role, Screen};
use crate::ui::{Item, Ui, header};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ.-";
const INITIALS: usize = 3;
const COLUMNS: i32 = 6;
const ROWS: i32 = 5;
/// The numbers of the two keys after the letters.
const ERASE_KEY: usize = LETTERS.len();
const OK_KEY: usize = ERASE_KEY + 1;

/// The keyboard on which a player signs a score.
pub struct Initials {
    /// The table that the game is signed for.
    table: Scores,
    typed: String,
}

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
enum Key {
    #[strum(to_string = "key-{0}")]
    Letter(char),
    Erase,
    Ok,
}

impl Item for Key {}

impl Initials {
    pub fn new(table: Scores) -> Initials {
        let typed = String::new();
        Initials { table, typed }
    }

    fn choose(&mut self, key: Key, cx: &Context) -> Next {
        let length = match self.table.period {
            Period::Event => LONGEST_NAME,
            Period::AllTime | Period::Day(_) => INITIALS,
        };
        match key {
            Key::Letter(letter) if self.typed.len() < length => self.typed.push(letter),
            Key::Letter(_) => {}
            Key::Erase => _ = self.typed.pop(),
            Key::Ok => return self.finish(cx),
        }
        if self.typed.len() == length {
            Next::Focus(OK_KEY)
        } else {
            Next::Stay
        }
    }

    /// Signs, and shows the table that the score is in.
    fn finish(&mut self, cx: &Context) -> Next {
        let (initials, mut table) = (self.shown(cx).to_owned(), self.table);
        self.typed.clear();
        if cx.profile.refuses_initials(&initials) {
            return Next::Toast(Phrase("initials-refused")).then(Next::Focus(0));
        }
        if table.latest_rank(cx).is_none() {
            table.period = cx.profile.today().unwrap_or(table.period);
        }
        let sign = Next::Sign(initials);
        sign.then(Next::Back).then(Next::open(table))
    }

    /// Until a letter is typed, the player's last initials are offered.
    fn shown<'a>(&'a self, cx: &'a Context) -> &'a str {
        match self.typed.as_str() {
            // In an event the next player is usually somebody else, and a name counts only once.
            "" if self.table.period == Period::Event => "",
            "" if cx.is_public() => &cx.visit.initials,
            "" => cx.profile.last_initials(),
            typed => typed,
        }
    }
}

impl Screen for Initials {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("initials", Role::Page)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let (m, shown) = (ui.metrics, self.shown(cx));
        let title = if self.table.period != Period::Event {
            let slots: [&str; INITIALS] =
                std::array::from_fn(|at| shown.get(at..=at).unwrap_or("_"));
            let title = ui.translate(Phrase("initials-title"));
            format!("{title}  {}", slots.join(" "))
        } else if shown.is_empty() {
            ui.translate(Phrase("initials-name")).into()
        } else {
            shown.into()
        };
        let room = header(ui, &title, None);
        let side = (room.w() / COLUMNS).min(room.h() / ROWS);
        let side = side.min(m.unit * 5 / 4);
        let grid = room.centered(room.w().min(side * COLUMNS * 5 / 4), side * ROWS);
        let key = |at: usize| {
            let row = grid.row(at as i32 / COLUMNS, ROWS, 0);
            row.column(at as i32 % COLUMNS, COLUMNS, 0)
        };
        let face = |at| key(at).inset(m.gap / 2, m.gap / 2);

        for (at, letter) in LETTERS.char_indices() {
            let lit = ui.target(Key::Letter(letter), key(at));
            ui.text_button(face(at), &LETTERS[at..=at], lit);
        }
        let lit = ui.target(Key::Erase, key(ERASE_KEY));
        ui.icon_button(face(ERASE_KEY), Icon::Undo, lit);
        let ready = shown.len() >= INITIALS && !ui.pointing.show_focus;
        let lit = ui.target(Key::Ok, key(OK_KEY)) || ready;
        ui.text_button(face(OK_KEY), ui.translate(Phrase("ok")), lit);
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        match event {
            Event::Choose(choice) => self.choose(choice.item(), cx),
            // What the player has typed is signed however they leave.
            Event::Leave if self.typed.is_empty() => Next::Stay,
            Event::Leave if cx.profile.refuses_initials(&self.typed) => {
                Next::Toast(Phrase("initials-refused"))
            }
            Event::Leave => Next::Sign(self.typed.clone()),
            _ => Next::Usual,
        }
    }
}
