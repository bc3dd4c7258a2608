//! The list of challenges.

use crate::games::Challenge;
use crate::lang::Phrase;
use crate::screens::{Context, Event, GameRequest, Next, Role, Screen};
use crate::ui::{Item, Row, Ui, list};

/// Every challenge on offer. Any of them can be tried.
pub struct Challenges;

impl Item for &'static Challenge {}

impl Screen for Challenges {
    fn name_and_role(&self) -> (&'static str, Role) {
        ("challenges", Role::Page)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let solved = &cx.achievements().solved;
        let done = ui.translate(Phrase("challenge-done"));
        let row = |it: &'static Challenge| Row {
            detail: Some(ui.translate(it.def().title)),
            value: solved.contains(&it.number).then(|| done.into()),
            ..Row::link(it, format!("{}. {}", it.number, it.title(ui.lang)))
        };
        let rows = cx.challenges().map(row).collect();
        list(ui, ui.translate(Phrase("challenges")), rows);
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        match event {
            Event::Choose(choice) => Next::Game(GameRequest::Challenge(choice.item())),
            Event::Enter => {
                let next = cx.next_challenge(0).map(|it| it.number);
                let row = cx.challenges().position(|it| Some(it.number) == next);
                Next::Focus(row.unwrap_or(0))
            }
            _ => Next::Usual,
        }
    }
}
