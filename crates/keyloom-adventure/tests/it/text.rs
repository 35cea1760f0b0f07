use keyloom::script::{Replay, Script};
use keyloom::{Event as Raw, Key as Position};

use crate::*;

/// A chord as a host reports it: the last key types `plain` by itself, and here typed `text`.
fn stroke(chord: &str, plain: char, text: &str) -> Vec<Raw> {
    let keys = Vec::from_iter(chord.split('+').map(|key| key.parse::<keyloom::Control>().unwrap()));
    let (&last, held) = keys.split_last().unwrap();
    let downs = held.iter().copied().map(Raw::down).chain([Raw::down(last).types(plain)]);
    downs
        .chain(text.chars().map(Raw::text))
        .chain(keys.iter().rev().copied().map(Raw::up))
        .collect()
}

/// Sends events a little apart, all within one cycle, and names the keys and directions they give.
fn keys(player: &mut Player, events: Vec<Raw>) -> String {
    for event in events {
        player.now += Time::from_micros(5);
        player.mapper.push(player.now, event);
    }
    names(player.wait(10))
}

fn names(events: Vec<Event>) -> String {
    let names = events.into_iter().filter_map(|event| match event {
        Event::Key(key, _) => Some(key.to_string()),
        Event::Direction(direction, ..) => Some(format!("{direction:?}")),
        _ => None,
    });
    Vec::from_iter(names).join(" ")
}

#[test]
fn a_character_is_what_the_host_says_was_typed() {
    let mut player = Player::new();
    for (why, chord, plain, text, expected) in [
        ("US", "ShiftLeft+2", '2', "@", "@"),
        ("German", "ShiftLeft+2", '2', "\"", "\""),
        ("German", "ShiftLeft+3", '3', "§", ""),
        ("German", "Minus", 'ß', "ß", ""),
        ("French digit", "ShiftLeft+1", '&', "1", "1"),
        ("French", "2", 'é', "é", ""),
        ("Caps Lock", "A", 'a', "A", "A"),
        ("Caps Lock", "ShiftLeft+A", 'a', "a", "a"),
        ("dead key", "Backquote", '^', "", ""),
        ("after a dead key", "X", 'x', "^x", "^ x"),
        ("a host with no text", "ShiftLeft+2", '2', "", ""),
        ("German AltGr", "AltRight+Q", 'q', "@", "@"),
        ("French AltGr", "AltRight+0", 'à', "@", "@"),
        ("Polish AltGr", "AltRight+Z", 'z', "ż", ""),
        ("US right Alt", "AltRight+Z", 'z', "z", "Alt+Z"),
        ("US right Alt", "AltRight+Minus", '-', "-", "Alt+-"),
        ("Russian right Alt", "AltRight+Z", 'я', "я", "Alt+Z"),
        ("Dvorak right Alt", "AltRight+W", ',', ",", ""),
        ("shortcut", "AltLeft+Z", 'z', "z", "Alt+Z"),
        ("shortcut", "ControlLeft+S", 's', "s", "Ctrl+S"),
        ("shortcut with no code", "ControlLeft+1", '1', "1", ""),
        ("shortcut with no code", "AltLeft+Comma", ',', ",", ""),
        ("shortcut with no code", "MetaLeft+Q", 'q', "q", ""),
        ("Num Lock", "Numpad8", '8', "8", "Up"),
        ("bound", "Space", ' ', " ", "Space"),
    ] {
        assert_eq!(keys(&mut player, stroke(chord, plain, text)), expected, "{why}: {chord}");
    }
    for character in ('!'..='~').map(String::from) {
        assert_eq!(keys(&mut player, stroke("A", 'a', &character)), character);
    }
}

#[test]
fn a_press_that_went_elsewhere_types_nothing() {
    let mut player = Player::new();
    let up = player.mapper.map().find("adventure.up").unwrap();
    player.mapper.bind(up, vec!["W".parse().unwrap()]).unwrap();
    let press = [Raw::down(Position::W), Raw::text('w')];
    let rolled = [Raw::down(Position::A), Raw::text('a')];
    assert_eq!(keys(&mut player, [rolled, press, press].concat()), "a Up");
    assert_eq!(keys(&mut player, vec![Raw::withheld(Position::B), Raw::text('b')]), "");
    player.mapper.set_suspended(true);
    assert_eq!(keys(&mut player, stroke("C", 'c', "c")), "");
}

#[test]
fn characters_keep_their_order_and_are_replayed_but_a_text_fields_are_not() {
    let mut player = Player::new();
    player.mapper.start_recording();
    let line = [stroke("ShiftLeft+1", '&', "1"), stroke("Enter", '\r', ""), stroke("B", 'b', "b")];
    assert_eq!(keys(&mut player, line.concat()), "1 Enter b");
    player.mapper.set_typing(true);
    assert_eq!(keys(&mut player, stroke("X", 'x', "x")), "");

    let Player { mapper, mut keymap, .. } = Player::new();
    let script = Script::parse(&player.mapper.stop_recording(), mapper.map()).unwrap();
    let mut replay = Replay::new(mapper.map().clone(), script);
    let actions = std::iter::from_fn(|| replay.next_event(player.now));
    assert_eq!(names(actions.filter_map(|it| keymap.translate(&it)).collect()), "1 Enter b");
}

#[test]
fn a_stall_gives_no_burst_of_repeats() {
    let mut player = Player::new();
    player.send([Raw::down(Position::ArrowUp)]);
    assert!(player.wait(60_000).len() < 20);
}
