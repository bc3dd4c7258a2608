//! A desktop window, with the mouse as a finger.

mod listener;

use std::collections::BTreeSet;
use std::ops::Range;
use std::os::fd::AsFd;

use anyhow::{Context, anyhow};
use evdev::{BusType, EventType, KeyCode};

use self::listener::{Heard, Listener};
use super::linux::sleeper::{Sleeper, now};
use super::{Event, Platform, Request, Screen, Waker};
use crate::Millis;
use crate::gfx::{Panel, PixelFormat, Size};
use crate::input::{DeviceId, DeviceInfo, Phase, RawEvent};

const KEYBOARD: DeviceId = DeviceId(0);

/// minifb tells of the close button only when it is asked.
const ASK_EVERY: Millis = 100;

/// Call it before any thread starts: threads inherit the signals that it blocks.
pub fn open(size: Size) -> anyhow::Result<Box<dyn Platform>> {
    let sleeper = Sleeper::new(&[])?;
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
    let screen = Screen {
        panel: Panel {
            size,
            stride: width * 4,
            format: PixelFormat::named("xrgb8888").context("xrgb8888 is unknown")?,
        },
        millimetres: None,
        brightness_levels: 0,
    };
    let keyboard = DeviceInfo {
        name: "desktop keyboard".to_owned(),
        bus: BusType::BUS_VIRTUAL.0,
        keys: (KeyCode::KEY_ESC.0..=KeyCode::KEY_MICMUTE.0).collect(),
        ..DeviceInfo::default()
    };
    Ok(Box::new(Desktop {
        listener: Listener::new(window.get_window_handle().addr() as _, size)?,
        window,
        size,
        pixels: vec![0; width * height],
        sleeper,
        hands: Hands::default(),
        greeting: vec![
            Event::Screen(screen),
            Event::HasPointer(true),
            Event::Plugged(KEYBOARD, Box::new(keyboard)),
        ],
    }))
}

struct Desktop {
    listener: Listener,
    window: minifb::Window,
    size: Size,
    pixels: Vec<u32>,
    sleeper: Sleeper,
    hands: Hands,
    greeting: Vec<Event>,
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
        let known = events.len();
        events.append(&mut self.greeting);
        loop {
            self.window.update();
            while let Some(heard) = self.listener.next() {
                if heard == Heard::Uncovered {
                    self.show();
                }
                self.hands.follow(heard, now(), events);
            }
            events.extend((!self.window.is_open()).then_some(Event::Quit));
            // With events in hand, this only looks for a signal.
            let next_look = now() + if events.len() > known { 0 } else { ASK_EVERY };
            let until = deadline.map_or(next_look, |deadline| deadline.min(next_look));
            let woken = self.sleeper.sleep([self.listener.as_fd()], Some(until))?;
            events.extend(woken.by_signal.map(|_| Event::Quit));
            let is_due = deadline.is_some_and(|deadline| deadline <= now());
            if events.len() > known || woken.by_waker || is_due {
                return Ok(());
            }
        }
    }

    fn pixels(&mut self) -> Option<&mut [u8]> {
        // SAFETY: any bytes are a valid `u32`, and any `u32` is valid bytes.
        Some(unsafe { self.pixels.align_to_mut().1 })
    }

    fn flush(&mut self, _bands: &[Range<u32>]) {
        self.show();
    }

    /// The keyboard is always heard, and the light, sound and consoles are the desktop's.
    fn request(&mut self, _request: Request) {}

    fn waker(&self) -> Option<Waker> {
        Some(self.sleeper.waker())
    }
}

/// What the player is holding, so that each press has one release.
#[derive(Default)]
struct Hands {
    keys: BTreeSet<u16>,
    is_pressing: bool,
}

impl Hands {
    fn follow(&mut self, heard: Heard, now: Millis, events: &mut Vec<Event>) {
        match heard {
            Heard::Key { code, down, stamp } => {
                let is_edge = match down {
                    true => self.keys.insert(code),
                    false => self.keys.remove(&code),
                };
                if is_edge {
                    events.extend(key_report(code, down, time_of(stamp, now)));
                }
            }
            // Their releases will go to another window.
            Heard::FocusLost => {
                let held = std::mem::take(&mut self.keys).into_iter();
                events.extend(held.flat_map(|code| key_report(code, false, now)));
            }
            Heard::Mouse(phase, at) => {
                if self.is_pressing != (phase == Phase::Down) {
                    self.is_pressing = phase != Phase::Up;
                    events.push(Event::Pointer(phase, at));
                }
            }
            Heard::Uncovered => {}
        }
    }
}

/// Quick presses that are read together must keep their times, or they look like a bounce. A
/// local X server stamps them with the low bits of our own clock; another's stamps are no use.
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

    fn events_of(heard: impl IntoIterator<Item = Heard>) -> Vec<Event> {
        let (mut hands, mut events) = (Hands::default(), Vec::new());
        for heard in heard {
            hands.follow(heard, 900, &mut events);
        }
        events
    }

    #[test]
    fn a_key_does_not_repeat_and_is_released_with_the_focus() {
        let key = |down| Heard::Key {
            code: 105,
            down,
            stamp: 880,
        };
        let events = events_of([
            key(false),
            key(true),
            key(true),
            Heard::FocusLost,
            key(false),
        ]);
        let expected = [key_report(105, true, 880), key_report(105, false, 900)];
        assert_eq!(events, expected.concat());
    }

    #[test]
    fn the_mouse_is_a_finger_only_while_its_button_is_down() {
        use Phase::{Down, Move, Up};
        let heard =
            [Move, Up, Down, Down, Move, Up, Move].map(|it| Heard::Mouse(it, Point::zero()));
        let expected = [Down, Move, Up].map(|it| Event::Pointer(it, Point::zero()));
        assert_eq!(events_of(heard), expected);
    }

    #[test]
    fn stamps_survive_their_wrap_and_a_strange_clock() {
        assert_eq!(time_of(u32::MAX, (1 << 32) + 3), (1 << 32) - 1);
        assert_eq!(time_of(123_456_789, 70_000), 70_000);
    }
}
