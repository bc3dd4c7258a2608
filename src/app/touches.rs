//! Turns fingers into taps on targets and presses of on-screen buttons.

use super::App;
use crate::Millis;
use crate::gfx::Point;
use crate::input::{Button, Controller, Finger, Gesture, Phase};
use crate::screens::{Event, Next, Role};
use crate::ui::{OnPress, Target};

const LONG_PRESS: Millis = 2000;

/// What a finger landed on. It stays with that until it lifts or the screen changes.
enum Owner {
    Button(Button),
    Target(Target),
    Screen,
}

struct Touch {
    id: u32,
    at: Point,
    owner: Owner,
}

/// The fingers that are down.
#[derive(Default)]
pub struct Touches {
    down: Vec<Touch>,
    /// A finger that is keeping still, and when that becomes a long press.
    long_press: Option<(u32, Millis)>,
}

impl Touches {
    /// Forgets the fingers, and returns the buttons that they held. A finger on the pause button
    /// stays, because how long it is held has a meaning.
    pub fn forget(&mut self) -> Vec<Button> {
        let mut released: Vec<_> = self.held_buttons().collect();
        released.retain(|&it| it != Button::Start);
        self.down
            .retain(|touch| matches!(touch.owner, Owner::Button(Button::Start)));
        self.long_press = None;
        released
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.long_press.map(|(_, due)| due)
    }

    pub fn take_long_press(&mut self, now: Millis) -> bool {
        self.long_press.take_if(|(_, due)| *due <= now).is_some()
    }

    pub fn positions(&self) -> impl Iterator<Item = Point> {
        self.down.iter().map(|touch| touch.at)
    }

    pub fn held_buttons(&self) -> impl Iterator<Item = Button> {
        self.down.iter().filter_map(|touch| match touch.owner {
            Owner::Button(button) => Some(button),
            _ => None,
        })
    }

    /// Where a finger is on the target that it landed on.
    pub fn pressed_at(&self) -> Option<Point> {
        self.down.iter().find_map(|touch| match &touch.owner {
            Owner::Target(target) if target.area.contains(touch.at) => Some(touch.at),
            _ => None,
        })
    }
}

impl App {
    pub(super) fn finger(&mut self, finger: Finger) {
        if let Some(log) = &mut self.log
            && finger.alone
            && finger.phase == Phase::Up
        {
            log.strokes.push(finger);
        }
        let blocked = self.guard.blocks(self.cx.now);
        if finger.phase != Phase::Down {
            return self.follow(finger);
        }
        self.buttons.used_last = false;
        self.cx.hardware.controller = Controller::First;
        if !self.wake() && !blocked {
            self.land(finger);
        }
    }

    fn land(&mut self, finger: Finger) {
        let (id, at) = (finger.id, finger.at);
        if finger.alone && self.offers_calibration() {
            self.touches.long_press = Some((id, self.cx.now + LONG_PRESS));
        }
        // Somebody who plays with a second finger is not asking for the calibration.
        self.touches.long_press.take_if(|(first, _)| *first != id);
        self.draw();
        let mut add = |owner| self.touches.down.push(Touch { id, at, owner });
        let Some(target) = self.ui.target_at(at) else {
            add(Owner::Screen);
            return self.tell(Event::Touch(finger));
        };
        if let OnPress::Hold(button) = target.on_press {
            add(Owner::Button(button));
            self.press(Controller::First, button, true);
        } else {
            add(Owner::Target(target.clone()));
        }
    }

    /// Takes every step of a finger after its landing.
    fn follow(&mut self, finger: Finger) {
        let gesture = finger.gesture(self.cx.hardware.controls.geometry.px_per_mm);
        match gesture.zip(self.ui.other_pages) {
            Some((Gesture::Swipe(Button::Right), [back, _])) => self.go(Next::Focus(back)),
            Some((Gesture::Swipe(Button::Left), [_, next])) => self.go(Next::Focus(next)),
            _ => {}
        }
        let Touches { down, long_press } = &mut self.touches;
        let ended = finger.phase != Phase::Move;
        long_press.take_if(|(id, _)| *id == finger.id && (ended || !finger.still));
        let Some(index) = down.iter().position(|touch| touch.id == finger.id) else {
            return;
        };
        if ended {
            let owner = down.remove(index).owner;
            return self.lift(finger, owner);
        }
        let (touch, under) = (&mut down[index], self.ui.target_at(finger.at));
        touch.at = finger.at;
        match (&touch.owner, under.map(|it| &it.on_press)) {
            (Owner::Screen, _) => self.tell(Event::Touch(finger)),
            (&Owner::Button(from), Some(&OnPress::Hold(to))) if can_roll(from, to) => {
                touch.owner = Owner::Button(to);
                self.release(Controller::First, from);
                self.press(Controller::First, to, true);
            }
            _ => {}
        }
    }

    fn lift(&mut self, finger: Finger, owner: Owner) {
        match owner {
            Owner::Button(button) => self.release(Controller::First, button),
            Owner::Screen => self.tell(Event::Touch(finger)),
            // A swipe is never a tap, even if it ends where it began.
            Owner::Target(target) if finger.phase == Phase::Up && finger.still && !finger.idle => {
                let step = match target.on_press {
                    OnPress::Adjust(_, back_arrow) if back_arrow.contains(finger.start) => -1,
                    _ => 1,
                };
                self.cx.hardware.touch_has_worked = true;
                self.activate(target, step);
            }
            Owner::Target(_) => {}
        }
    }

    /// Whether a long press starts the calibration. The first screen after boot must allow it,
    /// because with a badly calibrated touchscreen nobody can reach the settings.
    fn offers_calibration(&self) -> bool {
        let session = self.cx.session.as_ref();
        let controls = &self.cx.hardware.controls;
        match self.stack.role() {
            _ if controls.mouse && !controls.touchscreen => false,
            Role::Launcher | Role::Notice => true,
            Role::Pause | Role::Results => self.booted_into_game,
            // In a real-time game the player holds on-screen buttons down.
            Role::Game => self.booted_into_game && session.is_some_and(|it| !it.is_real_time()),
            Role::Attract | Role::Page | Role::Dialog | Role::Modal => false,
        }
    }
}

/// A thumb may roll from one direction to the next. Rolling onto up or a turn would drop or turn
/// a piece by accident.
fn can_roll(from: Button, to: Button) -> bool {
    let rolls = |button| matches!(button, Button::Left | Button::Right | Button::Down);
    from != to && rolls(from) && rolls(to)
}
