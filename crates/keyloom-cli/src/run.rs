//! `keyloom run`.

use crate::{Failure, say};
use keyloom::{Layout, Map, Profile, Script};
use std::{io::Write, path::PathBuf, process::ExitCode};

/// Play a script or recording through a map, and print what the game would see
#[derive(clap::Args)]
#[command(after_help = "\
A script has a time in milliseconds and a command on each line:
  0 down Space
  16 read frame game.jump
  40 up Space")]
pub struct Args {
    /// The game's actions and default bindings, in TOML
    map: PathBuf,
    /// The input to play
    script: PathBuf,
    /// A player's changes to the map; later profiles win
    #[arg(long, value_name = "FILE")]
    profile: Vec<PathBuf>,
    /// Say why each press did or did not fire each action that is bound to it
    #[arg(long)]
    explain: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let mut map = Map::load(&args.map)?;
    apply_profiles(&mut map, &args.profile)?;
    let script = Script::load(&args.script, &map)?;
    if let Some(warning) = script.cut_off() {
        say("warning", warning);
    }
    if args.explain {
        write!(out, "{}", script.explain(&map))?;
    } else {
        write!(out, "{}", script.report(&map))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Lays the profiles in these files over a map, and says what is wrong with them.
pub fn apply_profiles(map: &mut Map, paths: &[PathBuf]) -> Result<(), Failure> {
    let warnings = map.apply(&load_profiles(paths)?, &Layout::default());
    warnings.iter().for_each(|warning| say("warning", warning));
    Ok(())
}

pub fn load_profiles(paths: &[PathBuf]) -> Result<Vec<Profile>, Failure> {
    // To a game a missing profile is an empty one; here it is a mistyped name.
    for path in paths.iter().filter(|path| !path.exists() || path.is_dir()) {
        keyloom::read_text(path, 0)?;
    }
    Ok(paths.iter().map(Profile::load).collect())
}
