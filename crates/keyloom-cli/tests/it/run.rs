//! `keyloom run` and `keyloom demo`.

use crate::{Run, keyloom};
use std::io::Read;
use std::process::{Command, Stdio};

const MAP: &str =
    "[context.game.actions]\njump = { bind = \"Space\", label = \"Sauter à pieds joints\" }\n";
const SCRIPT: &str = "0 down Space\n40.5 up Space\n";
const OUTPUT: &str = "0 game.jump start\n40.5 game.jump end\n";

fn run(map: impl AsRef<[u8]>, script: impl AsRef<[u8]>, options: &[&str]) -> Run {
    let args = [&["run", "map.toml", "script.txt"], options].concat();
    keyloom(&args, &[("map.toml", map.as_ref()), ("script.txt", script.as_ref())])
}

#[test]
fn an_error_has_its_place_its_line_and_a_suggestion() {
    let run = run("[context.game.actions]\njump = [\"J\", \"Ctrl+Spcae\"]\n", SCRIPT, &[]);
    assert_eq!((run.status, run.stdout.as_str()), (Some(1), ""));
    assert_eq!(
        run.stderr,
        "error: map.toml:2:20: unknown control `Spcae`; did you mean `Space`?\n    \
         jump = [\"J\", \"Ctrl+Spcae\"]\n                       ^^^^^\n"
    );
}

#[test]
fn a_bad_script_prints_nothing_but_its_error() {
    let run = run(MAP, "0 down Space\n5 read frame game.jmup\n", &[]);
    assert_eq!((run.status, run.stdout.as_str()), (Some(1), ""));
    assert!(
        run.stderr
            .contains("script.txt:2:14: unknown action `game.jmup`; did you mean `game.jump`?")
    );
}

#[test]
fn a_missing_file_is_named() {
    let run = keyloom(&["run", "nowhere.toml", "script.txt"], &[]);
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.starts_with("error: nowhere.toml: cannot be read"), "{}", run.stderr);
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let saved: [fn(&str) -> Vec<u8>; 6] = [
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', " \t\n\n  ").into(),
        |text| text.trim_end().into(),
        |text| {
            text.replace("Space", "SPACE").replace("down", "Down").replace("bind", "Bind").into()
        },
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for save in saved {
        let run = run(save(MAP), save(SCRIPT), &[]);
        assert_eq!((run.stdout.as_str(), run.stderr.as_str()), (OUTPUT, ""));
    }
}

#[test]
fn a_file_in_another_encoding_is_refused_at_the_first_bad_byte() {
    let latin1: Vec<u8> = MAP.chars().map(|c| c as u8).collect();
    let run = run(latin1, SCRIPT, &[]);
    assert!(run.stderr.starts_with("error: map.toml:2:42: this is not UTF-8"), "{}", run.stderr);
}

#[test]
fn a_recording_cut_in_a_line_plays_up_to_the_cut() {
    let run = run(MAP, "# Keyloom recording, format 1\n0 down Space\n9 up Sp", &[]);
    assert_eq!((run.status, run.stdout.as_str()), (Some(0), "0 game.jump start\n"));
    assert!(
        run.stderr.starts_with("warning: script.txt:3:1: the recording was cut off"),
        "{}",
        run.stderr
    );
}

#[test]
fn explain_says_why_a_press_did_not_fire() {
    let map = r#"
        [context.game.actions]
        back = "S"
        save = "Ctrl+S"
        fire = "Pad.RightTrigger"
        [context.menu]
        priority = 1
        modal = true
        active = false
    "#;
    let script = "0 down ControlLeft\n1 down S\n2 down S\n3 set Pad.RightTrigger 0.3\n\
                  4 set Pad.RightTrigger 0.35\n5 activate menu\n6 set Pad.RightTrigger 1";
    let expected = "\
        0 why ControlLeft is not bound\n\
        1 why S: game.save (Ctrl+S) fires\n\
        1 why S: game.back (S) is taken by the chord of game.save\n\
        1 game.save start\n\
        2 why S: game.save (Ctrl+S) does not fire: the press is already owned\n\
        2 why S: game.back (S) is taken by the chord of game.save\n\
        3 why Pad.RightTrigger: game.fire (Pad.RightTrigger) is under its threshold\n\
        5 game.save cancel\n\
        6 why Pad.RightTrigger: game.fire (Pad.RightTrigger) is hidden by the modal context menu\n";
    assert_eq!(run(map, script, &["--explain"]).stdout, expected);
}

#[test]
fn a_closed_pipe_is_no_crash() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.toml"), MAP).unwrap();
    std::fs::write(folder.path().join("script.txt"), "0 inject game.jump\n".repeat(20_000))
        .unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_keyloom"))
        .args(["run", "map.toml", "script.txt"])
        .current_dir(&folder)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_demo_shows_inputs_beside_actions_and_its_files_run() {
    let demo = keyloom(&["demo"], &[]).stdout;
    assert!(demo.contains("   100  down Space                    game.jump start\n"), "{demo}");
    assert!(demo.contains("  2700                                game.wheel start\n"), "{demo}");

    let [map, script] = ["--map", "--script"].map(|file| keyloom(&["demo", file], &[]).stdout);
    assert!(run(map, script, &[]).stdout.ends_with("5900 game.fire cancel\n"));
}

#[test]
fn completions_name_the_commands() {
    let script = keyloom(&["completions", "bash"], &[]).stdout;
    assert!(script.contains("--explain") && script.contains("four-button"));
}
