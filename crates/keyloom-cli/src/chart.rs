//! `keyloom chart`.

use crate::Failure;
use crate::device::{DEVICE_FILE, NameOrFile, device};
use crate::fit::fitted;
use crate::game::{Game, apply};
use keyloom::profile::Profile;
use keyloom::{Class, Layout};
use keyloom_fit::{Hardware, chart};
use std::{io::Write, path::PathBuf, process::ExitCode};

/// Draw a layout as an SVG of the pad or keyboard, with each action labelled
#[derive(clap::Args)]
#[command(after_help = DEVICE_FILE)]
pub struct Args {
    #[command(flatten)]
    game: Game,
    /// A built-in device, or a device file [default: pad or desktop, whichever reaches more]
    #[arg(long, value_name = "NAME|FILE", value_parser = NameOrFile)]
    device: Option<PathBuf>,
    /// Fit the game to the device first, and draw that with its pop-up menu
    #[arg(long, requires = "device")]
    fit: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let ((mut map, profiles), layout) = (args.game.load()?, Layout::default());
    if !args.fit {
        apply(&mut map, &profiles);
    }
    let reached =
        |class| map.actions().filter(|(_, a)| a.bindings_on(class).next().is_some()).count();
    let hardware = match &args.device {
        Some(name) => device(name)?,
        None if reached(Class::Pad) >= reached(Class::Keyboard) => Hardware::builtin("pad")?,
        None => Hardware::builtin("desktop")?,
    };
    let mut menu = None;
    if args.fit {
        let fit = fitted(&map, &hardware, &profiles, &Profile::new());
        fit.verdict(&map)?;
        map.apply([fit.profile()], &layout);
        menu = fit.menu().cloned();
    }
    write!(out, "{}", chart(&map, &hardware, menu.as_ref(), &layout))?;
    Ok(ExitCode::SUCCESS)
}
