//! Walks every screen at every size, in both languages, by touch alone and by six buttons alone.
//! With `FBARCADE_SHOTS` naming a folder, it leaves a picture of each there.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::rig::{ALMOST_LOST, ALMOST_WON, Hand, Rig, SIX_KEYS, startup};
use crate::app::Startup;
use crate::gfx::{Layout, Rectangle, Size};
use crate::input::Button;
use crate::lang::Lang;
use crate::profile::Flags;
use crate::screens::Next;
use crate::screens::notice::Notice;
use crate::store;

const SIZES: [(u32, u32); 6] = [
    (240, 240),
    (240, 400),
    (320, 240),
    (480, 800),
    (800, 480),
    (1920, 1080),
];
const SMALLEST_TYPE: i32 = 7;
const SMALLEST_TARGET: i32 = 40;
const MID_GAME: &str = r#"open tetris {"rows": ["......S...", "J..ZZ.SSOO", "JJJ.ZZLSOO", "IIII.LLLTT", "OO.SSJJTTT"], "hold": "I", "score": 123456, "level": 12, "lines": 118}"#;

struct Tour {
    rig: Rig,
    title: String,
    seen: BTreeSet<&'static str>,
    shots: u32,
    faults: Vec<String>,
}

fn overlap(one: Rectangle, other: Rectangle) -> bool {
    !one.intersection(&other).is_zero_sized()
}

fn holds(outer: Rectangle, inner: Rectangle) -> bool {
    inner.is_zero_sized() || outer.intersection(&inner) == inner
}

impl Tour {
    /// Goes on by that script, and inspects the screen that it leads to.
    fn visit(&mut self, script: &str, expected: &'static str) {
        let state = self.rig.run(script);
        assert_eq!(state["screen"], expected, "{}: after {script}", self.title);
        self.seen.insert(expected);
        self.shots += 1;
        for fault in self.inspect() {
            self.faults.push(format!(
                "{}, {expected} ({}): {fault}",
                self.title, self.shots
            ));
        }
        if let Some(folder) = std::env::var_os("FBARCADE_SHOTS") {
            let name = format!("{}-{:02}-{expected}.png", self.title, self.shots);
            self.rig
                .player
                .picture()
                .write_png(&PathBuf::from(folder).join(name))
                .unwrap();
        }
    }

    fn inspect(&mut self) -> Vec<String> {
        let reachable = self.rig.routes();
        let ui = &self.rig.app().ui;
        let (screen, mut faults) = (ui.metrics.screen, Vec::new());
        for text in ui.scene.texts() {
            if !holds(text.room.inset(-1, -1), text.ink) || !holds(screen, text.ink) {
                faults.push(format!("{:?} is clipped", text.text));
            }
            if text.size < SMALLEST_TYPE {
                faults.push(format!("{:?} is only {} px", text.text, text.size));
            }
        }
        let targets: Vec<_> = ui.shown_targets().collect();
        for (index, target) in targets.iter().enumerate() {
            let name = &target.name;
            let is_cross = name == "cross";
            if target.area.shorter_side() < SMALLEST_TARGET
                || !holds(screen, target.area) && !is_cross
            {
                faults.push(format!(
                    "{name} is too small or off the screen: {:?}",
                    target.area
                ));
            }
            for other in targets[..index]
                .iter()
                .filter(|it| overlap(it.area, target.area) || it.name == *name)
            {
                faults.push(format!("{name} overlaps {}", other.name));
            }
            if target.focus.is_some() && !reachable.iter().any(|(reached, _)| reached == name) {
                faults.push(format!("buttons cannot reach {name}"));
            }
        }
        faults
    }

    fn touch(&self) -> bool {
        self.rig.hand == Hand::Touch
    }

    fn back(&self) -> &'static str {
        if self.touch() {
            "choose back"
        } else {
            "press b"
        }
    }

    fn leave(&mut self, script: &str, expected: &str) {
        assert_eq!(
            self.rig.run(script)["screen"],
            expected,
            "{}: leaving by {script}",
            self.title
        );
    }

    /// Looks at each page of a list.
    fn leaf_through(&mut self, expected: &'static str) {
        for _ in 0..4 {
            if self.touch() && self.rig.shows("next") {
                self.rig.run("choose next");
                if self.rig.app().stack.top().focus == 0 {
                    break;
                }
                self.visit("", expected);
            }
        }
    }

    fn twenty48(&mut self) {
        self.visit("choose 2048-modes", "modes");
        self.visit("choose 6x6", "game");
        self.visit("pause", "paused");
        self.visit("choose help", "help");
        self.leave(self.back(), "paused");
        self.leave("choose launcher", "launcher");
        self.visit(&format!("{ALMOST_WON}; press left; wait 1500"), "won");
        self.visit("choose continue", "game");
        self.visit("pause; choose new", "confirm");
        self.leave("choose cancel", "paused");
        self.visit(&format!("{ALMOST_LOST}; press left; wait 1500"), "over");
        self.visit("choose initials; choose key-A; choose key-D", "initials");
        self.visit("choose key-A; choose ok", "scores");
        self.leave(self.back(), "over");
        self.leave("choose launcher", "launcher");
    }

    fn tetris(&mut self) {
        self.visit("choose tetris-modes", "modes");
        self.leaf_through("modes");
        self.visit("choose classic", "game");
        self.visit("pause; choose help", "help");
        for mode in ["sprint", "ultra", "dig", "zen"] {
            self.visit(
                &format!("open launcher; choose tetris-modes; choose {mode}"),
                "game",
            );
        }
        self.visit(&format!("{MID_GAME}; wait 3000"), "game");
        self.visit("pause", "paused");
        self.visit("choose help", "help");
        self.leave(self.back(), "paused");
        self.visit("choose resume; wait 100", "game");
        self.visit("pause; choose launcher", "launcher");
        self.visit(
            &format!(
                "choose tetris; choose resume; wait 3000; {}wait 1500",
                "press y; wait 150; ".repeat(20)
            ),
            "over",
        );
        self.leave("choose launcher", "launcher");
    }

    fn settings(&mut self) {
        self.visit("choose settings", "settings");
        self.leaf_through("settings");
        self.visit("choose tetris-settings", "game-settings");
        self.leaf_through("game-settings");
        self.leave(self.back(), "settings");
        self.visit("choose test-card", "test-card");
        self.leave(
            if self.touch() {
                "choose back"
            } else {
                "press b; press b"
            },
            "settings",
        );
        self.visit("choose buttons", "wizard");
        self.leave(self.back(), "settings");
        if self.touch() {
            self.visit("choose calibration", "calibration");
            while self.rig.shows("cross") {
                self.rig.run("wait 500; choose cross; wait 500");
            }
            self.visit("", "settings");
        }
        self.visit("wait 3000; choose theme; choose color-blind", "settings");
        self.visit(self.back(), "launcher");
        self.visit(&format!("{MID_GAME}; wait 3000"), "game");
        self.visit(ALMOST_WON, "game");
        self.visit("pause", "paused");
        self.leave("choose settings; choose theme; open launcher", "launcher");
    }

    fn the_rest(&mut self) {
        self.visit("choose scores", "scores");
        self.leave(self.back(), "launcher");
        self.visit("choose power", "power");
        self.leave("choose cancel", "launcher");
        let config = crate::config::Config::parse(
            "[display]\nrotat = 90",
            "/etc/fbarcade/config.toml".as_ref(),
        );
        let notices = [store::Notice::Restored, store::Notice::Newer].map(Notice::of_store);
        for message in notices.into_iter().chain([Notice::of_config(&config)]) {
            self.rig.app().go(Next::open(message));
            self.visit(if self.touch() { "tap 0 0" } else { "press x" }, "notice");
            self.leave("choose ok", "launcher");
        }
        self.visit("wait 120500", "attract");
        self.leave(
            if self.touch() {
                "tap 100 100"
            } else {
                "press a"
            },
            "launcher",
        );
        self.rig.app().cx.config.kiosk.lock =
            crate::config::Lock::Sequence(vec![Button::Up, Button::Up]);
        self.visit("choose settings; press up", "locked");
        self.leave(self.back(), "launcher");
    }
}

fn tour((width, height): (u32, u32), lang: Lang, hand: Hand) -> Vec<String> {
    let flags = Flags {
        lang: Some(lang),
        rotation: None,
    };
    let mut rig = Rig::sized(
        Size::new(width, height),
        hand,
        Startup { flags, ..startup() },
    );
    rig.plug(&SIX_KEYS, &[]);
    let title = format!("{width}x{height}-{lang:?}-{hand:?}").to_lowercase();
    let mut tour = Tour {
        rig,
        title,
        seen: BTreeSet::new(),
        shots: 0,
        faults: Vec::new(),
    };
    tour.visit("", "launcher");
    tour.twenty48();
    tour.tetris();
    tour.settings();
    tour.the_rest();
    // Calibration alone needs a touchscreen.
    assert_eq!(
        tour.seen.len(),
        18 + usize::from(tour.touch()),
        "{:?}",
        tour.seen
    );
    tour.faults
}

fn tours(sizes: &[(u32, u32)]) {
    let mut faults = Vec::new();
    for &size in sizes {
        for lang in [Lang::ENGLISH, Lang::CHINESE] {
            faults.extend(tour(size, lang, Hand::Touch));
            faults.extend(tour(size, lang, Hand::SixButtons));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_screen_fits_small_panels_and_can_be_reached_and_left() {
    tours(&SIZES[..3]);
}

#[test]
#[ignore = "long"]
fn every_screen_fits_large_panels_and_can_be_reached_and_left() {
    tours(&SIZES[3..]);
}

#[test]
#[ignore = "long"]
fn soak_every_screen_fits_the_sizes_between() {
    tours(&[
        (240, 320),
        (272, 480),
        (320, 480),
        (480, 272),
        (480, 320),
        (480, 480),
        (640, 480),
        (1024, 600),
    ]);
}
