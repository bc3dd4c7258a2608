//! Turns fingers into taps on targets and presses of on-screen buttons.

use crate::Millis;
use crate::gfx::Point;
use crate::input::{Button, Finger, Phase};
use crate::ui::{OnPress, Target, Ui};

const LONG_PRESS: Millis = 2000;

/// What one step of a finger means.
pub enum TouchEvent {
    Press(Button),
    Release(Button),
    /// A thumb rolled from the first on-screen button to the second.
    Roll(Button, Button),
    /// The target was tapped. For an adjustable one, the number is the step.
    Tap(Target, i32),
    /// The finger is not on a target, so the screen in front receives it.
    OnScreen(Finger),
}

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
    pub fn land(&mut self, finger: Finger, ui: &Ui) -> Option<TouchEvent> {
        // Somebody who plays with a second finger is not asking for the calibration.
        self.long_press.take_if(|(id, _)| *id != finger.id);
        let target = ui.target_at(finger.at);
        let (owner, event) = match (target, target.map(|it| &it.on_press)) {
            (_, Some(&OnPress::Hold(it))) => (Owner::Button(it), Some(TouchEvent::Press(it))),
            (Some(target), _) => (Owner::Target(target.clone()), None),
            (None, _) => (Owner::Screen, Some(TouchEvent::OnScreen(finger))),
        };
        let (id, at) = (finger.id, finger.at);
        self.down.push(Touch { id, at, owner });
        event
    }

    /// Takes every step of a finger after its landing.
    pub fn follow(&mut self, finger: Finger, ui: &Ui) -> Option<TouchEvent> {
        let ended = finger.phase != Phase::Move;
        self.long_press
            .take_if(|(id, _)| *id == finger.id && (ended || !finger.still));
        let index = self.down.iter().position(|touch| touch.id == finger.id)?;
        if ended {
            return lift(finger, self.down.remove(index).owner);
        }
        let touch = &mut self.down[index];
        touch.at = finger.at;
        match (&touch.owner, ui.target_at(finger.at).map(|it| &it.on_press)) {
            (Owner::Screen, _) => Some(TouchEvent::OnScreen(finger)),
            (&Owner::Button(from), Some(&OnPress::Hold(to))) if can_roll(from, to) => {
                touch.owner = Owner::Button(to);
                Some(TouchEvent::Roll(from, to))
            }
            _ => None,
        }
    }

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

    pub fn watch_for_long_press(&mut self, finger: Finger, now: Millis) {
        self.long_press = Some((finger.id, now + LONG_PRESS));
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

fn lift(finger: Finger, owner: Owner) -> Option<TouchEvent> {
    match owner {
        Owner::Button(button) => Some(TouchEvent::Release(button)),
        Owner::Screen => Some(TouchEvent::OnScreen(finger)),
        // A swipe is never a tap, even if it ends where it began.
        Owner::Target(target) if finger.phase == Phase::Up && finger.still && !finger.idle => {
            let step = match target.on_press {
                OnPress::Adjust(_, back_arrow) if back_arrow.contains(finger.start) => -1,
                _ => 1,
            };
            Some(TouchEvent::Tap(target, step))
        }
        Owner::Target(_) => None,
    }
}

/// Rolling onto up or a turn would drop or turn a piece by accident.
fn can_roll(from: Button, to: Button) -> bool {
    let rolls = |button| matches!(button, Button::Left | Button::Right | Button::Down);
    from != to && rolls(from) && rolls(to)
}
