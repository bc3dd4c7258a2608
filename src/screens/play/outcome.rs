//! The end of an attempt at a challenge.

use super::game::draw_game;
use super::results::{HOLD, draw_as_it_ended};
use crate::Millis;
use crate::games::{Challenge, FRAME, Sparks};
use crate::gfx::Layout;
use crate::lang::Phrase;
use crate::screens::start::challenges::Challenges;
use crate::screens::start::more::WayOut;
use crate::screens::{Context, Event, GameRequest, Next, Role, Screen, Step};
use crate::ui::{Item, Ui, dialog};

/// What follows an attempt, whether it solved the challenge, failed, or showed the solution.
pub struct Outcome {
    pub challenge: &'static Challenge,
    pub is_solved: bool,
    pub since: Millis,
}

#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
enum OutcomeItem {
    NextChallenge(&'static Challenge),
    New,
    Solution,
    Challenges,
    #[strum(to_string = "{0}")]
    Leave(WayOut),
}

impl Item for OutcomeItem {}

impl Screen for Outcome {
    fn name_and_role(&self) -> (&'static str, Role) {
        (if self.is_solved { "won" } else { "over" }, Role::Results)
    }

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        let Some(session) = &cx.session else { return };
        let title = if self.is_solved {
            Phrase("challenge-solved")
        } else if session.is_showing_solution() {
            Phrase("challenge-your-turn")
        } else {
            Phrase("challenge-failed")
        };
        let mut buttons = Vec::new();
        if !self.is_solved {
            buttons.push((OutcomeItem::New, Phrase("challenge-again")));
            buttons.push((OutcomeItem::Solution, Phrase("challenge-show")));
        } else if let Some(next) = cx.next_challenge(self.challenge.number) {
            buttons.push((OutcomeItem::NextChallenge(next), Phrase("challenge-next")));
        }
        buttons.push((OutcomeItem::Challenges, Phrase("challenges")));
        buttons.push(WayOut::button(OutcomeItem::Leave, cx));
        draw_game(ui, session, cx);
        dialog(ui, title, buttons);

        let age = cx.now - self.since;
        if age < HOLD {
            draw_as_it_ended(ui, session, cx);
        }
        if self.is_solved && !cx.preferences().reduce_motion {
            let area = ui.metrics.screen;
            let origin = area.inset(0, area.h() / 4).cut_top(1).center();
            Sparks { area, origin, age }.draw_many(&mut ui.scene, 1);
        }
    }

    fn handle(&mut self, event: Event, cx: &Context) -> Next {
        let item = match event {
            Event::Tick if cx.now - self.since <= Sparks::DURATION => {
                return Next::Step(Step::Advance);
            }
            Event::Choose(choice) => choice.item(),
            Event::Back => OutcomeItem::Leave(WayOut::of(cx)),
            _ => return Next::Usual,
        };
        match item {
            OutcomeItem::NextChallenge(next) => Next::Game(GameRequest::Challenge(next)),
            OutcomeItem::New => Next::Game(GameRequest::Again),
            OutcomeItem::Solution => Next::Game(GameRequest::Solution(self.challenge)),
            OutcomeItem::Challenges => Next::open(Challenges),
            OutcomeItem::Leave(way) => way.take(),
        }
    }

    fn deadline(&self, cx: &Context) -> Option<Millis> {
        (cx.now - self.since < Sparks::DURATION.max(HOLD)).then_some(cx.now + 2 * FRAME)
    }
}
