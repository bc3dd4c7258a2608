//! The ten best of a mode.

use std::cmp::Reverse;

use super::formats::{ModeRecord, Score};
use crate::games::{Ranking, Summary};

pub const TABLE_LENGTH: usize = 10;

/// Adds the record's latest game. If it is there already, because its end was undone, it
/// keeps its initials and the better of its results.
pub fn insert(record: &mut ModeRecord, ranking: Ranking, summary: Summary) {
    let counts = match ranking {
        Ranking::Score => summary.score > 0,
        Ranking::Time => summary.completed,
    };
    if !counts {
        return;
    }
    let mut result = Score {
        serial: record.serial,
        initials: String::new(),
        score: summary.score,
        time: summary.time,
        helped: summary.helped,
    };
    let table = &mut record.table;
    match table.iter_mut().find(|old| old.serial == result.serial) {
        Some(old) if old.score >= result.score => {}
        Some(old) => {
            result.initials = std::mem::take(&mut old.initials);
            *old = result;
        }
        None => table.push(result),
    }
    // The sorts are stable, so a tie goes to the earlier game.
    match ranking {
        Ranking::Score => record.table.sort_by_key(|place| Reverse(place.score)),
        Ranking::Time => record.table.sort_by_key(|place| place.time),
    }
    record.table.truncate(TABLE_LENGTH);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(record: &mut ModeRecord, ranking: Ranking, summary: Summary) {
        record.serial += 1;
        insert(record, ranking, summary);
    }

    fn scored(score: u64) -> Summary {
        Summary {
            score,
            ..Summary::default()
        }
    }

    #[test]
    fn the_ten_best_stay_in_order_and_a_tie_goes_to_the_earlier() {
        let mut record = ModeRecord::default();
        for score in [50, 10, 0, 120, 50, 30, 90, 20, 70, 60, 40, 80, 10] {
            play(&mut record, Ranking::Score, scored(score));
        }
        let scores: Vec<_> = record.table.iter().map(|place| place.score).collect();
        assert_eq!(scores, [120, 90, 80, 70, 60, 50, 50, 40, 30, 20]);
        assert_eq!([record.table[5].serial, record.table[6].serial], [1, 5]);
    }

    #[test]
    fn a_race_ranks_only_completed_games_and_the_quickest_first() {
        let mut record = ModeRecord::default();
        for (time, completed) in [(90, true), (5, false), (70, true)] {
            play(
                &mut record,
                Ranking::Time,
                Summary {
                    time,
                    completed,
                    ..scored(1)
                },
            );
        }
        assert_eq!(
            record
                .table
                .iter()
                .map(|place| place.time)
                .collect::<Vec<_>>(),
            [70, 90]
        );
    }

    #[test]
    fn a_game_that_ends_again_has_one_place_with_its_best_result() {
        let mut record = ModeRecord::default();
        play(&mut record, Ranking::Score, scored(100));
        record.table[0].initials = "P1".into();
        insert(&mut record, Ranking::Score, scored(140));
        insert(&mut record, Ranking::Score, scored(90));
        assert_eq!(record.table.len(), 1);
        assert_eq!(
            (record.table[0].score, record.table[0].initials.as_str()),
            (140, "P1")
        );
    }
}
