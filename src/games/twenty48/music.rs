//! A slow piece in F major, written for this project. It fills out as the largest tile grows.

use crate::audio::{Timbre, Track, Tune};

pub static TUNE: Tune = Tune {
    tempo: 76,
    tracks: &[BROKEN_CHORDS, MELODY, BASS, HIGH_NOTES],
};

const BROKEN_CHORDS: Track = Track {
    from_level: 0,
    timbre: Timbre::Bell,
    volume: 50,
    pan: -30,
    eighths: 1,
    notes: "
        F3  C4 A4 - E4  - C4 -    A3 E4 C5 - G4 - E4 -
        Bb3 F4 D5 - A4  - F4 -    C4 G4 D5 - E4 - G4 -
        D4  A4 C5 - F4  - A4 -    A3 E4 C5 - G4 - E4 -
        G3  D4 A4 - Bb4 - F4 -    C4 F4 G4 - E4 - -  -",
};

const MELODY: Track = Track {
    from_level: 0,
    timbre: Timbre::Sine,
    volume: 60,
    pan: 20,
    eighths: 2,
    notes: "
        .  .  C5 G5    E5 - -  .     .  F5 A5 D5    G5 -  -  .
        .  A5 F5 E5    C5 - E5 -     D5 -  F5 A5    G5 -  -  .
        A5 -  G5 C6    E5 - -  G5    F5 -  D5 C6    G5 -  E5 -
        F5 A5 D6 -     C6 - E5 G5    A5 -  D5 F5    E5 -  -  -",
};

const BASS: Track = Track {
    from_level: 3,
    timbre: Timbre::Bass,
    volume: 55,
    pan: 0,
    eighths: 4,
    notes: "F2 -    A2 -    Bb2 -    C3 G2    D3 -    A2 -    G2 Bb2    C3 -",
};

const HIGH_NOTES: Track = Track {
    from_level: 5,
    timbre: Timbre::Bell,
    volume: 20,
    pan: 60,
    eighths: 1,
    notes: ". . . C6 . G6 . .    . . . . . C6 . D6    . . . F6 . C6 . .    . . . . . G6 . .",
};
