//! The format of a save.

use super::{count, decode, text_of};
use crate::store::format::{DecodeError, LIMIT};

/// Every later release must read these very bytes.
const FIRST_FORMAT: &str = r#"{
  "version": 1,
  "checksum": "b2f0d911 (delete this line if you edit the file)",
  "count": 1234
}
"#;

#[test]
fn the_format_stays_as_it_is() {
    assert_eq!(text_of(1234), FIRST_FORMAT);
    assert_eq!(decode(FIRST_FORMAT.as_bytes()), Ok(count(1234)));
}

#[test]
fn a_save_survives_an_editor_and_may_be_edited_without_its_checksum() {
    let windows = format!("\u{feff}{}\r\n", FIRST_FORMAT.replace('\n', "\r\n"));
    for text in [windows, FIRST_FORMAT.replace("  ", "\t").replace('\n', "")] {
        assert_eq!(decode(text.as_bytes()), Ok(count(1234)));
    }
    let lines = FIRST_FORMAT.lines().filter(|it| !it.contains("checksum"));
    let edited = lines.collect::<String>().replace("1234", "5");
    assert_eq!(decode(edited.as_bytes()), Ok(count(5)));
}

#[test]
fn no_flipped_bit_or_lost_tail_gives_another_document() {
    let good = FIRST_FORMAT.as_bytes();
    for at in 0..good.len() {
        let flipped =
            (0..8).map(|bit| [&good[..at], &[good[at] ^ 1 << bit], &good[at + 1..]].concat());
        for bytes in flipped.chain([good[..at].to_vec()]) {
            assert_eq!(decode(&bytes).unwrap_or(count(1234)), count(1234));
        }
    }
}

#[test]
fn only_a_higher_version_is_newer() {
    for version in ["2", "4294967297", "99999999999999999999999"] {
        let text = FIRST_FORMAT.replace(": 1,", &format!(": {version},"));
        assert_eq!(decode(text.as_bytes()), Err(DecodeError::Newer));
    }
    let long = FIRST_FORMAT.to_owned() + &" ".repeat(LIMIT as usize);
    for text in ["", "{}", "[2]", r#"{"version": 0, "count": 1}"#, &long] {
        let error = decode(text.as_bytes()).unwrap_err();
        assert!(matches!(error, DecodeError::Damaged(_)), "{text:.40}");
    }
}
