//! Measures how long a tap can seem to last, on a device that reports releases late.

use crate::Millis;
use crate::input::DeviceInfo;
use crate::input::class::DeviceClass;

/// The kernel releases a remote control's key up to 550 ms late.
const REMOTE: Millis = 600;
/// No device tree polls its keys more slowly than this.
const SLOWEST_POLL: Millis = 300;
/// Polling that is quicker than this makes no difference.
const QUICKEST_POLL: Millis = 60;
/// How long a finger stays on a key that it taps.
const TAP: Millis = 150;
/// How much a kernel timer wavers.
const WAVER: Millis = 10;

/// Estimates how late a device's releases come. Polled keys change only at a poll, so the period
/// of the polling is at most the shortest time between two changes.
pub struct Lag {
    remote: bool,
    wired: bool,
    /// Its driver is known to poll.
    polled: bool,
    shortest: Millis,
    /// How many times that shortest time has been seen.
    seen: u32,
    last_change: Option<Millis>,
}

/// Keys that share one analogue input. They are polled, and only one can be down at a time.
pub fn is_ladder(device: &DeviceInfo) -> bool {
    device.name_has(&["adc", "rk29-keypad"]) && device.axes.is_empty()
}

impl Lag {
    pub fn new(device: &DeviceInfo) -> Self {
        Self {
            remote: DeviceClass::of(device) == DeviceClass::Remote,
            wired: device.is_wired(),
            polled: is_ladder(device) || device.name_has(&["polled"]),
            shortest: SLOWEST_POLL,
            seen: 0,
            last_change: None,
        }
    }

    /// Notes that a key went down or up.
    pub fn measure(&mut self, now: Millis) {
        let last = self.last_change.replace(now);
        match last.map(|it| now.saturating_sub(it)) {
            Some(gap) if gap.abs_diff(self.shortest) <= WAVER => {
                self.seen = self.seen.saturating_add(1);
            }
            Some(gap) if gap < self.shortest => (self.shortest, self.seen) = (gap, 1),
            _ => {}
        }
    }

    /// A press that lasts longer than this is really held. 0 for a prompt device.
    pub fn longest_tap(&self) -> Millis {
        // A hand does not tap this slowly and this evenly, so the timing must come from polling.
        let seems_polled = self.wired && self.seen >= 3 && self.shortest > TAP;
        if self.remote {
            REMOTE
        } else if (self.polled || seems_polled) && self.shortest >= QUICKEST_POLL {
            self.shortest + TAP
        } else {
            0
        }
    }
}
