use super::Entry;
use crate::lang::Phrase;

pub static ENTRY: Entry = Entry {
    name: "tetris",
    title: Phrase("tetris", "tetris"),
    modes: &[],
    default_mode: "marathon",
    real_time: false,
    won: Phrase("", ""),
    lost: Phrase("", ""),
    settings: &[],
    keys: |_, _| todo!(),
    help: |_, _| todo!(),
    start: |_, _, _| todo!(),
    demo: |_, _| todo!(),
    restore: |_| todo!(),
    at_position: |_, _| todo!(),
    autoplay: |_, _| todo!(),
};
