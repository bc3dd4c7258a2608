//! A real board: fbdev or DRM, evdev, ALSA, the console and systemd.
//!
//! Code that reads `/sys`, `/dev` or `/run` takes a `root` path, so that tests can give it a
//! temporary folder.

pub mod calendar;
mod console;
mod crash;
pub mod display;
#[cfg(test)]
pub mod fake_root;
mod hotplug;
pub mod input;
pub mod poller;
pub mod sound;
pub mod sysfs;
pub mod systemd;
mod uevents;

use std::os::fd::AsFd;
use std::path::Path;

use anyhow::ensure;
use nix::sys::signal::Signal;

use self::console::Console;
use self::display::{Display, Power, choice};
use self::hotplug::Hotplug;
use self::input::Inputs;
use self::poller::{Poller, now};
use self::sound::cards;
use self::sound::speaker::Speaker;
use self::systemd::Notifier;
pub use self::systemd::is_service;
use self::uevents::Uevents;
use super::{Buffer, Event, Platform, Request, Waker};
use crate::Millis;
use crate::gfx::{Damage, Size};

/// `device` is a display's path or name, and without it the best one is chosen. `mode` is the size
/// to set where the driver is a DRM driver.
///
/// Call it before any thread starts: threads inherit the signals that it blocks.
pub fn open(
    device: Option<&str>,
    mode: Option<Size>,
    speaker: Speaker,
) -> anyhow::Result<Box<dyn Platform>> {
    let root = Path::new("/");
    let by_hand = !is_service();
    if by_hand {
        systemd::ensure_kiosk_is_stopped(root)?;
        let session = std::env::var("XDG_SESSION_TYPE").unwrap_or_default();
        ensure!(
            device.is_some() || !["x11", "wayland"].contains(&session.as_str()),
            "a desktop has the screen. Play in a window with `fbarcade run --window`, \
             or go to a text console with Ctrl+Alt+F3"
        );
    }
    let poller = Poller::new(&[console::RELEASE, console::ACQUIRE])?;
    let hotplug = Hotplug::new(root, now());
    let uevents = Uevents::open().inspect_err(|error| {
        log::warn!("cannot open netlink ({error}), so a monitor that is plugged in goes unnoticed");
    });
    let display = Display::new(root, device, mode, poller.waker());
    // A person at a prompt gets an error at once. A service waits for a display instead.
    if by_hand {
        display.find_wanted()?;
    }
    crash::install_handlers()?;
    Ok(Box::new(Board {
        inputs: Inputs::new(by_hand),
        display,
        speaker,
        console: Console::take(),
        hotplug,
        uevents: uevents.ok(),
        notifier: Notifier::new(now()),
        poller,
        answers: Vec::new(),
        must_scan_displays: true,
        must_scan_inputs: true,
    }))
}

/// The platform of a real board.
///
/// The order of the fields matters: drawing must stop before the console returns to text mode.
struct Board {
    inputs: Inputs,
    display: Display,
    console: Option<Console>,
    speaker: Speaker,
    hotplug: Hotplug,
    uevents: Option<Uevents>,
    notifier: Notifier,
    poller: Poller,
    /// Answers to requests, which the next `wait` returns.
    answers: Vec<Event>,
    must_scan_displays: bool,
    must_scan_inputs: bool,
}

impl Board {
    fn scan_again(&mut self) {
        self.must_scan_displays = true;
        self.must_scan_inputs = true;
    }

    fn scan_devices(&mut self, events: &mut Vec<Event>) {
        if self.hotplug.is_due(now()) {
            self.scan_again();
        }
        if self.display.is_broken() {
            self.display.close(events);
            self.hotplug.scan_later(now());
        }
        if self.console.as_ref().is_some_and(|it| !it.is_active()) {
            let status = "waiting for a screen: another console is in front";
            return self.notifier.set_status(status);
        }
        if std::mem::take(&mut self.must_scan_displays) {
            match self.display.refresh(now(), events) {
                // Input devices can be slow to open, so the first frame is drawn first.
                Ok(true) => return,
                Ok(false) => {}
                Err(cause) => {
                    self.notifier
                        .set_status(&format!("waiting for a screen: {cause:#}"));
                    // A new display sends an event. A new format, or a card that another program
                    // has released, does not.
                    if !cause.is::<choice::Missing>() {
                        self.hotplug.scan_later(now());
                    }
                    if let Some(time) = self.display.deadline() {
                        self.hotplug.scan_by(time);
                    }
                }
            }
        }
        if std::mem::take(&mut self.must_scan_inputs) {
            let root = Path::new("/");
            self.inputs.refresh(root, events);
            let cards = cards::find(root).into_iter();
            events.extend(self.speaker.set_cards(cards.map(|it| it.device).collect()));
        }
    }

    fn on_signal(&mut self, signal: Signal, events: &mut Vec<Event>) {
        match (signal, &mut self.console) {
            (console::RELEASE, Some(console)) => {
                self.display.close(events);
                self.inputs.close(events);
                console.release();
                self.scan_again();
            }
            (console::ACQUIRE, Some(console)) => console.check_active(),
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
        events.append(&mut self.answers);
        self.inputs.close_unused();
        loop {
            self.notifier.keep_alive(now());
            self.scan_devices(events);
            if !events.is_empty() {
                return Ok(());
            }
            let own = [self.notifier.deadline(), self.hotplug.deadline()];
            let until = own.into_iter().flatten().chain(deadline).min();
            let uevents = self.uevents.as_ref().map(Uevents::as_fd);
            let watchers = [self.hotplug.source(), uevents].into_iter().flatten();
            let sources = watchers.chain(self.inputs.sources());
            let wakeup = self.poller.sleep(sources, until)?;
            if wakeup.by_source {
                self.inputs.read(events);
                if self.uevents.as_ref().is_some_and(Uevents::has_drm_event) {
                    self.display.check_connectors(events);
                    // A television that was plugged in may have speakers.
                    self.speaker.start_again();
                    self.scan_again();
                }
                if self.hotplug.has_changes(now()) {
                    self.scan_again();
                }
            }
            // The key that could wake the display has gone, perhaps with the monitor's USB hub.
            if self.display.power() == Power::Off && !self.inputs.may_power_down() {
                self.display.set_power(Power::BacklightOff);
            }
            if let Some(signal) = wakeup.by_signal {
                self.on_signal(signal, events);
            }
            let is_due = deadline.is_some_and(|deadline| deadline <= now());
            if !events.is_empty() || wakeup.by_waker || is_due {
                return Ok(());
            }
        }
    }

    fn buffer(&mut self) -> Option<Buffer<'_>> {
        self.display.buffer()
    }

    fn present(&mut self, damage: &Damage) {
        if let Some(status) = self.display.present(damage) {
            self.notifier.set_status(status);
        }
    }

    fn request(&mut self, request: Request) {
        match request {
            Request::Listen(id) => self.inputs.listen(id),
            Request::Resync(id) => self.answers.extend(self.inputs.state(id)),
            Request::StopRepeats(id) => self.inputs.stop_repeats(id),
            Request::Brightness(percent) => self.display.set_brightness(percent),
            Request::Blank(false) => self.display.set_power(Power::On),
            Request::Blank(true) if self.inputs.may_power_down() => {
                self.display.set_power(Power::Off)
            }
            Request::Blank(true) => self.display.set_power(Power::BacklightOff),
            Request::Tone(hertz) => self.inputs.beep(hertz),
            Request::Sound(cue) => self.speaker.cue(cue),
            Request::SwitchConsole(number) => match &self.console {
                Some(console) => console.switch_to(number),
                None => log::warn!("cannot switch consoles: fbarcade was not started on one"),
            },
        }
    }

    fn waker(&self) -> Option<Waker> {
        Some(self.poller.waker())
    }
}
