//! Reads users' text files, with a size limit and clear errors.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use anyhow::{anyhow, bail};

/// The text of a file of at most `limit` bytes. Errors name the file, the cause and the fix.
pub fn read_text(path: &Path, limit: u64) -> anyhow::Result<String> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
    read_text_from(file, &name, limit)
}

/// Reads a file of at most `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> anyhow::Result<Vec<u8>> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
    read_bytes_from(file, &name, limit)
}

fn read_bytes_from(source: impl Read, name: &str, limit: u64) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (source.take(limit + 1).read_to_end(&mut bytes)).map_err(|error| unreadable(name, &error))?;
    if bytes.len() as u64 > limit {
        let limit = size(limit);
        bail!("{name} is larger than the limit of {limit}: is it the right file?");
    }
    Ok(bytes)
}

fn read_text_from(source: impl Read, name: &str, limit: u64) -> anyhow::Result<String> {
    let bytes = read_bytes_from(source, name, limit)?;
    // A zero byte is valid UTF-8, but in practice it means a UTF-16 or binary file.
    let valid = str::from_utf8(&bytes).map_or_else(|error| error.valid_up_to(), str::len);
    let valid = (bytes[..valid].iter().position(|&byte| byte == 0)).unwrap_or(valid);
    if valid < bytes.len() {
        let line = line_at(&bytes, valid);
        bail!("{name}, line {line}: this is not UTF-8 text; save the file as UTF-8");
    }
    Ok(str::from_utf8(&bytes)?
        .trim_start_matches('\u{feff}')
        .into())
}

/// The number, from 1, of the line that holds the byte at `offset`.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    1 + (text.iter().take(offset).filter(|&&byte| byte == b'\n')).count()
}

fn unreadable(name: &str, error: &io::Error) -> anyhow::Error {
    match error.kind() {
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

    fn read(bytes: impl Read) -> Result<String, String> {
        read_text_from(bytes, "f", 1024).map_err(|error| error.to_string())
    }

    #[test]
    fn a_byte_order_mark_is_dropped() {
        assert_eq!(read("\u{feff}a = 中\r\n".as_bytes()).unwrap(), "a = 中\r\n");
    }

    #[test]
    fn the_limit_is_exact_and_ends_an_endless_source() {
        assert_eq!(read(io::repeat(b'a').take(1024)).unwrap().len(), 1024);
        let refusal = "f is larger than the limit of 1 KiB: is it the right file?";
        assert_eq!(read(io::repeat(b'a').take(1025)).unwrap_err(), refusal);
        assert_eq!(read(io::repeat(0)).unwrap_err(), refusal);
    }

    #[test]
    fn other_encodings_are_named_with_their_line() {
        let cases: [(&[u8], _); 3] = [(b"a\n# caf\xe9\n", 2), (b"\xff\xfea\0", 1), (b"a\0b\0", 1)];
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
