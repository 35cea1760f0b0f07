//! Times each feature through the interface that games call. Arguments choose among them.

mod adventure;
mod console;
mod fit;
mod players;
mod sizes;
mod timing;

use std::process::ExitCode;

const FEATURES: &[(&str, fn())] = &[
    // One a line, in the order of the manual.
    ("console", console::run),
    ("timers", timing::timers),
    ("combos", timing::combo_moves),
    ("rollback", timing::frames),
    ("adventure", adventure::run),
    ("players", players::run),
    ("fit", fit::run),
    ("sizes", sizes::run),
];

fn main() -> ExitCode {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let names = || FEATURES.iter().map(|&(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|word| !names().any(|name| name == *word)) {
        eprintln!("no benchmark `{unknown}`; there are: {}", Vec::from_iter(names()).join(", "));
        return ExitCode::FAILURE;
    }
    for (name, run) in FEATURES {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            println!("{name}");
            run();
        }
    }
    ExitCode::SUCCESS
}
