//! Which buttons are down, and the repeat of a direction that is held in a menu.

use crate::Millis;
use crate::input::{Button, Controller, STUCK_AFTER};

const REPEAT_DELAY: Millis = 400;
const REPEAT_INTERVAL: Millis = 130;

/// The buttons of all controllers, as the app sees them.
#[derive(Default)]
pub struct Buttons {
    /// One item for each key or finger that holds a button, with the time of its press.
    pub down: Vec<(Controller, Button, Millis)>,
    /// A direction, and when it acts again.
    repeat: Option<(Button, Millis)>,
    /// The player used a key last, not a finger, so menus show their focus.
    pub used_last: bool,
    /// `a` is still down from a choice on the launcher.
    pub chose_on_launcher: bool,
}

impl Buttons {
    /// For `a`, whether `b` is down on the same controller, and the reverse.
    pub fn is_partner_down(&self, controller: Controller, button: Button) -> bool {
        match button {
            Button::A => self.find(controller, Button::B).is_some(),
            Button::B => self.find(controller, Button::A).is_some(),
            _ => false,
        }
    }

    /// Tells whether the button is now up on this controller: another key may still hold it.
    pub fn release(&mut self, controller: Controller, button: Button) -> bool {
        if let Some(index) = self.find(controller, button) {
            self.down.remove(index);
        }
        self.chose_on_launcher &= button != Button::A;
        let is_up = self.find(controller, button).is_none();
        self.repeat.take_if(|(held, _)| is_up && *held == button);
        is_up
    }

    /// Stops a button that has been down for too long from repeating in menus. The decoder does
    /// this for real devices, so it matters only for a script or a mouse.
    pub fn forget_stuck(&mut self, now: Millis) {
        self.down.retain(|it| now - it.2 < STUCK_AFTER);
        self.repeat
            .take_if(|(held, _)| self.down.iter().all(|it| it.1 != *held));
    }

    pub fn start_repeat(&mut self, button: Button, now: Millis) {
        self.repeat = Some((button, now + REPEAT_DELAY));
    }

    pub fn stop_repeat(&mut self) {
        self.repeat = None;
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.repeat.map(|(_, due)| due)
    }

    pub fn take_repeat(&mut self, now: Millis) -> Option<Button> {
        let (button, due) = self.repeat.as_mut().filter(|(_, due)| *due <= now)?;
        *due = now + REPEAT_INTERVAL;
        Some(*button)
    }

    fn find(&self, controller: Controller, button: Button) -> Option<usize> {
        let mut keys = self.down.iter();
        keys.position(|it| (it.0, it.1) == (controller, button))
    }
}
