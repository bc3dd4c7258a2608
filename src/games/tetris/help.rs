//! The on-screen buttons and "how to play". They depend on the mode and the settings.

use super::controls::{Command, Handling};
use super::engine::{Turn, Variant};
use super::settings::{DROP, HALF_TURN, HOLD, TURN};
use crate::games::{Help, Key, Mode, Options, Slot};
use crate::gfx::Icon;
use crate::input::Button;
use crate::lang::Phrase;

const MOVE: Phrase = Phrase("tetris-help-move");
const LOWER: Phrase = Phrase("tetris-help-lower");
const DRAG_DOWN: Phrase = Phrase("tetris-help-drag-down");
const FLICK_DOWN: Phrase = Phrase("tetris-help-flick-down");
const FLICK_UP: Phrase = Phrase("tetris-help-flick-up");

fn command(mode: &Mode, options: &Options, button: Button) -> Option<Command> {
    Handling::new(options).command(button, Variant::of(mode).rules())
}

pub fn keys(mode: &Mode, options: &Options) -> Vec<Key> {
    let key = |(button, slot)| {
        let icon = match command(mode, options, button) {
            Some(Command::Turn(Turn::Left)) => Icon::TurnLeft,
            Some(Command::Turn(Turn::Right)) => Icon::TurnRight,
            Some(Command::Turn(Turn::Half)) => Icon::Undo,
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
    // A line lists every button that gives one of its commands.
    let line = |does, commands: &[Command], gesture| {
        let gives_one = |&button: &Button| {
            command(mode, options, button).is_some_and(|it| commands.contains(&it))
        };
        Help {
            does,
            buttons: Button::ALL.into_iter().filter(gives_one).collect(),
            gesture,
        }
    };
    let shifts = [Command::Shift(-1), Command::Shift(1)];
    let turns = [Command::Turn(Turn::Right), Command::Turn(Turn::Left)];
    let mut lines = vec![
        line(MOVE, &shifts, Some(Phrase("tetris-help-drag"))),
        line(TURN, &turns, Some(Phrase("tetris-help-tap"))),
        line(HALF_TURN, &[Command::Turn(Turn::Half)], None),
        line(LOWER, &[Command::SoftDrop], Some(DRAG_DOWN)),
        line(DROP, &[Command::HardDrop], Some(FLICK_DOWN)),
        line(HOLD, &[Command::Hold], Some(FLICK_UP)),
        Help {
            does: Phrase("help-pause"),
            buttons: mode.pause_button.into_iter().collect(),
            gesture: None,
        },
    ];
    lines.retain(|line| !line.buttons.is_empty());
    lines
}
