//! Fingers on the screen, and the gestures that they make.

use std::collections::BTreeMap;

use super::{Button, DeviceId};
use crate::Millis;
use crate::gfx::Point;

/// How far a tap may stray.
pub(super) const TAP_MM: f32 = 2.5;
/// The shortest swipe.
const SWIPE_MM: f32 = 4.0;
/// How much further a swipe goes along than across: all but 7° either side of a diagonal.
const SWIPE_BIAS: f32 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Down,
    Move,
    Up,
    /// The finger is gone without having lifted, as when its device is pulled out.
    Cancel,
}

/// One step of one finger, in the player's pixels and inside the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finger {
    /// The same from `Down` to `Up`, and unlike any other finger's.
    pub id: u32,
    pub phase: Phase,
    pub at: Point,
    pub start: Point,
    /// Time since `Down`.
    pub held: Millis,
    /// It landed on empty glass: the one finger that gestures follow.
    pub followed: bool,
    /// It has never strayed further than a tap may.
    pub still: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Tap,
    /// One of the four direction buttons.
    Swipe(Button),
}

impl Finger {
    /// What the followed finger did, once it has lifted. A short or nearly diagonal stroke
    /// is nothing.
    pub fn gesture(&self, px_per_mm: f32) -> Option<Gesture> {
        if self.phase != Phase::Up || !self.followed {
            return None;
        }
        if self.still {
            return Some(Gesture::Tap);
        }
        let (dx, dy) = self.travel();
        let (along, across, back, forth) = if dx.abs() > dy.abs() {
            (dx, dy, Button::Left, Button::Right)
        } else {
            (dy, dx, Button::Up, Button::Down)
        };
        let plain = along.abs() >= SWIPE_MM * px_per_mm && along.abs() >= SWIPE_BIAS * across.abs();
        plain.then_some(Gesture::Swipe(if along < 0.0 { back } else { forth }))
    }

    fn travel(&self) -> (f32, f32) {
        (
            self.at.x as f32 - self.start.x as f32,
            self.at.y as f32 - self.start.y as f32,
        )
    }
}

/// A contact among those of its device, or with no device the pointer.
pub(super) type Owner = (Option<DeviceId>, u32);

/// The fingers that are down, on all devices together.
#[derive(Default)]
pub(super) struct Fingers {
    /// Each with the time of its landing.
    down: BTreeMap<Owner, (Finger, Millis)>,
    last_id: u32,
}

impl Fingers {
    /// Gives nothing for a contact whose landing it was not shown.
    pub fn step(
        &mut self,
        owner: Owner,
        phase: Phase,
        at: Point,
        now: Millis,
        px_per_mm: f32,
    ) -> Option<Finger> {
        if phase == Phase::Down {
            self.last_id = self.last_id.wrapping_add(1);
            let finger = Finger {
                id: self.last_id,
                phase,
                at,
                start: at,
                held: 0,
                followed: self.down.is_empty(),
                still: true,
            };
            self.down.insert(owner, (finger, now));
        }
        let (finger, landed) = self.down.get_mut(&owner)?;
        finger.phase = phase;
        finger.held = finger.held.max(now.saturating_sub(*landed));
        if phase != Phase::Cancel {
            finger.at = at;
        }
        let ((dx, dy), slop) = (finger.travel(), TAP_MM * px_per_mm);
        finger.still &= dx * dx + dy * dy <= slop * slop;
        let finger = *finger;
        if matches!(phase, Phase::Up | Phase::Cancel) {
            self.down.remove(&owner);
        }
        Some(finger)
    }

    /// Takes the fingers of the `chosen` contacts off the screen.
    pub fn cancel(&mut self, chosen: impl Fn(Owner) -> bool) -> Vec<Finger> {
        let (phase, mut gone) = (Phase::Cancel, Vec::new());
        self.down.retain(|&owner, &mut (finger, _)| {
            gone.extend(chosen(owner).then_some(Finger { phase, ..finger }));
            !chosen(owner)
        });
        gone
    }
}
