//! `keyloom import`.

use crate::{Failure, say};
use std::{io::Write, path::PathBuf, process::ExitCode};

/// Print a Godot, Unity, ScummVM or Orxonox file's actions and bindings as a map
#[derive(clap::Args)]
#[command(after_help = "\
The format is told from the file's content. Each thing that is left out or changed gets a line on
standard error.

Example:
  keyloom import project.godot > map.toml")]
pub struct Args {
    /// A project.godot, .inputactions, scummvm.ini or keybindings.ini
    file: PathBuf,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let import = keyloom_formats::import_file(&args.file)?;
    import.notes.iter().for_each(|note| say("note", note));
    out.write_all(import.map.to_toml().as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
