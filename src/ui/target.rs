//! A place on the screen that can be pressed.

use std::borrow::Cow;

use crate::gfx::Rectangle;
use crate::input::Button;

pub type Name = Cow<'static, str>;

#[derive(Clone)]
pub struct Target {
    /// Tells the screen, and `replay`'s scripts, which target it is.
    pub name: Name,
    /// It lies off the screen when it is on another page.
    pub area: Rectangle,
    pub on_press: OnPress,
    /// Its number among the targets that the direction buttons can reach.
    pub focus: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnPress {
    Choose,
    /// Steps a value forward, or back if the finger is on that arrow. Left and right step it too.
    Adjust {
        back_arrow: Rectangle,
    },
    Back,
    /// Moves the focus, and so turns to the page that it is on.
    Focus(usize),
    /// An on-screen button, which is down for as long as the finger is.
    Hold(Button),
}
