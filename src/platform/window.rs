//! A desktop window, with the mouse as a finger.

use super::Platform;
use crate::gfx::Size;

pub fn open(_size: Size) -> anyhow::Result<Box<dyn Platform>> {
    todo!()
}
