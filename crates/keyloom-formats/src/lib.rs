//! Other systems' binding files as Keyloom maps.
//!
//! ```
//! let project = r#"
//! config_version=5
//! [input]
//! wave={"events": [Object(InputEventKey,"physical_keycode":32)]}
//! "#;
//! let import = keyloom_formats::import(project)?;
//! assert_eq!(import.map.to_toml(), "[context.game.actions]\nwave = \"Space\"\n");
//! assert!(import.notes.is_empty());
//! # Ok::<(), keyloom::Error>(())
//! ```

mod builder;
mod godot;
mod orxonox;
mod scummvm;
mod unity;

pub use scummvm::ScummVm;

use keyloom::{Error, Map, Result};
use std::{borrow::Cow, fmt, path::Path};

/// The size of the largest file that is imported.
pub const MAX_BYTES: usize = 16 << 20;

/// A system whose files can be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `project.godot`, of Godot 3 or 4.
    Godot,
    /// `.inputactions`, of Unity's Input System.
    Unity,
    /// `scummvm.ini`. [`ScummVm`] also reads it as a profile, and writes it back.
    ScummVm,
    /// `keybindings.ini`, of Orxonox or of `keyloom-console`.
    Orxonox,
}

/// An imported file. Every action is in the map, and every binding is there or in a note.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Import {
    /// The actions and their bindings.
    pub map: Map,
    /// What was left out or changed.
    pub notes: Vec<Note>,
    /// How many of the file's bindings are in the map, counted as the file lists them.
    pub carried: usize,
}

/// Something that an import left out or changed. It prints as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The line of the file, from 1, where the format keeps track of it.
    pub line: Option<usize>,
    /// Which action and binding it is about, and what happened.
    pub text: String,
    /// How many of the file's bindings were left out for this reason.
    pub dropped: usize,
}

impl Note {
    fn new(line: Option<usize>, dropped: usize, text: impl Into<String>) -> Note {
        // An error prints a file's words safely: cut short, and with no escape codes.
        Note { line, dropped, text: Error::new(text).to_string().replace('\n', " ") }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.text)
    }
}

impl Format {
    /// Tells a file's format from its content.
    pub fn detect(text: &str) -> Option<Format> {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let has = |start: &str| text.lines().any(|line| strip(line.trim_start(), start).is_some());
        if text.starts_with('{') {
            Some(Format::Unity)
        } else if has("config_version") || has("[input]") {
            Some(Format::Godot)
        } else if ["[scummvm]", "[keymapper]", "keymap_", "gameid", "engineid"].into_iter().any(has)
        {
            Some(Format::ScummVm)
        } else if ["[Keys]", "[KeyBinder]", "[MouseButtons]", "[MouseAxes]"].into_iter().any(has)
            || orxonox::names_controls(text)
        {
            Some(Format::Orxonox)
        } else {
            None
        }
    }

    /// Imports text of this format.
    ///
    /// # Errors
    /// If its syntax is broken, or it is past a limit of size or nesting.
    pub fn import(self, text: &str) -> Result<Import> {
        let text = within_limit(text)?.trim_start_matches('\u{feff}');
        match self {
            Format::Godot => godot::import(text),
            Format::Unity => unity::import(text),
            Format::ScummVm => scummvm::import(text),
            Format::Orxonox => orxonox::import(text),
        }
    }
}

/// What follows `prefix`, in any letter case, at the start of `text`.
fn strip<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

fn within_limit(text: &str) -> Result<&str> {
    match text.len() {
        ..=MAX_BYTES => Ok(text),
        _ => Err(Error::new(format!("larger than the limit of {} MiB", MAX_BYTES >> 20))),
    }
}

/// Imports text of any known [`Format`].
///
/// # Errors
/// If it is of none, and as for [`Format::import`].
pub fn import(text: &str) -> Result<Import> {
    let known = "Godot's project.godot, Unity's .inputactions, ScummVM's scummvm.ini \
                 or Orxonox's keybindings.ini";
    let text = within_limit(text)?;
    // Lines may end in CR alone.
    let text = &if text.contains('\n') { Cow::from(text) } else { text.replace('\r', "\n").into() };
    let format = Format::detect(text);
    format.ok_or_else(|| Error::new(format!("this is not {known}")))?.import(text)
}

/// Imports a file of any known [`Format`], whatever its name.
///
/// # Errors
/// If it cannot be read, and as for [`import`]. The error names the file.
pub fn import_file(path: impl AsRef<Path>) -> Result<Import> {
    import(&keyloom::files::read_text(&path, MAX_BYTES)?)
        .map_err(|error| error.in_file(path.as_ref().display()))
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/import.md")]
struct Manual;
