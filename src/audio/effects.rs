//! The events that make a sound, and the notes of each.

use super::FRAMES_PER_MS;
use super::voice::Note;
use super::voice::Timbre::{self, Bass, Bell, Noise, Reed, Sine};

/// A short sound that a game or a menu can ask for. The least important comes first. A number is
/// a step up the scale, from 0: a longer combo or a larger merge has a higher one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SoundEffect {
    MenuMove,
    MenuChoice,
    /// A held button has moved the piece again.
    Repeat,
    Move,
    Turn,
    Hold,
    Undo,
    Land,
    Drop,
    /// Garbage is on its way, and then it rises.
    Warning,
    Rise,
    Countdown,
    Go,
    Score(u8),
    /// How many, from 1 to 3, and the step.
    Lines(u8, u8),
    Spin(u8),
    Bonus(u8),
    NewLevel,
    Perfect,
    Win,
    Lose,
    /// A best result: a chime with the last move, and a fanfare as the result appears.
    Record,
    /// A low note from the left speaker, and then a high one from the right.
    LeftAndRight,
}

/// Middle C.
const C4: i32 = 60;
const C5: i32 = C4 + 12;
const C6: i32 = C5 + 12;

impl SoundEffect {
    pub(super) fn notes(self) -> Vec<Note> {
        use SoundEffect::*;
        match self {
            MenuMove => vec![note(Sine, C6, 30, 35)],
            MenuChoice => run(note(Sine, C5 + 7, 70, 50), 35, &[0, 5]),
            Repeat => vec![note(Sine, C5, 20, 30)],
            Move => vec![note(Bell, C5, 45, 55)],
            Turn => vec![sliding(5, note(Reed, C5 + 2, 60, 45))],
            Hold => run(note(Reed, C5 + 7, 70, 45), 45, &[0, -5]),
            Undo => vec![sliding(-9, note(Bell, C5 + 4, 140, 55))],
            Land => vec![sliding(-7, note(Bass, C4 - 5, 90, 80))],
            Drop => vec![
                sliding(-17, note(Bass, C4, 150, 100)),
                note(Noise, 6, 70, 50),
            ],
            Warning => run(note(Reed, C4 + 3, 90, 55), 100, &[0, 0]),
            Rise => vec![
                sliding(12, note(Bass, C4 - 17, 260, 100)),
                sliding(12, note(Noise, 0, 200, 40)),
            ],
            Countdown => vec![note(Reed, C5 - 3, 160, 60)],
            Go => vec![note(Reed, C6 - 3, 400, 60)],
            Score(step) => run(note(Bell, scale(step), 260, 80), 45, &[0, 7]),
            Lines(count, step) => {
                let intervals = &[0, 5, 7, 9][..=usize::from(count.min(3))];
                run(note(Bell, scale(step), 300, 80), 50, intervals)
            }
            Spin(step) => {
                let first = sliding(2, note(Reed, scale(step), 200, 65));
                run(first, 60, &[0, 5, 10])
            }
            Bonus(step) => run(note(Bell, scale(step), 420, 80), 55, &[0, 4, 7, 12]),
            NewLevel => run(note(Reed, C5, 300, 60), 80, &[0, 2, 7, 9, 14]),
            Perfect => run(note(Bell, C5, 600, 60), 45, &[0, 4, 7, 11, 14, 16, 19, 24]),
            Win => run(note(Bell, C5, 800, 75), 120, &[-5, 0, 4, 9, 7, 14, 16]),
            Lose => run(sliding(-1, note(Reed, C4, 520, 70)), 190, &[7, 3, 0, -6]),
            Record => {
                let mut notes = run(note(Bell, C5, 400, 70), 60, &[0, 4, 7, 12, 16, 19, 24]);
                for note in &mut notes {
                    note.delay += 750 * FRAMES_PER_MS;
                }
                notes.push(note(Bell, C6, 300, 60));
                notes
            }
            LeftAndRight => {
                let mut notes = run(note(Reed, C5 - 3, 600, 90), 700, &[0, 7]);
                (notes[0].pan, notes[1].pan) = (-100, 100);
                notes
            }
        }
    }
}

fn note(timbre: Timbre, pitch: i32, ms: u32, volume: i32) -> Note {
    Note {
        timbre,
        pitch,
        slide: 0,
        delay: 0,
        length: ms * FRAMES_PER_MS,
        volume,
        pan: 0,
    }
}

fn sliding(slide: i32, note: Note) -> Note {
    Note { slide, ..note }
}

/// The note again every `ms`, moved by each of the intervals in turn.
fn run(first: Note, ms: u32, intervals: &[i32]) -> Vec<Note> {
    let moved = |(index, interval): (u32, &i32)| Note {
        pitch: first.pitch + interval,
        delay: index * ms * FRAMES_PER_MS,
        ..first
    };
    (0..).zip(intervals).map(moved).collect()
}

/// The scale of F major, which suits both tunes. It stops before it gets shrill.
fn scale(step: u8) -> i32 {
    let step = usize::from(step.min(14));
    C4 + 5 + 12 * (step / 7) as i32 + [0, 2, 4, 5, 7, 9, 11][step % 7]
}
