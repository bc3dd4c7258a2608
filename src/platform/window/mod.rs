//! A desktop window, with the mouse as a finger.

mod x11_input;

use std::collections::BTreeSet;
use std::os::fd::AsFd;

use anyhow::{Context, anyhow};
use evdev::{BusType, EventType, KeyCode};

use self::x11_input::{WindowEvent, X11Input};
use super::linux::poller::{Poller, now};
use super::linux::sound::speaker::Speaker;
use super::{Buffer, DisplayInfo, Event, Platform, Request, Waker};
use crate::Millis;
use crate::gfx::{Damage, Panel, PixelFormat, Size};
use crate::input::{DeviceId, DeviceInfo, Phase, RawEvent};

const KEYBOARD: DeviceId = DeviceId(0);

/// minifb sends no event for the close button, so it is polled at this interval.
const POLL_INTERVAL: Millis = 100;

/// Call it before any thread starts: threads inherit the signals that it blocks.
pub fn open(size: Size, mut speaker: Speaker) -> anyhow::Result<Box<dyn Platform>> {
    let poller = Poller::new(&[])?;
    let (width, height) = (size.width as usize, size.height as usize);
    let options = minifb::WindowOptions {
        scale_mode: minifb::ScaleMode::UpperLeft,
        ..Default::default()
    };
    let mut window = minifb::Window::new("fbarcade", width, height, options).map_err(|error| {
        let cause = match (std::env::var("DISPLAY"), error) {
            (Ok(display), minifb::Error::WindowCreate(cause)) => {
                format!("{cause}, with DISPLAY={display}")
            }
            _ => "DISPLAY is not set".to_owned(),
        };
        anyhow!(
            "cannot open a window: {cause}. --window needs a desktop with X11 or XWayland \
             (libX11 and libXcursor); on a console, leave it out"
        )
    })?;
    window.set_target_fps(0);
    // A round trip, after which the window exists for other connections too.
    window.update();
    let format = PixelFormat::named("xrgb8888").context("xrgb8888 is unknown")?;
    let keyboard = DeviceInfo {
        name: "desktop keyboard".to_owned(),
        bus: BusType::BUS_VIRTUAL.0,
        keys: (KeyCode::KEY_ESC.0..=KeyCode::KEY_MICMUTE.0).collect(),
        ..DeviceInfo::default()
    };
    let mut first_events = vec![
        Event::Display(DisplayInfo::plain(Panel::packed(size, format))),
        Event::HasPointer(true),
        Event::Plugged(KEYBOARD, Box::new(keyboard)),
    ];
    first_events.extend(speaker.set_cards(vec!["default".into()]));
    Ok(Box::new(Desktop {
        input: X11Input::new(window.get_window_handle().addr() as _, size)?,
        window,
        size,
        pixels: vec![0; width * height],
        poller,
        held: HeldInput::default(),
        speaker,
        first_events,
    }))
}

/// The platform of `run --window`.
struct Desktop {
    input: X11Input,
    window: minifb::Window,
    size: Size,
    pixels: Vec<u32>,
    poller: Poller,
    held: HeldInput,
    speaker: Speaker,
    first_events: Vec<Event>,
}

impl Desktop {
    fn show(&mut self) {
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        if let Err(error) = self.window.update_with_buffer(&self.pixels, width, height) {
            log::warn!("cannot draw in the window: {error:?}");
        }
    }
}

impl Platform for Desktop {
    fn now(&self) -> Millis {
        now()
    }

    fn wait(&mut self, deadline: Option<Millis>, events: &mut Vec<Event>) -> anyhow::Result<()> {
        events.append(&mut self.first_events);
        loop {
            self.window.update();
            while let Some(event) = self.input.next() {
                if event == WindowEvent::Exposed {
                    self.show();
                }
                self.held.handle(event, now(), events);
            }
            events.extend((!self.window.is_open()).then_some(Event::Quit));
            // If there are events already, this only checks for a signal.
            let next_poll = now() + if events.is_empty() { POLL_INTERVAL } else { 0 };
            let until = deadline.map_or(next_poll, |deadline| deadline.min(next_poll));
            let wakeup = self.poller.sleep([self.input.as_fd()], Some(until))?;
            events.extend(wakeup.by_signal.map(|_| Event::Quit));
            let is_due = deadline.is_some_and(|deadline| deadline <= now());
            if !events.is_empty() || wakeup.by_waker || is_due {
                return Ok(());
            }
        }
    }

    fn buffer(&mut self) -> Option<Buffer<'_>> {
        // SAFETY: any bytes are a valid `u32`, and any `u32` is valid bytes.
        Some(Buffer::single(unsafe { self.pixels.align_to_mut().1 }))
    }

    fn present(&mut self, _damage: &Damage) {
        self.show();
    }

    /// The keyboard is always read, and the desktop controls brightness and consoles.
    fn request(&mut self, request: Request) {
        if let Request::Sound(cue) = request {
            self.speaker.cue(cue);
        }
    }

    fn waker(&self) -> Option<Waker> {
        Some(self.poller.waker())
    }
}

/// What the player is holding, so that each press has one release.
#[derive(Default)]
struct HeldInput {
    keys: BTreeSet<u16>,
    is_pressing: bool,
}

impl HeldInput {
    fn handle(&mut self, event: WindowEvent, now: Millis, events: &mut Vec<Event>) {
        match event {
            WindowEvent::Key { code, down, stamp } => {
                let is_edge = if down {
                    self.keys.insert(code)
                } else {
                    self.keys.remove(&code)
                };
                if is_edge {
                    events.extend(key_report(code, down, time_of(stamp, now)));
                }
            }
            // Their releases will go to another window.
            WindowEvent::FocusLost => {
                let held = std::mem::take(&mut self.keys).into_iter();
                events.extend(held.flat_map(|code| key_report(code, false, now)));
            }
            WindowEvent::Mouse(phase, at) => {
                if self.is_pressing != (phase == Phase::Down) {
                    self.is_pressing = phase != Phase::Up;
                    events.push(Event::Pointer(phase, at));
                }
            }
            WindowEvent::Exposed => {}
        }
    }
}

/// Converts an X timestamp to our clock. Quick presses need their real times, or they look like
/// contact bounce. A local server uses the low 32 bits of our clock; other stamps are ignored.
fn time_of(stamp: u32, now: Millis) -> Millis {
    let age = Millis::from((now as u32).wrapping_sub(stamp));
    now.saturating_sub(if age < 5000 { age } else { 0 })
}

fn key_report(code: u16, down: bool, time: Millis) -> [Event; 2] {
    let key = (EventType::KEY, code, down.into());
    [key, (EventType::SYNCHRONIZATION, 0, 0)].map(|(EventType(kind), code, value)| {
        let event = RawEvent {
            time,
            kind,
            code,
            value,
        };
        Event::Raw(KEYBOARD, event)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::Point;

    fn events_of(event: impl IntoIterator<Item = WindowEvent>) -> Vec<Event> {
        let (mut held, mut events) = (HeldInput::default(), Vec::new());
        for event in event {
            held.handle(event, 900, &mut events);
        }
        events
    }

    #[test]
    fn a_key_does_not_repeat_and_is_released_with_the_focus() {
        let key = |down| WindowEvent::Key {
            code: 105,
            down,
            stamp: 880,
        };
        let events = events_of([
            key(false),
            key(true),
            key(true),
            WindowEvent::FocusLost,
            key(false),
        ]);
        let expected = [key_report(105, true, 880), key_report(105, false, 900)];
        assert_eq!(events, expected.concat());
    }

    #[test]
    fn the_mouse_is_a_finger_only_while_its_button_is_down() {
        use Phase::{Down, Move, Up};
        let event =
            [Move, Up, Down, Down, Move, Up, Move].map(|it| WindowEvent::Mouse(it, Point::zero()));
        let expected = [Down, Move, Up].map(|it| Event::Pointer(it, Point::zero()));
        assert_eq!(events_of(event), expected);
    }

    #[test]
    fn stamps_survive_their_wrap_and_a_strange_clock() {
        assert_eq!(time_of(u32::MAX, (1 << 32) + 3), (1 << 32) - 1);
        assert_eq!(time_of(123_456_789, 70_000), 70_000);
    }
}
