//! Gathers a device's events into whole reports, and leaves out those with a gap.

use super::RawEvent;
use super::codes::{EV_SYN, SYN_DROPPED, SYN_REPORT};

/// Far more events than any report holds: a device that goes past it has lost its way.
const LONGEST: usize = 4096;

pub enum Report {
    Whole(Vec<RawEvent>),
    /// Events were lost, so only the device knows its state.
    Broken,
}

#[derive(Default)]
pub struct Reports {
    events: Vec<RawEvent>,
    broken: bool,
}

impl Reports {
    pub fn push(&mut self, event: RawEvent) -> Option<Report> {
        match (event.kind, event.code) {
            (EV_SYN, SYN_REPORT) => {
                let Self { events, broken } = std::mem::take(self);
                return Some(match broken {
                    true => Report::Broken,
                    false => Report::Whole(events),
                });
            }
            (EV_SYN, SYN_DROPPED) => self.broken = true,
            _ if self.events.len() == LONGEST => self.broken = true,
            _ => self.events.push(event),
        }
        None
    }
}
