//! One document's files, and the order of steps that makes a power cut harmless.
//!
//! A file gets the name `NAME.json` or `NAME.json.bak` only once its contents are durable, and
//! at every instant one of those names holds the last save.

use std::io::{self, ErrorKind};

use super::disk::Disk;
use super::format::{self, Flaw, LIMIT};
use super::trouble::Trouble;
use super::{Document, Notice};

/// The draft of whichever file is being written. It is never read.
const DRAFT: &str = "draft.tmp";

/// How many files are kept aside under one name. The last place goes to the newest.
pub const KEPT_ASIDE: u32 = 5;

/// A document's good file, and the damaged ones that stand before it.
struct Survey<T> {
    good: Option<Good<T>>,
    /// Names and causes.
    damaged: Vec<(String, String)>,
}

struct Good<T> {
    content: T,
    is_backup: bool,
}

pub struct SaveFile {
    name: &'static str,
    check: fn(&[u8]) -> Result<(), Flaw>,
    /// The CRC of the file that was loaded or written last: the only good one we may replace.
    ours: Option<u32>,
}

impl SaveFile {
    pub fn of<D: Document>() -> Self {
        SaveFile {
            name: D::NAME,
            check: |bytes| format::decode::<D>(bytes).map(drop),
            ours: None,
        }
    }

    /// Reads, and changes nothing.
    pub fn peek<D: Document>(&self, disk: &mut dyn Disk) -> Option<D> {
        Some(self.survey(disk, format::decode).ok()?.good?.content)
    }

    pub fn load<D: Document>(
        &mut self,
        disk: &mut dyn Disk,
    ) -> Result<(Option<D>, Option<Notice>), Trouble> {
        let decode = |bytes: &[u8]| Ok((format::decode(bytes)?, crc32fast::hash(bytes)));
        let Survey { good, damaged } = self.survey(disk, decode)?;
        let (document, crc) = good.map(|good| good.content).unzip();
        self.ours = crc;
        if damaged.is_empty() {
            return Ok((document, None));
        }
        // Where this fails, `replace` does it before it writes.
        if let Err(error) = disk.claim().and_then(|()| self.put_aside(disk, &damaged)) {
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

    /// Looks at what is there each time, since the disk can change beneath a running kiosk.
    pub fn replace(&mut self, disk: &mut dyn Disk, text: &str) -> Result<(), Trouble> {
        if text.len() as u64 > LIMIT {
            return Err(io::Error::from(ErrorKind::FileTooLarge).into());
        }
        disk.claim()?;
        let is_ours = |bytes: &[u8]| match self.ours == Some(crc32fast::hash(bytes)) {
            true => Ok(true),
            false => (self.check)(bytes).map(|()| false),
        };
        let Survey { good, damaged } = self.survey(disk, is_ours)?;
        let [main, backup] = self.names();
        match &good {
            Some(good) if good.is_backup && self.ours.is_none() => Err(backup.clone()),
            Some(good) if !good.is_backup && !good.content => Err(main.clone()),
            _ => Ok(()),
        }
        .map_err(Trouble::Foreign)?;
        self.put_aside(disk, &damaged)?;

        let crc = Some(crc32fast::hash(text.as_bytes()));
        write_draft(disk, text)?;
        match good {
            Some(good) if good.is_backup => {}
            Some(_) => disk.rename(&main, &backup)?,
            // The first save is written twice, so that it too has something to fall back on.
            None => {
                disk.rename(DRAFT, &backup)?;
                self.ours = crc;
                write_draft(disk, text)?;
            }
        }
        disk.rename(DRAFT, &main)?;
        self.ours = crc;
        Ok(disk.sync_folder()?)
    }

    fn names(&self) -> [String; 2] {
        [".json", ".json.bak"].map(|ending| self.name.to_owned() + ending)
    }

    fn survey<T>(
        &self,
        disk: &mut dyn Disk,
        decode: impl Fn(&[u8]) -> Result<T, Flaw>,
    ) -> Result<Survey<T>, Trouble> {
        let mut damaged = Vec::new();
        for (name, is_backup) in self.names().into_iter().zip([false, true]) {
            let decoded = match disk.read(&name, LIMIT + 1) {
                Ok(bytes) => decode(&bytes),
                Err(error) => match error.kind() {
                    ErrorKind::NotFound | ErrorKind::NotADirectory => continue,
                    ErrorKind::InvalidData => Err(Flaw::Damaged("it is not a file".into())),
                    _ => return Err(Trouble::Unreadable(name, error)),
                },
            };
            match decoded {
                Ok(content) => {
                    let good = Some(Good { content, is_backup });
                    return Ok(Survey { good, damaged });
                }
                Err(Flaw::Damaged(cause)) => damaged.push((name, cause)),
                Err(Flaw::Newer) => return Err(Trouble::Newer(name)),
            }
        }
        Ok(Survey {
            good: None,
            damaged,
        })
    }

    /// The backup goes first: the last place, if they must share it, is the newer file's.
    fn put_aside(&self, disk: &mut dyn Disk, damaged: &[(String, String)]) -> io::Result<()> {
        for (name, cause) in damaged.iter().rev() {
            let aside = place_aside(disk, self.name, None);
            disk.rename(name, &aside)?;
            disk.sync_folder()?;
            let path = disk.path().join(name);
            log::warn!("{} is damaged ({cause}): kept as {aside}", path.display());
        }
        Ok(())
    }
}

/// Keeps `text` among the damaged files. Keeping the same text again takes no second place.
pub fn keep_aside(disk: &mut dyn Disk, label: &str, text: &str) -> Result<(), Trouble> {
    disk.claim()?;
    let aside = place_aside(disk, label, Some(text));
    write_draft(disk, text)?;
    disk.rename(DRAFT, &aside)?;
    disk.sync_folder()?;
    let path = disk.path().join(aside);
    log::warn!("a game that cannot be opened is kept as {}", path.display());
    Ok(())
}

/// The first place that is free or holds `text`, or else the last.
fn place_aside(disk: &mut dyn Disk, label: &str, text: Option<&str>) -> String {
    let place = |number| format!("{label}.damaged-{number}");
    let limit = text.map_or(0, |text| text.len() as u64 + 1);
    let is_free = |name: &String| match disk.read(name, limit) {
        Ok(bytes) => Some(&bytes[..]) == text.map(str::as_bytes),
        Err(error) => error.kind() == ErrorKind::NotFound,
    };
    ((1..KEPT_ASIDE).map(place).find(is_free)).unwrap_or_else(|| place(KEPT_ASIDE))
}

fn write_draft(disk: &mut dyn Disk, text: &str) -> io::Result<()> {
    // A draft that a cut left behind is removed, never reused: it may be another name of a save.
    let created = match disk.create(DRAFT, text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            disk.remove(DRAFT)?;
            disk.create(DRAFT, text.as_bytes())
        }
        created => created,
    };
    created.and_then(|()| disk.sync_file()).inspect_err(|_| {
        // Half a draft only takes up room on a full disk.
        let _ = disk.remove(DRAFT);
    })
}
