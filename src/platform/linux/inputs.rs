//! Every input device, as they come and go.

use std::io::{self, ErrorKind};
use std::os::fd::{AsFd, BorrowedFd};
use std::path::{Path, PathBuf};

use evdev::{EventType, KeyCode};

use super::input_device::{self, InputDevice, POWER_KEYS, udev_matrix};
use super::sleeper::now;
use super::tree::Node;
use crate::Millis;
use crate::input::{DeviceId, RawEvent};
use crate::platform::Event;

/// The longest that saving and ending may take, for the power key to count as their cause.
const ENDING_TIME: Millis = 10_000;

struct Plugged {
    id: DeviceId,
    node: Node,
    matrix: Option<[f32; 6]>,
    /// `None` once it has proved to be of no use.
    device: Option<InputDevice>,
    is_heard: bool,
    owes_state: bool,
}

pub struct Inputs {
    root: PathBuf,
    /// The service powers the board off itself; otherwise that is logind's business.
    passes_on_power_key: bool,
    plugged: Vec<Plugged>,
    last_press: Option<(DeviceId, RawEvent)>,
    next_id: u32,
    has_looked: bool,
}

impl Inputs {
    pub fn new(root: &Path, passes_on_power_key: bool) -> Inputs {
        Inputs {
            root: root.to_owned(),
            passes_on_power_key,
            plugged: Vec::new(),
            last_press: None,
            next_id: 0,
            has_looked: false,
        }
    }

    /// Follows what `/dev/input` holds now. A device whose calibration has changed, as when
    /// udev was slower than we were, is plugged in again.
    pub fn refresh(&mut self, events: &mut Vec<Event>) {
        let mut nodes = input_device::nodes(&self.root);
        self.plugged.retain(|old| {
            let stays =
                nodes.contains(&old.node) && udev_matrix(&self.root, &old.node.path) == old.matrix;
            events.extend((!stays).then_some(Event::Unplugged(old.id)));
            stays
        });
        nodes.retain(|node| self.plugged.iter().all(|old| old.node != *node));
        let mut denied = Vec::new();
        for node in nodes {
            match self.plug(&node) {
                Ok(event) => events.push(event),
                Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                    denied.push(node.path.display().to_string());
                }
                Err(error) => log::debug!("cannot open {}: {error}", node.path.display()),
            }
        }
        // Later on, a refusal only means that udev has yet to set a new node's permissions.
        if !std::mem::replace(&mut self.has_looked, true) && !denied.is_empty() {
            let denied = denied.join(", ");
            log::warn!("no permission to read {denied}: `fbarcade doctor` gives the fix");
        }
    }

    fn plug(&mut self, node: &Node) -> io::Result<Event> {
        let mut device = InputDevice::open(&node.path)?;
        let matrix = udev_matrix(&self.root, &node.path);
        let info = device.describe(matrix)?;
        // A tone outlives a program that was killed in the middle of it.
        device.sound(0);
        let id = DeviceId(self.next_id);
        self.next_id += 1;
        self.plugged.push(Plugged {
            id,
            node: node.clone(),
            matrix,
            device: Some(device),
            is_heard: false,
            owes_state: false,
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
        plugged.is_heard = true;
        if self.passes_on_power_key && device.would_swallow_power_key() {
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
        for plugged in self.plugged.iter_mut().filter(|it| !it.is_heard) {
            plugged.device.take_if(|device| !device.is_beeper());
        }
    }

    pub fn close(&mut self, events: &mut Vec<Event>) {
        self.sound(0);
        events.extend(self.plugged.drain(..).map(|it| Event::Unplugged(it.id)));
    }

    pub fn sources(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        let heard = self.plugged.iter().filter(|it| it.is_heard);
        heard.filter_map(|it| Some(it.device.as_ref()?.as_fd()))
    }

    pub fn read(&mut self, events: &mut Vec<Event>) {
        self.plugged.retain_mut(|plugged| {
            let (true, Some(device)) = (plugged.is_heard, &mut plugged.device) else {
                return true;
            };
            let read = device.read(|event| {
                if (event.kind, event.value) == (EventType::KEY.0, 1) {
                    self.last_press = Some((plugged.id, event));
                }
                events.push(Event::Raw(plugged.id, event));
            });
            events.extend(read.is_err().then_some(Event::Unplugged(plugged.id)));
            read.is_ok()
        });
    }

    pub fn ask_for_state(&mut self, id: DeviceId) {
        for plugged in &mut self.plugged {
            plugged.owes_state |= plugged.id == id;
        }
    }

    /// Gives the states that were asked for. A device that cannot say is gone, as `read` finds.
    pub fn answer(&mut self, events: &mut Vec<Event>) {
        for plugged in &mut self.plugged {
            if std::mem::take(&mut plugged.owes_state)
                && let Some(Ok(state)) = plugged.device.as_mut().map(InputDevice::state)
            {
                events.push(Event::State(plugged.id, state));
            }
        }
    }

    pub fn sound(&mut self, hertz: u32) {
        for device in self.plugged.iter_mut().flat_map(|it| &mut it.device) {
            device.sound(hertz);
        }
    }
}

impl Drop for Inputs {
    /// If the power key is what ended us, logind gets it now that the games are saved.
    fn drop(&mut self) {
        self.sound(0);
        if self.passes_on_power_key
            && let Some((id, press)) = self.last_press
            && POWER_KEYS.contains(&KeyCode(press.code))
            && now() <= press.time + ENDING_TIME
            && let Some(plugged) = self.plugged.iter_mut().find(|it| it.id == id)
            && let Some(device) = &mut plugged.device
        {
            device.pass_on(press.code);
        }
    }
}
