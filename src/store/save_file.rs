//! Reads and replaces a document's files, in an order that is safe in a power cut.
//!
//! A file is renamed to `NAME.json` or `NAME.json.bak` only after its contents are synced.
//! At every moment, one of these two files holds the last save.

use std::io::{self, ErrorKind};

use super::aside::{self, Aside, Reason};
use super::disk::Disk;
use super::error::SaveError;
use super::format::{self, DecodeError, Decoded, Document, LIMIT, WrongChecksum};
use super::unknown::UnknownFields;

/// Every file is first written under this name. It is never read.
const DRAFT: &str = "draft.tmp";

/// A problem with a save that the player should be told about, once. The log has the details.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A damaged save was kept aside, and the last good one is in use.
    Restored,
    /// A damaged save was kept aside, and there was no good one.
    Damaged,
    /// A damaged save was kept aside, and all that could be read of it is in use.
    Repaired,
    /// A newer fbarcade wrote the save. It is left alone, so nothing is saved.
    Newer,
    /// The system dropped an update that did not work, and went back to the last good release.
    UpdateDropped,
    /// The system had to make the folder anew, and filled it from its copy.
    FolderRestored,
    /// The system had to make the folder anew, and had no copy.
    FolderLost,
}

/// The result of trying `NAME.json` and then its backup, until one is good.
struct Scan<T> {
    good: Option<GoodFile<T>>,
    /// The name of each damaged file, and what is wrong with it.
    damaged: Vec<(String, String)>,
}

/// The first of the two files that could be decoded.
struct GoodFile<T> {
    bytes: Vec<u8>,
    content: T,
    is_backup: bool,
}

/// A document as it was found on the disk.
#[derive(Default)]
pub struct Loaded<D> {
    pub document: D,
    pub unknown: UnknownFields,
    pub notice: Option<Notice>,
    /// The file as it was, if it had to be repaired.
    pub original: Option<Aside>,
}

/// A document's file and its backup.
pub struct SaveFile {
    name: String,
    check: fn(&[u8]) -> Result<(), DecodeError>,
    /// The CRC of the file that was loaded or written last. No other good file is overwritten.
    last_crc: Option<u32>,
}

impl SaveFile {
    pub fn of<D: Document>(name: &str) -> Self {
        SaveFile {
            name: name.into(),
            check: |bytes| format::decode::<D>(bytes, WrongChecksum::Refuse).map(drop),
            last_crc: None,
        }
    }

    /// Reads the document and changes nothing on the disk.
    pub fn peek<D: Document>(&self, disk: &mut dyn Disk) -> Result<Loaded<D>, SaveError> {
        Ok(self.loaded(self.find(disk)?))
    }

    pub fn load<D: Document>(&mut self, disk: &mut dyn Disk) -> Result<Loaded<D>, SaveError> {
        let scan = self.find(disk)?;
        self.last_crc = scan.good.as_ref().map(|it| crc32fast::hash(&it.bytes));
        // If this fails, `replace` tries again before it writes.
        let damaged = &scan.damaged;
        if !damaged.is_empty()
            && let Err(error) = disk.lock().and_then(|()| self.move_aside(disk, damaged))
        {
            for (name, cause) in damaged {
                let path = disk.path().join(name);
                let path = path.display();
                log::warn!("{path} is damaged ({cause}), and cannot be moved aside: {error}");
            }
        }
        if let Some(good) = &scan.good
            && let Some(first) = good.content.faults.first()
        {
            let path = disk.path().join(&self.names()[usize::from(good.is_backup)]);
            log::warn!("{} is damaged ({first}): the rest is used", path.display());
        }
        Ok(self.loaded(scan))
    }

    /// A file with a wrong checksum is used only if the alternative is to start empty.
    fn find<D: Document>(&self, disk: &mut dyn Disk) -> Result<Scan<Decoded<D>>, SaveError> {
        let decode = |wrong| move |bytes: &[u8]| format::decode(bytes, wrong);
        match self.scan(disk, decode(WrongChecksum::Refuse))? {
            Scan { good: None, .. } => self.scan(disk, decode(WrongChecksum::Accept)),
            found => Ok(found),
        }
    }

    fn loaded<D: Document>(&self, scan: Scan<Decoded<D>>) -> Loaded<D> {
        let has_damage = !scan.damaged.is_empty();
        let mut loaded = Loaded::default();
        let Some(GoodFile { bytes, content, .. }) = scan.good else {
            loaded.notice = has_damage.then_some(Notice::Damaged);
            return loaded;
        };
        let known = serde_json::to_value(&content.document).unwrap_or_default();
        loaded.unknown = UnknownFields::find(content.json, known);
        loaded.document = content.document;
        if content.faults.is_empty() {
            loaded.notice = has_damage.then_some(Notice::Restored);
        } else {
            loaded.notice = Some(Notice::Repaired);
            loaded.original = Some(Aside {
                label: self.name.clone(),
                reason: Reason::Damaged,
                text: String::from_utf8_lossy(&bytes).into(),
            });
        }
        loaded
    }

    /// Checks the existing files first, because they can change while the kiosk runs.
    pub fn replace(&mut self, disk: &mut dyn Disk, text: &str) -> Result<(), SaveError> {
        if text.len() as u64 > LIMIT {
            return Err(io::Error::from(ErrorKind::FileTooLarge).into());
        }
        disk.lock()?;
        let is_ours = |bytes: &[u8]| {
            if self.last_crc == Some(crc32fast::hash(bytes)) {
                Ok(true)
            } else {
                (self.check)(bytes).map(|()| false)
            }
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
        if good.as_ref().is_none_or(|good| good.is_backup) {
            // A crash may have come between moving a file aside and syncing. Until that move is
            // durable, a new file with the old name could overwrite it.
            disk.sync_folder()?;
        }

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
        [".json", ".json.bak"].map(|ending| self.name.clone() + ending)
    }

    fn scan<T>(
        &self,
        disk: &mut dyn Disk,
        decode: impl Fn(&[u8]) -> Result<T, DecodeError>,
    ) -> Result<Scan<T>, SaveError> {
        let (mut good, mut damaged) = (None, Vec::new());
        for (name, is_backup) in self.names().into_iter().zip([false, true]) {
            let decoded = match disk.read(&name, LIMIT + 1) {
                Ok(bytes) => decode(&bytes).map(|content| GoodFile {
                    bytes,
                    content,
                    is_backup,
                }),
                Err(error) => match error.kind() {
                    ErrorKind::NotFound | ErrorKind::NotADirectory => continue,
                    ErrorKind::InvalidData => Err(DecodeError::Damaged("it is not a file".into())),
                    _ => return Err(SaveError::Unreadable(name, error)),
                },
            };
            match decoded {
                Ok(file) => {
                    good = Some(file);
                    break;
                }
                Err(DecodeError::Damaged(cause)) => damaged.push((name, cause)),
                Err(DecodeError::Newer) => return Err(SaveError::Newer(name)),
            }
        }
        Ok(Scan { good, damaged })
    }

    /// The backup is moved first. If both files must share one name, the newer one then survives.
    fn move_aside(&self, disk: &mut dyn Disk, damaged: &[(String, String)]) -> io::Result<()> {
        for (name, cause) in damaged.iter().rev() {
            let aside = aside::choose_name(disk, &self.name, Reason::Damaged, None);
            disk.rename(name, &aside)?;
            disk.sync_folder()?;
            let path = disk.path().join(name);
            log::warn!("{} is damaged ({cause}): kept as {aside}", path.display());
        }
        Ok(())
    }
}

pub fn write_aside(disk: &mut dyn Disk, copy: &Aside) -> Result<(), SaveError> {
    disk.lock()?;
    let name = aside::choose_name(disk, &copy.label, copy.reason, Some(&copy.text));
    write_draft(disk, &copy.text)?;
    disk.rename(DRAFT, &name)?;
    disk.sync_folder()?;
    log::info!("a copy is kept as {}", disk.path().join(name).display());
    Ok(())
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
