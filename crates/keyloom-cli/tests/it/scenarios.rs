//! Plays the cases in `scenarios/`, whose README gives their format.

use crate::keyloom;
use std::collections::BTreeMap;

macro_rules! scenarios {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("../../../../scenarios/", stringify!($name), ".txt")));
        }
    )*};
}
scenarios!(combos, core, errors, profiles, timing, more);

fn check(file: &str) {
    let cases: Vec<&str> = file.split("\n=== ").skip(1).collect();
    assert!(!cases.is_empty());
    let faults: Vec<String> = cases.into_iter().filter_map(|case| play(case).err()).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}

fn play(case: &str) -> Result<(), String> {
    let (title, body) = case.split_once('\n').unwrap();
    let mut parts = body.split("\n--- ");
    let map = parts.next().unwrap();
    let sections: BTreeMap<&str, &str> =
        parts.map(|part| part.split_once('\n').unwrap_or((part, ""))).collect();
    let mut args = vec!["run", "map.toml", "script.txt"];
    let mut files =
        vec![("map.toml", map.as_bytes()), ("script.txt", sections["script"].as_bytes())];
    if let Some(profile) = sections.get("profile") {
        args.extend(["--profile", "profile.toml"]);
        files.push(("profile.toml", profile.as_bytes()));
    }
    let run = keyloom(&args, &files);

    let expect = sections["expect"];
    let notes =
        || expect.lines().filter(|line| line.starts_with("error") || line.starts_with("warning"));
    let status = i32::from(notes().any(|note| note.starts_with("error")));
    let said = notes()
        .flat_map(|note| note.split_whitespace().skip(1))
        .all(|word| run.stderr.contains(word));
    let (want, got) = (by_subject(expect), by_subject(&run.stdout));
    let same =
        want.len() == got.len() && want.iter().zip(&got).all(|(want, got)| agrees(want, got));
    if run.status == Some(status) && said && same {
        return Ok(());
    }
    Err(format!(
        "=== {title}\nexpected:\n{expect}\ngot ({:?}):\n{}{}",
        run.status, run.stdout, run.stderr
    ))
}

/// The timed lines' words, in order within each action, or within each reader and action.
fn by_subject(text: &str) -> Vec<Vec<&str>> {
    let timed = text.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
    let mut lines: Vec<Vec<&str>> = timed.map(|line| line.split_whitespace().collect()).collect();
    lines.sort_by_key(|words| words[1..if words[1] == "read" { 4 } else { 2 }].to_vec());
    lines
}

fn agrees(want: &[&str], got: &[&str]) -> bool {
    let field = |word: &str| {
        word.split_once('=').map(|(key, value)| (key.to_owned(), value.parse::<f64>().unwrap()))
    };
    want.iter().enumerate().all(|(at, word)| match field(word) {
        None => got.get(at) == Some(word),
        Some((key, value)) => (got.iter().filter_map(|word| field(word))).any(|(other, seen)| {
            other == key && (seen - value).abs() <= 0.002 + value.abs() * 2e-4
        }),
    })
}
