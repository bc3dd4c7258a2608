//! Groups a device's events into reports, each ended by `SYN_REPORT`.

use super::RawEvent;
use super::codes::{EV_SYN, SYN_DROPPED, SYN_REPORT};

/// Far more events than any real report has. It bounds the memory that a faulty device can use.
const MAX_EVENTS: usize = 4096;

/// The events that a device sent for one moment.
#[derive(Default)]
pub struct Report {
    pub events: Vec<RawEvent>,
    /// Events were lost, so the state must be read from the device instead.
    pub is_broken: bool,
}

impl Report {
    /// Adds an event. If it ends the report, returns the report and starts an empty one.
    pub fn push(&mut self, event: RawEvent) -> Option<Report> {
        match (event.kind, event.code) {
            (EV_SYN, SYN_REPORT) => return Some(std::mem::take(self)),
            (EV_SYN, SYN_DROPPED) => self.is_broken = true,
            _ if self.events.len() == MAX_EVENTS => self.is_broken = true,
            _ => self.events.push(event),
        }
        None
    }
}
