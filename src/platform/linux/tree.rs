//! Reading `/sys` and `/dev`, where anything may be absent or vanish at any moment.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// A device file. One that is made again under the same name is another node.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub path: PathBuf,
    inode: u64,
}

impl Node {
    pub fn at(path: &Path) -> std::io::Result<Node> {
        Ok(Node {
            path: path.to_owned(),
            inode: fs::metadata(path)?.ino(),
        })
    }
}

/// The nodes called `prefix` and a number, in the order of their numbers.
pub fn numbered_nodes(folder: &Path, prefix: &str) -> Vec<Node> {
    let number = |path: &Path| file_name(path).strip_prefix(prefix)?.parse::<u32>().ok();
    let mut paths: Vec<_> = entries(folder).filter(|at| number(at).is_some()).collect();
    paths.sort_by_key(|path| number(path));
    paths.iter().flat_map(|path| Node::at(path)).collect()
}

pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let listing = fs::read_dir(folder).into_iter().flatten();
    listing.flatten().map(|entry| entry.path())
}

pub fn file_name(path: &Path) -> &str {
    let name = path.file_name().and_then(|name| name.to_str());
    name.unwrap_or_default()
}

/// A sysfs attribute, or nothing.
pub fn attribute(path: &Path) -> String {
    let bytes = fs::read(path).unwrap_or_default();
    String::from_utf8_lossy(&bytes).trim().to_owned()
}

/// The name of what a sysfs link such as `driver` points to, or nothing.
pub fn link_name(path: &Path) -> String {
    file_name(&fs::read_link(path).unwrap_or_default()).to_owned()
}

/// A root folder for tests to fill.
#[cfg(test)]
pub struct FakeTree(tempfile::TempDir);

#[cfg(test)]
impl FakeTree {
    pub fn new() -> Self {
        FakeTree(tempfile::tempdir().unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    fn place(&self, path: &str) -> PathBuf {
        let path = self.root().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn file(&self, path: &str, line: &str) -> PathBuf {
        let path = self.place(path);
        fs::write(&path, format!("{line}\n")).unwrap();
        path
    }

    pub fn link(&self, path: &str, target: &str) {
        std::os::unix::fs::symlink(self.root().join(target), self.place(path)).unwrap();
    }

    /// `/dev/fbN` and its sysfs folder, on a device of that bus with that driver.
    pub fn screen(&self, number: u32, name: &str, bus: &str, driver: &str) -> PathBuf {
        let class = format!("sys/class/graphics/fb{number}");
        let device = format!("sys/devices/display{number}");
        self.file(&format!("{class}/name"), name);
        self.link(&format!("{class}/device"), &device);
        self.link(&format!("{device}/subsystem"), &format!("sys/bus/{bus}"));
        self.link(
            &format!("{device}/driver"),
            &format!("sys/drivers/{driver}"),
        );
        self.file(&format!("dev/fb{number}"), "")
    }

    pub fn connector(&self, screen: u32, name: &str, status: &str) {
        let card = format!("sys/devices/display{screen}/drm/card{screen}");
        self.file(&format!("{card}/card{screen}-{name}/status"), status);
    }

    pub fn backlight(&self, name: &str, brightness: u32, max: u32) -> PathBuf {
        let folder = format!("sys/class/backlight/{name}");
        self.file(&format!("{folder}/max_brightness"), &max.to_string());
        self.file(&format!("{folder}/brightness"), &brightness.to_string())
    }
}
