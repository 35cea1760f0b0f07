//! Files at and past the limits, under a cap on memory and processor time.

use keyloom::Map;
use std::fs::File;
use std::process::Command;

/// Runs `keyloom` with 512 MiB and a minute of processor time, and gives its status and errors.
/// A file with no text is a gigabyte of zeros.
fn capped(args: &str, files: &[(&str, Option<String>)]) -> (Option<i32>, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        match text {
            Some(text) => std::fs::write(folder.path().join(name), text).unwrap(),
            None => File::create(folder.path().join(name)).unwrap().set_len(1 << 30).unwrap(),
        }
    }
    let output = Command::new("sh")
        .args([
            "-c",
            r#"ulimit -v 524288 && ulimit -t 60 && exec "$0" "$@""#,
            env!("CARGO_BIN_EXE_keyloom"),
        ])
        .args(args.split(' '))
        .current_dir(&folder)
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

fn map_of(contexts: usize, actions_each: usize) -> Option<String> {
    let actions: String = (0..actions_each).map(|n| format!("a{n} = \"J\"\n")).collect();
    Some((0..contexts).map(|n| format!("[context.c{n}.actions]\n{actions}")).collect())
}

/// Some 8 MiB in which every second byte opens a table.
fn dotted_keys() -> String {
    (0..64_000).map(|n| format!("k{n}{} = 1\n", ".a".repeat(60))).collect()
}

/// A `scummvm.ini` with 26 keys for each of 20,000 actions.
fn many_bindings() -> String {
    let keys: String = ('a'..='z').flat_map(|key| [key, ' ']).collect();
    let lines = (0..20_000).map(|n| format!("keymap_global_A{n}={keys}\n"));
    std::iter::once("[keymapper]\n".into()).chain(lines).collect()
}

#[test]
fn input_past_a_limit_is_refused_with_that_limit() {
    let small = || [("map.toml", map_of(1, 1)), ("script.txt", Some("0 wait".into()))];
    for (args, file, limit) in [
        ("run big script.txt", None, "16 MiB"),
        ("run big script.txt", map_of(1, Map::MAX_ACTIONS + 1), "50000 actions"),
        ("run big script.txt", map_of(Map::MAX_CONTEXTS + 1, 1), "1024 contexts"),
        ("run big script.txt", Some(format!("a = {}", "{b=".repeat(1 << 18))), "recursion"),
        ("run big script.txt", Some(dotted_keys()), "500000 tables"),
        ("run big script.txt", Some(format!("a = [{}]", "1,".repeat(1 << 22))), "2000000 lines"),
        ("run map.toml big", None, "256 MiB"),
        ("run map.toml big", Some(format!("0 bind c0.a0 {}", "J,".repeat(1 << 22))), "64 bindings"),
        (
            "run map.toml big",
            Some(format!("0 bind c0.a0 {}J", "Ctrl+".repeat(1 << 20))),
            "too many",
        ),
        ("fit map.toml --device big", None, "1 MiB"),
        ("import big", None, "16 MiB"),
        ("import big", Some(many_bindings()), "500000 bindings"),
    ] {
        let (status, errors) = capped(args, &[&small()[..], &[("big", file)]].concat());
        assert!(
            status == Some(1) && errors.contains(limit) && errors.len() < 2000,
            "{args}: {status:?} {errors}"
        );
    }
}

#[test]
fn a_profile_past_the_limit_is_reported() {
    let long_name = map_of(1, 9000).unwrap().replacen("c0.actions", &"c".repeat(1 << 20), 1);
    for (profile, limit) in [
        (None, "16 MiB"),
        (Some(dotted_keys()), "500000 tables"),
        (Some((0..1_500_000).map(|n| format!("{n:x}=1\n")).collect()), "500000 keys"),
        (Some(long_name.replacen("context", "keyboard", 1)), "255 bytes"),
    ] {
        let script = Some("0 wait".into());
        let files = [("map.toml", map_of(1, 1)), ("script.txt", script), ("big", profile)];
        let (status, errors) = capped("run map.toml script.txt --profile big", &files);
        assert!(status == Some(0) && errors.contains("big") && errors.contains(limit), "{errors}");
    }
}

#[test]
fn a_long_name_is_not_copied_for_each_entry_under_it() {
    let long = "x".repeat(900_000);
    let parts = r#",{"isPartOfComposite":true}"#.repeat(20_000);
    let head = format!(r#"{{"isComposite":true,"action":"{long}"}}"#);
    for file in [
        format!("[input]\n[{long}]\n{}", "a=1\n".repeat(100_000)),
        format!(r#"{{"maps":[{{"bindings":[{head}{parts}]}}]}}"#),
        format!("[Keys]\n[{long}]\n{}", "KeyA=\n".repeat(9000)),
        format!("[Keys]\n{long}={}a", "a|".repeat(2000)),
    ] {
        assert_eq!(capped("import big", &[("big", Some(file))]).0, Some(0));
    }
}

#[test]
fn ten_thousand_actions_in_256_contexts_run() {
    let script = "0 down J\n1 deactivate c0\n2 bind c1.a1 K\n3 up J".into();
    let files = [("map.toml", map_of(256, 40)), ("script.txt", Some(script))];
    assert_eq!(capped("run map.toml script.txt", &files), (Some(0), String::new()));
}
