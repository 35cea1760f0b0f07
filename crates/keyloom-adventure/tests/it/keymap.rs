use keyloom::{Device, Event as Raw, Key as Position};
use keyloom_adventure::Direction::*;

use crate::*;

/// The pair of the one key that a chord gives.
#[track_caller]
fn pair(player: &mut Player, chord: &str) -> (u8, u8) {
    match player.tap(chord)[..] {
        [Event::Key(key, _)] => key.pair(),
        ref other => panic!("{chord} gave {other:?}"),
    }
}

#[test]
fn every_scan_code_comes_from_its_key() {
    let mut player = Player::new();
    let functions = "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10";
    for (modifier, keys, first) in [
        ("", functions, 59),
        ("ShiftLeft+", functions, 84),
        ("ControlLeft+", functions, 94),
        ("AltRight+", functions, 104),
        ("AltLeft+", "Q W E R T Y U I O P", 16),
        ("AltLeft+", "A S D F G H J K L", 30),
        ("AltLeft+", "Z X C V B N M", 44),
        ("AltLeft+", "1 2 3 4 5 6 7 8 9 0 Minus Equal", 120),
        ("ShiftRight+", "Tab", 15),
        ("", "Insert Delete", 82),
        ("", "Numpad0 NumpadDecimal", 82),
        ("ControlRight+", "Left Right End PageDown Home", 115),
        ("ControlLeft+", "PageUp", 132),
    ] {
        for (scan, name) in (first..).zip(keys.split(' ')) {
            assert_eq!(pair(&mut player, &format!("{modifier}{name}")), (0, scan), "{name}");
        }
    }
}

#[test]
fn ascii_1_to_26_are_ctrl_with_a_letter() {
    let mut player = Player::new();
    for (control, letter) in (1..).zip('a'..='z') {
        assert_eq!(pair(&mut player, &format!("ControlLeft+{letter}")), (control, 0));
    }
    let chords = ["Backspace", "Tab", "Enter", "NumpadEnter", "Esc", "Space", "NumpadAdd"];
    assert_eq!(chords.map(|chord| pair(&mut player, chord).0), *b"\x08\t\r\r\x1b +");
}

#[test]
fn several_modifiers_give_one_code() {
    let mut player = Player::new();
    let chords =
        ["ControlLeft+ShiftLeft+F1", "AltLeft+ControlLeft+ShiftLeft+F1", "ShiftLeft+ControlLeft+S"];
    assert_eq!(chords.map(|chord| pair(&mut player, chord)), [(0, 94), (0, 104), (19, 0)]);
}

#[test]
fn with_alt_letters_follow_the_layout_and_the_top_row_does_not() {
    for (position, french, scan) in [(Position::W, 'z', 44), (Position::Digit6, '-', 125)] {
        let events = [Raw::down(Position::AltLeft), Raw::down(position).types(french)];
        assert_eq!(Player::new().send(events), [key(Key::from_pair(0, scan).unwrap())]);
    }
}

#[test]
fn typing_shuts_out_printable_keys_alone() {
    let mut player = Player::new();
    player.mapper.set_typing(true);
    assert_eq!(player.tap("Space"), []);
    assert_eq!([pair(&mut player, "ControlLeft+S"), pair(&mut player, "F5")], [(19, 0), (0, 63)]);
    assert_eq!(Key::from_char('+').map(Key::pair), Some((43, 0)));
    assert_eq!(Key::from_char('é'), None);
}

#[test]
fn direction_keys_and_the_keypad_give_directions_and_releases() {
    let mut player = Player::new();
    let main = ["Numpad5", "Up", "PageUp", "Right", "PageDown", "Down", "End", "Left", "Home"];
    let keypad = [5, 8, 9, 6, 3, 2, 1, 4, 7];
    for ((direction, main), digit) in Direction::ALL.into_iter().zip(main).zip(keypad) {
        let expected = [press(direction), Event::Release(direction)];
        assert_eq!(player.tap(main), expected);
        assert_eq!(player.tap(&format!("Numpad{digit}")), expected);
    }
}

#[test]
fn a_held_direction_repeats_and_losing_focus_releases_it() {
    let mut player = Player::new();
    player.send([Raw::down(Position::ArrowUp)]);
    assert_eq!(player.wait(370), [repeat(Up); 2]);
    assert_eq!(player.send([Raw::focus(false)]), [Event::Release(Up)]);
}

#[test]
fn events_carry_the_modifiers_of_their_moment() {
    let mut player = Player::new();
    assert_eq!(player.tap("ShiftLeft+Up")[0], Event::Direction(Up, Source::Key, Modifiers::SHIFT));
    assert_eq!(player.tap("ControlLeft+Mouse.Left"), [Event::Click(Click::Left, Modifiers::CTRL)]);
    assert_eq!(player.tap("Mouse.Right"), [click(Click::Right)]);
    assert_eq!(player.tap("Mouse.Middle"), [click(Click::Middle)]);
    player.send([Raw::down(Position::ShiftLeft), Raw::focus(false), Raw::focus(true)]);
    assert_eq!(player.tap("Mouse.Left"), [click(Click::Left)], "Shift must not stick");
}

#[test]
fn a_stick_gives_eight_directions_and_does_not_flicker_on_a_border() {
    let mut player = Player::new();
    for direction in Direction::ALL.into_iter().rev() {
        assert_eq!(player.stick(direction.step().x, -direction.step().y), [tilt(direction)]);
    }
    assert_eq!(player.stick(0.3, 0.0), []);
    assert_eq!(player.stick(0.5, 0.0), [tilt(Right)]);
    for (x, y) in [(0.43, 0.0), (0.9, 0.36), (0.9, 0.44), (0.9, 0.36)] {
        assert_eq!(player.stick(x, y), []);
    }
    assert_eq!(player.stick(0.8, 0.6), [tilt(UpRight)]);
    assert_eq!(player.send([Raw::unplug(Device::pad(1))]), [tilt(Stop)]);
}

#[test]
fn a_raw_joysticks_hat_axes_and_buttons_work_as_a_pads_do() {
    let mut player = Player::new();
    for direction in Direction::ALL.into_iter().rev() {
        let Vec2 { x, y } = direction.step();
        assert_eq!(player.send([Raw::set(Plane::Hat(0), x, -y)]), [tilt(direction)]);
    }
    // A raw axis keeps the device's sign, where down is positive.
    for (axis, level, direction) in [
        (1, -1.0, Up),
        (0, 1.0, UpRight),
        (1, 1.0, DownRight),
        (0, -1.0, DownLeft),
        (1, 0.1, Left),
        (0, -0.1, Stop),
    ] {
        assert_eq!(player.send([Raw::set(Plane::Axis(axis), level, 0.0)]), [tilt(direction)]);
    }
    assert_eq!(player.send([Raw::set(Plane::Axis(2), -1.0, 0.0)]), [], "a throttle at rest");
    let buttons = ["Joy.Button0", "Joy.Button1"].map(|button| player.tap(button)[0]);
    assert_eq!(buttons, [Key::JOYSTICK_1, Key::JOYSTICK_2].map(key));
}

#[test]
fn a_pad_alone_reaches_the_menu_and_the_icon_bar() {
    let mut player = Player::new();
    assert_eq!(player.send([Raw::set(Plane::Dpad, -1.0, 0.0)]), [tilt(Left)]);
    let first =
        ["Pad.South", "Pad.East", "Pad.Start", "Pad.West", "Pad.North"].map(|it| player.tap(it)[0]);
    let keys = [Key::JOYSTICK_1, Key::JOYSTICK_2, Key::ESC, Key::INSERT].map(key);
    assert_eq!((&first[..4], first[4]), (&keys[..], press(Stop)));
}

#[test]
fn the_kits_actions_can_be_rebound_and_share_a_map() {
    let mut player = Player::new();
    for (action, binding) in [("adventure.up", "W"), ("adventure.f5", "Pad.LeftShoulder")] {
        let action = player.mapper.map().find(action).unwrap();
        player.mapper.bind(action, vec![binding.parse().unwrap()]).unwrap();
    }
    assert_eq!(player.tap("W"), [press(Up), Event::Release(Up)]);
    assert_eq!(pair(&mut player, "Pad.LeftShoulder"), (0, 63));

    let mut map = player.mapper.map().clone();
    assert!(Keymap::declare(&mut map).is_err());
    assert_eq!(&map, player.mapper.map());
    map.add::<keyloom::Button>("game.map", ["F12"]).unwrap();
    player.mapper.set_map(map).unwrap();
    assert_eq!(player.tap("F12"), []);
}
