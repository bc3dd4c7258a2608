//! Notes what counts towards medals.

use super::App;
use crate::games::{Ranking, Status};
use crate::profile::Achievements;

impl App {
    /// Notes the open game's result where the stored best score does not stand for it: for a
    /// visitor, and for a win against the computer.
    pub(super) fn note_result(&mut self) {
        let Some(session) = &self.cx.session else {
            return;
        };
        let (game, mode) = (session.game(), session.mode());
        let summary = game.summary();
        let value = if session.def.gives_medals_for_wins(mode) {
            let has_won = game.status() == Status::Over
                && !summary.helped
                && summary.rounds.is_some_and(|[own, other]| own > other);
            let opponent = || game.position(0)["opponent"]["player"].as_u64();
            has_won.then(opponent).flatten()
        } else if !self.cx.is_public() {
            None
        } else if mode.ranking == Ranking::Time {
            summary.completed.then_some(summary.time)
        } else {
            Some(summary.score)
        };
        if let Some(value) = value {
            self.achievements().note_result(mode, value);
        }
    }

    /// The same as `Context::achievements`, for a change.
    pub(super) fn achievements(&mut self) -> &mut Achievements {
        if self.cx.is_public() {
            &mut self.cx.visit.achievements
        } else {
            self.cx.profile.achieve(self.cx.now)
        }
    }
}
