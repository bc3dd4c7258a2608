//! Reads and replaces a document's files, in an order that is safe in a power cut.
//!
//! A file is renamed to `NAME.json` or `NAME.json.bak` only after its contents are synced.
//! At every moment, one of these two files holds the last save.

use std::io::{self, ErrorKind};

use super::disk::Disk;
use super::error::SaveError;
use super::format::{self, DecodeError, Document, LIMIT};

/// Every file is first written under this name. It is never read.
const DRAFT: &str = "draft.tmp";

/// How many files are kept aside under one name. After that, a new one replaces the last.
pub const KEPT_ASIDE: u32 = 5;

/// A problem with a save that the player should be told about, once. The log has the details.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A damaged save was kept aside, and the last good one is in use.
    Restored,
    /// A damaged save was kept aside, and there was no good one.
    Damaged,
    /// A newer fbarcade wrote the save. It is left alone, so nothing is saved.
    Newer,
}

/// The result of trying `NAME.json` and then its backup, until one is good.
struct Scan<T> {
    good: Option<GoodFile<T>>,
    /// The name of each damaged file, and what is wrong with it.
    damaged: Vec<(String, String)>,
}

struct GoodFile<T> {
    content: T,
    is_backup: bool,
}

pub struct SaveFile {
    name: &'static str,
    check: fn(&[u8]) -> Result<(), DecodeError>,
    /// The CRC of the file that was loaded or written last. No other good file is overwritten.
    last_crc: Option<u32>,
}

impl SaveFile {
    pub fn of<D: Document>() -> Self {
        SaveFile {
            name: D::NAME,
            check: |bytes| format::decode::<D>(bytes).map(drop),
            last_crc: None,
        }
    }

    /// Reads the document and changes nothing on the disk.
    pub fn peek<D: Document>(&self, disk: &mut dyn Disk) -> Option<D> {
        Some(self.scan(disk, format::decode).ok()?.good?.content)
    }

    pub fn load<D: Document>(
        &mut self,
        disk: &mut dyn Disk,
    ) -> Result<(Option<D>, Option<Notice>), SaveError> {
        let decode = |bytes: &[u8]| Ok((format::decode(bytes)?, crc32fast::hash(bytes)));
        let Scan { good, damaged } = self.scan(disk, decode)?;
        let (document, crc) = good.map(|good| good.content).unzip();
        self.last_crc = crc;
        if damaged.is_empty() {
            return Ok((document, None));
        }
        // If this fails, `replace` tries again before it writes.
        if let Err(error) = disk.lock().and_then(|()| self.move_aside(disk, &damaged)) {
            for (name, cause) in &damaged {
                let path = disk.path().join(name);
                let path = path.display();
                log::warn!("{path} is damaged ({cause}), and cannot be moved aside: {error}");
            }
        }
        let notice = match document {
            Some(_) => Notice::Restored,
            None => Notice::Damaged,
        };
        Ok((document, Some(notice)))
    }

    /// Checks the existing files first, because they can change while the kiosk runs.
    pub fn replace(&mut self, disk: &mut dyn Disk, text: &str) -> Result<(), SaveError> {
        if text.len() as u64 > LIMIT {
            return Err(io::Error::from(ErrorKind::FileTooLarge).into());
        }
        disk.lock()?;
        let is_ours = |bytes: &[u8]| match self.last_crc == Some(crc32fast::hash(bytes)) {
            true => Ok(true),
            false => (self.check)(bytes).map(|()| false),
        };
        let Scan { good, damaged } = self.scan(disk, is_ours)?;
        let [main, backup] = self.names();
        match &good {
            Some(good) if good.is_backup && self.last_crc.is_none() => {
                return Err(SaveError::Foreign(backup));
            }
            Some(good) if !good.is_backup && !good.content => return Err(SaveError::Foreign(main)),
            _ => {}
        }
        self.move_aside(disk, &damaged)?;

        let crc = Some(crc32fast::hash(text.as_bytes()));
        write_draft(disk, text)?;
        match good {
            Some(good) if good.is_backup => {}
            Some(_) => disk.rename(&main, &backup)?,
            // The first save is written twice, so that it has a backup too.
            None => {
                disk.rename(DRAFT, &backup)?;
                self.last_crc = crc;
                write_draft(disk, text)?;
            }
        }
        disk.rename(DRAFT, &main)?;
        self.last_crc = crc;
        Ok(disk.sync_folder()?)
    }

    fn names(&self) -> [String; 2] {
        [".json", ".json.bak"].map(|ending| self.name.to_owned() + ending)
    }

    fn scan<T>(
        &self,
        disk: &mut dyn Disk,
        decode: impl Fn(&[u8]) -> Result<T, DecodeError>,
    ) -> Result<Scan<T>, SaveError> {
        let mut damaged = Vec::new();
        for (name, is_backup) in self.names().into_iter().zip([false, true]) {
            let decoded = match disk.read(&name, LIMIT + 1) {
                Ok(bytes) => decode(&bytes),
                Err(error) => match error.kind() {
                    ErrorKind::NotFound | ErrorKind::NotADirectory => continue,
                    ErrorKind::InvalidData => Err(DecodeError::Damaged("it is not a file".into())),
                    _ => return Err(SaveError::Unreadable(name, error)),
                },
            };
            match decoded {
                Ok(content) => {
                    let good = Some(GoodFile { content, is_backup });
                    return Ok(Scan { good, damaged });
                }
                Err(DecodeError::Damaged(cause)) => damaged.push((name, cause)),
                Err(DecodeError::Newer) => return Err(SaveError::Newer(name)),
            }
        }
        Ok(Scan {
            good: None,
            damaged,
        })
    }

    /// Moves the backup first. If only the last name is left, the newer file then keeps it.
    fn move_aside(&self, disk: &mut dyn Disk, damaged: &[(String, String)]) -> io::Result<()> {
        for (name, cause) in damaged.iter().rev() {
            let aside = aside_name(disk, self.name, None);
            disk.rename(name, &aside)?;
            disk.sync_folder()?;
            let path = disk.path().join(name);
            log::warn!("{} is damaged ({cause}): kept as {aside}", path.display());
        }
        Ok(())
    }
}

/// Writes `text` as `LABEL.damaged-N`. The same text is not kept twice.
pub fn keep_aside(disk: &mut dyn Disk, label: &str, text: &str) -> Result<(), SaveError> {
    disk.lock()?;
    let aside = aside_name(disk, label, Some(text));
    write_draft(disk, text)?;
    disk.rename(DRAFT, &aside)?;
    disk.sync_folder()?;
    let path = disk.path().join(aside);
    log::warn!("a game that cannot be opened is kept as {}", path.display());
    Ok(())
}

/// The first name that is free or already holds `text`, or else the last name.
fn aside_name(disk: &mut dyn Disk, label: &str, text: Option<&str>) -> String {
    let numbered = |number| format!("{label}.damaged-{number}");
    let limit = text.map_or(0, |text| text.len() as u64 + 1);
    let is_free = |name: &String| match disk.read(name, limit) {
        Ok(bytes) => Some(&bytes[..]) == text.map(str::as_bytes),
        Err(error) => error.kind() == ErrorKind::NotFound,
    };
    ((1..KEPT_ASIDE).map(numbered).find(is_free)).unwrap_or_else(|| numbered(KEPT_ASIDE))
}

fn write_draft(disk: &mut dyn Disk, text: &str) -> io::Result<()> {
    // Never write into an old draft: after a power cut it can be a second link to a good save.
    let created = match disk.create(DRAFT, text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            disk.remove(DRAFT)?;
            disk.create(DRAFT, text.as_bytes())
        }
        created => created,
    };
    created.and_then(|()| disk.sync_file()).inspect_err(|_| {
        // Free the space, as the disk may be full.
        let _ = disk.remove(DRAFT);
    })
}
