//! A real board: fbdev, evdev, the console and systemd.

use super::Platform;

/// `device` is a framebuffer's path or its driver's name; without it the best one is chosen.
pub fn open(_device: Option<&str>) -> anyhow::Result<Box<dyn Platform>> {
    todo!()
}

/// Whether systemd started us as a service, and not somebody by hand.
pub fn is_service() -> bool {
    std::env::var_os("NOTIFY_SOCKET").is_some()
}
