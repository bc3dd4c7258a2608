//! Sixteen bars in D minor, written for this project. Instruments join as the level rises.

use crate::audio::{Timbre, Track, Tune};

pub static TUNE: Tune = Tune {
    tempo: 126,
    tracks: &[MELODY, BASS, DRUM, CHORDS],
};

const MELODY: Track = Track {
    from_level: 0,
    timbre: Timbre::Reed,
    volume: 60,
    pan: 10,
    eighths: 1,
    notes: "
        D5 -  .  A4  D5  F5 -  E5    D5 -  A5  - .  G5 F5 E5
        F5 -  .  D5  Bb4 D5 -  F5    G5 -  E5  - C5 -  .  .
        D5 -  .  A4  D5  F5 -  G5    A5 -  C6  - .  A5 G5 F5
        G5 -  .  Bb5 A5  G5 -  D5    E5 -  C#5 - A4 -  .  .
        .  F5 F5 G5  Bb5 -  F5 -     .  E5 E5 G5 C6 -  G5 -
        A5 -  .  E5  C5  E5 G5 E5    F5 -  -  D5 A4 -  .  .
        .  D5 D5 F5  G5  -  Bb5 -    .  G5 E5 C5 E5 -  G5 -
        F5 -  D5 F5  Bb5 -  A5 G5    A5 -  -  E5 C#5 - .  .",
};

const BASS: Track = Track {
    from_level: 0,
    timbre: Timbre::Bass,
    volume: 75,
    pan: 0,
    eighths: 2,
    notes: "
        D3  D3  A2 D3    D3 D3 F3 E3    Bb2 Bb2 F3 Bb2    C3 C3 G2 C3
        D3  D3  A2 D3    F3 F3 C3 F3    G2  G2  D3 G3     A2 E3 A2 C#3
        Bb2 Bb2 F3 D3    C3 C3 G3 E3    A2  A2  E3 C3     D3 D3 A2 F2
        G2  G2  D3 Bb2   C3 C3 G2 C3    Bb2 Bb2 D3 F3     A2 A2 E3 C#3",
};

const DRUM: Track = Track {
    from_level: 3,
    timbre: Timbre::Noise,
    volume: 30,
    pan: 30,
    eighths: 1,
    notes: ". C1 C0 C1 . C1 C0 C1    . C1 C0 C1 . C1 C0 C0",
};

const CHORDS: Track = Track {
    from_level: 6,
    timbre: Timbre::Bell,
    volume: 40,
    pan: -50,
    eighths: 2,
    notes: "
        . F4 . A4     . F4 . A4    . F4 . Bb4    . E4  . G4
        . F4 . A4     . A4 . C5    . G4 . Bb4    . E4  . A4
        . D4 . F4     . E4 . G4    . E4 . A4     . F4  . A4
        . G4 . Bb4    . G4 . C5    . F4 . Bb4    . C#4 . E4",
};
