//! One open evdev device.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use evdev::raw_stream::RawDevice;
use evdev::{AbsoluteAxisCode, AutoRepeat, EventType, InputEvent, KeyCode, SoundCode};
use nix::fcntl::{FcntlArg, OFlag, fcntl};

use crate::Millis;
use crate::input::{Axis, DeviceInfo, DeviceState, RawEvent};
use crate::platform::fs::{file_name, read_text};
use crate::platform::linux::poller::now;
use crate::platform::linux::sysfs::{Node, nodes_in_first_of};

/// The keys that make logind power the board off.
pub const POWER_KEYS: [KeyCode; 2] = [KeyCode::KEY_POWER, KeyCode::KEY_POWER2];

/// A limit on the multitouch slots that we read. No panel has this many.
const MAX_SLOTS: i32 = 256;

mod ioctl {
    nix::ioctl_read_buf!(eviocgmtslots, b'E', 0x0a, i32);
    nix::ioctl_write_ptr!(eviocsclockid, b'E', 0xa0, i32);
}

pub fn nodes(root: &Path) -> Vec<Node> {
    // An old BusyBox's mdev makes no folder for them.
    nodes_in_first_of(root, &["dev/input", "dev"], "event")
}

/// Where sysfs describes the device at `path`.
pub fn sysfs_folder(root: &Path, path: &Path) -> PathBuf {
    root.join("sys/class/input").join(file_name(path))
}

/// The `LIBINPUT_CALIBRATION_MATRIX` that a udev rule gave the device at `path`.
pub fn udev_matrix(root: &Path, path: &Path) -> Option<[f32; 6]> {
    let number = read_text(&sysfs_folder(root, path).join("dev"));
    let record = read_text(&root.join(format!("run/udev/data/c{number}")));
    let mut lines = record.lines();
    let matrix = lines.find_map(|line| line.strip_prefix("E:LIBINPUT_CALIBRATION_MATRIX="))?;
    let finite = |word: &str| word.parse().ok().filter(|number: &f32| number.is_finite());
    let numbers: Option<Vec<_>> = matrix.split_whitespace().map(finite).collect();
    numbers?.try_into().ok()
}

/// Moves a timestamp of the calendar's clock to ours. If the date has just been set, or a vendor's
/// kernel uses some other clock, the event's age makes no sense, and it counts as new.
fn from_calendar_clock(stamp: SystemTime, calendar_now: SystemTime, now: Millis) -> Millis {
    const OLDEST: u128 = 2000;
    let age = calendar_now.duration_since(stamp).unwrap_or_default();
    let age = age.as_millis();
    now.saturating_sub(if age <= OLDEST { age as Millis } else { 0 })
}

/// An open `/dev/input/event*`, which never blocks.
pub struct InputDevice {
    raw: RawDevice,
    /// False if the kernel has refused `EVIOCSCLOCKID`, and so stamps events with the date.
    pub has_monotonic_clock: bool,
    /// The setting that `stop_repeats` replaced.
    repeat: Option<AutoRepeat>,
}

impl InputDevice {
    pub fn open(path: &Path) -> io::Result<InputDevice> {
        let device = RawDevice::open(path)?;
        fcntl(&device, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        // SAFETY: the kernel reads one `int`.
        let clock =
            unsafe { ioctl::eviocsclockid(device.as_raw_fd(), &nix::libc::CLOCK_MONOTONIC) };
        Ok(InputDevice {
            raw: device,
            has_monotonic_clock: clock.is_ok(),
            repeat: None,
        })
    }

    pub fn describe(&self, udev_matrix: Option<[f32; 6]>) -> io::Result<DeviceInfo> {
        let device = &self.raw;
        let id = device.input_id();
        let serial = device.unique_name().filter(|it| !it.is_empty());
        let unit = serial.or(device.physical_path());
        let axes = device.get_absinfo()?.map(|(code, info)| {
            let axis = Axis {
                min: info.minimum(),
                max: info.maximum(),
                fuzz: info.fuzz(),
                flat: info.flat(),
                resolution: info.resolution(),
                value: info.value(),
            };
            (code.0, axis)
        });
        let keys = device.supported_keys().into_iter().flatten();
        let relative_axes = device.supported_relative_axes().into_iter().flatten();
        let sounds = device.supported_sounds().into_iter().flatten();
        Ok(DeviceInfo {
            name: device.name().unwrap_or_default().to_owned(),
            bus: id.bus_type().0,
            vendor: id.vendor(),
            product: id.product(),
            version: id.version(),
            unit: unit.unwrap_or_default().to_owned(),
            properties: device.properties().iter().map(|code| code.0).collect(),
            keys: keys.map(|code| code.0).collect(),
            keys_down: self.keys_down()?,
            axes: axes.collect(),
            relative_axes: relative_axes.map(|code| code.0).collect(),
            sounds: sounds.map(|code| code.0).collect(),
            udev_matrix,
        })
    }

    /// Calls `each` for a batch of the waiting events. Fails once the device is gone.
    pub fn read(&mut self, mut each: impl FnMut(RawEvent)) -> io::Result<()> {
        let events = match self.raw.fetch_events() {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
            events => events?,
        };
        let (calendar_now, now) = (SystemTime::now(), now());
        for event in events {
            let time = if self.has_monotonic_clock {
                let uptime = event.timestamp().duration_since(UNIX_EPOCH);
                uptime.unwrap_or_default().as_millis() as Millis
            } else {
                from_calendar_clock(event.timestamp(), calendar_now, now)
            };
            each(RawEvent {
                time,
                kind: event.event_type().0,
                code: event.code(),
                value: event.value(),
            });
        }
        Ok(())
    }

    fn keys_down(&self) -> io::Result<BTreeSet<u16>> {
        Ok(self.raw.get_key_state()?.iter().map(|key| key.0).collect())
    }

    /// The current keys and axes. Unread events are older than this state, so they are dropped.
    pub fn state(&mut self) -> io::Result<DeviceState> {
        while self.raw.fetch_events().is_ok_and(|batch| batch.count() > 0) {}
        let mut state = DeviceState {
            keys_down: self.keys_down()?,
            ..DeviceState::default()
        };
        // The axes come in order, so the slot axis is seen before those that have slots.
        let mut slots = 0;
        for (code, info) in self.raw.get_absinfo()? {
            state.axes.insert(code.0, info.value());
            if code == AbsoluteAxisCode::ABS_MT_SLOT {
                slots = info.maximum().clamp(0, MAX_SLOTS - 1) as usize + 1;
            } else if slots > 0 {
                let mut values = vec![0; 1 + slots];
                values[0] = code.0.into();
                // SAFETY: the kernel reads the code, and writes no more than the buffer holds.
                if unsafe { ioctl::eviocgmtslots(self.raw.as_raw_fd(), &mut values) }.is_ok() {
                    state.slots.insert(code.0, values.split_off(1));
                }
            }
        }
        Ok(state)
    }

    /// Takes exclusive use until it is closed. Fails with `EBUSY` if another program has done so.
    pub fn grab(&mut self) -> io::Result<()> {
        self.raw.grab()
    }

    /// Call this before a grab. Otherwise the console misses the release of keys that are down
    /// now, and later treats Ctrl or Alt as held.
    pub fn release_keys(&mut self) {
        let mut keys = self.keys_down().unwrap_or_default();
        keys.retain(|&key| key < KeyCode::BTN_0.0);
        for key in keys {
            self.send(EventType::KEY, key, 0);
        }
    }

    /// Whether it has a power key but is open read-only, so that `forward_key` cannot work.
    pub fn cannot_forward_power_key(&self) -> bool {
        let keys = self.raw.supported_keys();
        let flags = fcntl(&self.raw, FcntlArg::F_GETFL).map(OFlag::from_bits_truncate);
        keys.is_some_and(|keys| POWER_KEYS.iter().any(|&key| keys.contains(key)))
            && !flags.is_ok_and(|flags| flags.contains(OFlag::O_RDWR))
    }

    /// Ends the grab and presses `key` again, so that other programs see it.
    pub fn forward_key(&mut self, key: u16) {
        if self.raw.is_grabbed() && self.raw.ungrab().is_ok() {
            for value in [0, 1, 0] {
                self.send(EventType::KEY, key, value);
            }
        }
    }

    /// Turns the kernel's key repeat off until the device is closed.
    pub fn stop_repeats(&mut self) {
        if self.repeat.is_none()
            && let Some(repeat) = self.raw.get_auto_repeat()
        {
            _ = self.raw.update_auto_repeat(&AutoRepeat {
                period: 0,
                ..repeat
            });
            self.repeat = Some(repeat);
        }
    }

    pub fn is_beeper(&self) -> bool {
        let sounds = self.raw.supported_sounds();
        sounds.is_some_and(|it| it.contains(SoundCode::SND_TONE))
    }

    pub fn beep(&mut self, hertz: u32) {
        if self.is_beeper() {
            let hertz = hertz.min(i16::MAX as u32) as i32;
            self.send(EventType::SOUND, SoundCode::SND_TONE.0, hertz);
        }
    }

    /// Fails only on a device that is read-only or gone, and then there is nothing to be done.
    fn send(&mut self, kind: EventType, code: u16, value: i32) {
        let event = InputEvent::new(kind.0, code, value);
        let report = InputEvent::new(EventType::SYNCHRONIZATION.0, 0, 0);
        _ = self.raw.send_events(&[event, report]);
    }
}

impl Drop for InputDevice {
    fn drop(&mut self) {
        if let Some(repeat) = &self.repeat {
            _ = self.raw.update_auto_repeat(repeat);
        }
    }
}

impl AsFd for InputDevice {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.raw.as_fd()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::linux::fake_root::FakeRoot;

    #[test]
    fn an_event_that_is_stamped_with_the_date_keeps_its_age_unless_the_date_has_jumped() {
        let date = |millis| UNIX_EPOCH + std::time::Duration::from_millis(millis);
        let time = |stamp| from_calendar_clock(date(stamp), date(1_000_000), 5000);
        assert_eq!(
            [999_970, 1_000_000, 9_000_000, 40].map(time),
            [4970, 5000, 5000, 5000]
        );
    }

    #[test]
    fn udevs_matrix_counts_only_when_it_is_six_numbers() {
        let tree = FakeRoot::new();
        let node = tree.file("dev/input/event3", "");
        tree.file("sys/class/input/event3/dev", "13:67");
        assert_eq!(udev_matrix(tree.root(), &node), None);
        let swapped = Some([0.0, -1.0, 1.0, 1.0, 0.0, 0.0]);
        for (text, matrix) in [
            ("0 -1 1 1 0 0", swapped),
            (" 0.0  -1.000 1e0\t1 0 0 ", swapped),
            ("0 -1 1 1 0", None),
            ("0 -1 1 1 0 nan", None),
            ("0 -1 1 1 0 zero", None),
        ] {
            let record = format!("I:1\nE:ID_INPUT=1\nE:LIBINPUT_CALIBRATION_MATRIX={text}\nV:1");
            tree.file("run/udev/data/c13:67", &record);
            assert_eq!(udev_matrix(tree.root(), &node), matrix, "{text}");
        }
    }
}
