//! The `keyloom` command.

mod chart;
mod check;
mod demo;
mod device;
mod fit;
mod game;
mod import;
mod run;

use clap::{CommandFactory, Parser, Subcommand};
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

/// Try, check and fit the input maps of games that use Keyloom.
#[derive(Parser)]
#[command(name = "keyloom", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  keyloom demo
  keyloom run map.toml script.txt --explain
  keyloom check map.toml --device pad
  keyloom fit map.toml --device four-button > handheld.toml
  keyloom completions bash > ~/.local/share/bash-completion/completions/keyloom";

#[derive(Subcommand)]
enum Command {
    Demo(demo::Args),
    Import(import::Args),
    Run(run::Args),
    Check(check::Args),
    Fit(fit::Args),
    Chart(chart::Args),
    /// Print a shell's completion script
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Why a command stopped.
enum Failure {
    /// A file is missing or bad.
    Input(keyloom::Error),
    /// Standard output cannot be written.
    Output(io::Error),
}

impl From<keyloom::Error> for Failure {
    fn from(error: keyloom::Error) -> Failure {
        Failure::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

/// Prints to standard error. If that is closed too there is nobody to tell.
fn say(kind: &str, message: impl std::fmt::Display) {
    // Standard error has no buffer, and would take a system call for each character.
    let _ = io::stderr().write_all(format!("{kind}: {message}\n").as_bytes());
}

fn run(command: Command, out: &mut impl Write) -> Result<ExitCode, Failure> {
    match command {
        Command::Demo(args) => demo::run(&args, out),
        Command::Import(args) => import::run(&args, out),
        Command::Run(args) => run::run(&args, out),
        Command::Check(args) => check::run(&args, out),
        Command::Fit(args) => fit::run(&args, out),
        Command::Chart(args) => chart::run(&args, out),
        Command::Completions { shell } => {
            // The generator panics if it cannot write, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "keyloom", &mut script);
            out.write_all(&script)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let mut out = BufWriter::new(io::stdout().lock());
    match run(command, &mut out).and_then(|code| Ok(out.flush().map(|()| code)?)) {
        Ok(code) => return code,
        // The reader has seen all that it wants, as `head` does.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Output(error)) => {
            say("error", format_args!("cannot write the output: {error}"))
        }
        Err(Failure::Input(error)) => say("error", error),
    }
    ExitCode::FAILURE
}
