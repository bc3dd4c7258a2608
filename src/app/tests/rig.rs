//! A simulated board that takes replay scripts, with two more commands: `choose NAME` works a
//! target by whichever hand the rig has, and `pause` opens the pause menu likewise.

use std::collections::VecDeque;
use std::path::Path;

use serde_json::Value;

use crate::app::{App, Startup};
use crate::gfx::{Panel, PixelFormat, Size};
use crate::input::{Button, DeviceInfo, RawEvent};
use crate::platform::simulated::Simulated;
use crate::replay::Command;
use crate::replay::Player;
use crate::store::Store;

pub const ALMOST_WON: &str =
    r#"open 2048 {"board": [[1024,1024,0,0],[256,64,8,0],[32,4,2,0],[2,0,0,0]], "score": 20000}"#;
pub const ALMOST_LOST: &str = r#"open 2048 {"board": [[0,8,16,32],[64,128,256,512],[8,16,32,64],[128,256,512,8]], "score": 9000}"#;
pub const A_PAIR: &str = r#"open 2048 {"board": [[2,2,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]}"#;

/// The arrows, and the keys of `a` and `b`.
pub const SIX_KEYS: [u16; 6] = [103, 105, 106, 108, 29, 56];
pub const DIRECTIONS: [Button; 4] = [Button::Left, Button::Right, Button::Up, Button::Down];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hand {
    Touch,
    SixButtons,
}

pub struct Rig {
    pub player: Player,
    pub hand: Hand,
}

pub fn startup() -> Startup {
    Startup {
        seed: 7,
        service: true,
        ..Startup::default()
    }
}

pub fn configured(toml: &str) -> Startup {
    let config = crate::config::Config::parse(toml, "config.toml".as_ref());
    assert_eq!(config.mistakes, [""; 0]);
    Startup {
        config,
        ..startup()
    }
}

pub fn stored_in(folder: &Path) -> Startup {
    Startup {
        store: Store::open(folder, None).unwrap(),
        ..startup()
    }
}

impl Rig {
    pub fn sized(size: Size, hand: Hand, startup: Startup) -> Rig {
        let format = PixelFormat::named("xrgb8888").unwrap();
        let panel = Panel {
            size,
            stride: size.width as usize * 4,
            format,
        };
        let mut board = Simulated::new(panel, hand == Hand::Touch);
        board.now = startup.now;
        Rig {
            player: Player::start(App::new(startup), board).unwrap(),
            hand,
        }
    }

    pub fn new(hand: Hand, startup: Startup) -> Rig {
        Rig::sized(Size::new(240, 400), hand, startup)
    }

    pub fn app(&mut self) -> &mut App {
        &mut self.player.runtime.app
    }

    pub fn texts(&mut self) -> Vec<String> {
        let texts = self.app().scene().texts();
        texts.into_iter().map(|it| it.text).collect()
    }

    pub fn has_text(&mut self, text: &str) -> bool {
        self.texts().iter().any(|it| it == text)
    }

    pub fn close(self) {
        self.player.runtime.app.close();
    }

    pub fn plug(&mut self, keys: &[u16], sounds: &[u16]) {
        let (keys, sounds) = (
            keys.iter().copied().collect(),
            sounds.iter().copied().collect(),
        );
        self.player.board.plug(DeviceInfo {
            name: "keys".into(),
            keys,
            sounds,
            ..Default::default()
        });
        self.line("wait 0");
    }

    pub fn key(&mut self, code: u16, down: bool) {
        for (kind, code, value) in [(1, code, i32::from(down)), (0, 0, 0)] {
            self.player.board.emit(RawEvent {
                time: 0,
                kind,
                code,
                value,
            });
        }
        self.line("wait 50");
    }

    /// Plays commands that `;` separates, and gives the state after them.
    pub fn run(&mut self, script: &str) -> Value {
        for command in script.split(';').map(str::trim) {
            // A player looks at a screen that has just appeared before they choose.
            if command.starts_with("choose ") && self.app().guard.is_active() {
                self.line("wait 1000");
            }
            match (command, command.strip_prefix("choose "), self.hand) {
                (_, Some(name), Hand::Touch) => self.tap(name),
                (_, Some(name), Hand::SixButtons) => self.steer_to(name),
                ("pause", _, Hand::Touch) => self.tap("start"),
                ("pause", ..) => ["hold a", "press b", "release a"]
                    .iter()
                    .for_each(|it| drop(self.line(it))),
                _ => drop(self.line(command)),
            }
        }
        self.line("state").unwrap()
    }

    fn line(&mut self, text: &str) -> Option<Value> {
        self.player.play(Command::parse(text).unwrap()?).unwrap()
    }

    pub fn shows(&mut self, name: &str) -> bool {
        self.app().draw();
        self.app()
            .ui
            .shown_targets()
            .any(|target| target.name() == name)
    }

    fn tap(&mut self, name: &str) {
        for _ in 0..8 {
            if !self.shows(name) && name != "next" {
                self.tap("next");
            }
        }
        let page = self.app().stack.top().screen.name_and_role().0;
        let target = self
            .app()
            .ui
            .shown_targets()
            .find(|target| target.name() == name);
        let at = target
            .unwrap_or_else(|| panic!("no target {name} on {page}"))
            .area
            .center();
        self.line(&format!("tap {} {}", at.x, at.y));
    }

    /// For each target that the directions can reach, its name and the way there.
    pub fn routes(&mut self) -> Vec<(String, Vec<Button>)> {
        let app = self.app();
        let start = app.stack.top().focus;
        let taken = app
            .cx
            .session
            .as_ref()
            .and_then(|it| it.game().mode().pause_button);
        let (mut routes, mut seen) = (Vec::new(), vec![start]);
        let mut frontier = VecDeque::from([(start, Vec::new())]);
        while let Some((focus, route)) = frontier.pop_front() {
            app.stack.top_mut().focus = focus;
            app.draw();
            let Some(target) = app.ui.focused() else {
                break;
            };
            for direction in DIRECTIONS.into_iter().filter(|&it| Some(it) != taken) {
                let next =
                    crate::ui::next_focus(&app.ui.targets, target, direction).unwrap_or(focus);
                if !seen.contains(&next) {
                    seen.push(next);
                    frontier.push_back((next, [&route[..], &[direction]].concat()));
                }
            }
            routes.push((target.name(), route));
        }
        app.stack.top_mut().focus = start;
        app.draw();
        routes
    }

    fn steer_to(&mut self, name: &str) {
        let page = self.app().stack.top().screen.name_and_role().0;
        let route = self.routes().into_iter().find(|(target, _)| target == name);
        let (_, route) = route.unwrap_or_else(|| panic!("buttons cannot reach {name} on {page}"));
        for button in route.into_iter().chain([Button::A]) {
            self.line(&format!("press {}", button.name()));
        }
    }
}
