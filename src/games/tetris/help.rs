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
    let line = |does, gesture, commands: &[Command]| Help {
        does,
        buttons: (Button::ALL.into_iter())
            .filter(|&it| command(mode, options, it).is_some_and(|it| commands.contains(&it)))
            .collect(),
        gesture: Some(gesture),
    };
    let shifts = [-1, 1].map(Command::Shift);
    let turns = [Turn::Left, Turn::Right].map(Command::Turn);
    let (shift, lower) = (Phrase("tetris-help-move"), Phrase("tetris-help-lower"));
    let mut lines = vec![
        line(shift, Phrase("tetris-help-drag"), &shifts),
        line(TURN, Phrase("tetris-help-tap"), &turns),
        line(lower, Phrase("tetris-help-drag-down"), &[Command::SoftDrop]),
        line(DROP, Phrase("tetris-help-flick-down"), &[Command::HardDrop]),
        line(HOLD, Phrase("tetris-help-flick-up"), &[Command::Hold]),
        Help {
            does: Phrase("help-pause"),
            buttons: mode.pause_button.into_iter().collect(),
            gesture: None,
        },
    ];
    lines.retain(|line| !line.buttons.is_empty());
    lines
}
