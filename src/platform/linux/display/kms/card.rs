//! One open DRM device.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::Path;

use anyhow::Context;
use drm::buffer::{Buffer as _, DrmFourcc};
use drm::control::dumbbuffer::{DumbBuffer, DumbMapping};
use drm::control::{Device as _, ResourceHandle, connector, crtc, framebuffer, property};
use drm::{Device as _, DriverCapability};

use crate::gfx::{Panel, PixelFormat, Size};
use crate::platform::linux::display::output::open_device;

const DRM_MAJOR: u32 = 226;

/// An open DRM device. The first program to open it is its master, which alone may set modes.
pub struct Card(File);

impl AsFd for Card {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl drm::Device for Card {}
impl drm::control::Device for Card {}

/// A dumb buffer that the display can show.
pub struct MappedBuffer {
    pub framebuffer: framebuffer::Handle,
    pub pixels: DumbMapping<'static>,
    pub panel: Panel,
}

impl Card {
    pub fn open(path: &Path) -> anyhow::Result<Card> {
        open_device(path, DRM_MAJOR, "a DRM card").map(Card)
    }

    /// No call asks this directly, but only the master may authenticate a client, itself included.
    pub fn is_master(&self) -> bool {
        #[expect(deprecated, reason = "its successor is only for rendering")]
        let token = self.generate_auth_token();
        token.is_ok_and(|it| self.authenticate_auth_token(it).is_ok())
    }

    /// Asks each connector what is plugged into it. That is slow, and also updates sysfs.
    pub fn connectors(&self) -> io::Result<Vec<connector::Info>> {
        let resources = self.resource_handles()?;
        let probe = |&handle| self.get_connector(handle, true);
        Ok(resources.connectors().iter().flat_map(probe).collect())
    }

    /// Probes the connectors, and returns the one with this name, such as `HDMI-A-1`.
    pub fn connector(&self, name: &str) -> anyhow::Result<connector::Info> {
        let mut all = self.connectors()?.into_iter();
        let found = all.find(|it| it.to_string() == name);
        found.with_context(|| format!("there is no connector {name}"))
    }

    /// The display controller that drives the connector now, or else one that can.
    pub fn crtc_for(&self, connector: &connector::Info) -> Option<crtc::Handle> {
        let resources = self.resource_handles().ok()?;
        let encoder = |handle| self.get_encoder(handle).ok();
        let current = connector.current_encoder().and_then(encoder);
        let encoders = connector.encoders().iter().copied().filter_map(encoder);
        let mut possible = encoders.flat_map(|it| resources.filter_crtcs(it.possible_crtcs()));
        current.and_then(|it| it.crtc()).or_else(|| possible.next())
    }

    /// A property of a connector or a plane, and its value.
    pub fn property(&self, of: impl ResourceHandle, name: &str) -> Option<(property::Handle, u64)> {
        let has_name = |info: property::Info| info.name().to_bytes() == name.as_bytes();
        let mut all = self.get_properties(of).ok()?.into_iter();
        all.find(|&(it, _)| self.get_property(it).is_ok_and(has_name))
    }

    /// A black buffer, of 16 bits if the driver prefers that, as those of SPI panels do.
    pub fn create_buffer(&self, size: Size) -> anyhow::Result<MappedBuffer> {
        let depth = self.get_driver_capability(DriverCapability::DumbPreferredDepth);
        let (fourcc, name, depth, bits) = match depth {
            Ok(16) => (DrmFourcc::Rgb565, "rgb565", 16, 16),
            _ => (DrmFourcc::Xrgb8888, "xrgb8888", 24, 32),
        };
        let mut dumb = self.create_dumb_buffer(size.into(), fourcc, bits)?;
        Ok(MappedBuffer {
            framebuffer: self.add_framebuffer(&dumb, depth, bits)?,
            pixels: self.map(&mut dumb)?,
            panel: Panel {
                size,
                stride: dumb.pitch() as usize,
                format: PixelFormat::named(name).context("unknown pixel format")?,
            },
        })
    }

    fn map(&self, dumb: &mut DumbBuffer) -> io::Result<DumbMapping<'static>> {
        let mapping = self.map_dumb_buffer(dumb)?;
        // SAFETY: the lifetime only marks a borrow of the buffer's handle. The kernel keeps the
        // memory until it is unmapped, and each buffer is mapped once.
        Ok(unsafe { std::mem::transmute::<DumbMapping<'_>, DumbMapping<'static>>(mapping) })
    }
}
