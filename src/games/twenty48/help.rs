//! The on-screen buttons and "how to play".

use crate::games::{Help, Key, Mode, Options, Slot};
use crate::gfx::Icon;
use crate::input::Button;
use crate::lang::Phrase;

// A game against the clock has neither of these aids.
const UNDO: Phrase = Phrase("twenty48-undo");
const HINT: Phrase = Phrase("twenty48-hint");

pub fn keys(mode: &Mode, _: &Options) -> Vec<Key> {
    let in_menu = |name, key| Key {
        in_menu: Some(name),
        ..key
    };
    let mut keys = vec![Key::new(Button::Up, Icon::Up, Slot::Up)];
    if !mode.timed {
        keys.push(in_menu(HINT, Key::new(Button::Y, Icon::Hint, Slot::First)));
        keys.push(in_menu(UNDO, Key::new(Button::B, Icon::Undo, Slot::Second)));
    }
    keys
}

pub fn help(mode: &Mode, _: &Options) -> Vec<Help> {
    let directions = [Button::Left, Button::Right, Button::Up, Button::Down];
    let line = |does, buttons: &[Button], gesture| Help {
        does,
        buttons: buttons.into(),
        gesture,
    };
    let (slide, swipe) = (Phrase("twenty48-slide-and-merge"), Phrase("twenty48-swipe"));
    let mut lines = vec![line(slide, &directions, Some(swipe))];
    if !mode.timed {
        lines.push(line(UNDO, &[Button::B], None));
        lines.push(line(HINT, &[Button::Y], None));
    }
    lines
}
