//! What the app relies on, checked for every mode of every game, and for the tutorial's game.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::*;
use crate::gfx::{Picture, Scene, Size, rect};
use crate::input::Button;
use crate::theme::LIGHT;

fn all_games() -> impl Iterator<Item = &'static GameDef> {
    GAMES.into_iter().chain([&super::tutorial::DEF])
}

fn each_mode(check: impl Fn(&GameDef, &'static Mode, &mut Context)) {
    for def in all_games() {
        for mode in def.modes {
            println!("{} {}", def.name, mode.name);
            check(
                def,
                mode,
                &mut Context::plain(View::plain(rect(40, 30, 240, 240))),
            );
        }
    }
}

fn play(game: &mut dyn Game, seed: u64, moves: u32, cx: &mut Context) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    for _ in 0..moves {
        // All but start and select, which a game never sees.
        let button = Button::ALL[random.random_range(0..8u32) as usize];
        game.act(Action::Press(button, 0), cx);
        game.advance(random.random_range(1..300), cx);
        game.act(Action::Release(button, 0), cx);
        assert_ne!(game.next_change(), Some(0));
    }
}

#[test]
fn names_are_unique_and_defaults_exist() {
    for def in all_games() {
        assert!(GAMES.iter().filter(|it| it.name == def.name).count() <= 1);
        for mode in def.modes {
            assert!(std::ptr::eq(def.mode(mode.name).unwrap(), mode));
        }
        assert!(def.mode(def.default_mode).is_some());
        for setting in def.settings {
            assert!(setting.key.starts_with(def.name));
            assert!(
                setting
                    .choices
                    .iter()
                    .any(|choice| choice.0 == setting.default)
            );
        }
    }
    each_mode(|def, mode, cx| assert!(def.help(mode, cx.view.options).len() <= 6));
}

#[test]
fn a_restored_game_has_the_same_future() {
    each_mode(|def, mode, cx| {
        let mut game = (def.start)(mode, 3, cx.view.options);
        play(&mut *game, 1, 25, cx);
        game.act(Action::Suspend, cx);
        let stored = serde_json::from_str(&game.save().to_string()).unwrap();
        let mut restored = (def.restore)(&stored).unwrap();
        assert_eq!(
            (restored.mode(), restored.summary()),
            (mode, game.summary())
        );
        play(&mut *game, 2, 25, cx);
        play(&mut *restored, 2, 25, cx);
        assert_eq!(restored.position(0), game.position(0));
    });
}

#[test]
fn a_printed_position_opens_again() {
    each_mode(|def, mode, cx| {
        if def.at_position.is_none() {
            return;
        }
        let mut game = (def.start)(mode, 4, cx.view.options);
        play(&mut *game, 5, 6, cx);
        game.advance(600, cx);
        let opened = def.at_position(&game.position(0), 9).unwrap();
        assert_eq!(
            (opened.mode(), opened.position(0)),
            (mode, game.position(0))
        );
    });
}

#[test]
fn play_changes_the_revision_and_begins_the_game() {
    each_mode(|def, mode, cx| {
        let mut game = (def.start)(mode, 5, cx.view.options);
        let revision = game.revision();
        assert!(!game.summary().begun && game.status() == Status::Playing);
        play(&mut *game, 6, 30, cx);
        assert!(game.summary().begun && game.revision() != revision && game.stats().len() <= 6);
    });
}

#[test]
fn a_game_draws_inside_its_area() {
    each_mode(|def, mode, cx| {
        let mut game = (def.start)(mode, 6, cx.view.options);
        for seed in 0..3 {
            let mut scene = Scene::default();
            scene.clear(LIGHT.background);
            let blank = Picture::of(&scene, Size::new(320, 300));
            game.draw(&mut scene, &cx.view);
            game.draw_card(&mut scene, &cx.view);
            assert!(Picture::of(&scene, blank.size) != blank);
            scene.fill(cx.view.area, LIGHT.background);
            assert!(Picture::of(&scene, blank.size) == blank);
            play(&mut *game, seed, 9, cx);
        }
    });
}

#[test]
fn drawing_again_allocates_nothing() {
    each_mode(|def, mode, cx| {
        let (mut game, mut scene) = ((def.start)(mode, 6, cx.view.options), Scene::default());
        play(&mut *game, 1, 9, cx);
        for area in [cx.view.area, rect(0, 0, 800, 480), rect(0, 0, 480, 800)] {
            let mut draw = || {
                scene.clear(LIGHT.background);
                game.draw(&mut scene, &View::plain(area));
            };
            draw();
            assert_eq!(allocation_counter::measure(draw).count_total, 0);
        }
    });
}

#[test]
fn a_demonstration_plays_itself() {
    each_mode(|def, mode, cx| {
        let Some(mut demo) = def.demo.map(|start| start(mode, 7)) else {
            return;
        };
        while !demo.summary().begun {
            if let Some(task) = demo.next_bot_task(cx.view.options) {
                demo.take_bot_result(task(Effort(1)));
            }
            demo.advance(
                demo.next_change().expect("a demonstration keeps moving"),
                cx,
            );
            assert!(demo.summary().time < 10_000);
        }
    });
}

#[test]
fn the_tutorial_lists_its_game_exactly() {
    let (page, code) = (
        include_str!("../../docs/adding-a-game.md"),
        include_str!("tutorial.rs"),
    );
    let blocks = page.split("```rust\n").skip(1);
    let listing: Vec<_> = blocks.filter_map(|it| it.split("```").next()).collect();
    assert_eq!(listing.join("\n"), code);
    assert!(code.lines().count() < 200);
}

#[test]
fn a_later_release_is_told_from_damage_and_its_fields_do_no_harm() {
    fn add_fields(value: &mut Value) -> usize {
        match value {
            Value::Array(items) => items.iter_mut().map(add_fields).sum(),
            // An object with a single key may be a variant of an enum, which has no fields.
            Value::Object(fields) => {
                let inside: usize = fields.values_mut().map(add_fields).sum();
                let added = fields.len() > 1 && fields.insert("later".into(), json!([7])).is_none();
                inside + usize::from(added)
            }
            _ => 0,
        }
    }
    for (def, mode) in super::all_modes() {
        let known = (def.start)(mode, 1, Options::DEFAULT).save();
        let mut save = known.clone();
        // A game that has had only one format may do without a version.
        if save.get("version").is_none() {
            continue;
        }
        assert!(add_fields(&mut save) >= 2);
        assert_eq!((def.restore)(&save).unwrap().save(), known);

        let is_from_later_release = |save| (def.restore)(&save).err().unwrap().is::<LaterRelease>();
        assert!(is_from_later_release(
            json!({"version": 2, "another": "layout"})
        ));
        assert!(!is_from_later_release(json!({"version": 1, "game": 5})));
    }
}
