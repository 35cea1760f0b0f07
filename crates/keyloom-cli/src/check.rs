//! `keyloom check`.

use crate::device::{DEVICE_FILE, NameOrFile, device};
use crate::{Failure, game::Game};
use keyloom::{Layout, Map};
use keyloom_fit::{Finding, Severity, check};
use serde_json::{Value, json};
use std::{io::Write, path::PathBuf, process::ExitCode};

/// Find unreachable actions, conflicts and other faults of a layout; fails if any is an error
#[derive(clap::Args)]
#[command(after_help = DEVICE_FILE)]
pub struct Args {
    #[command(flatten)]
    game: Game,
    /// Check for a player who has only this built-in device, or the one in this file
    #[arg(long, value_name = "NAME|FILE", value_parser = NameOrFile)]
    device: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let (map, profiles) = args.game.load()?;
    let hardware = args.device.as_deref().map(device).transpose()?;
    let found = check(&map, &profiles, hardware.as_ref(), &Layout::default());
    let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|severity| found.iter().filter(|finding| finding.severity == severity).count());

    let text = if args.json {
        let findings = Value::from_iter(found.iter().map(|finding| to_json(&map, finding)));
        format!(
            "{:#}",
            json!({ "findings": findings, "errors": errors, "warnings": warnings, "notes": notes })
        )
    } else {
        let count = |n, what| format!("{n} {what}{}", if n == 1 { "" } else { "s" });
        let totals = [count(errors, "error"), count(warnings, "warning"), count(notes, "note")];
        String::from_iter(found.iter().map(|finding| format!("{finding}\n"))) + &totals.join(", ")
    };
    // A reader that stops early, as `head` does, must not turn a failure into a pass.
    match writeln!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ if errors > 0 => std::process::exit(1),
        _ => Ok(ExitCode::SUCCESS),
    }
}

fn to_json(map: &Map, finding: &Finding) -> Value {
    json!({
        "severity": finding.severity.to_string(),
        "rule": finding.rule.to_string(),
        "actions": Value::from_iter(finding.actions.iter().map(|&action| map.name(action))),
        "message": finding.message,
    })
}
