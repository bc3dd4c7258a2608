//! A real board: fbdev, evdev, the console and systemd.
//!
//! Whatever only reads `/sys`, `/dev` or `/run` takes a `root`, so that tests can hand it a
//! tree of their own.

pub mod backlight;
mod canvas;
mod console;
mod crash;
mod display;
pub mod framebuffer;
pub mod geometry;
mod hotplug;
pub mod input_device;
mod inputs;
mod mapping;
pub mod screens;
pub mod sleeper;
pub mod systemd;
pub mod tree;

use std::ops::Range;
use std::os::fd::AsFd;
use std::path::Path;

use anyhow::{Context, ensure};
use nix::sys::signal::Signal;

use self::console::Console;
use self::display::Display;
use self::hotplug::Hotplug;
use self::inputs::Inputs;
use self::sleeper::{Sleeper, now};
use self::systemd::Supervisor;
use super::{Event, Platform, Request, Waker};
use crate::Millis;

/// `device` is a framebuffer's path or its driver's name; without it the best one is chosen.
///
/// Call it before any thread starts: threads inherit the signals that it blocks.
pub fn open(device: Option<&str>) -> anyhow::Result<Box<dyn Platform>> {
    let root = Path::new("/");
    let by_hand = !is_service();
    if by_hand {
        systemd::ensure_kiosk_is_stopped(root)?;
        ensure!(
            device.is_some() || !is_on_desktop(),
            "a desktop has the screen. Play in a window with `fbarcade run --window`, \
             or go to a text console with Ctrl+Alt+F3"
        );
    }
    let sleeper = Sleeper::new(&[console::RELEASE, console::ACQUIRE])?;
    let hotplug = Hotplug::new(root).context("cannot watch /dev for screens and input devices")?;
    let display = Display::new(root, device, sleeper.waker());
    // Somebody at a prompt wants to hear what is wrong; a service has nobody to tell, and waits.
    if by_hand {
        display.check()?;
    }
    crash::install_handlers()?;
    Ok(Box::new(Board {
        inputs: Inputs::new(root, by_hand),
        display,
        console: Console::take(),
        hotplug,
        supervisor: Supervisor::new(now()),
        sleeper,
        look_for_screen: true,
        look_for_inputs: true,
    }))
}

/// Whether systemd or another init started us as a service, and not somebody by hand.
pub fn is_service() -> bool {
    ["NOTIFY_SOCKET", "FBARCADE_SERVICE"]
        .iter()
        .any(|name| std::env::var_os(name).is_some())
}

fn is_on_desktop() -> bool {
    std::env::var_os("XDG_SESSION_TYPE").is_some_and(|kind| kind == "x11" || kind == "wayland")
}

/// Fields drop in this order: the console redraws its text only once we have stopped drawing.
struct Board {
    inputs: Inputs,
    display: Display,
    console: Option<Console>,
    hotplug: Hotplug,
    supervisor: Supervisor,
    sleeper: Sleeper,
    look_for_screen: bool,
    look_for_inputs: bool,
}

impl Board {
    fn look_again(&mut self) {
        self.look_for_screen = true;
        self.look_for_inputs = true;
    }

    fn follow_devices(&mut self, events: &mut Vec<Event>) {
        if self.hotplug.is_due(now()) {
            self.look_again();
        }
        if self.display.is_broken() {
            self.display.close(events);
            self.hotplug.look_soon(now());
        }
        if !self.console.as_ref().is_none_or(Console::is_in_front) {
            self.supervisor.waiting("another console is in front");
            return;
        }
        if std::mem::take(&mut self.look_for_screen) {
            match self.display.refresh(events) {
                // Input devices can be slow to open, so the first frame goes before them.
                Ok(true) => return,
                Ok(false) => {}
                Err(cause) => {
                    self.supervisor.waiting(&format!("{cause:#}"));
                    // inotify tells of a screen that comes, but not of one that fbset has mended.
                    if !cause.is::<screens::Missing>() {
                        self.hotplug.look_soon(now());
                    }
                }
            }
        }
        if std::mem::take(&mut self.look_for_inputs) {
            self.inputs.refresh(events);
        }
    }

    fn on_signal(&mut self, signal: Signal, events: &mut Vec<Event>) {
        match (signal, &mut self.console) {
            (console::RELEASE, Some(console)) => {
                self.display.close(events);
                self.inputs.close(events);
                console.leave();
                self.look_again();
            }
            (console::ACQUIRE, Some(console)) => console.note_return(),
            (console::RELEASE | console::ACQUIRE, None) => {}
            _ => events.push(Event::Quit),
        }
    }
}

impl Platform for Board {
    fn now(&self) -> Millis {
        now()
    }

    fn wait(&mut self, deadline: Option<Millis>, events: &mut Vec<Event>) -> anyhow::Result<()> {
        let known = events.len();
        self.inputs.close_unused();
        loop {
            self.supervisor.keep_alive(now());
            self.inputs.answer(events);
            self.follow_devices(events);
            if events.len() > known {
                return Ok(());
            }
            let alarms = [
                deadline,
                self.supervisor.deadline(),
                self.hotplug.deadline(),
            ];
            let sources = std::iter::once(self.hotplug.as_fd()).chain(self.inputs.sources());
            let woken = (self.sleeper).sleep(sources, alarms.into_iter().flatten().min())?;
            if woken.by_source {
                self.inputs.read(events);
                if self.hotplug.has_news(now()) {
                    self.look_again();
                }
            }
            if let Some(signal) = woken.by_signal {
                self.on_signal(signal, events);
            }
            let is_due = deadline.is_some_and(|deadline| deadline <= now());
            if events.len() > known || woken.by_waker || is_due {
                return Ok(());
            }
        }
    }

    fn pixels(&mut self) -> Option<&mut [u8]> {
        self.display.pixels()
    }

    fn flush(&mut self, bands: &[Range<u32>]) {
        if let Some(screen) = self.display.flush(bands) {
            self.supervisor.showing(screen);
        }
    }

    fn request(&mut self, request: Request) {
        match request {
            Request::Listen(id) => self.inputs.listen(id),
            Request::Resync(id) => self.inputs.ask_for_state(id),
            Request::Brightness(percent) => self.display.set_brightness(percent),
            Request::Blank(blank) => self.display.set_blank(blank),
            Request::Tone(hertz) => self.inputs.sound(hertz),
            Request::SwitchConsole(number) => match &self.console {
                Some(console) => console.switch_to(number),
                None => log::warn!("cannot switch consoles: fbarcade was not started on one"),
            },
        }
    }

    fn waker(&self) -> Option<Waker> {
        Some(self.sleeper.waker())
    }
}
