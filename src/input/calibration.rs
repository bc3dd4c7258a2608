//! Tapping the crosses: from where the touchscreen felt them to a transform.

use super::DeviceId;
use super::screen::ScreenGeometry;
use super::transform::{Transform, Xy, distance};
use crate::Millis;
use crate::gfx::Point;

/// Places are fractions of the panel, so a turn of the picture does not disturb them.
const CROSSES: [Xy; 4] = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];
/// Off every axis of symmetry, so that a mirrored or swapped answer misses it.
const CHECK: Xy = [0.62, 0.44];
/// How far the check may be missed.
const TOLERANCE_MM: f64 = 4.0;
const PATIENCE: Millis = 20_000;
const ATTEMPTS: u32 = 3;

/// Where tapping the crosses stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Calibrating {
    /// Waiting for a tap on this cross, number `step` (from 0) of `steps`. `again` tells that
    /// the last attempt failed its check.
    Cross {
        at: Point,
        step: u32,
        steps: u32,
        again: bool,
    },
    /// Solved; a tap on this target confirms it.
    Check { at: Point },
    /// In force, and part of the `Learned`.
    Done,
    /// Left unconfirmed: the old calibration is back.
    Reverted,
}

enum Stage {
    /// Holds the raw places of the crosses that have been tapped.
    Crosses(Vec<Xy>),
    Check(Transform),
    Done,
    Reverted,
}

pub(super) struct Calibration {
    stage: Stage,
    /// Whose tap came last, and its raw place. The pointer is no device.
    last_tap: Option<(Option<DeviceId>, Xy)>,
    failures: u32,
    give_up_at: Millis,
}

impl Calibration {
    pub fn new(now: Millis) -> Self {
        Self {
            stage: Stage::Crosses(Vec::new()),
            last_tap: None,
            failures: 0,
            give_up_at: now.saturating_add(PATIENCE),
        }
    }

    pub fn state(&self, screen: &ScreenGeometry) -> Calibrating {
        let seen = |place| screen.picture_pixel(screen.pixels(place));
        match &self.stage {
            Stage::Crosses(taps) => Calibrating::Cross {
                at: seen(CROSSES[taps.len()]),
                step: taps.len() as u32,
                steps: CROSSES.len() as u32,
                again: self.failures > 0,
            },
            Stage::Check(_) => Calibrating::Check { at: seen(CHECK) },
            Stage::Done => Calibrating::Done,
            Stage::Reverted => Calibrating::Reverted,
        }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.stage, Stage::Crosses(_) | Stage::Check(_))
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.is_running().then_some(self.give_up_at)
    }

    pub fn tick(&mut self, now: Millis) {
        if self.deadline().is_some_and(|due| due <= now) {
            self.stage = Stage::Reverted;
        }
    }

    pub fn unplug(&mut self, id: DeviceId) {
        if self.is_running() && self.last_tap.is_some_and(|(by, _)| by == Some(id)) {
            self.stage = Stage::Reverted;
        }
    }

    /// The tap that confirms the calibration returns it.
    pub fn tap(
        &mut self,
        by: Option<DeviceId>,
        raw: Xy,
        screen: &ScreenGeometry,
        now: Millis,
    ) -> Option<Transform> {
        if let Some((owner, last)) = self.last_tap
            && (owner != by || is_same_press(last, raw))
        {
            return None;
        }
        self.last_tap = Some((by, raw));
        self.give_up_at = now.saturating_add(PATIENCE);
        let miss = |solved: &Transform, raw, place| {
            distance(screen.pixels(solved.apply(raw)), screen.pixels(place))
        };
        let tolerance = screen.mm(TOLERANCE_MM).max(screen.shorter_side() / 20.0);
        match &mut self.stage {
            Stage::Crosses(taps) => {
                taps.push(raw);
                if taps.len() < CROSSES.len() {
                    return None;
                }
                // A fit spreads one bad tap's error over all four, so each gets less room.
                let fits = |solved: &Transform| {
                    (taps.iter().zip(CROSSES))
                        .all(|(&raw, cross)| miss(solved, raw, cross) <= tolerance / 2.0)
                };
                match Transform::fit(taps, &CROSSES).filter(fits) {
                    Some(solved) => self.stage = Stage::Check(solved),
                    None => self.fail(),
                }
            }
            &mut Stage::Check(solved) if miss(&solved, raw, CHECK) <= tolerance => {
                self.stage = Stage::Done;
                return Some(solved);
            }
            Stage::Check(_) => self.fail(),
            Stage::Done | Stage::Reverted => {}
        }
        None
    }

    fn fail(&mut self) {
        self.failures += 1;
        self.last_tap = None;
        self.stage = match self.failures {
            ATTEMPTS.. => Stage::Reverted,
            _ => Stage::Crosses(Vec::new()),
        };
    }
}

/// A press that breaks up, or a double tap, must not answer the next cross too. The declared
/// range may be a lie, so nearness is judged by the size of the values themselves.
fn is_same_press(last: Xy, raw: Xy) -> bool {
    distance(last, raw) < (distance(last, [0.0; 2]) / 32.0).max(20.0)
}
