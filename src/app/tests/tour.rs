//! Walks every screen at every size, in both languages, by touch alone and by six buttons alone.
//! With `FBARCADE_SHOTS` naming a folder, it leaves a picture of each there.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::inspect::inspect;
use super::rig::{ALMOST_LOST, ALMOST_WON, Hand, Rig, SIX_KEYS, startup};
use crate::app::Startup;
use crate::gfx::Size;
use crate::input::Button;
use crate::lang::Lang;
use crate::profile::Flags;
use crate::screens::Next;
use crate::screens::notice::Notice;
use crate::store;

const MID_GAME: &str = r#"open tetris {"rows": ["......S...", "J..ZZ.SSOO", "JJJ.ZZLSOO", "IIII.LLLTT", "OO.SSJJTTT"], "hold": "I", "score": 123456, "level": 12, "lines": 118}"#;

const REPORT: &str = "Screens
  /dev/fb1  fb_ili9340, driver fb_ili9340, 320×240 rgb565, stride 640
      Used: an SPI panel comes before any monitor.

Sound cards
  plughw:CARD=sndrpihifiberry,DEV=0  sndrpihifiberry (on the board)
      Used for effects and music.
";

/// The width and height, and whether it is round.
type Panel = (u32, u32, bool);

struct Tour {
    rig: Rig,
    title: String,
    seen: BTreeSet<&'static str>,
    shots: u32,
    faults: Vec<String>,
}

impl Tour {
    /// Goes on by that script, and inspects the screen that it leads to.
    fn visit(&mut self, script: &str, expected: &'static str) {
        let state = self.rig.run(script);
        assert_eq!(state["screen"], expected, "{}: after {script}", self.title);
        self.seen.insert(expected);
        self.shots += 1;
        for fault in inspect(&mut self.rig) {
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
        for _ in 0..8 {
            if self.touch() && self.rig.shows("next") {
                self.rig.run("choose next");
                if self.rig.app().stack.top().focus == 0 {
                    break;
                }
                self.visit("", expected);
            }
        }
    }

    fn help(&mut self, script: &str) {
        self.visit(script, "help");
    }

    fn twenty48(&mut self) {
        self.visit("choose 2048-modes", "modes");
        self.visit("choose 6x6", "game");
        self.visit("pause", "paused");
        self.help("choose help");
        self.leave(self.back(), "paused");
        self.leave("choose launcher", "launcher");
        self.visit(&format!("{ALMOST_WON}; press left; wait 1500"), "won");
        self.visit("choose continue", "game");
        self.visit("pause; choose new", "confirm");
        self.leave("choose cancel", "paused");
        self.visit(&format!("{ALMOST_LOST}; press left; wait 1500"), "over");
        if self.rig.shows("details") {
            self.visit("choose details", "details");
            self.leave(self.back(), "over");
        }
        self.visit("choose initials; choose key-A; choose key-D", "initials");
        self.visit("choose key-A; choose ok", "scores");
        self.leave(self.back(), "over");
        self.leave("choose launcher", "launcher");
    }

    fn tetris(&mut self) {
        self.visit("choose tetris-modes", "modes");
        self.leaf_through("modes");
        self.visit("choose classic", "game");
        self.help("pause; choose help");
        for mode in ["sprint", "ultra", "dig", "zen", "master", "survival"] {
            self.visit(
                &format!("open launcher; choose tetris-modes; choose {mode}"),
                "game",
            );
        }
        self.visit("open launcher; choose tetris-modes; choose versus", "join");
        self.visit("choose computer; wait 5000", "game");
        for level in 1..=8 {
            let position = format!(r#"open tetris {{"level": {level}, "best": 27900}}"#);
            self.visit(&position, "game");
        }
        self.visit(&format!("{MID_GAME}; wait 3000"), "game");
        self.visit("pause", "paused");
        self.help("choose help");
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
        self.visit("choose edit-scores", "edit-scores");
        self.visit("choose 2048-4x4", "edit-scores");
        self.visit("choose entry-1", "confirm");
        self.leave(&format!("choose cancel; {0}; {0}", self.back()), "settings");
        self.visit("choose volume", "volume");
        self.leave(self.back(), "settings");
        self.visit("choose diagnosis", "diagnosis");
        self.visit("press right", "diagnosis");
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
        self.visit("press left; wait 1500", "won");
        self.visit(&format!("{ALMOST_LOST}; press left; wait 1500"), "over");
        self.visit("open launcher; choose scores", "scores");
        self.visit("open 2048; choose new; pause", "paused");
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
            self.visit("wait 1000", "notice");
            while self.rig.shows("more") {
                self.visit("choose more", "notice");
            }
            self.leave("choose ok", "launcher");
        }
        // Without this, the picture could catch a tile that is still fading in.
        self.leave(
            "choose settings; choose reduce-motion; open launcher",
            "launcher",
        );
        // A demonstration, a table and the title.
        for wait in [120_500, 46_000, 8000] {
            self.visit(&format!("wait {wait}"), "attract");
        }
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
        let title = "The Games Corner at the Central Station";
        self.rig.app().cx.config.kiosk.title = Some(title.into());
        self.visit("press x", "launcher");
        self.visit("choose language", "preferences");
        self.rig.app().cx.config.kiosk.launcher = false;
        self.visit("open 2048; pause", "paused");
        self.visit("choose more", "more");
    }
}

fn tour((width, height, round): Panel, lang: Lang, hand: Hand) -> Vec<String> {
    let flags = Flags {
        lang: Some(lang),
        rotation: None,
    };
    let mut rig = Rig::sized(
        Size::new(width, height),
        hand,
        Startup { flags, ..startup() },
    );
    rig.app().cx.config.round = round;
    rig.app().cx.doctor = Some(Box::new(|_, _| REPORT.repeat(3)));
    rig.plug(&SIX_KEYS, &[]);
    let shape = if round { "round" } else { "" };
    let title = format!("{width}x{height}{shape}-{lang:?}-{hand:?}").to_lowercase();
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
    // The smallest screens have no room for the way to the details.
    tour.seen.remove("details");
    // Calibration alone needs a touchscreen.
    assert_eq!(
        tour.seen.len(),
        24 + usize::from(tour.touch()),
        "{:?}",
        tour.seen
    );
    tour.faults
}

fn tours(sizes: &[Panel]) {
    let mut faults = Vec::new();
    for &size in sizes {
        for lang in [Lang::english(), Lang::chinese()] {
            faults.extend(tour(size, lang, Hand::Touch));
            faults.extend(tour(size, lang, Hand::SixButtons));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_screen_fits_small_panels_and_can_be_reached_and_left() {
    tours(&[(128, 128, false), (240, 240, true), (240, 400, false)]);
}

#[test]
#[ignore = "long"]
fn every_screen_fits_other_small_panels_and_can_be_reached_and_left() {
    let sizes = [
        (160, 128),
        (128, 160),
        (240, 135),
        (135, 240),
        (240, 240),
        (320, 240),
    ];
    tours(&sizes.map(|(width, height)| (width, height, false)));
}

#[test]
#[ignore = "long"]
fn every_screen_fits_large_panels_and_can_be_reached_and_left() {
    tours(&[
        (480, 480, true),
        (480, 480, false),
        (480, 800, false),
        (800, 480, false),
        (1920, 1080, false),
    ]);
}

#[test]
#[ignore = "long"]
fn soak_every_screen_fits_the_sizes_between() {
    let sizes = [
        (172, 320),
        (220, 176),
        (240, 320),
        (272, 480),
        (320, 170),
        (320, 480),
        (480, 272),
        (480, 320),
        (640, 480),
        (1024, 600),
    ];
    tours(&sizes.map(|(width, height)| (width, height, false)));
}
