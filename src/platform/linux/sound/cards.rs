//! Finds the sound cards, and ranks them by how likely it is that somebody listens to each.

use std::path::{Path, PathBuf};

use crate::platform::fs::{entries, file_name, read_text};
use crate::platform::linux::sysfs::{Node, link_name, numbered_nodes};

/// How likely it is that somebody listens to a card, with the likeliest first. A card that
/// somebody has added comes before those that came with the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CardRank {
    Usb,
    /// Such as an I²S amplifier.
    Other,
    Hdmi,
    Jack,
    UnpluggedHdmi,
    /// The headphone socket of a gamepad.
    Gamepad,
}

/// A sound card that can play.
#[derive(Debug, PartialEq)]
pub struct Card {
    pub kind: CardRank,
    pub id: String,
    /// What ALSA calls it.
    pub device: String,
    /// Its first playback device.
    pub path: PathBuf,
}

/// The cards that can play, the likeliest first.
pub fn find(root: &Path) -> Vec<Card> {
    let cards = numbered_nodes(&root.join("sys/class/sound"), "card");
    let mut cards: Vec<_> = cards.iter().flat_map(|it| card(root, &it.path)).collect();
    cards.sort_by_key(|card| card.kind);
    cards
}

/// Whether an ALSA name asks for a card, by `CARD=` and its id or number, that is not there.
pub fn is_absent(root: &Path, device: &str) -> bool {
    let mut parts = device.split([':', ',']);
    let wanted = parts.find_map(|part| part.strip_prefix("CARD="));
    wanted.is_some_and(|wanted| folder_of(root, wanted).is_none())
}

/// The id and the control device of the card that an ALSA name such as `plughw:1,0` plays on.
/// `None` for a name that the builder has defined, which could lead anywhere.
pub fn control_device(root: &Path, device: &str) -> Option<(String, Node)> {
    let card = match device.split_once(':') {
        Some((_, arguments)) => match arguments.split_once("CARD=") {
            Some((_, from_card)) => from_card.split(',').next()?,
            None => arguments.split(',').next()?,
        },
        None => ["default", "sysdefault"].contains(&device).then_some("0")?,
    };
    let folder = folder_of(root, card)?;
    let number = file_name(&folder).strip_prefix("card")?;
    let node = Node::at(&root.join(format!("dev/snd/controlC{number}"))).ok()?;
    Some((read_text(&folder.join("id")), node))
}

/// The sysfs folder of the card with this id or number.
fn folder_of(root: &Path, card: &str) -> Option<PathBuf> {
    let card = card.trim_matches('"');
    let cards = numbered_nodes(&root.join("sys/class/sound"), "card");
    let mut folders = cards.into_iter().map(|it| it.path);
    folders.find(|it| it.ends_with(format!("card{card}")) || read_text(&it.join("id")) == card)
}

fn card(root: &Path, folder: &Path) -> Option<Card> {
    let number = file_name(folder).strip_prefix("card")?;
    let playback = |index| (index, root.join(format!("dev/snd/pcmC{number}D{index}p")));
    let (index, path) = (0..32).map(playback).find(|(_, path)| path.exists())?;
    let id = read_text(&folder.join("id"));
    let lower_case = id.to_lowercase();
    let is_named = |words: &[&str]| words.iter().any(|word| lower_case.contains(word));
    let kind = match link_name(&folder.join("device/subsystem")).as_str() {
        _ if is_named(&["loopback", "dummy", "pcsp"]) => return None,
        "usb" if is_named(&["controller"]) => CardRank::Gamepad,
        "usb" => CardRank::Usb,
        _ if is_named(&["hdmi"]) && is_hdmi_unplugged(root) => CardRank::UnpluggedHdmi,
        _ if is_named(&["hdmi"]) => CardRank::Hdmi,
        _ if is_named(&["headphones", "analog", "codec"]) => CardRank::Jack,
        _ => CardRank::Other,
    };
    let device = match kind {
        // A Pi's HDMI takes only IEC958 frames, which the card's own definition makes.
        CardRank::Hdmi | CardRank::UnpluggedHdmi => format!("sysdefault:CARD={id}"),
        // Other cards' definitions add a mixer with a long delay.
        _ => format!("plughw:CARD={id},DEV={index}"),
    };
    Some(Card {
        kind,
        id,
        device,
        path,
    })
}

/// Without DRM there is no telling, and a monitor is likely.
fn is_hdmi_unplugged(root: &Path) -> bool {
    let connectors = entries(&root.join("sys/class/drm"));
    let sockets = Vec::from_iter(connectors.filter(|it| file_name(it).contains("HDMI")));
    let is_empty = |socket: &PathBuf| read_text(&socket.join("status")) == "disconnected";
    !sockets.is_empty() && sockets.iter().all(is_empty)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::linux::fake_root::FakeRoot;

    #[test]
    fn an_alsa_name_leads_to_its_cards_control_device() {
        let tree = FakeRoot::new();
        for (number, id) in [(0, "Headphones"), (1, "Device")] {
            tree.sound_card(number, id, "usb", "0p");
            tree.file(&format!("dev/snd/controlC{number}"), "");
        }
        let id = |device| control_device(tree.root(), device).map(|(id, _)| id);
        for device in ["plughw:CARD=Device,DEV=0", "hw:1,0", "plughw:DEV=0,CARD=1"] {
            assert_eq!(id(device).as_deref(), Some("Device"), "{device}");
        }
        assert_eq!(id("default").as_deref(), Some("Headphones"));
        assert_eq!([id("null"), id("plughw:2")], [None, None]);
    }

    #[test]
    fn an_added_card_beats_a_television_which_beats_the_jack_unless_it_is_unplugged() {
        let tree = FakeRoot::new();
        let devices = || Vec::from_iter(find(tree.root()).into_iter().map(|it| it.device));
        assert_eq!(devices(), [""; 0]);
        tree.sound_card(0, "Headphones", "platform", "0p");
        tree.sound_card(1, "vc4hdmi", "platform", "0p");
        tree.sound_card(2, "Loopback", "platform", "0p");
        tree.sound_card(3, "Webcam", "usb", "0c");
        let (jack, hdmi) = ("plughw:CARD=Headphones,DEV=0", "sysdefault:CARD=vc4hdmi");
        assert_eq!(devices(), [hdmi, jack]);
        tree.file("sys/class/drm/card0-HDMI-A-1/status", "disconnected");
        assert_eq!(devices(), [jack, hdmi]);
        tree.file("sys/class/drm/card0-HDMI-A-2/status", "connected");
        tree.sound_card(4, "Controller", "usb", "0p");
        tree.sound_card(5, "MAX98357A", "platform", "1p");
        tree.sound_card(10, "Device", "usb", "0p");
        let expected = [
            "plughw:CARD=Device,DEV=0",
            "plughw:CARD=MAX98357A,DEV=1",
            hdmi,
            jack,
            "plughw:CARD=Controller,DEV=0",
        ];
        assert_eq!(devices(), expected);
    }
}
