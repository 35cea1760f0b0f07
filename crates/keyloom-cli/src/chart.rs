//! `keyloom chart`.

use crate::fit::{DEVICES, device, fitted};
use crate::{Failure, run::apply_profiles};
use keyloom::{Class, Layout, Map};
use keyloom_fit::{Hardware, chart};
use std::{io::Write, path::PathBuf, process::ExitCode};

/// Draw a layout as an SVG of the pad or keyboard, with each action labelled
#[derive(clap::Args)]
#[command(after_help = DEVICES)]
pub struct Args {
    /// The game's actions and default bindings, in TOML
    map: PathBuf,
    /// A profile to lay over the defaults; later ones win
    #[arg(long, value_name = "FILE")]
    profile: Vec<PathBuf>,
    /// A built-in device, or a device file [default: pad or desktop, whichever reaches more]
    #[arg(long, value_name = "NAME|FILE")]
    device: Option<PathBuf>,
    /// Fit the game to the device first, and draw that with its pop-up menu
    #[arg(long, requires = "device")]
    fit: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let (mut map, layout) = (Map::load(&args.map)?, Layout::default());
    if !args.fit {
        apply_profiles(&mut map, &args.profile)?;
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
        let fit = fitted(&map, &hardware, &args.profile, &[])?;
        map.apply([fit.profile()], &layout);
        menu = fit.menu().cloned();
    }
    write!(out, "{}", chart(&map, &hardware, menu.as_ref(), &layout))?;
    Ok(ExitCode::SUCCESS)
}
