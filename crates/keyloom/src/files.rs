//! Reading the text files that people write.

use crate::{Error, Map, Result};
use std::{format, fs::File, io::Read, path::Path, string::String, vec::Vec};

/// Reads a text file of at most `limit` bytes: UTF-8, or UTF-16 with a byte-order mark.
///
/// # Errors
/// If it cannot be read, is larger, or is in another encoding. The error names the file.
pub fn read_text(path: impl AsRef<Path>, limit: usize) -> Result<String> {
    let fail = |error: Error| error.in_file(path.as_ref().display());
    let mut bytes = Vec::new();
    File::open(&path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| fail(Error::new(format!("cannot be read: {error}"))))?;
    if bytes.len() > limit {
        return Err(fail(Error::new(format!("larger than the limit of {} MiB", limit >> 20))));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into()),
        (text, ..) => {
            let error = Error::new("this is not UTF-8; save the file as UTF-8");
            let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
            Err(fail(error.at(&text, at..at)))
        }
    }
}

impl Map {
    /// Reads a map from a TOML file.
    ///
    /// # Errors
    /// The first fault, with its file, line and column.
    pub fn load(path: impl AsRef<Path>) -> Result<Map> {
        Map::from_toml(&read_text(&path, Map::MAX_BYTES)?)
            .map_err(|error| error.in_file(path.as_ref().display()))
    }
}
