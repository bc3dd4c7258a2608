//! A sound card's switches and volumes, through the ioctls of `/dev/snd/controlC*`.

use std::ffi::{CStr, c_long};
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::Path;

const SNDRV_CTL_ELEM_IFACE_MIXER: i32 = 2;
const SNDRV_CTL_ELEM_TYPE_BOOLEAN: i32 = 1;
const SNDRV_CTL_ELEM_TYPE_INTEGER: i32 = 2;
const SNDRV_CTL_ELEM_ACCESS_WRITE: u32 = 1 << 1;

const MAX_CHANNELS: usize = 128;
const MAX_TLV_WORDS: usize = 64;

/// `struct snd_ctl_elem_id`.
#[repr(C)]
#[derive(Clone, Copy)]
struct SndCtlElemId {
    numid: u32,
    iface: i32,
    device: u32,
    subdevice: u32,
    name: [u8; 44],
    index: u32,
}

/// `struct snd_ctl_elem_list`.
#[repr(C)]
struct SndCtlElemList {
    offset: u32,
    space: u32,
    used: u32,
    count: u32,
    pids: *mut SndCtlElemId,
    reserved: [u8; 50],
}

/// `struct snd_ctl_elem_info`, with the `integer` member of its union.
#[repr(C)]
struct SndCtlElemInfo {
    id: SndCtlElemId,
    r#type: i32,
    access: u32,
    count: u32,
    owner: i32,
    min: c_long,
    max: c_long,
    rest_of_union: [u8; 128 - 2 * size_of::<c_long>()],
    reserved: [u8; 64],
}

/// `struct snd_ctl_elem_value`, with the `integer` member of its union.
#[repr(C)]
struct SndCtlElemValue {
    id: SndCtlElemId,
    indirect: u32,
    /// The union also has 64-bit members, which align it on a 32-bit ARM too.
    alignment: [i64; 0],
    value: [c_long; MAX_CHANNELS],
    reserved: [u8; 128],
}

/// `struct snd_ctl_tlv`, with room for its data.
#[repr(C)]
struct SndCtlTlv {
    numid: u32,
    length: u32,
    tlv: [i32; MAX_TLV_WORDS],
}

const _: () = assert!(size_of::<SndCtlElemInfo>() == 272);
const _: () = assert!(size_of::<SndCtlElemValue>() == 200 + 128 * size_of::<c_long>());

mod ioctl {
    use nix::{ioctl_readwrite, ioctl_readwrite_bad, request_code_readwrite};

    ioctl_readwrite!(elem_list, b'U', 0x10, super::SndCtlElemList);
    ioctl_readwrite!(elem_info, b'U', 0x11, super::SndCtlElemInfo);
    ioctl_readwrite!(elem_read, b'U', 0x12, super::SndCtlElemValue);
    ioctl_readwrite!(elem_write, b'U', 0x13, super::SndCtlElemValue);
    // The size in this request is that of the header alone.
    ioctl_readwrite_bad!(
        tlv_read,
        request_code_readwrite!(b'U', 0x1a, 8),
        super::SndCtlTlv
    );
}

/// A switch or a volume of a card's mixer, and its setting. A switch goes from 0 to 1.
#[derive(Clone, Debug, Default)]
pub struct Control {
    pub numid: u32,
    /// Such as "Master Playback Switch".
    pub name: String,
    pub min: c_long,
    pub max: c_long,
    /// One value for each channel.
    pub values: Vec<c_long>,
    /// How its values map to decibels: a type, a length and data. Zeros if the driver does not say.
    pub tlv: Vec<i32>,
}

/// The open control device of one card.
pub struct ControlDevice(File);

impl ControlDevice {
    pub fn open(path: &Path) -> io::Result<ControlDevice> {
        let file = File::options().read(true).write(true).open(path)?;
        Ok(ControlDevice(file))
    }

    /// The switches and volumes that can be set. One that cannot be read is left out.
    pub fn controls(&self) -> io::Result<Vec<Control>> {
        // SAFETY: zeros are valid for both structures. The first call only counts the controls,
        // and the second writes at most `space` ids, for which `ids` has room.
        let mut ids = unsafe {
            let mut list: SndCtlElemList = std::mem::zeroed();
            ioctl::elem_list(self.0.as_raw_fd(), &mut list)?;
            let mut ids = vec![std::mem::zeroed(); list.count as usize];
            (list.space, list.pids) = (list.count, ids.as_mut_ptr());
            ioctl::elem_list(self.0.as_raw_fd(), &mut list)?;
            ids.truncate(list.used as usize);
            ids
        };
        ids.retain(|id: &SndCtlElemId| id.iface == SNDRV_CTL_ELEM_IFACE_MIXER);
        Ok(ids.into_iter().filter_map(|id| self.read(id)).collect())
    }

    fn read(&self, id: SndCtlElemId) -> Option<Control> {
        // SAFETY: the structures hold only numbers.
        let (mut info, mut value, mut scale): (SndCtlElemInfo, SndCtlElemValue, SndCtlTlv) =
            unsafe { std::mem::zeroed() };
        (info.id, value.id) = (id, id);
        (scale.numid, scale.length) = (id.numid, size_of_val(&scale.tlv) as u32);
        // SAFETY: the structure has the kernel's layout.
        unsafe { ioctl::elem_info(self.0.as_raw_fd(), &mut info) }.ok()?;
        let (min, max) = match info.r#type {
            _ if info.access & SNDRV_CTL_ELEM_ACCESS_WRITE == 0 => return None,
            SNDRV_CTL_ELEM_TYPE_BOOLEAN => (0, 1),
            SNDRV_CTL_ELEM_TYPE_INTEGER => (info.min, info.max),
            _ => return None,
        };
        // SAFETY: both have the kernel's layout, and it writes at most `length` bytes of a scale.
        unsafe {
            ioctl::elem_read(self.0.as_raw_fd(), &mut value).ok()?;
            _ = ioctl::tlv_read(self.0.as_raw_fd(), &mut scale);
        }
        let name = CStr::from_bytes_until_nul(&id.name).ok()?;
        Some(Control {
            numid: id.numid,
            name: name.to_string_lossy().into_owned(),
            min,
            max,
            values: value.value.get(..info.count as usize)?.to_vec(),
            tlv: scale.tlv.to_vec(),
        })
    }

    /// Gives every channel of the control this level.
    pub fn set(&self, control: &Control, level: c_long) -> io::Result<()> {
        // SAFETY: the structure holds only numbers.
        let mut value: SndCtlElemValue = unsafe { std::mem::zeroed() };
        value.id.numid = control.numid;
        value.value[..control.values.len()].fill(level);
        // SAFETY: the structure has the kernel's layout.
        unsafe { ioctl::elem_write(self.0.as_raw_fd(), &mut value) }?;
        Ok(())
    }
}
