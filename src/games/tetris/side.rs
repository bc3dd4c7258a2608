//! One player's game as the app drives it: actions in, sounds and deadlines out.

use serde::{Deserialize, Serialize};

use super::controls::{Controls, Handling};
use super::engine::{Engine, Facing, Gravity, Lock, Phase, Piece, Spin};
use super::touch::GestureScale;
use super::view;
use crate::Millis;
use crate::games::{Action, Context, FRAME, SoundEffect};
use crate::input::Button;

/// A running game is marked for saving this often, which limits what a power cut can lose.
const SAVE_INTERVAL: Millis = 500;

/// One player's well, with its controls and its sounds. It is stored as its engine.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Engine", into = "Engine")]
pub struct Side {
    pub controls: Controls,
    /// While `a` or `b` is held, a copy of the game that did not get that press. If the other
    /// button follows, the player meant to pause, and the copy replaces the game.
    without_press: Option<(Button, Controls)>,
}

impl From<Engine> for Side {
    fn from(engine: Engine) -> Side {
        Side {
            controls: Controls::new(engine),
            without_press: None,
        }
    }
}

impl From<Side> for Engine {
    fn from(side: Side) -> Engine {
        side.controls.engine
    }
}

impl Side {
    pub fn engine(&self) -> &Engine {
        &self.controls.engine
    }

    /// Applies a change to the game, and to the copy in `without_press`.
    pub fn change(&mut self, change: impl Fn(&mut Controls)) {
        let before = self.engine().totals.pieces;
        change(&mut self.controls);
        if let Some((_, copy)) = &mut self.without_press {
            change(copy);
            // Once a piece has locked in either game, the press can no longer be undone.
            if [&copy.engine, &self.controls.engine].map(|it| it.totals.pieces) != [before; 2] {
                self.without_press = None;
            }
        }
    }

    pub fn advance(&mut self, elapsed: Millis, cx: &mut Context) {
        let (before, score) = (self.column_and_facing(), self.engine().totals.score);
        self.apply_settings(cx);
        self.change(|controls| controls.advance(elapsed));
        let after = self.column_and_facing();
        let has_shifted = before.is_some() && after.is_some() && before != after;
        // Each row of a soft drop scores.
        if has_shifted || self.engine().totals.score != score {
            cx.play(SoundEffect::Repeat);
        }
    }

    /// `cell` gives the size of a cell on the screen, which gestures are measured in.
    pub fn act(&mut self, action: Action, cell: impl Fn() -> i32, cx: &mut Context) {
        let before = self.column_and_facing();
        self.apply_settings(cx);
        match action {
            Action::Press(button, _) if cx.chord && matches!(button, Button::A | Button::B) => {
                self.without_press = Some((button, self.controls.clone()));
                self.controls.press(button);
            }
            Action::Press(button, _) => self.change(|controls| controls.press(button)),
            Action::Release(button, _) => {
                self.without_press
                    .take_if(|(pressed, _)| *pressed == button);
                self.change(|controls| controls.release(button));
            }
            Action::Touch(finger) => {
                let scale = GestureScale {
                    cell: cell(),
                    px_per_mm: cx.px_per_mm,
                };
                self.change(|controls| controls.touch(finger, scale));
            }
            Action::UndoPress(_) => {
                if let Some((_, controls)) = self.without_press.take() {
                    self.controls = controls;
                }
            }
            Action::Suspend => {
                self.without_press = None;
                self.controls.release_all();
            }
        }
        match (before, self.column_and_facing()) {
            (Some((_, old)), Some((_, new))) if old != new => cx.play(SoundEffect::Turn),
            (old, new) if old != new => cx.play(SoundEffect::Move),
            _ => {}
        }
    }

    fn column_and_facing(&self) -> Option<(i32, Facing)> {
        let piece = self.engine().falling()?.piece;
        Some((piece.x, piece.facing))
    }

    pub fn next_change(&self) -> Option<Millis> {
        let (engine, soft_drop) = (self.engine(), self.controls.soft_drop());
        let until_save = SAVE_INTERVAL - engine.time % SAVE_INTERVAL;
        let save = self.saves_its_clock().then_some(until_save);
        let changes = [self.controls.due_in(), view::next_change(engine), save];
        let due = changes.into_iter().flatten().min()?;
        // A piece that falls more than a row per frame still causes only one frame.
        let speed = engine.rules().fall_speed(engine.totals.level, soft_drop);
        let is_fast = engine.is_airborne() && speed.row < FRAME * speed.rate;
        Some(due.max(if is_fast { FRAME } else { 1 }))
    }

    /// Whether passing time alone is worth a save. Not in Zen: nothing falls there, so an idle
    /// game needs no writes or wakeups.
    fn saves_its_clock(&self) -> bool {
        self.engine().is_running() && self.engine().rules().gravity != Gravity::None
    }

    pub fn checkpoint(&self) -> Checkpoint {
        let engine = self.engine();
        let clock = engine.time / SAVE_INTERVAL;
        Checkpoint {
            turn: (engine.totals.pieces, engine.hold_used, engine.is_running()),
            incoming: engine.garbage.rows(),
            risen: engine.garbage.risen,
            piece: engine.falling().map(|it| it.piece),
            clock: self.saves_its_clock().then_some(clock),
        }
    }

    /// The sound for a lock, a hold, garbage or an ending that has happened since `before`.
    pub fn sound_since(&self, before: Checkpoint) -> Option<SoundEffect> {
        let (engine, now) = (self.engine(), self.checkpoint());
        let has_locked = now.turn.0 != before.turn.0;
        let lock = engine.last_lock.as_ref().filter(|_| has_locked);
        let warning = (now.incoming > before.incoming).then_some(SoundEffect::Warning);
        let rise = (now.risen > before.risen).then_some(SoundEffect::Rise);
        let turn = (now.turn != before.turn).then(|| match (engine.phase, lock) {
            (Phase::Lost, _) => SoundEffect::Lose,
            _ if !engine.is_running() => SoundEffect::Win,
            (_, Some(lock)) => sound_of(lock),
            (_, None) if engine.hold_used => SoundEffect::Hold,
            // The next round has begun.
            (_, None) => SoundEffect::Go,
        });
        turn.max(warning).max(rise)
    }

    fn apply_settings(&mut self, cx: &Context) {
        let handling = Handling::new(cx.view.options);
        self.change(|controls| controls.set_handling(handling));
    }
}

fn sound_of(Lock { award, dropped, .. }: &Lock) -> SoundEffect {
    let step = 4 + award.combo.min(20) as u8;
    match award.lines {
        _ if award.perfect => SoundEffect::Perfect,
        _ if award.new_level.is_some() => SoundEffect::NewLevel,
        _ if award.spin != Spin::None => SoundEffect::Spin(step),
        4 => SoundEffect::Bonus(step),
        lines @ 1.. => SoundEffect::Lines(lines as u8, step),
        0 if *dropped > 0 => SoundEffect::Drop,
        0 => SoundEffect::Land,
    }
}

/// The parts of a game that are compared before and after a step. A change needs saving, and may
/// make a sound.
#[derive(Clone, Copy, PartialEq)]
pub struct Checkpoint {
    /// The pieces locked, whether hold was used, and whether the game runs.
    turn: (u64, bool, bool),
    /// The rows of garbage that wait, and those that have risen.
    incoming: u32,
    risen: u64,
    piece: Option<Piece>,
    clock: Option<u64>,
}
