//! Fingers on the screen, and the gestures that they make.

use std::collections::BTreeMap;

use super::transform::Xy;
use crate::Millis;
use crate::gfx::Point;
use crate::input::{Button, DeviceId};

/// How far a finger may move and still tap.
pub const TAP_MM: f32 = 2.5;
/// The shortest swipe.
const SWIPE_MM: f32 = 4.0;
/// The least ratio of a swipe's longer side to its shorter. It rejects 7° around each diagonal.
const SWIPE_BIAS: f32 = 1.3;

/// A finger that has been still for this long is resting.
const REST: Millis = 900;
/// Fingers that land this close together may be of one hand.
const HAND_MM: f32 = 40.0;

/// The stage of a touch that an event reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Down,
    Move,
    Up,
    /// The finger is gone without having lifted, as when its device is pulled out.
    Cancel,
}

/// A contact landed, moved or left, at a pixel of the picture.
pub struct TouchEvent {
    pub key: u32,
    pub phase: Phase,
    pub at: Point,
    pub time: Millis,
    /// With `Up`: the contact's position in the device's units, for calibrating.
    pub raw: Option<Xy>,
}

/// One event of one finger. Positions are pixels of the rotated picture, always inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finger {
    /// The same from `Down` to `Up`, and different for every finger.
    pub id: u32,
    pub phase: Phase,
    pub at: Point,
    pub start: Point,
    /// Time since `Down`.
    pub held: Millis,
    /// No other finger was down when it landed, or all the others were resting when it moved.
    pub alone: bool,
    /// Its lift makes no gesture. Either it rested while another finger played, or it was part
    /// of a two-finger swipe that has been counted already.
    pub idle: bool,
    /// It has stayed close enough to its start to be a tap.
    pub still: bool,
}

/// What a whole stroke of a finger meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Tap,
    /// One of the four direction buttons.
    Swipe(Button),
}

impl Finger {
    /// The gesture that this event ends. A short or nearly diagonal stroke is no gesture.
    pub fn gesture(&self, px_per_mm: f32) -> Option<Gesture> {
        if self.phase != Phase::Up || self.idle {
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
        let clear = along.abs() >= SWIPE_MM * px_per_mm && along.abs() >= SWIPE_BIAS * across.abs();
        clear.then_some(Gesture::Swipe(if along < 0.0 { back } else { forth }))
    }

    fn travel(&self) -> (f32, f32) {
        let travel = self.at - self.start;
        (travel.x as f32, travel.y as f32)
    }
}

/// A device and one of its contacts. A script's finger or a window's mouse has no device.
pub type ContactId = (Option<DeviceId>, u32);

/// The fingers that are down, on all devices together.
#[derive(Default)]
pub struct Fingers {
    /// Each finger, and when it landed.
    down: BTreeMap<ContactId, (Finger, Millis)>,
    last_id: u32,
}

impl Fingers {
    /// Returns `None` for a contact that is not down, such as one that was cancelled.
    pub fn update(&mut self, id: ContactId, event: TouchEvent, px_per_mm: f32) -> Option<Finger> {
        let (phase, at, now) = (event.phase, event.at, event.time);
        if phase == Phase::Down {
            for (other, landed) in self.down.values_mut() {
                other.idle |= other.still && now.saturating_sub(*landed) >= REST;
            }
            self.last_id = self.last_id.wrapping_add(1);
            let finger = Finger {
                id: self.last_id,
                phase,
                at,
                start: at,
                held: 0,
                alone: self.down.is_empty(),
                idle: false,
                still: true,
            };
            self.down.insert(id, (finger, now));
        }
        let others_rest = self.down.iter().all(|(key, it)| *key == id || it.0.idle);
        let (finger, landed) = self.down.get_mut(&id)?;
        finger.phase = phase;
        finger.held = finger.held.max(now.saturating_sub(*landed));
        if phase != Phase::Cancel {
            finger.at = at;
        }
        let ((dx, dy), slop) = (finger.travel(), TAP_MM * px_per_mm);
        if finger.still && dx * dx + dy * dy > slop * slop {
            (finger.still, finger.idle) = (false, false);
            finger.alone |= others_rest;
        }
        let finger = *finger;
        // A swipe with two fingers is one swipe.
        if let swipe @ Some(Gesture::Swipe(_)) = finger.gesture(px_per_mm) {
            for (other, _) in self.down.values_mut() {
                let apart = (other.start - finger.start).abs();
                let is_near = apart.x.max(apart.y) as f32 <= HAND_MM * px_per_mm;
                other.idle |= is_near && Finger { phase, ..*other }.gesture(px_per_mm) == swipe;
            }
        }
        if matches!(phase, Phase::Up | Phase::Cancel) {
            self.down.remove(&id);
        }
        Some(finger)
    }

    /// Removes the `chosen` contacts, and returns their `Cancel` events.
    pub fn cancel(&mut self, chosen: impl Fn(ContactId) -> bool) -> Vec<Finger> {
        let (phase, mut gone) = (Phase::Cancel, Vec::new());
        self.down.retain(|&contact, &mut (finger, _)| {
            gone.extend(chosen(contact).then_some(Finger { phase, ..finger }));
            !chosen(contact)
        });
        gone
    }
}
