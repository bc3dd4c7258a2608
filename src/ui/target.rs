//! A place on the screen that can be pressed, and what pressing it means.

use std::any::Any;
use std::fmt::Display;
use std::rc::Rc;

use crate::gfx::Rectangle;
use crate::input::Button;

/// Something that a player can choose. Each menu has an enum of these, and an item's `Display`
/// is its name in `replay`'s state.
pub trait Item: Any + Display {}

/// An item that the player chose.
#[derive(Clone)]
pub struct Choice {
    item: Rc<dyn Item>,
    /// For a setting, whether to step its value back (-1) or forward (1).
    pub step: i32,
}

impl Choice {
    pub fn of(item: impl Item) -> Choice {
        let item = Rc::new(item);
        Choice { item, step: 1 }
    }

    /// The item, as the enum of the screen that drew it.
    pub fn item<I: Item + Copy>(&self) -> I {
        let item: &dyn Any = &*self.item;
        *item
            .downcast_ref()
            .expect("a screen gets back only the items that it drew")
    }
}

/// An area that a finger, and perhaps the focus, can reach.
#[derive(Clone)]
pub struct Target {
    /// It lies off the screen when it is on another page.
    pub area: Rectangle,
    pub on_press: OnPress,
    /// Its number among the targets that the direction buttons can reach.
    pub focus: Option<usize>,
}

/// What a target does.
#[derive(Clone)]
pub enum OnPress {
    Choose(Choice),
    /// Steps a value forward, or back if the finger is on this arrow. Left and right step it too.
    Adjust(Choice, Rectangle),
    Back,
    /// Asks the screen for its next page.
    TurnPage,
    /// Moves the focus, and so turns to the page that it is on.
    Focus(usize),
    /// An on-screen button, which is down for as long as the finger is.
    Hold(Button),
}

impl Target {
    /// How `replay`'s scripts know it.
    pub fn name(&self) -> String {
        match &self.on_press {
            OnPress::Choose(choice) | OnPress::Adjust(choice, _) => choice.item.to_string(),
            OnPress::Back => "back".into(),
            OnPress::TurnPage | OnPress::Focus(_) => "next".into(),
            OnPress::Hold(button) => button.name().into(),
        }
    }
}
