//! Every screen, with each set of keys that is too small to have a and b.

use std::collections::{BTreeSet, VecDeque};

use super::inspect::inspect;
use super::rig::{ALMOST_LOST, Hand, Rig, startup};
use crate::gfx::Size;
use crate::input::DeviceInfo;

const LEFT: u16 = 105;
const RIGHT: u16 = 106;
const UP: u16 = 103;
const DOWN: u16 = 108;
const ENTER: u16 = 28;

/// Keys that are held together, and for how many milliseconds.
type Stroke = (&'static [u16], u64);

struct Layout {
    name: &'static str,
    keys: &'static [u16],
    choose: Stroke,
    back: Stroke,
    pause: Stroke,
}

#[rustfmt::skip]
const LAYOUTS: [Layout; 5] = [
    Layout { name: "gpio-keys", keys: &[LEFT, RIGHT],
        choose: (&[LEFT, RIGHT], 80), back: (&[RIGHT, LEFT], 600), pause: (&[LEFT, RIGHT], 1500) },
    Layout { name: "adc-keys", keys: &[LEFT, RIGHT],
        choose: (&[RIGHT], 900), back: (&[LEFT], 900), pause: (&[LEFT], 1800) },
    Layout { name: "gpio-keys", keys: &[LEFT, RIGHT, ENTER],
        choose: (&[ENTER], 80), back: (&[ENTER], 600), pause: (&[ENTER], 1500) },
    Layout { name: "gpio-keys", keys: &[LEFT, RIGHT, UP, DOWN],
        choose: (&[RIGHT], 600), back: (&[LEFT], 600), pause: (&[UP], 1500) },
    Layout { name: "gpio-keys", keys: &[LEFT, RIGHT, UP, DOWN, ENTER],
        choose: (&[ENTER], 80), back: (&[ENTER], 600), pause: (&[ENTER], 80) },
];

fn play(rig: &mut Rig, (keys, time): Stroke) {
    keys.iter().for_each(|&key| rig.key(key, true));
    rig.run(&format!("wait {time}"));
    keys.iter().for_each(|&key| rig.key(key, false));
}

fn screen(rig: &mut Rig) -> &'static str {
    rig.app().stack.top().screen.name_and_role().0
}

/// The legend lies outside the part of the panel that screens are given.
fn faults(rig: &mut Rig) -> Vec<String> {
    let (mut faults, strip) = (inspect(rig), rig.app().cx.legend_area().unwrap());
    for text in rig.app().scene().texts() {
        if strip.intersection(&text.ink) == text.ink {
            faults.retain(|it| *it != format!("{:?} is clipped", text.text));
        }
    }
    faults
}

fn start(layout: &Layout, script: &str) -> Rig {
    let mut rig = Rig::sized(Size::new(320, 240), Hand::SixButtons, startup());
    rig.player.board.plug(DeviceInfo {
        name: layout.name.into(),
        keys: layout.keys.iter().copied().collect(),
        ..DeviceInfo::default()
    });
    rig.run("wait 0");
    rig.run(script);
    rig
}

/// Chooses everything on every screen that follows the script, with left and right alone.
fn explore(layout: &Layout, script: &str, seen: &mut BTreeSet<&'static str>) {
    let mut paths = VecDeque::from([Vec::new()]);
    while let Some(path) = paths.pop_front() {
        let mut rig = start(layout, script);
        path.iter().for_each(|&stroke| play(&mut rig, stroke));
        let name = screen(&mut rig);
        if !seen.insert(name) {
            continue;
        }
        assert_eq!(faults(&mut rig), [""; 0], "{name}");
        let count = rig
            .app()
            .ui
            .targets
            .iter()
            .filter_map(|it| it.focus)
            .count();
        let mut reached = BTreeSet::new();
        for steps in 0..count {
            reached.insert(rig.app().stack.top().focus);
            play(&mut rig, (&[RIGHT], 0));
            // The keys of the initials are all alike.
            if name != "initials" {
                paths.push_back(
                    [&path, &vec![(&[RIGHT][..], 0); steps], &[layout.choose][..]].concat(),
                );
            }
        }
        assert_eq!(reached.len(), count, "{name}");
        match name {
            "launcher" | "wizard" => continue,
            "game" => play(&mut rig, layout.pause),
            "test-card" => (0..2).for_each(|_| play(&mut rig, layout.back)),
            _ => play(&mut rig, layout.back),
        }
        assert_ne!(screen(&mut rig), name);
    }
}

#[test]
fn two_keys_reach_every_target_and_leave_every_screen() {
    let mut seen = BTreeSet::new();
    explore(&LAYOUTS[0], "wait 0", &mut seen);
    explore(&LAYOUTS[0], "open 2048; press start", &mut seen);
    explore(
        &LAYOUTS[0],
        &format!("{ALMOST_LOST}; press left; wait 5000"),
        &mut seen,
    );
    let wanted = [
        "game",
        "paused",
        "settings",
        "scores",
        "help",
        "test-card",
        "over",
        "initials",
    ];
    assert!(seen.is_superset(&wanted.into()), "{seen:?}");
}

#[test]
fn each_set_of_keys_starts_pauses_and_leaves_a_game_and_shows_how() {
    for layout in &LAYOUTS {
        let mut rig = start(layout, "wait 0");
        assert!(rig.has_text("OK"), "{:?}", layout.keys);
        let steps = [
            (layout.choose, "game"),
            (layout.pause, "paused"),
            (layout.back, "game"),
        ];
        for (stroke, wanted) in steps {
            play(&mut rig, stroke);
            assert_eq!(screen(&mut rig), wanted, "{:?}", layout.keys);
            assert_eq!(faults(&mut rig), [""; 0], "{:?}", layout.keys);
        }
        assert_eq!(rig.run("wait 0")["stats"]["moves"], 0);
    }
}

#[test]
fn five_keys_leave_the_settings() {
    let mut rig = start(&LAYOUTS[4], "choose settings");
    assert_eq!(screen(&mut rig), "settings");
    play(&mut rig, LAYOUTS[4].back);
    assert_eq!(screen(&mut rig), "launcher");
}

#[test]
fn keys_that_wake_the_screen_do_nothing_else() {
    let mut rig = start(&LAYOUTS[0], "wait 0");
    let after = rig.app().cx.config.kiosk.attract_after.unwrap();
    assert_eq!(rig.run(&format!("wait {after}"))["screen"], "attract");
    play(&mut rig, LAYOUTS[0].choose);
    assert_eq!(screen(&mut rig), "launcher");
}
