//! What holds for any text at all. The seeded tests and the fuzzer both ask.

use crate::random::{Alternation, pull};
use keyloom::conflict::Conflicts;
use keyloom::map::Kind;
use keyloom::profile::Profile;
use keyloom::script::{Replay, Script};
use keyloom::{
    ActionEvent, Binding, Control, Device, Error, Event, Key, Layout, Map, Mapper, Plane, Time,
};
use std::{fmt::Debug, fmt::Display, fmt::Write, str::FromStr};

/// A time in a script may ask for years of repeats, so only this many events are followed.
const EVENTS: usize = 2000;

fn is_fit_to_print(error: &Error) {
    assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'), "{error:?}");
}

fn has_a_place(error: &Error) {
    assert!(error.line().is_some() && !error.message().is_empty(), "{error}");
    is_fit_to_print(error);
}

/// What parses as a name, a time or a binding prints as text that parses to the same.
pub fn words(text: &str) {
    fn read<T: FromStr<Err = Error> + Display + Debug + PartialEq>(text: &str) -> Option<T> {
        let value = text.parse::<T>().inspect_err(is_fit_to_print).ok()?;
        assert_eq!(value.to_string().parse().as_ref(), Ok(&value), "{text}");
        Some(value)
    }
    let _ = (read::<Control>(text), read::<Key>(text), read::<Plane>(text));
    let _ = (read::<Device>(text), read::<Kind>(text), read::<Time>(text), read::<Binding>(text));
    if let Ok(list) = Binding::parse_list(text) {
        let printed = Vec::from_iter(list.iter().map(Binding::to_string)).join(", ");
        list.iter().for_each(|binding| _ = Layout::default().prompt(binding).to_string());
        assert_eq!(Binding::parse_list(&printed), Ok(list), "{text}");
    }
}

/// The map in this file, if it is one. It then prints as itself, and each binding can be played.
pub fn map(bytes: &[u8]) -> Option<Map> {
    let map = Map::from_bytes(bytes).inspect_err(has_a_place).ok()?;
    assert_eq!(Map::from_toml(&map.to_toml()).as_ref(), Ok(&map));
    let mut text = String::new();
    for (n, (_, binding)) in map.slots().enumerate() {
        let controls = || binding.controls().map(|control| Layout::default().resolve(control));
        for control in controls() {
            let event = match control {
                Control::Half(plane, dir) if plane.is_relative() => {
                    Event::moved(plane, dir.unit().x * 50.0, dir.unit().y * 50.0)
                }
                control => Event::down(control),
            };
            writeln!(text, "{} {event}", n * 600).unwrap();
        }
        controls().for_each(|control| writeln!(text, "{} up {control}", n * 600 + 500).unwrap());
    }
    assert!(script(&map, &text), "{text}");
    Some(map)
}

/// A profile over a map, where it strands no required action.
pub fn overlay(defaults: &Map, profile: &Profile) -> Map {
    let (mut map, layout) = (defaults.clone(), Layout::default());
    profile.warnings().iter().for_each(has_a_place);
    map.apply([profile], &layout).iter().for_each(is_fit_to_print);
    assert_eq!(Conflicts::new(&map, &layout).stranded(&Conflicts::new(defaults, &layout)), []);
    map
}

/// Whether this is a script. Its starts and ends then alternate, a recording of it replays to the
/// same, and nothing stays down once the devices are gone.
pub fn script(map: &Map, text: &str) -> bool {
    let Ok(script) = Script::parse(text, map).inspect_err(has_a_place) else { return false };
    let play = |replay: &mut Replay<&Script>| -> Vec<ActionEvent> {
        std::iter::from_fn(|| replay.next_event(script.duration())).take(EVENTS).collect()
    };
    let (mut replay, mut turns) = (Replay::new(map.clone(), &script), Alternation::default());
    replay.mapper_mut().start_recording();
    let events = play(&mut replay);
    events.iter().for_each(|event| turns.see(event));
    if events.len() < EVENTS {
        script.explain(map).to_string();
        let recording = replay.mapper_mut().stop_recording();
        let again = Script::parse(&recording, map).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(play(&mut Replay::new(map.clone(), &again)), events, "{recording}");
        comes_to_rest(replay.mapper_mut(), turns);
    }
    true
}

fn comes_to_rest(input: &mut Mapper, mut turns: Alternation) {
    let now = input.now();
    for (device, _) in Vec::from_iter(input.held_controls()) {
        input.send(now, Event::unplug(device));
    }
    input.send(now, Event::focus(false));
    // Past the longest `inject`.
    pull(input, now + Time::from_millis(4_000_000)).iter().for_each(|event| turns.see(event));
    turns.down.retain(|&action| !input.map()[action].options.toggle);
    assert!(turns.down.is_empty(), "{:?} is stuck", turns.down);
}
