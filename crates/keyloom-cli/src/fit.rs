//! `keyloom fit`.

use crate::device::{DEVICE_FILE, NameOrFile, device};
use crate::game::{Game, apply, load_profile};
use crate::{Failure, say};
use keyloom::profile::Profile;
use keyloom::{ActionId, Binding, Map};
use keyloom_fit::{Fit, Fitter, Hardware, Place};
use serde_json::{Value, json};
use std::{io::Write, path::PathBuf, process::ExitCode};

/// Fit a game's actions to a device, keeping a player's own bindings, and print the layout as a profile
#[derive(clap::Args)]
#[command(after_help = DEVICE_FILE)]
pub struct Args {
    #[command(flatten)]
    game: Game,
    /// A built-in device, or a device file
    #[arg(long, value_name = "NAME|FILE", value_parser = NameOrFile)]
    device: PathBuf,
    /// The output of an earlier fit, from which as little as possible moves
    #[arg(long, value_name = "FILE")]
    previous: Option<PathBuf>,
    /// Print JSON in place of a profile
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let ((map, profiles), hardware) = (args.game.load()?, device(&args.device)?);
    let previous = args.previous.as_deref().map(load_profile).transpose()?.unwrap_or_default();
    previous.warnings().iter().for_each(|warning| say("warning", warning));
    let fit = fitted(&map, &hardware, &profiles, &previous);
    let verdict = fit.verdict(&map);
    let written = match verdict {
        _ if args.json => writeln!(out, "{:#}", to_json(&map, &fit)),
        Ok(()) => write!(out, "{}", fit.to_toml(&map)),
        Err(_) => Ok(()),
    };
    // The verdict comes first: a reader that stops early must not turn a failure into a pass.
    verdict?;
    written?;
    Ok(ExitCode::SUCCESS)
}

/// Fits a game around a player's profiles, and warns of what is amiss in them.
pub fn fitted(map: &Map, hardware: &Hardware, profiles: &[Profile], previous: &Profile) -> Fit {
    let fitter = Fitter::new(map, hardware).previous(previous);
    let fit = profiles.iter().fold(fitter, Fitter::player).run();
    if fit.verdict(map).is_ok() {
        // Over the bare defaults, a player's binding could clash with one that the fit has moved.
        apply(&mut map.clone(), [fit.profile()].into_iter().chain(profiles));
    }
    fit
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
        "stranded": Value::from_iter(fit.stranded().map(name)),
        "reasons": Value::from_iter(reasons),
        "cost": fit.cost(),
    })
}
