//! `keyloom fit`.

use crate::run::load_profiles;
use crate::{Failure, say};
use keyloom::{ActionId, Binding, Layout, Map};
use keyloom_fit::{Fit, Fitter, Hardware, Place};
use serde_json::{Value, json};
use std::{io::Write, path::Path, path::PathBuf, process::ExitCode};

pub const DEVICES: &str = "Built-in devices: pad, eight-button, four-button, arcade, remote, keyboard, one-hand, mouse, desktop.
A device file lists controls:
  name = \"Four buttons\"
  controls = [\"Pad.Dpad\", \"Pad.South\", \"Pad.East\", \"Pad.Start\", \"Pad.Select\"]";

/// Fit a game's actions to a device, and print the layout as a profile
#[derive(clap::Args)]
#[command(after_help = DEVICES)]
pub struct Args {
    /// The game's actions and default bindings, in TOML
    map: PathBuf,
    /// A built-in device, or a device file
    #[arg(long, value_name = "NAME|FILE")]
    device: PathBuf,
    /// A player's profile, whose bindings are kept; later ones win
    #[arg(long, value_name = "FILE")]
    profile: Vec<PathBuf>,
    /// The output of an earlier fit, from which as little as possible moves
    #[arg(long, value_name = "FILE")]
    previous: Option<PathBuf>,
    /// Print JSON in place of a profile
    #[arg(long)]
    json: bool,
}

/// The device in this file, or else the built-in one of this name.
pub fn device(name: &Path) -> keyloom::Result<Hardware> {
    let is_path = name.is_file() || name.extension().is_some() || name.components().count() > 1;
    if is_path { Hardware::load(name) } else { Hardware::builtin(&name.to_string_lossy()) }
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let (map, hardware) = (Map::load(&args.map)?, device(&args.device)?);
    let fit = fitted(&map, &hardware, &args.profile, args.previous.as_slice())?;
    if args.json {
        writeln!(out, "{:#}", to_json(&map, &fit))?;
    } else {
        write!(out, "{}", fit.to_toml(&map))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Fits a game around the profiles in these files, and warns of what is amiss.
pub fn fitted(
    map: &Map,
    hardware: &Hardware,
    profiles: &[PathBuf],
    previous: &[PathBuf],
) -> Result<Fit, Failure> {
    let profiles = load_profiles(profiles)?;
    let mut fitter = profiles.iter().fold(Fitter::new(map, hardware), Fitter::player);
    for previous in load_profiles(previous)? {
        previous.warnings().iter().for_each(|warning| say("warning", warning));
        fitter = fitter.previous(&previous);
    }
    let fit = fitter.run();

    // Over the bare defaults, a player's binding could clash with one that the fit has moved.
    let layers = [fit.profile()].into_iter().chain(&profiles);
    map.clone()
        .apply(layers, &Layout::default())
        .iter()
        .for_each(|warning| say("warning", warning));
    let required = map.required_actions();
    for action in fit.unplaced().filter(|action| required.contains(action)) {
        let name = map.name(action);
        say("warning", format!("`{name}` is required, and this device has no room for it"));
    }
    Ok(fit)
}

fn to_json(map: &Map, fit: &Fit) -> Value {
    let name = |action: ActionId| map.name(action).to_owned();
    let bindings = fit.placements().iter().filter_map(|placement| match &placement.place {
        Place::Bound(bindings) => Some((
            name(placement.action),
            Value::from_iter(bindings.iter().map(Binding::to_string)),
        )),
        _ => None,
    });
    let reasons = fit.placements().iter().map(|p| (name(p.action), p.reason.to_string()));
    json!({
        "device": fit.hardware().name(),
        "bindings": Value::from_iter(bindings),
        "overflow": Value::from_iter(fit.overflow().map(name)),
        "menu": fit.menu().map(Binding::to_string),
        "unplaced": Value::from_iter(fit.unplaced().map(name)),
        "reasons": Value::from_iter(reasons),
        "cost": fit.cost(),
    })
}
