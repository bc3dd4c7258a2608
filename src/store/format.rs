//! A document as text: JSON with a version and a checksum on top.

use std::io::{self, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Data that is stored as `NAME.json`, together with the version of its format.
pub trait Document: Serialize + DeserializeOwned + Default {
    const NAME: &str;
    const VERSION: u32;
}

/// The largest save that is read or written, in bytes.
pub const LIMIT: u64 = 1 << 20;

/// Follows the checksum, where a person who edits the file will see it.
const HINT: &str = " (delete this line if you edit the file)";

#[derive(Debug, PartialEq)]
pub enum DecodeError {
    Damaged(String),
    Newer,
}

pub fn encode<D: Document>(document: &D) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Stored<'a, D> {
        version: u32,
        checksum: &'a str,
        #[serde(flatten)]
        document: &'a D,
    }

    let stored = Stored {
        version: D::VERSION,
        checksum: "",
        document,
    };
    let mut json = serde_json::Serializer::with_formatter(Vec::new(), LinePerKey::default());
    stored.serialize(&mut json)?;
    let blank = String::from_utf8_lossy(&json.into_inner()).into_owned() + "\n";
    Ok(blank.replacen("\"\"", &format!("\"{}{HINT}\"", checksum(&blank)), 1))
}

pub fn decode<D: Document>(bytes: &[u8]) -> Result<D, DecodeError> {
    serde_json::from_str(verified(bytes, D::VERSION)?).map_err(damaged)
}

/// Checks the version and the checksum, and returns the JSON text.
fn verified(bytes: &[u8], newest: u32) -> Result<&str, DecodeError> {
    #[derive(Deserialize)]
    struct Version {
        version: f64,
    }
    #[derive(Deserialize)]
    struct Checksum {
        checksum: Option<String>,
    }

    if bytes.len() as u64 > LIMIT {
        return Err(damaged("it is larger than 1 MiB"));
    }
    let text = str::from_utf8(bytes).map_err(|_| damaged("it is not UTF-8 text"))?;
    let text = text.trim_start_matches('\u{feff}');
    if !text.trim_start().starts_with('{') {
        return Err(damaged("it is not a JSON object"));
    }
    // Read only the version first, because a later format may change everything else.
    let Version { version } = serde_json::from_str(text).map_err(damaged)?;
    if version > f64::from(newest) {
        return Err(DecodeError::Newer);
    }
    if version < 1.0 {
        return Err(damaged(format!("there is no version {version}")));
    }
    let stated: Checksum = serde_json::from_str(text).map_err(damaged)?;
    match stated.checksum {
        Some(stated) if !stated.starts_with(&checksum(&text.replacen(&stated, "", 1))) => Err(
            damaged("its checksum is wrong; after an edit, delete the checksum line"),
        ),
        _ => Ok(text),
    }
}

/// Ignores white space, because an editor may change line ends and indentation.
fn checksum(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    bytes.retain(|byte| !byte.is_ascii_whitespace());
    format!("{:08x}", crc32fast::hash(&bytes))
}

fn damaged(cause: impl ToString) -> DecodeError {
    DecodeError::Damaged(cause.to_string())
}

/// Writes each key on its own line but keeps an array on one line, to be readable and small.
#[derive(Default)]
struct LinePerKey {
    objects: usize,
    arrays: usize,
}

impl LinePerKey {
    fn new_line<W: ?Sized + Write>(&self, out: &mut W) -> io::Result<()> {
        match self.arrays {
            0 => write!(out, "\n{:1$}", "", 2 * self.objects),
            _ => Ok(()),
        }
    }
}

impl serde_json::ser::Formatter for LinePerKey {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.arrays += 1;
        out.write_all(b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.arrays -= 1;
        out.write_all(b"]")
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.objects += 1;
        out.write_all(b"{")
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.objects -= 1;
        self.new_line(out)?;
        out.write_all(b"}")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b"," })?;
        self.new_line(out)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if self.arrays == 0 { b": " } else { b":" })
    }
}
