//! The window's input, on an X connection of our own.
//!
//! minifb's own input is not enough: it loses quick clicks, has no descriptor to poll, and does
//! not report when the window needs a repaint.

use std::os::fd::{AsFd, BorrowedFd};
use std::ptr::{NonNull, null, null_mut};

use anyhow::Context;
use x11_dl::xlib::{self, Xlib};

use crate::gfx::{Point, Size};
use crate::input::Phase::{self, Down, Move, Up};

/// An X keycode is the evdev code plus this.
const KEYCODE_OFFSET: u32 = 8;

/// Something that the player or the desktop has done to the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WindowEvent {
    /// An evdev code, and the server's time.
    Key {
        code: u16,
        down: bool,
        stamp: u32,
    },
    Mouse(Phase, Point),
    FocusLost,
    Exposed,
}

/// A connection to the X server on which the window's input arrives.
pub struct X11Input {
    xlib: Xlib,
    display: NonNull<xlib::Display>,
}

impl X11Input {
    pub fn new(window: xlib::Window, size: Size) -> anyhow::Result<X11Input> {
        const WINDOW_EVENTS: std::ffi::c_long =
            xlib::KeyPressMask | xlib::KeyReleaseMask | xlib::FocusChangeMask | xlib::ExposureMask;
        const MOUSE_EVENTS: std::ffi::c_long =
            xlib::ButtonPressMask | xlib::ButtonReleaseMask | xlib::Button1MotionMask;
        let xlib = Xlib::open()?;
        // SAFETY: a null name means `$DISPLAY`.
        let display = NonNull::new(unsafe { (xlib.XOpenDisplay)(null()) });
        let display = display.context("the X server refused a second connection")?;
        // SAFETY: the display is open, and the pointers that may be null are not followed.
        unsafe {
            let display = display.as_ptr();
            (xlib.XkbSetDetectableAutoRepeat)(display, xlib::True, null_mut());
            (xlib.XSelectInput)(display, window, WINDOW_EVENTS);
            // Only one client can get a window's clicks, so we put an invisible window on top.
            let Size { width, height } = size;
            let (x, y, border, depth, mask) = (0, 0, 0, 0, 0);
            let (class, visual, attributes) = (xlib::InputOnly as u32, null_mut(), null_mut());
            let overlay = (xlib.XCreateWindow)(
                display, window, x, y, width, height, border, depth, class, visual, mask,
                attributes,
            );
            (xlib.XSelectInput)(display, overlay, MOUSE_EVENTS);
            (xlib.XMapWindow)(display, overlay);
            (xlib.XSync)(display, xlib::False);
        }
        Ok(X11Input { xlib, display })
    }

    /// The next event that has arrived. It never waits for one.
    pub fn next(&mut self) -> Option<WindowEvent> {
        let display = self.display.as_ptr();
        // SAFETY: the display is open.
        while unsafe { (self.xlib.XPending)(display) } > 0 {
            let mut event = xlib::XEvent { pad: [0; 24] };
            // SAFETY: the display is open, and `event` has room for any event.
            unsafe { (self.xlib.XNextEvent)(display, &mut event) };
            if let Some(event) = translate(event) {
                return Some(event);
            }
        }
        None
    }
}

fn translate(event: xlib::XEvent) -> Option<WindowEvent> {
    match event.get_type() {
        kind @ (xlib::KeyPress | xlib::KeyRelease) => {
            let key = xlib::XKeyEvent::from(event);
            Some(WindowEvent::Key {
                code: key.keycode.checked_sub(KEYCODE_OFFSET)? as u16,
                down: kind == xlib::KeyPress,
                stamp: key.time as u32,
            })
        }
        kind @ (xlib::ButtonPress | xlib::ButtonRelease) => {
            let click = xlib::XButtonEvent::from(event);
            let phase = if kind == xlib::ButtonPress { Down } else { Up };
            let at = Point::new(click.x, click.y);
            (click.button == xlib::Button1).then_some(WindowEvent::Mouse(phase, at))
        }
        xlib::MotionNotify => {
            let motion = xlib::XMotionEvent::from(event);
            Some(WindowEvent::Mouse(Move, Point::new(motion.x, motion.y)))
        }
        xlib::FocusOut => Some(WindowEvent::FocusLost),
        xlib::Expose => {
            (xlib::XExposeEvent::from(event).count == 0).then_some(WindowEvent::Exposed)
        }
        _ => None,
    }
}

impl AsFd for X11Input {
    fn as_fd(&self) -> BorrowedFd<'_> {
        // SAFETY: the display, and so its descriptor, stays open for as long as `self` lives.
        unsafe { BorrowedFd::borrow_raw((self.xlib.XConnectionNumber)(self.display.as_ptr())) }
    }
}

impl Drop for X11Input {
    fn drop(&mut self) {
        // SAFETY: the display is open, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.display.as_ptr()) };
    }
}
