//! Coverage-guided fuzzing, which `scripts/fuzz` runs. `KEYLOOM_FUZZ` names the target.
//!
//! The drivers and the properties are those of the seeded tests, whose files are modules here.

#![no_main]
// Each of those files is here for a function or two, and without its tests.
#![allow(dead_code, unused_imports)]

// Their `fastrand::Rng` is ours.
extern crate self as fastrand;
// The C driver calls it.
extern crate keyloom_c;

mod rng;

#[path = "../../crates/keyloom/tests/it"]
mod core_tests {
    pub mod any_text;
    pub mod combos;
    pub mod frames;
    pub mod profiles;
    pub mod properties;
    pub mod random;
    pub mod rebinding;
}
#[path = "../../crates/keyloom-console/tests/it"]
mod console_tests {
    pub mod files;
    pub mod game;
}
#[path = "../../crates/keyloom-fit/tests/it"]
mod fit_tests {
    pub mod player;
    pub mod reach;
    pub mod samples;
}
#[path = "../../crates/keyloom-formats/tests/it/damage.rs"]
mod damage;

use console_tests::{files, game::*};
use keyloom::Layout;
use keyloom::profile::Profile;
use keyloom_fit::{Hardware, fit};
use random::{Random, Scope};
use rng::Rng;
use std::sync::LazyLock;
use {core_tests::*, fit_tests::*};

static TARGET: LazyLock<String> =
    LazyLock::new(|| std::env::var("KEYLOOM_FUZZ").expect("KEYLOOM_FUZZ must name a target"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = &String::from_utf8_lossy(bytes);
    match TARGET.as_str() {
        "words" => any_text::words(text),
        "combo" => _ = combos::runs(text),
        "map" => _ = any_text::map(bytes),
        "profile" => profiles::saves_what_it_loaded(text),
        "scenario" => scenario(text),
        "frames" => _ = frames::rollback_leaves_no_trace(bytes.as_chunks().0, || [0xa5; 16]),
        "console" => console(text),
        "device" => device(text),
        "fit" => fitting(text),
        "godot" | "unity" | "scummvm" | "orxonox" => _ = damage::imports(text),
        "mapper" => mapper(bytes),
        "rebinder" => rebinder(bytes),
        // SAFETY: it reads that many bytes, and keeps none past its last call.
        "c" => unsafe { play_c_calls(bytes.as_ptr(), bytes.len()) },
        other => panic!("there is no target `{other}`"),
    }
});

unsafe extern "C" {
    fn play_c_calls(bytes: *const u8, size: usize);
}

/// What comes before and after a line that reads `--- {name}`.
fn split<'a>(text: &'a str, name: &str) -> (&'a str, &'a str) {
    text.split_once(&format!("\n--- {name}\n")).unwrap_or((text, ""))
}

/// A map, a profile and a script, as in `scenarios/`.
fn scenario(text: &str) {
    let (text, script) = split(text, "script");
    let (map, profile) = split(text, "profile");
    if let Ok(map) = keyloom::Map::from_toml(map) {
        any_text::script(&any_text::overlay(&map, &Profile::from_toml(profile)), script);
    }
}

/// A control, a command, and a `keybindings.ini` in the other lines.
fn console(text: &str) {
    if let [control, said, file] = Vec::from_iter(text.splitn(3, '\n'))[..] {
        files::binds(file, control, said);
    }
}

/// A device file, on which each action of some game can be reached.
fn device(text: &str) {
    if let Ok(hardware) = Hardware::from_toml(text) {
        let map = samples::game(&mut Rng::with_seed(text.len() as u64 % 16), 5);
        reach::prove(&map, &fit(&map, &hardware));
    }
}

/// A map, which is checked, fitted and drawn for one of the built-in devices.
fn fitting(text: &str) {
    let Ok(map) = keyloom::Map::from_toml(text) else { return };
    let names = Vec::from_iter(Hardware::builtin_names());
    let hardware = Hardware::builtin(names[text.len() % names.len()]).unwrap();
    let (fit, layout) = (fit(&map, &hardware), Layout::default());
    keyloom_fit::check(&map, &[], Some(&hardware), &layout);
    if fit.verdict(&map).is_ok() {
        keyloom_fit::chart(&reach::applied(&map, &fit), &hardware, fit.menu(), &layout);
    }
}

fn mapper(bytes: &[u8]) {
    let mut random = Random::with(Rng::new(bytes), Scope::Everything);
    let (property, at) = (random.rng.u8(..8), random.rng.usize(..256));
    let (map, ops) = random.game(1 + bytes.len() / 16);
    match property {
        0 => properties::frame_rates_agree(map, &ops),
        1 => properties::readers_agree(map, &ops),
        2 => properties::a_clone_agrees(map, &ops, at % ops.len()),
        3..6 => properties::a_recording_replays(map, &ops, at % ops.len()),
        _ => properties::nothing_sticks(map, &ops),
    }
}

fn rebinder(bytes: &[u8]) {
    let rng = &mut Rng::new(bytes);
    let map = if rng.bool() { profiles::defaults() } else { samples::game(rng, 5) };
    rebinding::random_calls(&map, rng, bytes.len() / 10);
}
