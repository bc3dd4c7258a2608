//! The clock, the devices and the display. The main loop uses them only through `Platform`.

pub mod fs;
pub mod linux;
mod recorder;
pub mod service;
pub mod simulated;
#[cfg(feature = "window")]
pub mod window;

use std::sync::Arc;

use crate::Millis;
use crate::audio::Cue;
use crate::gfx::{Damage, Panel, Point, Rotation, Size};
use crate::input::{Button, Controller, DeviceId, DeviceInfo, DeviceState, Phase, RawEvent};

/// Ends the loop's sleep, from any thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// What the loop needs to know about a display in order to draw on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DisplayInfo {
    pub panel: Panel,
    /// Its physical size, where the driver knows it.
    pub millimetres: Option<Size>,
    /// How many levels of brightness its backlight has besides off: 0 without one.
    pub brightness_levels: u32,
    /// The rotation that the kernel says makes the picture upright.
    pub rotation: Rotation,
}

impl DisplayInfo {
    /// An upright display of unknown size, with no backlight.
    fn plain(panel: Panel) -> Self {
        DisplayInfo {
            panel,
            millimetres: None,
            brightness_levels: 0,
            rotation: Rotation::Deg0,
        }
    }
}

/// Something that has happened outside the program.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A display appeared, changed or came back after a console switch. It needs a full repaint.
    Display(DisplayInfo),
    /// The display was removed, or the user switched to another console.
    DisplayLost,
    /// The display with this name was asked for and is not there, so another stands in for it.
    DisplayMissing(String),
    Plugged(DeviceId, Box<DeviceInfo>),
    Unplugged(DeviceId),
    Raw(DeviceId, RawEvent),
    /// The answer to `Request::Resync`.
    State(DeviceId, DeviceState),
    /// Whether there is a sound card to play on.
    HasSoundCard(bool),
    /// A script's button, down or up.
    Button(Controller, Button, bool),
    /// Whether there is a pointer that counts as a touchscreen.
    HasPointer(bool),
    /// A script's finger or a window's mouse, in the panel's pixels.
    Pointer(Phase, Point),
    /// A signal to end, or the window was closed.
    Quit,
}

/// Something that the loop asks the platform to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    /// Grabs a device that was just plugged in and sends its events. Other devices are not read.
    Listen(DeviceId),
    /// Asks for a device's whole state, after the kernel has dropped some of its events.
    Resync(DeviceId),
    /// A key is stuck. Stop the kernel's repeats of it, which would keep waking the loop.
    StopRepeats(DeviceId),
    /// The backlight, from 1 to 100 percent; never off.
    Brightness(u8),
    /// Turns the display and its backlight off, or on again. Some displays have to stay on.
    Blank(bool),
    /// Sounds the beeper at this many hertz; 0 silences it.
    Tone(u32),
    /// For the sound card.
    Sound(Cue),
    SwitchConsole(u8),
}

/// Memory for the next frame, from the first visible pixel on. It is written and never read.
pub struct Buffer<'a> {
    pub pixels: &'a mut [u8],
    /// How many frames ago it was last painted. 0 if its contents are unknown.
    pub age: usize,
}

impl<'a> Buffer<'a> {
    /// The only buffer of a display, which always holds the last frame.
    pub fn single(pixels: &'a mut [u8]) -> Self {
        Buffer { pixels, age: 1 }
    }
}

/// The outside world as the loop sees it: a board, a window or a simulation.
pub trait Platform {
    fn now(&self) -> Millis;

    /// Sleeps until there are events, the `deadline` is due or the waker is called, and
    /// puts the events into the empty `events`.
    fn wait(&mut self, deadline: Option<Millis>, events: &mut Vec<Event>) -> anyhow::Result<()>;

    /// `None` if there is no display, or while it is busy with the last frame. When it is ready
    /// again, the next `wait` returns.
    fn buffer(&mut self) -> Option<Buffer<'_>>;

    /// Starts showing the buffer, and returns without waiting.
    fn present(&mut self, damage: &Damage);

    fn request(&mut self, request: Request);

    /// `None` where time is virtual: slow work is then done in the loop, so that runs repeat.
    fn waker(&self) -> Option<Waker>;
}
