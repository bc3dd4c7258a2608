//! How the panel is mounted, according to the kernel.

use std::path::Path;

use crate::gfx::Rotation;
use crate::platform::fs::read_text;

/// The rotation of the text console. The kernel takes it from the panel's orientation in the
/// device tree or in `video=`, or from `fbcon=rotate:`.
pub fn of_console(root: &Path) -> Rotation {
    quarter_turns(&read_text(&root.join("sys/class/graphics/fbcon/rotate")))
}

/// The rotation in `fbcon=rotate:`, for a display on which the console has not started.
pub fn of_command_line(root: &Path) -> Rotation {
    let line = read_text(&root.join("proc/cmdline"));
    let words = line.split_whitespace();
    let options = words.filter_map(|word| word.strip_prefix("fbcon="));
    let mut options = options.flat_map(|list| list.split(',')).rev();
    let last = options.find_map(|option| option.strip_prefix("rotate:"));
    quarter_turns(last.unwrap_or_default())
}

fn quarter_turns(number: &str) -> Rotation {
    let turns: usize = number.parse().unwrap_or(0);
    Rotation::ALL.get(turns).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::linux::fake_root::FakeRoot;

    #[test]
    fn the_kernel_counts_clockwise_quarter_turns() {
        let tree = FakeRoot::new();
        assert_eq!(of_console(tree.root()), Rotation::Deg0);
        tree.file("sys/class/graphics/fbcon/rotate", "3");
        assert_eq!(of_console(tree.root()), Rotation::Deg270);
        for (line, rotation) in [
            ("quiet fbcon=rotate:1", Rotation::Deg90),
            ("fbcon=font:VGA8x8,rotate:2,map:1 quiet", Rotation::Deg180),
            (
                "fbcon=rotate:1 fbcon=rotate:3 fbcon=map:0",
                Rotation::Deg270,
            ),
            ("fbcon=rotate:4", Rotation::Deg0),
            ("myfbcon=rotate:1", Rotation::Deg0),
        ] {
            tree.file("proc/cmdline", line);
            assert_eq!(of_command_line(tree.root()), rotation, "{line}");
        }
    }
}
