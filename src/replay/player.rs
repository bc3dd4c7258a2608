//! Acts a script's lines out on a simulated board.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, bail};
use serde_json::{Value, json};

use super::script::Command;
use crate::Millis;
use crate::app::{App, InputLog};
use crate::gfx::{Picture, Point, Rectangle, Size};
use crate::input::{Button, Controller, Phase, RawEvent, Recording};
use crate::platform::simulated::Simulated;
use crate::platform::{Event, Request};
use crate::runtime::Runtime;
use crate::screens::Exit;

const LARGEST_RECORDING: u64 = 16 << 20;
/// How often a touchscreen reports a moving finger.
const TOUCH_INTERVAL: Millis = 10;
const SETTLING_TIME: Millis = 50;

/// The loop on a simulated board, and the buttons that a script is holding down.
pub struct Player {
    pub runtime: Runtime,
    pub board: Simulated,
    held: BTreeSet<(Controller, Button)>,
    /// The picture's size at the start. A script may use it after the picture has turned.
    first_size: Size,
    /// A simulated board stays on, so that the script can look at what was saved.
    exit: Option<Exit>,
}

impl Player {
    pub fn start(mut app: App, board: Simulated) -> anyhow::Result<Self> {
        app.log = Some(InputLog::default());
        let runtime = Runtime::new(app);
        let first_size = runtime.app.rotation().picture_size(board.panel.size);
        let mut player = Player {
            runtime,
            board,
            held: BTreeSet::new(),
            first_size,
            exit: None,
        };
        player.deliver()?;
        Ok(player)
    }

    /// Does what the line says; `state` gives its report.
    pub fn play(&mut self, command: Command) -> anyhow::Result<Option<Value>> {
        match command {
            Command::Open(game, position) => {
                self.open(|app| app.jump_to(game, position.as_ref()))?
            }
            Command::Challenge(challenge) => self.open(|app| {
                app.hardware().controller = Controller::First;
                app.open_challenge(challenge, false);
                Ok(())
            })?,
            Command::Press(who, button) => {
                self.button(who, button, true)?;
                self.button(who, button, false)?;
            }
            Command::Hold(who, button) => self.button(who, button, true)?,
            Command::Release(who, button) => self.button(who, button, false)?,
            Command::Swipe(from, to, time) => self.swipe(from, to, time)?,
            Command::Evemu(path) => self.recording(&path)?,
            Command::Use(number) => self.board.select(number)?,
            Command::Unplug => {
                if !self.board.has_device() {
                    bail!("nothing is plugged in: `evemu FILE` comes first");
                }
                self.board.unplug();
                self.deliver()?;
            }
            Command::Wait(time) => self.wait_until(self.board.now + time)?,
            Command::Shot(path) => self.picture().write_png(&path)?,
            Command::Dump(path) => std::fs::write(&path, &self.board.pixels)
                .with_context(|| format!("cannot write {}", path.display()))?,
            Command::Sound(path) => self.board.recorder.write_wav(&path, self.board.now)?,
            Command::State => return Ok(Some(self.state())),
        }
        Ok(None)
    }

    /// The loop is woken for this, as it is for any input.
    fn open(&mut self, open: impl FnOnce(&mut App) -> anyhow::Result<()>) -> anyhow::Result<()> {
        self.runtime.app.advance(self.board.now);
        open(&mut self.runtime.app)?;
        self.runtime.counts.wakeups += 1;
        self.runtime.finish_turn(&mut self.board);
        Ok(())
    }

    pub fn picture(&self) -> Picture {
        let board = &self.board;
        Picture::read(&board.pixels, &board.panel, self.runtime.app.rotation())
    }

    fn state(&mut self) -> Value {
        let mut state = self.runtime.app.report();
        let counts = std::mem::take(&mut self.runtime.counts);
        state["frames"] = counts.frames.into();
        state["wakeups"] = counts.wakeups.into();
        state["bytes"] = counts.bytes.into();
        state["rows"] = counts.rows.into();

        let requests = std::mem::take(&mut self.board.requests);
        let tones = requests.iter().filter_map(|request| match request {
            Request::Tone(hertz) => Some(*hertz),
            _ => None,
        });
        state["tones"] = tones.collect();
        let is_switch = |it: &Request| matches!(it, Request::SwitchConsole(_));
        state["exit"] = json!(match self.exit.take() {
            Some(Exit::PowerOff) => Some("power-off"),
            Some(Exit::Reboot) => Some("restart"),
            Some(Exit::Quit) => Some("quit"),
            None => requests.iter().any(is_switch).then_some("console"),
        });
        state
    }

    fn turn(&mut self) -> anyhow::Result<()> {
        self.exit = self.runtime.turn(&mut self.board)?.or(self.exit);
        Ok(())
    }

    fn deliver(&mut self) -> anyhow::Result<()> {
        while self.board.has_events() {
            self.turn()?;
        }
        Ok(())
    }

    fn wait_until(&mut self, end: Millis) -> anyhow::Result<()> {
        self.deliver()?;
        while self.runtime.deadline().is_some_and(|due| due <= end) {
            self.turn()?;
        }
        self.board.now = end;
        Ok(())
    }

    fn button(&mut self, who: Controller, button: Button, down: bool) -> anyhow::Result<()> {
        // A script has one key for each button, which must come up before it goes down again.
        if self.held.remove(&(who, button)) {
            self.board.send(Event::Button(who, button, false));
        }
        if down {
            self.held.insert((who, button));
            self.board.send(Event::Button(who, button, true));
        }
        self.deliver()
    }

    fn point(&mut self, phase: Phase, at: Point) -> anyhow::Result<()> {
        let (rotation, panel) = (self.runtime.app.rotation(), self.board.panel.size);
        let last = Point::zero() + rotation.picture_size(panel) - Point::new(1, 1);
        let at = at.component_max(Point::zero()).component_min(last);
        self.board
            .send(Event::Pointer(phase, rotation.to_panel(at, panel)));
        self.deliver()
    }

    /// A finger must land on the screen, and may slide off it.
    fn swipe(&mut self, from: Point, to: Point, time: Millis) -> anyhow::Result<()> {
        let panel = self.board.panel.size;
        let size = self.runtime.app.rotation().picture_size(panel);
        let is_inside = |size| Rectangle::new(Point::zero(), size).contains(from);
        if !is_inside(size) && !is_inside(self.first_size) {
            let (Point { x, y }, Size { width, height }) = (from, size);
            bail!("{x} {y} is outside the screen, which is {width}x{height}");
        }
        let start = self.board.now;
        self.point(Phase::Down, from)?;
        let steps = time.div_ceil(TOUCH_INTERVAL).max(1);
        let mut last = from;
        for step in 1..=steps {
            self.wait_until(start + time * step / steps)?;
            let part = |way: i32| (i64::from(way) * step as i64 / steps as i64) as i32;
            let at = from + Point::new(part(to.x - from.x), part(to.y - from.y));
            if std::mem::replace(&mut last, at) != at {
                self.point(Phase::Move, at)?;
            }
        }
        self.point(Phase::Up, to)
    }

    fn recording(&mut self, path: &Path) -> anyhow::Result<()> {
        let text = crate::files::read_text(path, LARGEST_RECORDING)?;
        let recording = Recording::parse(&text).with_context(|| path.display().to_string())?;
        if let Some(device) = recording.device {
            self.board.plug(device);
            self.deliver()?;
        }
        if !self.board.has_device() {
            let name = path.display();
            bail!("{name} describes no device: first plug one in with a file that does");
        }
        let start = self.board.now;
        // The kernel wakes a reader once for each report.
        let ends_report = |event: &RawEvent| (event.kind, event.code) == (0, 0);
        for report in recording.events.split_inclusive(ends_report) {
            let time = report.last().map_or(0, |event| event.time);
            self.wait_until(start.saturating_add(time).max(self.board.now))?;
            report.iter().for_each(|&event| self.board.emit(event));
        }
        self.deliver()?;
        // The decoder delays a last release or a doubtful sample. Those belong to this line too.
        let end = self.board.now + SETTLING_TIME;
        while let Some(due) = self.runtime.input.deadline().filter(|&due| due <= end) {
            self.wait_until(due)?;
        }
        Ok(())
    }
}
