//! The one loop: sleep, decode, play, draw. Only the platform behind it differs between a
//! board, a window and `replay`.

use crate::Millis;
use crate::gfx::{Renderer, Rotation};
use crate::input::{Input, InputEvent};
use crate::platform::{Event, Platform, Request, Screen};
use crate::shell::{Exit, Order, Shell};

/// What the loop has done, for `replay` to report.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub wakeups: u64,
    pub frames: u64,
    pub bytes: u64,
    pub rows: u64,
}

struct Display {
    screen: Screen,
    rotation: Rotation,
    renderer: Renderer,
}

pub struct Runtime {
    pub shell: Shell,
    pub counts: Counts,
    input: Input,
    display: Option<Display>,
    events: Vec<Event>,
    exit: Option<Exit>,
}

impl Runtime {
    pub fn new(shell: Shell) -> Self {
        Runtime {
            input: Input::new(&shell.config().input(), shell.tuning().clone()),
            shell,
            counts: Counts::default(),
            display: None,
            events: Vec::new(),
            exit: None,
        }
    }

    /// Runs until something ends it. The game is saved however that happens.
    pub fn run(mut self, platform: &mut dyn Platform) -> anyhow::Result<Exit> {
        let outcome = loop {
            if let Some(outcome) = self.turn(platform).transpose() {
                break outcome;
            }
        };
        platform.request(Request::Tone(0));
        self.shell.close();
        outcome
    }

    /// When the loop must wake though nothing happens.
    pub fn deadline(&self) -> Option<Millis> {
        self.shell
            .deadline()
            .into_iter()
            .chain(self.input.deadline())
            .min()
    }

    /// When the decoder will make up its mind about what it is holding back.
    pub fn input_deadline(&self) -> Option<Millis> {
        self.input.deadline()
    }

    /// One sleep, and all that follows from its end: an input's pixels need no second wakeup.
    pub fn turn(&mut self, platform: &mut dyn Platform) -> anyhow::Result<Option<Exit>> {
        let mut events = std::mem::take(&mut self.events);
        platform.wait(self.deadline(), &mut events)?;
        self.counts.wakeups += 1;
        // After a stall, what the player did meanwhile comes before what has since fallen due:
        // a button that was let go long ago must not repeat.
        let stamps = events.iter().filter_map(|event| match event {
            Event::Raw(_, raw) => Some(raw.time),
            _ => None,
        });
        let now = platform.now();
        let happened = stamps.fold(now, Millis::min);
        self.shell.advance(happened);
        for event in events.drain(..) {
            self.receive(event, platform);
            self.pass_on(platform);
        }
        self.events = events;
        if happened < now {
            self.input.tick(now);
            self.pass_on(platform);
            self.shell.advance(now);
        }
        self.finish_turn(platform);
        Ok(self.exit.take())
    }

    /// Carries out and shows all that has been done to the shell.
    pub fn finish_turn(&mut self, platform: &mut dyn Platform) {
        self.input.tick(platform.now());
        self.pass_on(platform);
        self.draw(platform);
    }

    fn receive(&mut self, event: Event, platform: &mut dyn Platform) {
        match event {
            Event::Screen(screen) => self.set_screen(screen),
            Event::ScreenLost => {
                self.display = None;
                self.shell.lose_screen();
            }
            Event::Plugged(id, device) => {
                if self.input.plug(id, *device).is_read() {
                    platform.request(Request::Listen(id));
                }
            }
            Event::Unplugged(id) => self.input.unplug(id),
            Event::Raw(id, raw) => self.input.feed(id, raw),
            Event::State(id, state) => self.input.resync(id, &state, platform.now()),
            Event::Button(button, down) => self.shell.button(button, down),
            Event::HasPointer(present) => self.shell.set_pointer(present),
            Event::Pointer(phase, at) => {
                if let Some(Display {
                    screen, rotation, ..
                }) = &self.display
                {
                    let seen = rotation.to_picture(at, screen.panel.size);
                    self.input.point(phase, seen, platform.now());
                }
            }
            Event::Quit => self.exit = self.exit.or(Some(Exit::Quit)),
        }
    }

    /// Hands what was decoded to the shell, and carries out its orders, until both are quiet.
    fn pass_on(&mut self, platform: &mut dyn Platform) {
        loop {
            self.shell.observe(&self.input);
            if let Some(order) = self.shell.next_order() {
                match order {
                    Order::Platform(request) => platform.request(request),
                    Order::Calibrate => self.input.calibrate(platform.now()),
                    Order::MapButtons(device) => self.input.map_buttons(device, platform.now()),
                    Order::EndSetup => self.input.end_setup(),
                    Order::Turn => {
                        if let Some(display) = &self.display {
                            self.set_screen(display.screen);
                        }
                    }
                    Order::Exit(exit) => self.exit = Some(exit),
                }
                continue;
            }
            match self.input.pop() {
                Some(InputEvent::Resync(id)) => platform.request(Request::Resync(id)),
                Some(event) => self.shell.handle(event),
                None => return,
            }
        }
    }

    fn set_screen(&mut self, screen: Screen) {
        let rotation = self.shell.rotation();
        // The old frame goes first, so that there are never two in memory.
        self.display = None;
        let renderer = Renderer::new(screen.panel, rotation);
        self.display = Some(Display {
            screen,
            rotation,
            renderer,
        });
        self.input
            .set_screen(screen.panel.size, screen.millimetres, rotation);
        self.shell.set_screen(
            rotation.picture_size(screen.panel.size),
            screen.brightness_levels,
        );
    }

    /// Paints whatever differs from the last frame.
    fn draw(&mut self, platform: &mut dyn Platform) {
        let (Some(display), Some(pixels)) = (&mut self.display, platform.pixels()) else {
            return;
        };
        let damage = display.renderer.draw(self.shell.scene(), pixels);
        if !damage.bands.is_empty() {
            self.counts.frames += 1;
            self.counts.bytes += damage.bytes as u64;
            self.counts.rows += damage
                .bands
                .iter()
                .map(|band| band.len() as u64)
                .sum::<u64>();
            platform.flush(&damage.bands);
        }
    }
}
