//! Flips a plane from one buffer to the other.

use std::io;
use std::sync::Arc;

use drm::control::atomic::AtomicModeReq;
use drm::control::{AtomicCommitFlags, Device as _, framebuffer, plane, property};

use super::card::Card;
use crate::gfx::{Point, Rectangle};

const DRM_MODE_ROTATE_0: u64 = 1;

/// `struct drm_mode_rect`. The second corner lies just outside it.
#[repr(C)]
pub struct DrmModeRect {
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
}

impl From<&Rectangle> for DrmModeRect {
    fn from(area: &Rectangle) -> Self {
        let Point { x: x1, y: y1 } = area.top_left;
        let Point { x: x2, y: y2 } = area.top_left + area.size;
        DrmModeRect { x1, y1, x2, y2 }
    }
}

/// The plane that shows our buffers, and its properties.
pub struct Plane {
    card: Arc<Card>,
    handle: plane::Handle,
    fb_id: property::Handle,
    /// Present where the driver has to send or copy each change, as to an SPI or USB panel.
    damage_clips: Option<property::Handle>,
    rotation: Option<property::Handle>,
}

impl Plane {
    /// The plane that shows this framebuffer now.
    pub fn showing(card: Arc<Card>, framebuffer: framebuffer::Handle) -> Option<Plane> {
        let shows_it = |plane: plane::Info| plane.framebuffer() == Some(framebuffer);
        let mut handles = card.plane_handles().ok()?.into_iter();
        let handle = handles.find(|&it| card.get_plane(it).is_ok_and(shows_it))?;
        let property = |name| Some(card.property(handle, name)?.0);
        Some(Plane {
            handle,
            fb_id: property("FB_ID")?,
            damage_clips: property("FB_DAMAGE_CLIPS"),
            rotation: property("rotation"),
            card,
        })
    }

    /// It returns when the display has refreshed. The `clips` are the parts that have changed.
    pub fn flip(&self, framebuffer: framebuffer::Handle, clips: &[DrmModeRect]) -> io::Result<()> {
        let mut request = AtomicModeReq::new();
        let mut set =
            |property, value| request.add_raw_property(self.handle.into(), property, value);
        set(self.fb_id, u32::from(framebuffer).into());
        // The console may have left the plane turned, and our picture is turned already.
        if let Some(rotation) = self.rotation {
            set(rotation, DRM_MODE_ROTATE_0);
        }
        let mut blob = None;
        if let Some(damage_clips) = self.damage_clips {
            let id = self.card.create_property_blob(clips)?.into();
            set(damage_clips, *blob.insert(id));
        }
        self.card
            .atomic_commit(AtomicCommitFlags::empty(), request)?;
        blob.map_or(Ok(()), |id| self.card.destroy_property_blob(id))
    }
}
