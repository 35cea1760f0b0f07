//! Versions, the handle and errors

use crate::boundary::{Text, ask, need};
use crate::keyloom_input;
use crate::stores::Document;
use std::mem::MaybeUninit;
use std::panic::catch_unwind;

/// The version of the interface that this header describes: major * 1000 + minor. A later minor
/// version only adds functions and constants, so it can replace the library without a rebuild. No
/// structure ever grows. Pass over a constant that you are given and do not know.
pub const KEYLOOM_VERSION: u32 = 1000;

/// What came of a call. Errors are negative, and leave everything as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum keyloom_status {
    /// It worked.
    KEYLOOM_OK = 0,
    /// There was nothing to give or to do. This is not an error.
    KEYLOOM_NONE = 1,
    /// A pointer is null.
    KEYLOOM_NULL = -1,
    /// There is no such action, context, player or reader, or there is no longer.
    KEYLOOM_BAD_ID = -2,
    /// A number or constant is out of its range, or an action is of the wrong kind.
    KEYLOOM_BAD_VALUE = -3,
    /// Text is not UTF-8.
    KEYLOOM_BAD_TEXT = -4,
    /// A name, map, binding, file or edit could not be used.
    KEYLOOM_REFUSED = -5,
    /// Keyloom has a bug, and this call may be half done. Please report the message.
    KEYLOOM_BUG = -6,
}

/// The version of the library that is loaded, in the form of `KEYLOOM_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_version() -> u32 {
    KEYLOOM_VERSION
}

/// Makes a handle with an empty map and one player, who has every device.
///
/// Pass `KEYLOOM_VERSION`. Gives null if the library that is loaded cannot serve that version.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_create(version: u32) -> Option<Box<keyloom_input>> {
    let served = KEYLOOM_VERSION / 1000 * 1000..=KEYLOOM_VERSION;
    served.contains(&version).then(|| catch_unwind(Box::default).ok())?
}

/// Frees a handle and all the text that it gave. Null does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_destroy(input: Option<Box<keyloom_input>>) {
    drop(input);
}

/// The message of the last error, with the line and column of a fault in a file; or "" if there has
/// been none. It lasts until the next error.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_error(input: Option<&keyloom_input>) -> Text {
    let null = c"`input` is null, as `keyloom_create` gives for a version that it cannot serve";
    Text::of(input.map_or(null, |input| &input.error))
}

/// Takes the next warning, or says `KEYLOOM_NONE`. Warnings are about the parts of profiles and
/// recordings that were left out, and each call that can give some drops those that came before.
/// The text is a document.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_next_warning(
    input: Option<&mut keyloom_input>,
    warning: Option<&mut MaybeUninit<Text>>,
) -> keyloom_status {
    ask(input, |input| {
        let warning = need(warning, "warning")?;
        let Some(next) = input.warnings.pop_front() else { return Ok(false) };
        warning.write(input.texts.document(Document::Warning, next));
        Ok(true)
    })
}
