//! Tests that run the `keyloom` command as its users do.

mod fit;
mod import;
#[cfg(target_os = "linux")]
mod limits;
mod run;
mod scenarios;

use std::process::Command;

/// What a run of the command gave.
struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

/// Runs `keyloom` in a new folder that holds `files`.
fn keyloom(args: &[&str], files: &[(&str, &[u8])]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_keyloom"))
        .args(args)
        .current_dir(&folder)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}
