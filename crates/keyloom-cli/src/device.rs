//! The `--device` argument.

use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use keyloom_fit::Hardware;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub const DEVICE_FILE: &str = "A device file lists controls:
  name = \"Four buttons\"
  controls = [\"Pad.Dpad\", \"Pad.South\", \"Pad.East\", \"Pad.Start\", \"Pad.Select\"]";

/// Takes any path, and gives the built-in names to the help and to shells.
#[derive(Clone)]
pub struct NameOrFile;

impl TypedValueParser for NameOrFile {
    type Value = PathBuf;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<PathBuf, clap::Error> {
        PathBufValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Hardware::builtin_names().map(PossibleValue::new)))
    }
}

/// The device in this file, or else the built-in one of this name.
pub fn device(name: &Path) -> keyloom::Result<Hardware> {
    let is_path = name.is_file() || name.extension().is_some() || name.components().count() > 1;
    if is_path { Hardware::load(name) } else { Hardware::builtin(&name.to_string_lossy()) }
}
