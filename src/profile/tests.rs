use serde_json::{Value, json};

use super::formats::ModeRecord;
use super::*;
use crate::games::{self, Summary, twenty48};

static GAME: &GameDef = &twenty48::DEF;
const ALL: Period = Period::AllTime;

fn mode() -> &'static Mode {
    GAME.mode("4x4").unwrap()
}

fn profile(config: &str) -> Profile {
    let config = Config::parse(config, "c.toml".as_ref()).strict().unwrap();
    Profile::load(Store::in_memory(), &config, Flags::default())
}

fn set_day(profile: &mut Profile, day: u32) -> Period {
    profile.calendar = Some(Box::new(move || NaiveDate::from_ymd_opt(2030, 1, day)));
    profile.last_date = None;
    profile.today().unwrap()
}

/// Ends the current game with this score, as the game screen does.
fn end_game(profile: &mut Profile, score: u64) {
    let board = [[2, 4, 2, 4], [4, 2, 4, 2], [2, 4, 2, 4], [4, 2, 4, 2]];
    let game = GAME.at_position(&json!({"board": board, "score": score}), 1);
    let game = game.unwrap();
    profile.raise_best(GAME, mode(), score);
    profile.record_score(GAME, &*game, 0);
    profile.keep_game(GAME, &*game);
}

fn play(profile: &mut Profile, scores: &[u64]) {
    for &score in scores {
        profile.discard_game(GAME, mode(), 0);
        end_game(profile, score);
    }
}

fn table(profile: &Profile, period: Period) -> String {
    let entries = profile.table(GAME, mode(), period).iter();
    let entries: Vec<_> = entries
        .map(|it| format!("{}{}", it.score, it.initials))
        .collect();
    entries.join(" ")
}

fn sign(profile: &mut Profile, initials: &str) -> bool {
    profile.sign(GAME, mode(), initials, 0)
}

fn edit(profile: &mut Profile, edit: ScoreEdit) -> Vec<u64> {
    profile
        .edit_scores(edit, 0)
        .iter()
        .map(|it| it.score)
        .collect()
}

fn remove(profile: &mut Profile, period: Period, rank: usize) -> Vec<u64> {
    let game = profile.table(GAME, mode(), period).get(rank).cloned();
    game.map_or(Vec::new(), |game| {
        edit(profile, ScoreEdit::Remove(GAME, mode(), game))
    })
}

fn reset(profile: &mut Profile, period: Period) -> Vec<u64> {
    edit(profile, ScoreEdit::Reset(vec![(GAME, mode())], period))
}

#[test]
fn emptying_todays_table_leaves_other_days_and_can_be_taken_back() {
    let mut profile = profile("");
    set_day(&mut profile, 1);
    play(&mut profile, &[9000, 8000]);
    let today = set_day(&mut profile, 2);
    play(&mut profile, &[500]);
    assert_eq!(reset(&mut profile, today), [500]);
    assert_eq!(
        [ALL, today].map(|it| table(&profile, it)),
        ["9000 8000", ""]
    );
    assert_eq!(profile.best(GAME, mode()), 9000);
    // An edit that finds nothing does not take the place of the last one.
    assert_eq!(reset(&mut profile, today), [0; 0]);
    play(&mut profile, &[700]);
    assert_eq!(edit(&mut profile, ScoreEdit::Restore), [500]);
    assert_eq!(
        [ALL, today].map(|it| table(&profile, it)),
        ["9000 8000 700 500", "700 500"]
    );
    assert!(!profile.can_restore_scores());
}

#[test]
fn an_imported_best_outlasts_the_removal_of_a_lower_or_a_higher_score() {
    for score in [500, 20480, 30000] {
        let mut profile = profile("");
        let game = (GAME.start)(mode(), 1, games::Options::DEFAULT);
        profile
            .import_game(GAME, mode(), 20480, |_| game.save())
            .unwrap();
        play(&mut profile, &[score]);
        assert_eq!(remove(&mut profile, ALL, 0), [score]);
        assert_eq!(profile.best(GAME, mode()), 20480);
    }
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        cases: 64,
        ..Default::default()
    })]

    #[test]
    fn a_restored_table_is_the_one_that_no_edit_would_have_left(
        games in proptest::collection::vec((1..6u64, proptest::bool::weighted(0.2)), 1..24),
        (edit_after, rank, kind) in (0..12usize, 0..4usize, 0..4),
    ) {
        let (mut edited, mut untouched, mut day) = (profile(""), profile(""), 1);
        for (index, &(thousands, is_next_day)) in games.iter().enumerate() {
            day += u32::from(is_next_day);
            for profile in [&mut edited, &mut untouched] {
                set_day(profile, day);
                play(profile, &[thousands * 1000]);
            }
            let period = if kind % 2 == 0 { ALL } else { edited.today().unwrap() };
            match kind / 2 {
                _ if index != edit_after => {}
                0 => _ = remove(&mut edited, period, rank),
                _ => _ = reset(&mut edited, period),
            }
        }
        edit(&mut edited, ScoreEdit::Restore);
        for period in [ALL, edited.today().unwrap()] {
            assert_eq!(edited.table(GAME, mode(), period), untouched.table(GAME, mode(), period));
        }
        assert_eq!(edited.best(GAME, mode()), untouched.best(GAME, mode()));
    }
}

#[test]
fn a_game_that_is_thrown_away_days_later_keeps_its_own_date() {
    let mut profile = profile("");
    set_day(&mut profile, 1);
    profile.discard_game(GAME, mode(), 0);
    let position =
        json!({"board": [[2, 4, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]], "score": 7000});
    profile.keep_game(GAME, &*GAME.at_position(&position, 1).unwrap());
    let today = set_day(&mut profile, 9);
    play(&mut profile, &[500]);
    assert_eq!(
        [ALL, today].map(|it| table(&profile, it)),
        ["7000 500", "500"]
    );
    assert_eq!(
        profile.table(GAME, mode(), ALL)[0].date,
        NaiveDate::from_ymd_opt(2030, 1, 1)
    );
}

#[test]
fn the_ten_best_stay_in_order_and_a_tie_goes_to_the_earlier() {
    let mut profile = profile("");
    play(&mut profile, &[5000]);
    sign(&mut profile, "A");
    play(
        &mut profile,
        &[1, 12, 5, 3, 9, 2, 7, 6, 4, 8].map(|it| it * 1000),
    );
    assert_eq!(
        table(&profile, ALL),
        "12000 9000 8000 7000 6000 5000A 5000 4000 3000 2000"
    );
}

#[test]
fn a_game_of_a_few_points_claims_no_place() {
    let mut profile = profile("");
    play(
        &mut profile,
        &[0, 4, mode().least_score - 1, mode().least_score],
    );
    assert_eq!(table(&profile, ALL), mode().least_score.to_string());
}

#[test]
fn a_race_ranks_only_completed_games_and_the_quickest_first() {
    let sprint = games::find("tetris").unwrap().mode("sprint").unwrap();
    let mut record = ModeRecord::default();
    for (time, completed) in [(90, true), (5, false), (70, true)] {
        record.start_game();
        let summary = Summary {
            time,
            completed,
            ..Summary::default()
        };
        if record.is_new_result(sprint, summary) {
            record.enter(sprint.ranking, summary, None);
        }
    }
    assert!(record.table.iter().map(|it| it.time).eq([70, 90]));
}

#[test]
fn a_game_that_ends_again_has_one_place_until_it_is_signed() {
    let mut profile = profile("");
    play(&mut profile, &[2000]);
    end_game(&mut profile, 3000);
    end_game(&mut profile, 2500);
    assert!(sign(&mut profile, "ADA"));
    assert!(!profile.can_sign(GAME, mode()) && !sign(&mut profile, "EVE"));
    end_game(&mut profile, 3000);
    assert_eq!(table(&profile, ALL), "3000ADA");
    end_game(&mut profile, 4000);
    assert!(sign(&mut profile, "EVE"));
    assert_eq!(table(&profile, ALL), "4000EVE 3000ADA");
}

#[test]
fn refused_initials_cannot_sign_in_any_spelling() {
    let mut profile = profile("kiosk.refused_initials = ['bad', 'N.O']");
    play(&mut profile, &[2000]);
    for initials in ["BAD", "NO", "N-O", "NO."] {
        assert!(!sign(&mut profile, initials), "{initials}");
    }
    assert!(sign(&mut profile, "NOA"));
}

#[test]
fn a_removed_entry_takes_its_best_score_and_does_not_come_back() {
    let mut profile = profile("");
    let today = set_day(&mut profile, 1);
    play(&mut profile, &[2000, 9000]);
    sign(&mut profile, "BAD");
    profile.set_last_initials("BAD".into());
    assert_eq!(remove(&mut profile, ALL, 2), [0; 0]);
    assert_eq!(remove(&mut profile, today, 0), [9000]);
    // Its game is still the saved one: somebody looks at it, and starts another.
    end_game(&mut profile, 9000);
    play(&mut profile, &[1000]);
    assert_eq!([ALL, today].map(|it| table(&profile, it)), ["2000 1000"; 2]);
    assert_eq!(
        (profile.best(GAME, mode()), profile.last_initials()),
        (2000, "")
    );

    assert_eq!(reset(&mut profile, ALL), [2000, 1000]);
    play(&mut profile, &[0]);
    assert_eq!([ALL, today].map(|it| table(&profile, it)), [""; 2]);
    assert_eq!(profile.best(GAME, mode()), 0);
}

#[test]
fn todays_table_holds_only_today_and_has_room_when_the_other_is_full() {
    let mut profile = profile("");
    assert_eq!(profile.today(), None);
    play(&mut profile, &[9000; 10]);
    let first = set_day(&mut profile, 1);
    play(&mut profile, &[2000]);
    assert_eq!(profile.latest_rank(GAME, mode(), ALL), None);
    assert!(sign(&mut profile, "ADA"));
    assert_eq!(table(&profile, first), "2000ADA");
    let second = set_day(&mut profile, 2);
    assert_eq!(table(&profile, second), "");
    play(&mut profile, &[1000]);
    assert_eq!(table(&profile, second), "1000");
}

#[test]
fn settings_of_a_later_release_survive_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.json");
    let text = r#"{"version": 1, "later": [1], "options": {"later": 2}, "tuning": {"later": 3}}"#;
    std::fs::write(&path, text).unwrap();
    let store = Store::open(folder.path(), None).unwrap();
    let mut profile = Profile::load(store, &Config::default(), Flags::default());
    profile.change_settings(0, |settings| settings.pad = Some(false));
    profile.close(0).unwrap();
    let saved: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let kept = ["/pad", "/later", "/options/later", "/tuning/later"].map(|it| saved.pointer(it));
    assert_eq!(json!(kept), json!([false, [1], 2, 3]));
}
