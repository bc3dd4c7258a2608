//! The on-screen buttons and "how to play", as the mode and the settings make them.

use super::controls::{Command, Handling};
use super::engine::Turn;
use super::engine::Variant;
use super::settings::{DROP, HOLD, TURN};
use crate::games::{Help, Key, Mode, Options, Slot};
use crate::gfx::Icon;
use crate::input::Button;
use crate::lang::Phrase;

fn command(mode: &Mode, options: &Options, button: Button) -> Option<Command> {
    Handling::new(options).command(button, Variant::of(mode).rules())
}

pub fn keys(mode: &Mode, options: &Options) -> Vec<Key> {
    let key = |(button, slot)| {
        let icon = match command(mode, options, button) {
            Some(Command::Turn(Turn::Left)) => Icon::TurnLeft,
            Some(Command::Turn(Turn::Right)) => Icon::TurnRight,
            Some(Command::HardDrop) => Icon::Drop,
            Some(Command::Hold) => Icon::Hold,
            _ if mode.pause_button == Some(button) => Icon::Up,
            _ => return None,
        };
        Some(Key::new(button, icon, slot))
    };
    let slots = [
        (Button::Up, Slot::Up),
        (Button::A, Slot::First),
        (Button::B, Slot::Second),
        (Button::X, Slot::Third),
    ];
    slots.into_iter().filter_map(key).collect()
}

pub fn help(mode: &Mode, options: &Options) -> Vec<Help> {
    let line = |does, gesture, wanted: fn(Command) -> bool| Help {
        does,
        buttons: (Button::ALL.into_iter())
            .filter(|&button| command(mode, options, button).is_some_and(wanted))
            .collect(),
        gesture: Some(gesture),
    };
    let mut lines = vec![
        line(
            Phrase("tetris-help-move"),
            Phrase("tetris-help-drag"),
            |it| matches!(it, Command::Shift(_)),
        ),
        line(TURN, Phrase("tetris-help-tap"), |it| {
            matches!(it, Command::Turn(_))
        }),
        line(
            Phrase("tetris-help-lower"),
            Phrase("tetris-help-drag-down"),
            |it| it == Command::SoftDrop,
        ),
        line(DROP, Phrase("tetris-help-flick-down"), |it| {
            it == Command::HardDrop
        }),
        line(HOLD, Phrase("tetris-help-flick-up"), |it| {
            it == Command::Hold
        }),
        Help {
            does: Phrase("help-pause"),
            buttons: mode.pause_button.into_iter().collect(),
            gesture: None,
        },
    ];
    lines.retain(|line| !line.buttons.is_empty());
    lines
}
