//! What an old engine sees through the translator.

use crate::{device, game, player::gesture};
use keyloom::{Control, Device, Event, Input, Mapper, Plane, Time};
use keyloom_fit::legacy::{Translated, Translator};
use keyloom_fit::screen::ScreenKeyboard;
use std::collections::BTreeSet;

const ACTIONS: &str = r#"
save = { bind = "Pad.Start", emit = "F5" }
quit = { bind = "Pad.Select tap", emit = "Alt+'z'" }
debug = { bind = "Pad.North", emit = "Alt+D", repeat = true }
click = { bind = "Pad.South release", emit = "Mouse.Left" }
scroll = { bind = "Pad.West", emit = "Mouse.Wheel.Down" }
swap = { bind = "A", emit = "B" }
walk = { kind = "vector", bind = "Pad.Dpad", emit = "Up/Left/Down/Right" }
point = { kind = "motion", bind = "Pad.LeftStick scale=100", emit = "Mouse.Move" }
port = "Pad.East"
"#;

fn event(word: &str) -> Event {
    match word.split_at(1) {
        ("+", name) => gesture(name.parse().unwrap()).0,
        ("-", name) => gesture(name.parse().unwrap()).1.unwrap(),
        _ => Event::focus(false),
    }
}

fn words(translator: &mut Translator) -> String {
    let word = |out| match out {
        Translated::Engine(time, event) => match event.input {
            Input::Down(control, _) => format!("{time}:+{control}"),
            Input::Up(control) => format!("{time}:-{control}"),
            Input::Move(plane, by) => format!("{time}:{plane}={:.0},{:.0}", by.x, by.y),
            _ => format!("{time}:other"),
        },
        Translated::Action(event) => event.change.to_string(),
    };
    Vec::from_iter(std::iter::from_fn(|| translator.next_event()).map(word))
        .join(" ")
        .replace("ms", "")
}

/// Plays `+Down` and `-Up` words 100 ms apart, and gives the engine's side in the same form.
fn play(script: &str) -> String {
    let (mut input, mut translator) = (Mapper::new(game(ACTIONS)), Translator::new());
    for (word, n) in script.split(' ').zip(0..) {
        translator.send(&mut input, Time::from_millis(100 * n), event(word));
    }
    translator.update(&mut input, Time::from_millis(900));
    words(&mut translator)
}

#[test]
fn actions_become_the_engines_keys() {
    for (script, wanted) in [
        ("+Pad.Start -Pad.Start", "0:+F5 100:-F5"),
        ("+Pad.Select -Pad.Select", "100:+AltLeft 100:+Z 350:-Z 350:-AltLeft"),
        ("+Pad.South -Pad.South", "100:+Mouse.Left 150:-Mouse.Left"),
        ("+Pad.West -Pad.West", "0:Mouse.Wheel=0,-1"),
        (
            "+Pad.Dpad.Up +Pad.Dpad.Left -Pad.Dpad.Up -Pad.Dpad.Left",
            "0:+Up 100:+Left 200:-Up 300:-Left",
        ),
        ("+Pad.LeftStick.Right -Pad.LeftStick.Right", "100:Mouse.Move=10,0"),
        ("+Pad.East -Pad.East", "start end"),
        ("+Pad.Start blur", "0:+F5 100:-F5 100:other"),
    ] {
        assert_eq!(play(script), wanted, "{script}");
    }
}

#[test]
fn unmapped_input_passes_through_with_its_repeats_and_mapped_input_does_not() {
    assert_eq!(play("+Q +Q -Q"), "0:+Q 100:+Q 200:-Q");
    assert_eq!(play("+A +A -A"), "0:+B 200:-B");
    assert_eq!(play("+Q blur -Q"), "0:+Q 100:-Q 100:other");
}

#[test]
fn a_key_that_two_hold_goes_down_once_and_up_once() {
    assert_eq!(play("+F5 +Pad.Start -F5 -Pad.Start"), "0:+F5 300:-F5");
}

#[test]
fn two_quick_taps_are_two_presses() {
    assert_eq!(play("+Pad.Select -Pad.Select +Pad.Select -Pad.Select").matches("+Z").count(), 2);
}

#[test]
fn keys_of_the_screen_bypass_mapping() {
    let (mut input, mut translator) = (Mapper::new(game(ACTIONS)), Translator::new());
    let mut keyboard = ScreenKeyboard::new(&device("pad"));
    keyboard.open(&mut input, "");
    keyboard.select(2, 0);
    for word in ["+Pad.South", "-Pad.South"] {
        translator.send(&mut input, Time::ZERO, event(word));
    }
    translator.update(&mut input, Time::ZERO);
    keyboard
        .update(&mut input)
        .into_iter()
        .for_each(|stroke| translator.type_stroke(&input, stroke));
    translator.update(&mut input, Time::from_millis(900));
    assert_eq!(words(&mut translator), "0:+A 250:-A");
}

#[test]
fn every_key_down_gets_one_key_up_whatever_happens() {
    let names = "A B D F5 AltLeft Up Mouse.Left Pad.Start Pad.Select Pad.North Pad.South Pad.Dpad.Up Pad.Guide";
    let controls = Vec::from_iter(names.split(' ').map(|name| name.parse::<Control>().unwrap()));
    for seed in 0..50 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut input, mut translator) = (Mapper::new(game(ACTIONS)), Translator::new());
        let mut now = Time::ZERO;
        for _ in 0..300 {
            now += Time::from_millis(rng.u64(..120));
            let (down, up) = gesture(*rng.choice(&controls).unwrap());
            match rng.u8(..40) {
                0 => input.set_suspended(rng.u8(..4) == 0),
                1 => input
                    .set_map(game(&ACTIONS.replace(["emit", "label"][rng.usize(..2)], "label")))
                    .unwrap(),
                2 => translator.send(&mut input, now, Event::focus(rng.u8(..4) > 0)),
                3 => translator.send(&mut input, now, Event::unplug(Device::pad(1))),
                4 => translator.send(&mut input, now, Event::set(Plane::Dpad, rng.f32(), 0.0)),
                5..10 => translator.update(&mut input, now),
                10..25 => translator.send(&mut input, now, down),
                _ => translator.send(&mut input, now, up.unwrap()),
            }
        }
        controls
            .iter()
            .for_each(|&control| translator.send(&mut input, now, gesture(control).1.unwrap()));
        translator.send(&mut input, now, Event::set(Plane::Dpad, 0.0, 0.0));
        translator.update(&mut input, now + Time::from_millis(900));

        let (mut down, mut last) = (BTreeSet::new(), Time::ZERO);
        while let Some(out) = translator.next_event() {
            let Translated::Engine(time, event) = out else { continue };
            assert!(std::mem::replace(&mut last, time) <= time, "seed {seed}");
            match event.input {
                Input::Down(control, _) => drop(down.insert(control)),
                Input::Up(control) => assert!(down.remove(&control), "seed {seed}: {control}"),
                _ => {}
            }
        }
        assert!(down.is_empty(), "seed {seed}: {down:?}");
    }
}
