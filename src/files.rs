//! Reads users' files, with a size limit and clear errors. Text is UTF-8, or UTF-16 with its
//! byte-order mark, as Notepad and PowerShell save it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use anyhow::{anyhow, bail};
use encoding_rs::{Decoder, UTF_8};

pub const NOT_TEXT: &str = "this is not UTF-8 text; save the file as UTF-8";
pub const BACKSLASH_IN_PATH: &str = "a backslash (\\) is wrong here: write a path with /";

/// Reads a file of at most `limit` bytes. Errors name the file, the cause and the fix.
pub fn read_bytes(path: &Path, limit: u64) -> anyhow::Result<Vec<u8>> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(&name, &error))?;
    if bytes.len() as u64 > limit {
        let limit = size(limit);
        bail!("{name} is larger than the limit of {limit}: is it the right file?");
    }
    Ok(bytes)
}

/// Reads text, without its byte-order mark.
pub fn read_text(path: &Path, limit: u64) -> anyhow::Result<String> {
    read_decoded(path, limit, false)
}

/// Like `read_text`, but each invalid byte becomes U+FFFD, so that the other lines can be used.
pub fn read_text_lossy(path: &Path, limit: u64) -> anyhow::Result<String> {
    read_decoded(path, limit, true)
}

fn read_decoded(path: &Path, limit: u64, is_lossy: bool) -> anyhow::Result<String> {
    let bytes = read_bytes(path, limit)?;
    let (text, _, had_errors) = UTF_8.decode(&bytes);
    let is_refused = had_errors && !is_lossy;
    // A zero is valid in both encodings, but in practice it means a file that is not text.
    if let Some(at) = text.find(|it| it == '\0' || (is_refused && it == '\u{fffd}')) {
        let line = line_at(&text, at);
        bail!("{}, line {line}: {NOT_TEXT}", path.display());
    }
    Ok(text.into_owned())
}

/// Like `read_text_lossy`, for text that must be used as it arrives, such as a script in a pipe.
pub fn text_stream(source: impl BufRead) -> impl BufRead {
    let decoder = Some(UTF_8.new_decoder());
    BufReader::new(TextStream { source, decoder })
}

struct TextStream<R> {
    source: R,
    /// It is `None` once the source has ended.
    decoder: Option<Decoder>,
}

impl<R: BufRead> Read for TextStream<R> {
    fn read(&mut self, text: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let bytes = self.source.fill_buf()?;
            let is_last = bytes.is_empty();
            let (_, read, written, _) = decoder.decode_to_utf8(bytes, text, is_last);
            self.source.consume(read);
            self.decoder.take_if(|_| is_last);
            if written > 0 {
                return Ok(written);
            }
        }
        Ok(0)
    }
}

/// Also true without permission to look, so that reading the file reports the real error.
pub fn may_exist(path: &Path) -> bool {
    path.try_exists().unwrap_or(true)
}

/// The number, from 1, of the line that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&it| it == b'\n').count()
}

/// The lines of a text with their numbers, from 1. A line may end in LF, CRLF or CR alone.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// Says why a file cannot be read, and what to do about it.
pub fn unreadable(name: &str, error: &io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::NotFound if name.contains('\\') => {
            anyhow!("{name} does not exist: {BACKSLASH_IN_PATH}")
        }
        ErrorKind::NotFound => anyhow!("{name} does not exist: check the path"),
        ErrorKind::IsADirectory => anyhow!("{name} is a folder: name a file"),
        ErrorKind::PermissionDenied => {
            anyhow!("no permission to read {name}: allow it with chmod a+r")
        }
        _ => anyhow!("cannot read {name}: {error}"),
    }
}

fn size(bytes: u64) -> String {
    match bytes.trailing_zeros() {
        20.. => format!("{} MiB", bytes >> 20),
        10.. => format!("{} KiB", bytes >> 10),
        _ => format!("{bytes} bytes"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads these bytes from a file, which the error calls `f`.
    fn read(bytes: &[u8]) -> Result<String, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        let name = file.path().to_str().unwrap();
        read_text(file.path(), 1024).map_err(|error| error.to_string().replace(name, "f"))
    }

    #[test]
    fn a_byte_order_mark_chooses_the_encoding_and_is_dropped() {
        let marked = "\u{feff}a = 中\r\n";
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        for bytes in [
            Vec::from(marked),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ] {
            assert_eq!(read(&bytes).unwrap(), "a = 中\r\n");
        }
    }

    #[test]
    fn the_limit_is_exact() {
        assert_eq!(read(&[b'a'; 1024]).unwrap().len(), 1024);
        let refusal = "f is larger than the limit of 1 KiB: is it the right file?";
        assert_eq!(read(&[b'a'; 1025]).unwrap_err(), refusal);
    }

    #[test]
    fn other_encodings_are_named_with_their_line() {
        let cases: [(&[u8], _); 3] = [(b"a\n# caf\xe9\n", 2), (b"\xff\xfea\0b", 1), (b"a\0b\0", 1)];
        for (bytes, line) in cases {
            let refusal = format!("f, line {line}: this is not UTF-8 text; save the file as UTF-8");
            assert_eq!(read(bytes).unwrap_err(), refusal);
        }
    }

    #[test]
    fn a_folder_and_a_missing_file_are_named() {
        let folder = tempfile::tempdir().unwrap();
        let refusal = |path: &Path| read_text(path, 1024).unwrap_err().to_string();
        assert!(refusal(folder.path()).ends_with("is a folder: name a file"));
        assert!(refusal(&folder.path().join("x")).ends_with("/x does not exist: check the path"));
    }
}
