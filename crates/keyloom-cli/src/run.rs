//! `keyloom run`.

use crate::game::{Game, apply};
use crate::{Failure, say};
use keyloom::script::Script;
use std::{io::Write, path::PathBuf, process::ExitCode};

/// Play a script or recording through a map, and print what the game would see
#[derive(clap::Args)]
#[command(after_help = "\
A script has a time in milliseconds and a command on each line:
  0 down Space
  16 read frame game.jump
  40 up Space
Buttons' edges are always printed, and values where a `read` asks for them.")]
pub struct Args {
    #[command(flatten)]
    game: Game,
    /// The input to play
    script: PathBuf,
    /// Say why each press did or did not fire each action that is bound to it
    #[arg(long)]
    explain: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let (mut map, profiles) = args.game.load()?;
    apply(&mut map, &profiles);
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
