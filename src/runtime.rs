//! The one loop: sleep, decode, play, draw. Only the platform behind it differs between a
//! board, a window and `replay`.

use crate::Millis;
use crate::app::{App, Output};
use crate::gfx::{Renderer, Rotation};
use crate::input::{Input, InputEvent, InputMode};
use crate::platform::{DisplayInfo, Event, Platform, Request};
use crate::screens::Exit;

/// What the loop has done, for `replay` to report.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub wakeups: u64,
    pub frames: u64,
    pub bytes: u64,
    pub rows: u64,
}

struct Display {
    info: DisplayInfo,
    rotation: Rotation,
    renderer: Renderer,
}

/// The loop. It passes input through the decoder to the app, and paints the app's scene.
pub struct Runtime {
    pub app: App,
    pub input: Input,
    /// The mode that the decoder was last asked for.
    input_mode: InputMode,
    pub counts: Counts,
    display: Option<Display>,
    /// The brightness that the platform was last asked for. 0 is off.
    brightness: Option<u8>,
    events: Vec<Event>,
    exit: Option<Exit>,
}

impl Runtime {
    pub fn new(app: App) -> Self {
        Runtime {
            input: app.new_decoder(),
            input_mode: InputMode::default(),
            app,
            counts: Counts::default(),
            display: None,
            brightness: None,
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
        self.app.close();
        outcome
    }

    pub fn deadline(&self) -> Option<Millis> {
        let deadlines = [self.app.deadline(), self.input.deadline()];
        deadlines.into_iter().flatten().min()
    }

    /// Sleeps once, and then handles and draws everything that happened.
    pub fn turn(&mut self, platform: &mut dyn Platform) -> anyhow::Result<Option<Exit>> {
        let mut events = std::mem::take(&mut self.events);
        platform.wait(self.deadline(), &mut events)?;
        self.counts.wakeups += 1;
        // After a stall, input comes before the timers that expired meanwhile. Otherwise a
        // button that was released long ago would repeat.
        let times = events.iter().filter_map(|event| match event {
            Event::Raw(_, raw) => Some(raw.time),
            _ => None,
        });
        let now = platform.now();
        let earliest = times.fold(now, Millis::min);
        self.app.advance(earliest);
        self.sync_decoder();
        for event in events.drain(..) {
            self.receive(event, platform);
            self.dispatch(platform);
        }
        self.events = events;
        if earliest < now {
            self.input.tick(now);
            self.dispatch(platform);
            self.app.advance(now);
        }
        self.finish_turn(platform);
        Ok(self.exit.take())
    }

    /// Brings the backlight and the picture up to date with the app.
    pub fn finish_turn(&mut self, platform: &mut dyn Platform) {
        self.input.tick(platform.now());
        self.dispatch(platform);
        self.app.hardware().stuck = self.input.stuck().collect();
        self.set_backlight(platform);
        self.draw(platform);
    }

    fn receive(&mut self, event: Event, platform: &mut dyn Platform) {
        let input = &mut self.input;
        match event {
            Event::Display(info) => self.set_display(info),
            Event::DisplayLost => {
                self.display = None;
                self.app.lose_display();
            }
            Event::DisplayMissing(name) => self.app.miss_display(&name),
            Event::Plugged(id, device) => {
                if input.plug(id, *device).is_read() {
                    platform.request(Request::Listen(id));
                }
            }
            Event::Unplugged(id) => input.unplug(id, platform.now()),
            Event::Raw(id, raw) => input.feed(id, raw),
            Event::State(id, state) => input.resync(id, &state, platform.now()),
            Event::Button(controller, button, down) => self.app.handle(InputEvent::Button {
                controller,
                button,
                down,
            }),
            Event::HasPointer(present) => {
                input.set_pointer(present);
                self.app.hardware().pointer = present;
            }
            Event::HasSoundCard(present) => self.app.hardware().sound_card = present,
            Event::Pointer(phase, at) => {
                if let Some(display) = &self.display {
                    let at = display.rotation.to_picture(at, display.info.panel.size);
                    input.point(phase, at, platform.now());
                }
            }
            Event::Quit => _ = self.exit.get_or_insert(Exit::Quit),
        }
    }

    /// Hands decoded input to the app, and the app's requests to the platform.
    fn dispatch(&mut self, platform: &mut dyn Platform) {
        loop {
            self.sync_decoder();
            self.app.update_modal_screen();
            for output in self.app.take_outputs() {
                match output {
                    Output::Platform(request) => platform.request(request),
                    Output::Learn(setup) => {
                        self.input.learn(setup);
                        self.app.store_learned(self.input.learned());
                    }
                    Output::Exit(exit) => self.exit = Some(exit),
                }
            }
            if let Some(display) = &self.display
                && display.rotation != self.app.rotation()
            {
                self.set_display(display.info);
            }
            self.sync_decoder();
            match self.input.pop() {
                Some(InputEvent::Resync(id)) => platform.request(Request::Resync(id)),
                Some(InputEvent::Stuck(id)) => platform.request(Request::StopRepeats(id)),
                Some(event) => self.app.handle(event),
                None => return,
            }
        }
    }

    /// Tells the decoder what the screen in front needs, and the app what is plugged in.
    fn sync_decoder(&mut self) {
        let mode = self.app.input_mode();
        if std::mem::replace(&mut self.input_mode, mode) != mode {
            self.input.set_mode(mode);
        }
        let controls = &mut self.app.hardware().controls;
        if controls != self.input.controls() {
            *controls = self.input.controls().clone();
        }
    }

    fn set_display(&mut self, info: DisplayInfo) {
        self.app.set_display(&info);
        let rotation = self.app.rotation();
        // Free the old renderer first, so that there are never two in memory.
        self.display = None;
        self.display = Some(Display {
            info,
            rotation,
            renderer: Renderer::new(info.panel, rotation),
        });
        // A new display has not been told the brightness yet.
        self.brightness.take_if(|percent| *percent > 0);
        self.input
            .set_screen(info.panel.size, info.millimetres, rotation);
    }

    fn set_backlight(&mut self, platform: &mut dyn Platform) {
        let percent = self.app.brightness();
        let before = self.brightness.replace(percent);
        if (before == Some(0)) != (percent == 0) {
            platform.request(Request::Blank(percent == 0));
        }
        if before != Some(percent) && percent > 0 && self.app.hardware().brightness_levels > 0 {
            platform.request(Request::Brightness(percent));
        }
    }

    /// Paints whatever differs from the last frame.
    fn draw(&mut self, platform: &mut dyn Platform) {
        let (Some(display), Some(buffer)) = (&mut self.display, platform.buffer()) else {
            return;
        };
        let (renderer, scene) = (&mut display.renderer, self.app.scene());
        let damage = renderer.draw_with_age(scene, buffer.pixels, buffer.age);
        if !damage.bands.is_empty() {
            self.counts.frames += 1;
            self.counts.bytes += damage.bytes as u64;
            self.counts.rows += damage.bands.iter().map(|it| it.len() as u64).sum::<u64>();
            platform.present(damage);
        }
    }
}
