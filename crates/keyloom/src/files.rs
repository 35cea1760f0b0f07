//! Reading and replacing the text files that people write.

use crate::{Error, Map, Result};
use atomic_write_file::AtomicWriteFile;
use std::io::{Read, Write};
use std::{format, fs, fs::File, path::Path, string::String, vec::Vec};

/// Reads a text file of at most `limit` bytes: UTF-8, or UTF-16 with a byte-order mark.
///
/// # Errors
/// If it cannot be read, is larger, or is in another encoding. The error names the file.
pub fn read_text(path: impl AsRef<Path>, limit: usize) -> Result<String> {
    let (text, miscoded) = read_lossy(path.as_ref(), limit)?;
    miscoded.map_or(Ok(text), Err)
}

/// As [`read_text`], but a file in another encoding gives what it can, beside the error.
pub(crate) fn read_lossy(path: &Path, limit: usize) -> Result<(String, Option<Error>)> {
    let fail = |error: Error| error.in_file(path.display());
    if let Ok(known) = path.metadata() {
        check_size(known.len(), limit).map_err(fail)?;
    }
    // A pipe has no size, so reading stops at the limit too.
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| fail(Error::new(format!("cannot be read: {error}"))))?;
    let (text, miscoded) = decode(&bytes, limit).map_err(fail)?;
    Ok((text, miscoded.map(fail)))
}

fn decode(bytes: &[u8], limit: usize) -> Result<(String, Option<Error>)> {
    check_size(bytes.len() as u64, limit)?;
    let (text, _, miscoded) = encoding_rs::UTF_8.decode(bytes);
    let error = miscoded.then(|| {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        Error::new("this is not UTF-8; save the file as UTF-8").at(&text, at..at)
    });
    Ok((text.into(), error))
}

/// Replaces a file's text, all at once or not at all, and makes its folder if need be.
///
/// A symbolic link is followed, and stays a link.
///
/// # Errors
/// If it cannot be written. The error names the file, which is then as it was.
pub fn write_text(path: impl AsRef<Path>, text: &str) -> Result<()> {
    let path = path.as_ref();
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        file.write_all(text.as_bytes())?;
        file.commit()
    };
    write().map_err(|e| Error::new(format!("cannot be written: {e}")).in_file(path.display()))
}

fn check_size(size: u64, limit: usize) -> Result<()> {
    if size > limit as u64 {
        return Err(Error::new(format!("larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(())
}

impl Map {
    /// Reads a map from the bytes of a TOML file, as [`Map::load`] does, for an engine that opens
    /// files itself.
    ///
    /// ```
    /// let text = "\u{feff}[context.game.actions]\r\njump = 'Space'";
    /// let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    /// assert!(keyloom::Map::from_bytes(&utf16)?.lookup("game.jump").is_some());
    /// # Ok::<(), keyloom::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first fault, with its line and column.
    pub fn from_bytes(bytes: &[u8]) -> Result<Map> {
        let (text, miscoded) = decode(bytes, Map::MAX_BYTES)?;
        miscoded.map_or_else(|| Map::from_toml(&text), Err)
    }

    /// Reads a map from a TOML file.
    ///
    /// # Errors
    /// The first fault, with its file, line and column.
    pub fn load(path: impl AsRef<Path>) -> Result<Map> {
        Map::from_toml(&read_text(&path, Map::MAX_BYTES)?)
            .map_err(|error| error.in_file(path.as_ref().display()))
    }
}
