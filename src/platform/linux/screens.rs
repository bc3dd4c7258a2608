//! Lists the framebuffers, and ranks them by how likely each is to be the player's screen.

use std::fmt;
use std::path::{Path, PathBuf};

use super::sysfs::{Node, entries, file_name, link_name, numbered_nodes, read_text};

/// DRM's names for the connectors of panels that are wired to the board.
const PANEL_CONNECTORS: [&str; 5] = ["SPI", "DSI", "DPI", "LVDS", "eDP"];

/// A screen with a shorter side than this shows a status, or is a matrix of LEDs.
const SHORTEST_SIDE: u32 = 128;

/// In order of preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    SpiPanel,
    WiredPanel,
    Monitor,
    Tiny,
    Unplugged,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub node: Node,
    /// The framebuffer's name, and the name of its driver. Either may be empty.
    pub name: String,
    pub driver: String,
    pub kind: Kind,
    /// Whether it is emulated over DRM.
    pub is_drm: bool,
    /// The speed of its bus, if it is an SPI panel.
    pub spi_hertz: Option<u32>,
    /// Its device in sysfs.
    pub device: PathBuf,
}

impl Candidate {
    fn describe(root: &Path, node: Node) -> Candidate {
        let real = node.path.canonicalize().unwrap_or_default();
        let class = root.join("sys/class/graphics").join(file_name(&real));
        let device = class.join("device");
        let name = read_text(&class.join("name"));
        let is_tiny = (read_text(&class.join("virtual_size")).split(','))
            .any(|side| side.parse().is_ok_and(|side: u32| side < SHORTEST_SIDE));
        // fbtft's panels are called fb_*, and are as slow on a parallel bus as on SPI.
        let is_spi = link_name(&device.join("subsystem")) == "spi" || name.starts_with("fb_");
        Candidate {
            node,
            kind: match (is_tiny, is_spi) {
                (true, _) => Kind::Tiny,
                (_, true) => Kind::SpiPanel,
                _ => kind_by_connectors(&device),
            },
            name,
            driver: link_name(&device.join("driver")),
            spi_hertz: is_spi.then(|| spi_hertz(&device)),
            is_drm: device.join("drm").exists(),
            device,
        }
    }

    /// Its path, with its name where it has one.
    pub fn label(&self) -> String {
        match self.name.as_str() {
            "" => self.node.path.display().to_string(),
            name => format!("{} ({name})", self.node.path.display()),
        }
    }

    /// Ignores case, and treats `-` and `_` as equal, as the kernel does for module names.
    fn has_name(&self, wanted: &str) -> bool {
        let plain = |name: &str| name.trim().to_lowercase().replace('-', "_");
        [&self.name, &self.driver, file_name(&self.node.path)]
            .into_iter()
            .any(|name| !name.is_empty() && plain(name) == plain(wanted))
    }
}

fn spi_hertz(device: &Path) -> u32 {
    const USUAL: u32 = 32_000_000;
    let cell = std::fs::read(device.join("of_node/spi-max-frequency")).unwrap_or_default();
    let hertz = cell.try_into().map(u32::from_be_bytes);
    hertz.ok().filter(|&hertz| hertz > 0).unwrap_or(USUAL)
}

fn kind_by_connectors(device: &Path) -> Kind {
    let connectors = entries(&device.join("drm")).flat_map(|card| entries(&card));
    let kinds = connectors.filter_map(|connector| {
        // As in card0-DSI-1.
        let kind = file_name(&connector).split('-').nth(1)?;
        match read_text(&connector.join("status")).as_str() {
            "" => None,
            _ if kind == "Writeback" => None,
            "disconnected" => Some(Kind::Unplugged),
            _ if PANEL_CONNECTORS.contains(&kind) => Some(Kind::WiredPanel),
            _ => Some(Kind::Monitor),
        }
    });
    kinds.min().unwrap_or(Kind::Monitor)
}

/// Every framebuffer, the best first.
pub fn all(root: &Path) -> Vec<Candidate> {
    let nodes = numbered_nodes(&root.join("dev"), "fb").into_iter();
    let mut all: Vec<_> = nodes.map(|node| Candidate::describe(root, node)).collect();
    all.sort_by_key(|candidate| candidate.kind);
    all
}

/// The screens that match `wanted`, a path or a name, with the best first. Never empty.
pub fn choose(root: &Path, wanted: Option<&str>) -> Result<Vec<Candidate>, Missing> {
    let all = all(root);
    let chosen: Vec<_> = match wanted {
        None => all.clone(),
        Some(path) if path.contains('/') => (Node::at(Path::new(path)).into_iter())
            .map(|node| Candidate::describe(root, node))
            .collect(),
        Some(name) => (all.iter().filter(|it| it.has_name(name)).cloned()).collect(),
    };
    if !chosen.is_empty() {
        return Ok(chosen);
    }
    let cause = match wanted {
        Some(wanted) => format!("there is no framebuffer {wanted:?}"),
        None => "there is no framebuffer (/dev/fb0, /dev/fb1, ...)".to_owned(),
    };
    let choices: Vec<_> = all.iter().map(Candidate::label).collect();
    let fix = match choices.join(", ").as_str() {
        "" => "connect a screen and enable its driver (a dtoverlay= line on a Raspberry Pi, \
               CONFIG_DRM_FBDEV_EMULATION in a kernel of your own), \
               or on a desktop use `fbarcade run --window`"
            .to_owned(),
        choices => format!("set --fb, or `device` under [display], to a path or name of {choices}"),
    };
    Err(Missing { cause, fix })
}

#[derive(Debug)]
pub struct Missing {
    pub cause: String,
    pub fix: String,
}

impl fmt::Display for Missing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.cause, self.fix)
    }
}

impl std::error::Error for Missing {}

#[cfg(test)]
mod tests;
