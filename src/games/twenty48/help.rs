//! The on-screen buttons and "how to play".

use super::board::Board;
use super::game::Twenty48;
use super::modes::BLITZ;
use super::rules::Rules;
use crate::games::{Help, Key, Lesson, LessonStep, Mode, Options, Slot};
use crate::gfx::Icon;
use crate::input::Button;
use crate::lang::Phrase;

/// With this seed, the new tiles of the lesson take no part in its merges.
const LESSON_SEED: u64 = 0;
const UNDO: Phrase = Phrase("twenty48-undo");
const HINT: Phrase = Phrase("twenty48-hint");

pub fn keys(mode: &Mode, _: &Options) -> Vec<Key> {
    let in_menu = |name, key| Key {
        in_menu: Some(name),
        ..key
    };
    let mut keys = vec![Key::new(Button::Up, Icon::Up, Slot::Up)];
    if mode != BLITZ {
        keys.push(in_menu(HINT, Key::new(Button::Y, Icon::Hint, Slot::First)));
        keys.push(in_menu(UNDO, Key::new(Button::B, Icon::Undo, Slot::Second)));
    }
    keys
}

fn swipe(does: Phrase, buttons: &[Button]) -> Help {
    Help {
        does,
        buttons: buttons.to_vec(),
        gesture: Some(Phrase("twenty48-swipe")),
    }
}

pub fn help(mode: &Mode, _: &Options) -> Vec<Help> {
    let directions = [Button::Left, Button::Right, Button::Up, Button::Down];
    let mut lines = vec![swipe(Phrase("twenty48-slide-and-merge"), &directions)];
    if mode != BLITZ {
        lines.extend(
            [(UNDO, Button::B), (HINT, Button::Y)].map(|(does, button)| Help {
                does,
                buttons: vec![button],
                gesture: None,
            }),
        );
    }
    lines
}

/// Each move makes exactly one merge, and each merge doubles the same tile.
pub fn lesson(_: &Mode, _: &Options) -> Lesson {
    let tiles = [(0, 1), (2, 1), (11, 2), (8, 3)];
    let empty = Board::empty(Board::STANDARD_SIZE);
    let board = tiles
        .into_iter()
        .fold(empty, |board, (cell, rank)| board.with(cell, rank));
    let script = [
        (Button::Right, Phrase("twenty48-lesson-2")),
        (Button::Down, Phrase("twenty48-lesson-4")),
        (Button::Left, Phrase("twenty48-lesson-8")),
    ];
    let step = |(press, caption)| LessonStep {
        help: swipe(caption, &[press]),
        press,
    };
    Lesson {
        game: Box::new(Twenty48::new(Rules::at(board, 0, LESSON_SEED))),
        steps: script.map(step).into(),
    }
}
