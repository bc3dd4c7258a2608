//! Today's date, on a board whose clock can be trusted.
//!
//! Many boards have no battery-backed clock. Without a network they start at 1970, or at the
//! time of their last shutdown.

use std::path::Path;

use chrono::{Local, NaiveDate};
use nix::libc;

use crate::platform::fs::{entries, read_text};

/// 1 January 2025. A hardware clock that is earlier has lost its power.
const EARLIEST_TIME: i64 = 1_735_689_600;
/// A hardware clock may keep local time, which is at most this far from UTC.
const WIDEST_TIME_ZONE: u64 = 14 * 3600;

/// The local date, or `None` if the clock cannot be trusted.
pub fn today() -> Option<NaiveDate> {
    let now = Local::now();
    let is_right = kernel_is_synchronized() || is_confirmed(Path::new("/"), now.timestamp());
    is_right.then(|| now.date_naive())
}

fn kernel_is_synchronized() -> bool {
    // SAFETY: all zeros is a valid `timex`. Its `modes` is 0, so the call only fills it in.
    let state = unsafe { libc::adjtimex(&mut std::mem::zeroed()) };
    state != -1 && state != libc::TIME_ERROR
}

/// Whether systemd-timesyncd or a hardware clock confirms the time. The service's sandbox
/// forbids `adjtimex`, so there the kernel cannot be asked.
fn is_confirmed(root: &Path, now: i64) -> bool {
    let agrees = |time: i64| time >= EARLIEST_TIME && time.abs_diff(now) <= WIDEST_TIME_ZONE + 60;
    root.join("run/systemd/timesync/synchronized").exists()
        || entries(&root.join("sys/class/rtc")).any(|clock| {
            read_text(&clock.join("since_epoch"))
                .parse()
                .is_ok_and(agrees)
        })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_time_needs_a_synchronization_or_a_hardware_clock_that_agrees() {
        const NOW: i64 = 1_800_000_000;
        let confirms = |file: &str, time: i64, now| {
            let root = tempfile::tempdir().unwrap();
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{time}\n")).unwrap();
            is_confirmed(root.path(), now)
        };
        let clock = "sys/class/rtc/rtc1/since_epoch";
        assert!(confirms(clock, NOW, NOW) && confirms(clock, NOW + 8 * 3600, NOW));
        assert!(!confirms(clock, 40, 40), "a clock with no battery");
        assert!(
            !confirms(clock, NOW, NOW - 86_400),
            "a system that did not read its clock"
        );
        assert!(confirms("run/systemd/timesync/synchronized", 0, NOW));
        assert!(!confirms("run/other", NOW, NOW));
    }
}
