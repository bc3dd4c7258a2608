//! Where a finger goes: to an on-screen button, a menu's target or the game.

use super::Shell;
use super::command::Command;
use super::page::{Guarded, Page};
use super::ui::Target;
use crate::Millis;
use crate::games::Action;
use crate::gfx::{Layout, Point};
use crate::input::{Button, Finger, Phase};

const LONG_PRESS: Millis = 2000;

/// What a finger landed on. It belongs to that until it lifts or the page changes.
enum Grip {
    Key(Button),
    Target(Target),
    Game,
    Nothing,
}

struct Touch {
    id: u32,
    at: Point,
    grip: Grip,
}

#[derive(Default)]
pub struct Fingers {
    down: Vec<Touch>,
    /// A finger that is keeping still, and when that asks for calibration.
    long_press: Option<(u32, Millis)>,
}

impl Fingers {
    pub fn deadline(&self) -> Option<Millis> {
        self.long_press.map(|(_, due)| due)
    }

    pub fn positions(&self) -> impl Iterator<Item = Point> {
        self.down.iter().map(|touch| touch.at)
    }

    pub fn holds(&self, button: Button) -> bool {
        self.down
            .iter()
            .any(|touch| matches!(touch.grip, Grip::Key(held) if held == button))
    }

    /// Where a finger is on the target that it landed on.
    pub fn pressing(&self) -> Option<Point> {
        self.down.iter().find_map(|touch| match &touch.grip {
            Grip::Target(target) if target.area.contains(touch.at) => Some(touch.at),
            _ => None,
        })
    }
}

/// A thumb may roll from one of these to another without lifting.
fn rolls(button: Button) -> bool {
    matches!(button, Button::Left | Button::Right | Button::Down)
}

impl Shell {
    pub(super) fn finger(&mut self, finger: Finger) {
        self.note_stroke(finger);
        if finger.phase == Phase::Down {
            return self.land(finger);
        }
        let ended = finger.phase != Phase::Move;
        if ended || !finger.still {
            self.fingers.long_press.take_if(|(id, _)| *id == finger.id);
        }
        let Some(index) = self
            .fingers
            .down
            .iter()
            .position(|touch| touch.id == finger.id)
        else {
            return;
        };
        if ended {
            let touch = self.fingers.down.remove(index);
            return self.lift(finger, touch.grip);
        }
        self.fingers.down[index].at = finger.at;
        match self.fingers.down[index].grip {
            Grip::Game => self.act(Action::Touch(finger)),
            Grip::Key(held) if rolls(held) => self.roll(index, held),
            _ => {}
        }
    }

    fn land(&mut self, finger: Finger) {
        self.buttons.in_use = false;
        if self.wake() {
            return;
        }
        self.compose();
        let in_game = matches!(self.page(), Page::Game);
        let grip = match self.ui.target_at(finger.at) {
            Some(&Target {
                command: Command::Hold(button),
                ..
            }) => Grip::Key(button),
            Some(target) if finger.followed => Grip::Target(target.clone()),
            None if finger.followed && in_game => Grip::Game,
            _ => Grip::Nothing,
        };
        // In a game that moves by itself, a finger has good reasons to rest.
        let first_screen = match self.page() {
            Page::Launcher => true,
            Page::Game => self.booted_into_game && !self.is_real_time(),
            Page::Paused | Page::Won | Page::Over => self.booted_into_game,
            page => matches!(page, Page::Notice(_)),
        };
        if finger.followed && first_screen {
            self.fingers.long_press = Some((finger.id, self.now + LONG_PRESS));
        }
        let key = if let Grip::Key(button) = grip {
            Some(button)
        } else {
            None
        };
        let for_game = matches!(grip, Grip::Game);
        self.fingers.down.push(Touch {
            id: finger.id,
            at: finger.at,
            grip,
        });
        if let Some(button) = key {
            self.press(button, false);
        } else if for_game {
            self.act(Action::Touch(finger));
        }
    }

    fn roll(&mut self, index: usize, held: Button) {
        let touch = &mut self.fingers.down[index];
        if let Some(&Target {
            command: Command::Hold(under),
            ..
        }) = self.ui.target_at(touch.at)
            && under != held
            && rolls(under)
        {
            touch.grip = Grip::Key(under);
            self.release(held);
            self.press(under, false);
        }
    }

    fn lift(&mut self, finger: Finger, grip: Grip) {
        match grip {
            Grip::Key(button) => self.release(button),
            Grip::Game => self.act(Action::Touch(finger)),
            Grip::Target(target)
                if finger.phase == Phase::Up
                    && (finger.still || target.area.contains(finger.at)) =>
            {
                if let Some(focus) = target.focus {
                    self.layer_mut().focus = focus;
                }
                let back_arrow = self.ui.value_arrows(target.area).0;
                match target.command {
                    Command::Adjust(what) if back_arrow.inset(-2, 0).contains(finger.start) => {
                        self.adjust(what, -1);
                    }
                    command => self.perform(command),
                }
            }
            Grip::Target(_) | Grip::Nothing => {}
        }
    }

    pub(super) fn notice_long_press(&mut self) {
        if self
            .fingers
            .long_press
            .take_if(|(_, due)| *due <= self.now)
            .is_some()
        {
            self.ask_for(Guarded::Calibration);
        }
    }

    /// The fingers that are down now do nothing more.
    pub(super) fn forget_fingers(&mut self) {
        self.fingers.long_press = None;
        while let Some(touch) = self.fingers.down.pop() {
            if let Grip::Key(button) = touch.grip {
                self.release(button);
            }
        }
    }
}
