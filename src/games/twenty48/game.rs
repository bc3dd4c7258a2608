//! 2048 behind the `Game` trait.

use serde_json::{Value, json};

use super::animation::Animation;
use super::board::{self, Board, Direction};
use super::bot::Player;
use super::modes::mode_of;
use super::rules::Rules;
use super::view;
use crate::Millis;
use crate::games::{
    Action, BotResult, BotTask, Context, Game, Mode, Options, SoundEffect, Stat, Status, Summary,
    View,
};
use crate::gfx::Scene;
use crate::input::{Button, Gesture};
use crate::lang::Phrase;

/// The time between the moves of a demonstration.
const DEMO_PACE: Millis = 400;

/// The state of the search for the best move on the current board.
#[derive(Clone, Copy, PartialEq)]
enum Advice {
    NotWanted,
    Wanted,
    Asked,
    Given(Direction),
}

/// The result of a search: the board, and the best move on it.
struct BotMove(Board, Option<Direction>);

pub struct Twenty48 {
    rules: Rules,
    animation: Animation,
    advice: Advice,
    /// `b` is down, and undoes when it comes up.
    undo_pending: bool,
    /// In a demonstration, the time until the next move may be made.
    demo_wait: Option<Millis>,
    revision: u64,
}

impl Twenty48 {
    pub fn new(rules: Rules) -> Twenty48 {
        Twenty48 {
            rules,
            animation: Animation::default(),
            advice: Advice::NotWanted,
            undo_pending: false,
            demo_wait: None,
            revision: 0,
        }
    }

    pub fn demo(rules: Rules) -> Twenty48 {
        Twenty48 {
            advice: Advice::Wanted,
            demo_wait: Some(DEMO_PACE),
            ..Twenty48::new(rules)
        }
    }

    fn press(&mut self, button: Button, cx: &mut Context) {
        match button {
            Button::Left => self.slide(Direction::Left, cx),
            Button::Right => self.slide(Direction::Right, cx),
            Button::Up => self.slide(Direction::Up, cx),
            Button::Down => self.slide(Direction::Down, cx),
            Button::B if cx.chord => self.undo_pending = true,
            Button::B => self.undo(cx),
            Button::Y => self.ask_for_hint(),
            _ => {}
        }
    }

    fn slide(&mut self, direction: Direction, cx: &mut Context) {
        let top_rank = self.rules.board().top_rank();
        let Some(turn) = self.rules.play(direction) else {
            return;
        };
        cx.play(match self.rules.status() {
            Status::Won => SoundEffect::Win,
            Status::Over => SoundEffect::Lose,
            // A new top tile gets its own sound from 128 up.
            Status::Playing if self.rules.board().top_rank() > top_rank.max(6) => {
                SoundEffect::Bonus
            }
            Status::Playing if turn.gained > 0 => SoundEffect::Score,
            Status::Playing => SoundEffect::Move,
        });
        self.show_change(Animation::of(turn));
    }

    fn undo(&mut self, cx: &mut Context) {
        if let Some(turn) = self.rules.undo() {
            cx.play(SoundEffect::Move);
            self.show_change(Animation::undoing(turn));
        }
    }

    fn show_change(&mut self, animation: Animation) {
        self.animation = animation;
        self.advice = Advice::NotWanted;
        self.revision += 1;
    }

    fn ask_for_hint(&mut self) {
        if self.rules.status() == Status::Playing && !matches!(self.advice, Advice::Given(_)) {
            self.advice = Advice::Wanted;
            self.revision += u64::from(!self.rules.helped);
            self.rules.helped = true;
        }
    }

    fn pass_time(&mut self, elapsed: Millis) {
        self.animation.advance(elapsed);
        self.demo_wait = self.demo_wait.map(|wait| wait.saturating_sub(elapsed));
        if self.rules.status() == Status::Playing {
            self.rules.time = self.rules.time.saturating_add(elapsed);
        }
    }

    /// A demonstration's next move, once it is known, and the time until it is made.
    fn demo_move(&self) -> Option<(Direction, Millis)> {
        match self.advice {
            Advice::Given(direction) => Some((direction, self.demo_wait?)),
            _ => None,
        }
    }
}

impl Game for Twenty48 {
    fn mode(&self) -> &'static Mode {
        mode_of(self.rules.board())
    }

    fn advance(&mut self, mut elapsed: Millis, cx: &mut Context) {
        if let Some((direction, wait)) = self.demo_move().filter(|&(_, wait)| wait <= elapsed) {
            self.pass_time(wait);
            elapsed -= wait;
            self.slide(direction, cx);
            self.rules.keep_going();
            self.demo_wait = Some(DEMO_PACE);
            if self.rules.status() == Status::Playing {
                self.advice = Advice::Wanted;
            }
        }
        self.pass_time(elapsed);
    }

    fn next_change(&self) -> Option<Millis> {
        let demo = self.demo_move().map(|(_, wait)| wait.max(1));
        self.animation.next_change().into_iter().chain(demo).min()
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Press(button) => self.press(button, cx),
            Action::Release(Button::B) if self.undo_pending => {
                self.undo_pending = false;
                self.undo(cx);
            }
            Action::Release(_) => {}
            Action::Touch(finger) => {
                if let Some(Gesture::Swipe(button)) = finger.gesture(cx.px_per_mm) {
                    self.press(button, cx);
                }
            }
            Action::UndoPress => self.undo_pending = false,
            Action::Suspend => {
                self.undo_pending = false;
                // Otherwise the pause would freeze tiles between their cells.
                self.animation = Animation::default();
            }
        }
    }

    fn status(&self) -> Status {
        self.rules.status()
    }

    fn keep_going(&mut self) {
        self.rules.keep_going();
    }

    fn draw(&self, scene: &mut Scene, view: &View) {
        let hint = match self.advice {
            Advice::Given(direction) if self.demo_wait.is_none() => Some(direction),
            _ => None,
        };
        view::draw(scene, view, &self.rules, &self.animation, hint);
    }

    fn draw_card(&self, scene: &mut Scene, view: &View) {
        let sample = view::sample(self.rules.board().size());
        let played = self.rules.is_begun().then(|| self.rules.board());
        view::draw_card(scene, view, played.unwrap_or(&sample));
    }

    fn summary(&self) -> Summary {
        Summary {
            score: self.rules.score(),
            time: self.rules.time,
            begun: self.rules.is_begun(),
            completed: false,
            helped: self.rules.helped,
        }
    }

    fn stats(&self) -> Vec<Stat> {
        let stat = |label, value: u64| Stat {
            label,
            value: value.to_string(),
        };
        let best_tile = board::value(self.rules.board().top_rank());
        vec![
            stat(Phrase("twenty48-stat-best-tile"), best_tile),
            stat(Phrase("twenty48-stat-moves"), self.rules.moves()),
        ]
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn save(&self) -> Value {
        self.rules.save()
    }

    fn position(&self, best: u64) -> Value {
        json!({"board": self.rules.board(), "score": self.rules.score(), "best": best})
    }

    fn next_bot_task(&mut self, _: &Options) -> Option<BotTask> {
        if self.advice != Advice::Wanted {
            return None;
        }
        self.advice = Advice::Asked;
        let board = *self.rules.board();
        let player = match self.demo_wait {
            Some(_) => Player::casual,
            None => Player::standard,
        };
        Some(Box::new(move |effort| {
            Box::new(BotMove(board, player(effort).choose(&board)))
        }))
    }

    fn take_bot_result(&mut self, result: BotResult) {
        if let Some(&BotMove(board, Some(direction))) = result.downcast_ref()
            && board == *self.rules.board()
            && self.advice != Advice::NotWanted
        {
            self.advice = Advice::Given(direction);
        }
    }
}
