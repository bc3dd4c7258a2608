//! What the screens know about the input devices.

use std::collections::{BTreeMap, BTreeSet};

use super::Button::{self, Left, Right};
use super::touch::geometry::PanelGeometry;
use super::{Controller, DeviceId};
use crate::Millis;

/// What all the devices of one controller offer together.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ControllerInfo {
    pub buttons: BTreeSet<Button>,
    /// How many keys, axis ends and ways of turning the wizard could bind.
    pub sources: usize,
    /// Left and right cannot be down together.
    pub one_at_a_time: bool,
    /// Its releases come late, so that a tap can last this long. 0 if they do not.
    pub longest_tap: Millis,
}

/// What the devices that are plugged in offer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {
    /// The devices that are read.
    pub(super) devices: BTreeMap<DeviceId, Member>,
    pub(super) controllers: BTreeMap<Controller, ControllerInfo>,
    /// The controller that was pressed last. Before that, the only one if nothing else plays.
    pub in_hand: Option<Controller>,
    pub geometry: PanelGeometry,
    /// Touch has been calibrated, on the device or in the configuration.
    pub is_calibrated: bool,
    pub touchscreen: bool,
    /// A touchscreen can report more than one finger.
    pub multitouch: bool,
    /// A mouse has been used, or there is nothing else to play with.
    pub mouse: bool,
    pub beeper: bool,
    /// Some device has keys, mapped or not.
    pub keys: bool,
    /// This and the fields below describe the controller that was pressed last. Before the
    /// first press, they describe all controllers together.
    pub keyboard: bool,
    pub buttons: BTreeSet<Button>,
    /// It has a start button that is known to exist. A device may declare keys that it lacks.
    pub start: bool,
}

/// A device as a part of a controller.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Member {
    pub controller: Controller,
    pub name: String,
}

impl Controls {
    /// A name that stays the same when the controller is plugged in again or the board restarts.
    pub fn name_of(&self, controller: Controller) -> String {
        let device = |id| self.devices.get(&id).map_or("", |it| &it.name);
        match controller {
            Controller::First => "first".into(),
            Controller::Second => "second".into(),
            Controller::Board => "board".into(),
            Controller::Device(id) => device(id).into(),
            Controller::LetterKeys(id) => format!("letters of {}", device(id)),
            Controller::SecondPlayer(id) => format!("second half of {}", device(id)),
        }
    }

    /// Whether the controller that `name_of` gave this name is there now.
    pub fn has_controller(&self, name: &str) -> bool {
        let built_in = [Controller::First, Controller::Second, Controller::Board];
        built_in.iter().any(|&it| self.name_of(it) == name)
            || self.devices.values().any(|it| name.ends_with(&it.name))
    }

    pub fn is_plugged(&self, id: DeviceId) -> bool {
        self.devices.contains_key(&id)
    }

    /// The controller that a device belongs to.
    pub fn controller_of(&self, id: DeviceId) -> Option<Controller> {
        Some(self.devices.get(&id)?.controller)
    }

    /// For the half of a device, it describes the whole. A script's controllers have nothing.
    pub fn info(&self, controller: Controller) -> Option<&ControllerInfo> {
        self.controllers.get(&match controller {
            Controller::LetterKeys(id) | Controller::SecondPlayer(id) => self.controller_of(id)?,
            whole => whole,
        })
    }

    /// Whether it has enough buttons to work every screen.
    pub fn can_play(&self, controller: Controller) -> bool {
        let steers =
            |it: &ControllerInfo| it.buttons.contains(&Left) && it.buttons.contains(&Right);
        self.info(controller).is_some_and(steers)
    }
}
