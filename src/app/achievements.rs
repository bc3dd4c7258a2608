//! Runs challenges, and notes what counts towards medals.

use super::App;
use crate::games::{Challenge, Progress, Ranking, SoundEffect, Status};
use crate::profile::Achievements;
use crate::screens::game::GameScreen;
use crate::screens::outcome::Outcome;
use crate::session::{Attempt, Session};

impl App {
    /// With `is_shown`, the challenge's solution plays it.
    pub fn open_challenge(&mut self, challenge: &'static Challenge, is_shown: bool) {
        self.wake();
        self.close_game();
        let mut session = Session::new(challenge.def(), challenge.start(), self.cx.now);
        session.attempt = Some(Attempt::new(challenge, session.game(), is_shown));
        session.has_aids = false;
        self.cx.session = Some(session);
        let (owner, offers_help) = (self.cx.hardware.controller, false);
        self.open(Box::new(GameScreen { owner, offers_help }));
    }

    /// Shows how the attempt came out, once it has ended.
    pub(super) fn judge_attempt(&mut self) {
        let attempt = self.cx.attempt();
        let Some(attempt) = attempt.filter(|it| !matches!(it.progress, Progress::Left(_))) else {
            return;
        };
        let (challenge, is_solved, since) = (attempt.challenge, attempt.is_solved(), self.cx.now);
        self.sound.play(match attempt.progress {
            Progress::Solved => SoundEffect::Win,
            _ => SoundEffect::Lose,
        });
        if is_solved {
            self.achievements().solved.insert(challenge.number);
        }
        self.open(Box::new(Outcome {
            challenge,
            is_solved,
            since,
        }));
    }

    /// Notes the open game's result where the stored best score does not stand for it: for a
    /// visitor, and for a win against the computer.
    pub(super) fn note_result(&mut self) {
        let Some(session) = &self.cx.session else {
            return;
        };
        let (game, mode) = (session.game(), session.mode());
        let summary = game.summary();
        let value = if mode.two_players && session.def.real_time {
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

    fn achievements(&mut self) -> &mut Achievements {
        if self.cx.is_public() {
            &mut self.cx.visit.achievements
        } else {
            self.cx.profile.achieve(self.cx.now)
        }
    }
}
