//! `keyloom demo`.

use crate::Failure;
use keyloom::script::{Replay, Script};
use keyloom::{Map, Time};
use std::{io::Write, process::ExitCode};

const MAP: &str = include_str!("demo.toml");
const SCRIPT: &str = include_str!("demo.txt");

/// Play a built-in recording through a built-in map, with each input beside what it becomes
#[derive(clap::Args)]
pub struct Args {
    /// Print the map instead, as a start for your own
    #[arg(long, conflicts_with = "script")]
    map: bool,
    /// Print the recording instead
    #[arg(long)]
    script: bool,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<ExitCode, Failure> {
    match (args.map, args.script) {
        (true, _) => write!(out, "{MAP}")?,
        (_, true) => write!(out, "{SCRIPT}")?,
        _ => play(out)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn play(out: &mut impl Write) -> Result<(), Failure> {
    let map = Map::from_toml(MAP)?;
    let mut replay = Replay::new(map.clone(), Script::parse(SCRIPT, &map)?);
    writeln!(out, "The map:\n\n{MAP}\n{:>6}  {:<30}actions", "ms", "input")?;

    let lines: Vec<&str> = SCRIPT.lines().filter(|line| !line.is_empty()).collect();
    let time = |line: &&str| line.split(' ').next().and_then(|word| word.parse::<u64>().ok());
    for moment in lines.chunk_by(|a, b| time(a) == time(b)) {
        let Some(millis) = time(&moment[0]) else {
            writeln!(out, "\n{}", moment.join("\n"))?;
            continue;
        };
        let now = Time::from_millis(millis);
        let mut actions = Vec::new();
        while let Some(event) = replay.next_event(now) {
            let action = format!("{} {}", map.name(event.action), event.change);
            if event.time < now {
                writeln!(out, "{:>6}  {:<30}{action}", event.time.as_millis_f64(), "")?;
            } else {
                actions.push(action);
            }
        }
        for row in 0..moment.len().max(actions.len()) {
            let input = moment.get(row).and_then(|line| line.split_once(' ')).unwrap_or_default();
            let action = actions.get(row).map_or("", String::as_str);
            writeln!(out, "{}", format!("{:>6}  {:<30}{action}", input.0, input.1).trim_end())?;
        }
    }
    Ok(())
}
