//! Lists the framebuffers and DRM's connectors, with the player's most likely display first.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::platform::fs::{entries, file_name, read_text};
use crate::platform::linux::sysfs::{Node, link_name, nodes_in_first_of, numbered_nodes};

/// DRM's names for the connectors of panels that are wired to the board.
const PANEL_CONNECTORS: [&str; 5] = ["SPI", "DSI", "DPI", "LVDS", "eDP"];

/// A display with a shorter side than this shows a status, or is a matrix of LEDs.
const SHORTEST_SIDE: u32 = 128;

/// How likely it is that the player looks at a display, with the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DisplayRank {
    SpiPanel,
    WiredPanel,
    Monitor,
    Tiny,
    Unplugged,
}

/// A framebuffer or a DRM connector that the kiosk could draw on.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub node: Node,
    /// The framebuffer's or connector's name, and the name of its driver. Either may be empty.
    pub name: String,
    pub driver: String,
    pub kind: DisplayRank,
    /// Whether it is a connector of a DRM card, and not a framebuffer.
    pub is_connector: bool,
    /// Whether its driver is a DRM driver.
    pub is_drm: bool,
    /// The speed of its bus, if it is an SPI panel.
    pub spi_hertz: Option<u32>,
    /// Its device in sysfs.
    pub device: PathBuf,
}

impl Candidate {
    fn framebuffer(root: &Path, node: Node) -> Candidate {
        let class = class_folder(root, "graphics", &node);
        let device = class.join("device");
        let name = read_text(&class.join("name"));
        let is_tiny = read_text(&class.join("virtual_size"))
            .split(',')
            .any(|side| side.parse().is_ok_and(|side: u32| side < SHORTEST_SIDE));
        // fbtft's panels are called fb_*, and are as slow on a parallel bus as on SPI.
        let is_spi = link_name(&device.join("subsystem")) == "spi" || name.starts_with("fb_");
        Candidate {
            node,
            kind: if is_tiny {
                DisplayRank::Tiny
            } else if is_spi {
                DisplayRank::SpiPanel
            } else {
                rank_by_connectors(&device)
            },
            name,
            driver: link_name(&device.join("driver")),
            spi_hertz: is_spi.then(|| spi_hertz(&device)),
            is_connector: false,
            is_drm: device.join("drm").exists(),
            device,
        }
    }

    /// One for each connector, with the best first. A card that only renders has none.
    fn of_card(root: &Path, card: Node) -> Vec<Candidate> {
        let class = class_folder(root, "drm", &card);
        let device = class.join("device");
        let mut folders: Vec<_> = entries(&class).collect();
        folders.sort();
        let connector = |folder: &PathBuf| {
            Some(Candidate {
                node: card.clone(),
                name: file_name(folder).split_once('-')?.1.to_owned(),
                driver: link_name(&device.join("driver")),
                kind: connector_rank(folder)?,
                is_connector: true,
                is_drm: true,
                spi_hertz: None,
                device: device.clone(),
            })
        };
        let mut connectors = Vec::from_iter(folders.iter().filter_map(connector));
        connectors.sort_by_key(|it| it.kind);
        connectors
    }

    /// The DRM card that it belongs to, if its driver is a DRM driver.
    pub fn card(&self, root: &Path) -> Option<Node> {
        let folder = numbered_nodes(&self.device.join("drm"), "card").pop()?;
        Node::at(&root.join("dev/dri").join(file_name(&folder.path))).ok()
    }

    /// All connectors of that card, with the best first.
    pub fn connectors(&self, root: &Path) -> Vec<Candidate> {
        self.card(root)
            .map_or(Vec::new(), |card| Candidate::of_card(root, card))
    }

    pub fn is_same(&self, other: &Candidate) -> bool {
        self.node == other.node && self.name == other.name
    }

    /// Its path, with its name where it has one.
    pub fn label(&self) -> String {
        match self.name.as_str() {
            "" => self.node.path.display().to_string(),
            name => format!("{} ({name})", self.node.path.display()),
        }
    }

    /// The sizes that a connector offers, such as "1280x720", each once.
    pub fn modes(&self, root: &Path) -> Vec<String> {
        let card = class_folder(root, "drm", &self.node);
        let file = card.join(format!("{}-{}/modes", file_name(&card), self.name));
        let mut modes = Vec::from_iter(read_text(&file).lines().map(String::from));
        modes.dedup();
        modes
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

fn class_folder(root: &Path, class: &str, node: &Node) -> PathBuf {
    let real = node.path.canonicalize().unwrap_or_default();
    root.join("sys/class").join(class).join(file_name(&real))
}

fn rank_by_connectors(device: &Path) -> DisplayRank {
    let connectors = entries(&device.join("drm")).flat_map(|card| entries(&card));
    let ranks = connectors.filter_map(|it| connector_rank(&it));
    ranks.min().unwrap_or(DisplayRank::Monitor)
}

/// `folder` has a name such as `card0-DSI-1`. `None` if it is not a connector for a display.
fn connector_rank(folder: &Path) -> Option<DisplayRank> {
    let kind = file_name(folder).split('-').nth(1)?;
    match read_text(&folder.join("status")).as_str() {
        "" => None,
        _ if kind == "Writeback" => None,
        "disconnected" => Some(DisplayRank::Unplugged),
        _ if PANEL_CONNECTORS.contains(&kind) => Some(DisplayRank::WiredPanel),
        _ => Some(DisplayRank::Monitor),
    }
}

/// Every framebuffer and then every connector, each with the best first.
pub fn all(root: &Path) -> Vec<Candidate> {
    // Roots that descend from Android's have the second folder.
    let framebuffers = nodes_in_first_of(root, &["dev", "dev/graphics"], "fb").into_iter();
    let cards = numbered_nodes(&root.join("dev/dri"), "card").into_iter();
    let mut all: Vec<_> = framebuffers
        .map(|node| Candidate::framebuffer(root, node))
        .chain(cards.flat_map(|card| Candidate::of_card(root, card)))
        .collect();
    all.sort_by_key(|it| (it.is_connector, it.kind));
    all
}

/// The displays that match `wanted`, a path or a name, with the best first. Never empty.
/// Connectors count only if no framebuffer matches.
pub fn choose(root: &Path, wanted: Option<&str>) -> Result<Vec<Candidate>, Missing> {
    let all = all(root);
    let mut chosen: Vec<_> = match wanted {
        None => all.clone(),
        Some(path) if path.contains('/') => at_path(root, Path::new(path)),
        Some(name) => all.iter().filter(|it| it.has_name(name)).cloned().collect(),
    };
    if chosen.iter().any(|it| !it.is_connector) {
        chosen.retain(|it| !it.is_connector);
    }
    if !chosen.is_empty() {
        return Ok(chosen);
    }
    let cause = match wanted {
        Some(wanted) => {
            format!("there is no framebuffer {wanted:?}, and no such DRM card or connector")
        }
        None => "there is no framebuffer (/dev/fb0) and no DRM card (/dev/dri/card0)".to_owned(),
    };
    let choices: Vec<_> = all.iter().map(Candidate::label).collect();
    let fix = match choices.join(", ").as_str() {
        "" => "connect a screen and enable its driver (a dtoverlay= line on a Raspberry Pi), \
               or on a desktop use `fbarcade run --window`"
            .to_owned(),
        choices => format!("set --fb, or `device` under [display], to a path or name of {choices}"),
    };
    Err(Missing { cause, fix })
}

fn at_path(root: &Path, path: &Path) -> Vec<Candidate> {
    let Ok(node) = Node::at(path) else {
        return Vec::new();
    };
    let connectors = Candidate::of_card(root, node.clone());
    if connectors.is_empty() {
        vec![Candidate::framebuffer(root, node)]
    } else {
        connectors
    }
}

/// The error that there is no display to draw on, with its cause and its fix.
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
