//! All input devices, including those that are plugged in or removed later.

pub mod device;
mod wake_source;

use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

use evdev::{EventType, KeyCode};
use nix::libc::{ENODEV, ENOENT, ENXIO};

use self::device::{InputDevice, POWER_KEYS, udev_matrix};
use self::wake_source::WakeSource;
use crate::Millis;
use crate::input::{DeviceId, RawEvent};
use crate::platform::Event;
use crate::platform::linux::poller::now;
use crate::platform::linux::sysfs::Node;

/// A power key that was pressed at most this long before the exit counts as its cause.
const MAX_EXIT_TIME: Millis = 10_000;

/// A device that has been reported to the loop.
struct Plugged {
    id: DeviceId,
    node: Node,
    matrix: Option<[f32; 6]>,
    /// `None` after an unused device has been closed.
    device: Option<InputDevice>,
    is_listening: bool,
    wake_source: WakeSource,
}

/// Opens the input devices as they appear, and reads those that the loop has asked for.
pub struct Inputs {
    /// True when started by hand: logind then powers the board off, not our service.
    forwards_power_key: bool,
    plugged: Vec<Plugged>,
    /// Devices whose failure has been logged.
    unusable: Vec<Node>,
    last_press: Option<(DeviceId, RawEvent)>,
    next_id: u32,
    has_scanned: bool,
}

impl Inputs {
    pub fn new(forwards_power_key: bool) -> Inputs {
        Inputs {
            forwards_power_key,
            plugged: Vec::new(),
            unusable: Vec::new(),
            last_press: None,
            next_id: 0,
            has_scanned: false,
        }
    }

    /// Scans `/dev/input` again. udev may set a calibration after we have opened the device.
    /// Such a device is reported as unplugged and plugged in again.
    pub fn refresh(&mut self, root: &Path, events: &mut Vec<Event>) {
        let mut nodes = device::nodes(root);
        self.plugged.retain(|old| {
            let stays =
                nodes.contains(&old.node) && udev_matrix(root, &old.node.path) == old.matrix;
            events.extend((!stays).then_some(Event::Unplugged(old.id)));
            stays
        });
        nodes.retain(|node| self.plugged.iter().all(|old| old.node != *node));
        let mut denied = Vec::new();
        for node in nodes {
            match self.plug(root, &node) {
                Ok(event) => events.push(event),
                Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                    denied.push(node.path.display().to_string());
                }
                // A root without devtmpfs has nodes for devices that are not there.
                Err(error) if matches!(error.raw_os_error(), Some(ENODEV | ENXIO | ENOENT)) => {}
                Err(_) if self.unusable.contains(&node) => {}
                Err(error) => {
                    log::warn!("cannot use {}: {error}", node.path.display());
                    self.unusable.push(node);
                }
            }
        }
        // Later on, a refusal only means that udev has yet to set a new node's permissions.
        if !std::mem::replace(&mut self.has_scanned, true) && !denied.is_empty() {
            let denied = denied.join(", ");
            log::warn!("no permission to read {denied}: `fbarcade doctor` gives the fix");
        }
    }

    fn plug(&mut self, root: &Path, node: &Node) -> io::Result<Event> {
        let mut device = InputDevice::open(&node.path)?;
        let matrix = udev_matrix(root, &node.path);
        let info = device.describe(matrix)?;
        if !device.has_monotonic_clock {
            let path = node.path.display();
            log::warn!("{path} refuses EVIOCSCLOCKID, so the times of its events are converted");
        }
        // If the last run was killed during a tone, that tone is still playing.
        device.beep(0);
        let id = DeviceId(self.next_id);
        self.next_id += 1;
        self.plugged.push(Plugged {
            id,
            node: node.clone(),
            matrix,
            device: Some(device),
            is_listening: false,
            wake_source: WakeSource::new(&info),
        });
        Ok(Event::Plugged(id, Box::new(info)))
    }

    pub fn listen(&mut self, id: DeviceId) {
        let Some(plugged) = self.plugged.iter_mut().find(|it| it.id == id) else {
            return;
        };
        let Some(device) = &mut plugged.device else {
            return;
        };
        plugged.is_listening = true;
        if self.forwards_power_key && device.cannot_forward_power_key() {
            return;
        }
        device.release_keys();
        if let Err(error) = device.grab() {
            log::warn!(
                "cannot grab {}: {error}. If another program holds it, it stays silent \
                 until that one lets go",
                plugged.node.path.display()
            );
        }
    }

    /// An open accelerometer keeps the kernel sampling it, whether or not anybody reads.
    pub fn close_unused(&mut self) {
        for plugged in self.plugged.iter_mut().filter(|it| !it.is_listening) {
            plugged.device.take_if(|device| !device.is_beeper());
        }
    }

    pub fn close(&mut self, events: &mut Vec<Event>) {
        self.beep(0);
        events.extend(self.plugged.drain(..).map(|it| Event::Unplugged(it.id)));
    }

    pub fn sources(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        let listening = self.plugged.iter().filter(|it| it.is_listening);
        listening.filter_map(|it| Some(it.device.as_ref()?.as_fd()))
    }

    pub fn read(&mut self, events: &mut Vec<Event>) {
        self.plugged.retain_mut(|plugged| {
            let (true, Some(device)) = (plugged.is_listening, &mut plugged.device) else {
                return true;
            };
            let read = device.read(|event| {
                if (event.kind, event.value) == (EventType::KEY.0, 1) {
                    self.last_press = Some((plugged.id, event));
                }
                plugged.wake_source.observe(event);
                events.push(Event::Raw(plugged.id, event));
            });
            events.extend(read.is_err().then_some(Event::Unplugged(plugged.id)));
            read.is_ok()
        });
    }

    /// `None` if the device is gone, which `read` reports.
    pub fn state(&mut self, id: DeviceId) -> Option<Event> {
        Some(Event::State(id, self.device(id)?.state().ok()?))
    }

    pub fn stop_repeats(&mut self, id: DeviceId) {
        if let Some(device) = self.device(id) {
            device.stop_repeats();
        }
    }

    fn device(&mut self, id: DeviceId) -> Option<&mut InputDevice> {
        let plugged = self.plugged.iter_mut().find(|it| it.id == id)?;
        plugged.device.as_mut()
    }

    /// Whether the player could wake a display that is powered down.
    pub fn may_power_down(&self) -> bool {
        let listening = self.plugged.iter().filter(|it| it.is_listening);
        wake_source::may_power_down(&listening.map(|it| it.wake_source).collect::<Vec<_>>())
    }

    pub fn beep(&mut self, hertz: u32) {
        for device in self.plugged.iter_mut().flat_map(|it| &mut it.device) {
            device.beep(hertz);
        }
    }
}

impl Drop for Inputs {
    /// If the power key caused the exit, forwards it to logind. The games are saved by now.
    fn drop(&mut self) {
        self.beep(0);
        if self.forwards_power_key
            && let Some((id, press)) = self.last_press
            && POWER_KEYS.contains(&KeyCode(press.code))
            && now() <= press.time + MAX_EXIT_TIME
            && let Some(device) = self.device(id)
        {
            device.forward_key(press.code);
        }
    }
}
