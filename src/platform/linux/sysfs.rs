//! Device nodes in `/dev` and links in `/sys`, any of which may be missing or disappear at any moment.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::platform::fs::{entries, file_name};

/// A device file. If it is removed and created again, it has a new inode and compares unequal.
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

/// The numbered nodes of the first of these folders that has any.
pub fn nodes_in_first_of(root: &Path, folders: &[&str], prefix: &str) -> Vec<Node> {
    let mut lists = folders
        .iter()
        .map(|it| numbered_nodes(&root.join(it), prefix));
    lists.find(|nodes| !nodes.is_empty()).unwrap_or_default()
}

/// The name of what a sysfs link such as `driver` points to. Empty if there is no link.
pub fn link_name(path: &Path) -> String {
    file_name(&fs::read_link(path).unwrap_or_default()).to_owned()
}
