//! Some touch controllers, such as PenMount's, press and release in every report for as long as
//! the finger is down. This holds their release back until the reports stop.

use crate::Millis;
use crate::input::RawEvent;
use crate::input::codes::{ABS_PRESSURE, BTN_LEFT, BTN_TOUCH, EV_ABS, EV_KEY};

/// Several periods of such a controller.
const SILENCE: Millis = 40;

/// Joins a touchscreen's rapid presses and releases into one steady touch.
#[derive(Default)]
pub struct Pulses {
    release: Vec<RawEvent>,
}

impl Pulses {
    /// The report without the releases that follow a press in it.
    pub fn filter(&mut self, report: &[RawEvent]) -> Vec<RawEvent> {
        let mut passed: Vec<RawEvent> = Vec::new();
        for &event in report {
            let same = |other: &RawEvent| (other.kind, other.code) == (event.kind, event.code);
            self.release.retain(|it| !same(it));
            let senses_touch = matches!(
                (event.kind, event.code),
                (EV_KEY, BTN_TOUCH | BTN_LEFT) | (EV_ABS, ABS_PRESSURE)
            );
            let was_pressed = || passed.iter().any(|it| same(it) && it.value > 0);
            if senses_touch && event.value == 0 && was_pressed() {
                self.release.push(event);
            } else {
                passed.push(event);
            }
        }
        passed
    }

    pub fn deadline(&self) -> Option<Millis> {
        Some(self.release.last()?.time.saturating_add(SILENCE))
    }

    /// The release and the time at which it was sent, once it is due.
    pub fn take_release(&mut self, now: Millis) -> Option<(Vec<RawEvent>, Millis)> {
        let sent = self.release.last()?.time;
        (self.deadline()? <= now).then(|| (std::mem::take(&mut self.release), sent))
    }
}
