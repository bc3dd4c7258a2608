use super::Entry;
use crate::lang::Phrase;

pub static ENTRY: Entry = Entry {
    name: "2048",
    title: Phrase("2048", "2048"),
    modes: &[],
    default_mode: "4x4",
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
