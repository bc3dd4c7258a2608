//! 2048 behind the `Game` trait.

use serde_json::{Value, json};

use super::animation::Animation;
use super::board::{Board, Direction, Rank};
use super::bot::{CASUAL_BUDGET, Player, STANDARD_BUDGET};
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
/// A new top tile is celebrated from 128 up.
const FIRST_CELEBRATED_RANK: Rank = 7;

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

/// A game of 2048, with its animation and its hints.
pub struct Twenty48 {
    pub rules: Rules,
    pub animation: Animation,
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
            Button::Y if !self.rules.saved.blitz => self.ask_for_hint(cx),
            _ => {}
        }
    }

    fn slide(&mut self, direction: Direction, cx: &mut Context) {
        let top_rank = self.rules.board().top_rank();
        let Some(turn) = self.rules.play(direction) else {
            return;
        };
        self.rules.saved.pace.record(self.rules.saved.time);
        let new_top = self.rules.board().top_rank();
        let record = (new_top > top_rank && new_top >= FIRST_CELEBRATED_RANK).then_some(new_top);
        let merged = turn.paths.iter().filter(|it| it.merges);
        let largest_merged = merged.map(|it| it.rank).max();
        cx.play(match (self.rules.status(), largest_merged) {
            (Status::Won, _) => SoundEffect::Win,
            (Status::Over, _) => SoundEffect::Lose,
            (_, Some(rank)) if record.is_some() => SoundEffect::Bonus(rank),
            (_, Some(rank)) => SoundEffect::Score(rank),
            (_, None) => SoundEffect::Move,
        });
        self.show_change(Animation::of(turn, record));
    }

    fn undo(&mut self, cx: &mut Context) {
        if let Some(turn) = self.rules.undo() {
            cx.play(SoundEffect::Undo);
            self.show_change(Animation::undoing(turn));
        }
    }

    fn show_change(&mut self, animation: Animation) {
        self.animation = animation;
        self.advice = Advice::NotWanted;
        self.revision += 1;
    }

    fn ask_for_hint(&mut self, cx: &mut Context) {
        if self.rules.status() == Status::Playing && !matches!(self.advice, Advice::Given(_)) {
            self.advice = Advice::Wanted;
            cx.play(SoundEffect::MenuChoice);
            self.revision += u64::from(!self.rules.saved.helped);
            self.rules.saved.helped = true;
        }
    }

    fn pass_time(&mut self, elapsed: Millis, cx: &mut Context) {
        self.animation.advance(elapsed);
        self.demo_wait = self.demo_wait.map(|wait| wait.saturating_sub(elapsed));
        let before = self.seconds_left();
        self.rules.advance(elapsed);
        if self.seconds_left() != before {
            self.revision += 1;
            if let Some(1..=5) = self.seconds_left() {
                cx.play(SoundEffect::Countdown);
            }
        }
    }

    fn seconds_left(&self) -> Option<Millis> {
        self.rules.time_left().map(|left| left.div_ceil(1000))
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
        mode_of(&self.rules)
    }

    fn advance(&mut self, mut elapsed: Millis, cx: &mut Context) {
        if let Some((direction, wait)) = self.demo_move().filter(|&(_, wait)| wait <= elapsed) {
            self.pass_time(wait, cx);
            elapsed -= wait;
            self.slide(direction, cx);
            self.rules.keep_going();
            self.demo_wait = Some(DEMO_PACE);
            if self.rules.status() == Status::Playing {
                self.advice = Advice::Wanted;
            }
        }
        self.pass_time(elapsed, cx);
    }

    fn next_change(&self) -> Option<Millis> {
        let demo = self.demo_move().map(|(_, wait)| wait.max(1));
        let is_playing = self.status() == Status::Playing;
        let time_left = self.rules.time_left().filter(|_| is_playing);
        let clock = time_left.map(|left| (left - 1) % 1000 + 1);
        let changes = [self.animation.next_change(), demo, clock];
        changes.into_iter().flatten().min()
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Press(button, _) => self.press(button, cx),
            Action::Release(Button::B, _) if self.undo_pending => {
                self.undo_pending = false;
                self.undo(cx);
            }
            Action::Release(..) => {}
            Action::Touch(finger) => {
                if let Some(Gesture::Swipe(button)) = finger.gesture(cx.px_per_mm) {
                    self.press(button, cx);
                }
            }
            Action::UndoPress(_) => self.undo_pending = false,
            Action::Suspend => {
                self.undo_pending = false;
                // A pause must not freeze tiles between their cells, but a last move plays out.
                if self.status() == Status::Playing {
                    self.animation = Animation::default();
                }
            }
        }
    }

    fn status(&self) -> Status {
        self.rules.status()
    }

    /// 32 is level 1, and each doubling is one more.
    fn level(&self) -> u32 {
        u32::from(self.rules.board().top_rank()).max(5) - 4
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
        view::draw_card(scene, view, played.unwrap_or(&sample), &self.animation);
    }

    fn summary(&self) -> Summary {
        Summary {
            score: self.rules.score(),
            time: self.rules.saved.time,
            begun: self.rules.is_begun(),
            completed: self.rules.time_left() == Some(0),
            undone: self.rules.saved.undos > 0,
            rounds: None,
            helped: self.rules.saved.helped,
        }
    }

    fn stats(&self) -> Vec<Stat> {
        let top_tile = self.rules.board().top_tile();
        let mut stats = vec![
            Stat::new(Phrase("twenty48-stat-best-tile"), top_tile),
            Stat::new(Phrase("twenty48-stat-moves"), self.rules.moves()),
        ];
        if !self.rules.saved.blitz {
            let undos = self.rules.saved.undos;
            stats.push(Stat::new(Phrase("twenty48-stat-undos"), undos));
        }
        stats
    }

    fn pace(&self) -> Vec<u32> {
        self.rules.saved.pace.series(self.rules.saved.time)
    }

    fn counters(&self) -> Value {
        let (top_tile, undos) = (self.rules.board().top_tile(), self.rules.saved.undos);
        json!({"moves": self.rules.moves(), "top_tile": top_tile, "undos": undos})
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn save(&self) -> Value {
        self.rules.save()
    }

    fn position(&self, best: u64) -> Value {
        let mut position =
            json!({"board": self.rules.board(), "score": self.rules.score(), "best": best});
        if self.rules.saved.blitz {
            position["mode"] = self.mode().name.into();
        }
        position
    }

    fn next_bot_task(&mut self, _: &Options) -> Option<BotTask> {
        if self.advice != Advice::Wanted {
            return None;
        }
        self.advice = Advice::Asked;
        let board = *self.rules.board();
        let budget = match self.demo_wait {
            Some(_) => CASUAL_BUDGET,
            None => STANDARD_BUDGET,
        };
        Some(Box::new(move |effort| {
            Box::new(BotMove(board, Player::new(budget, effort).choose(&board)))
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
