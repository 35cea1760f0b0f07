//! `keyloom fit`, `check` and `chart`.

use crate::keyloom;
use serde_json::{Value, json};

const MAP: &[u8] = br#"
[context.game.actions]
walk = { kind = "vector", bind = "Pad.LeftStick" }
jump = ["Space", "Pad.South"]
map = { bind = "Pad.North", label = "World map" }
save = "F5"
twice = { combo = "jump, jump" }
"#;
const FILES: [(&str, &[u8]); 3] = [
    ("map.toml", MAP),
    ("one.toml", b"name = 'One button'\ncontrols = ['Pad.South']"),
    ("own.toml", b"[pad.game]\njump = 'Pad.East'"),
];

fn json_of(args: &str) -> (Option<i32>, Value) {
    let run = keyloom(&Vec::from_iter(args.split(' ')), &FILES);
    (run.status, serde_json::from_str(&run.stdout).unwrap())
}

#[test]
fn fit_puts_each_action_in_one_of_three_lists() {
    let (status, fit) = json_of("fit map.toml --device one.toml --json");
    assert_eq!(status, Some(0));
    assert_eq!(fit["bindings"], json!({ "game.jump": ["Pad.South tap"] }));
    assert_eq!(fit["overflow"], json!(["game.map", "game.save"]));
    assert_eq!(fit["unplaced"], json!(["game.walk"]));
    assert_eq!(fit["menu"], "Pad.South hold");
}

#[test]
fn fit_keeps_a_profile_or_an_earlier_fit() {
    for (option, reason) in
        [("--profile", "your own binding"), ("--previous", "where it was before")]
    {
        let (_, fit) =
            json_of(&format!("fit map.toml --device four-button {option} own.toml --json"));
        assert_eq!(fit["bindings"]["game.jump"], json!(["Pad.East"]));
        assert_eq!((&fit["reasons"]["game.jump"], &fit["menu"]), (&json!(reason), &Value::Null));
    }
}

#[test]
fn a_fitted_profile_runs_and_checks_with_no_warning() {
    let fit = keyloom(&["fit", "map.toml", "--device", "four-button"], &FILES).stdout;
    let files = [FILES[0], ("fit.toml", fit.as_bytes()), ("script.txt", b"0 down Pad.East")];
    let run = keyloom(&["run", "map.toml", "script.txt", "--profile", "fit.toml"], &files);
    assert_eq!((run.stdout.trim(), &run.stderr[..]), ("0 game.map start", ""));
    let check =
        keyloom(&["check", "map.toml", "--profile", "fit.toml", "--device", "four-button"], &files);
    assert_eq!((check.status, check.stdout.trim()), (Some(0), "0 errors, 0 warnings, 0 notes"));
}

#[test]
fn fit_fails_if_a_required_action_gets_no_control() {
    let map = b"[context.game.actions]\nwalk = { kind = 'vector', required = true }";
    let run =
        |args: &str| keyloom(&Vec::from_iter(args.split(' ')), &[("map.toml", map), FILES[1]]);
    for args in ["fit map.toml --device one.toml", "chart map.toml --device one.toml --fit"] {
        let run = run(args);
        assert_eq!((run.status, &run.stdout[..]), (Some(1), ""));
        assert!(run.stderr.contains("no room for the required `game.walk`"), "{}", run.stderr);
    }
    let run = run("fit map.toml --device one.toml --json");
    let fit: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((run.status, &fit["stranded"]), (Some(1), &json!(["game.walk"])));
}

#[test]
fn a_folder_is_not_a_profile() {
    let run = keyloom(&["check", "map.toml", "--profile", "."], &FILES);
    assert!(run.status == Some(1) && run.stderr.contains("cannot be read"), "{}", run.stderr);
}

#[test]
fn fit_does_not_call_a_binding_ignored_that_it_keeps() {
    let map = b"[context.game.actions]\njump = []\nuse = { bind = 'Pad.East', required = true }";
    let args = ["fit", "map.toml", "--device", "four-button", "--profile", "own.toml"];
    let run = keyloom(&args, &[("map.toml", map), FILES[2]]);
    assert!(run.stdout.contains(r#"jump = ["Pad.East"]"#), "{}", run.stdout);
    assert_eq!(run.stderr, "");
}

#[test]
fn check_fails_on_errors_alone() {
    assert_eq!(json_of("check map.toml --json").0, Some(0));
    let (status, report) = json_of("check map.toml --device pad --json");
    assert_eq!((status, &report["errors"]), (Some(1), &json!(1)));
    assert_eq!(report["findings"][0]["actions"], json!(["game.save"]));
}

#[test]
fn chart_prints_an_svg() {
    let svg = keyloom(&["chart", "map.toml", "--device", "one.toml", "--fit"], &FILES).stdout;
    assert!(svg.starts_with("<svg") && svg.contains("World map") && svg.contains("Pop-up menu"));
}

#[test]
fn a_device_that_is_not_there_is_an_error_that_says_what_is() {
    for (device, cause) in [("gameboy", "four-button"), ("missing.toml", "cannot be read")] {
        let run = keyloom(&["fit", "map.toml", "--device", device], &FILES);
        assert!(run.status == Some(1) && run.stderr.contains(cause), "{}", run.stderr);
    }
}
