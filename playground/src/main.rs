//! The playground: a small game beside Keyloom's inspector. Its input is in `game/controls.rs`.

mod game;

use clap::Parser;
use std::{error::Error, path::PathBuf, process::ExitCode};

/// A small game in which to try Keyloom.
#[derive(Parser)]
struct Options {
    /// Fit the game to this device, such as four-button; keys stand in for a pad's buttons
    #[arg(long, value_name = "NAME")]
    device: Option<String>,
    /// Keep the player's controls in this folder, not the system's
    #[arg(long, value_name = "FOLDER")]
    settings: Option<PathBuf>,
    /// Record from the start, and write each recording to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Start by playing this recording
    #[arg(long, value_name = "FILE", conflicts_with = "record")]
    replay: Option<PathBuf>,
    /// Print each action's events, and where the player is
    #[arg(long)]
    log: bool,
}

fn play(options: Options) -> Result<(), Box<dyn Error>> {
    keyloom_playground::run("Keyloom playground", [1280.0, 800.0], game::Playground::new(options)?)
}

fn main() -> ExitCode {
    let result = play(Options::parse()).inspect_err(|error| eprintln!("error: {error}"));
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
