use crate::*;

fn assigned(keys: &[(u8, u8, u8)]) -> Controllers {
    let mut controllers = Controllers::default();
    for &(a, b, controller) in keys {
        controllers.set_key(a, b, controller).unwrap();
    }
    controllers
}

/// The controllers that are set in the cycle after these events.
fn fired(controllers: &mut Controllers, events: Vec<Event>) -> Vec<u8> {
    for event in events {
        controllers.handle(&event);
    }
    controllers.start_cycle();
    controllers.fired().to_vec()
}

#[test]
fn the_templates_18_assignments_fire_from_real_keys_in_every_version() {
    let template = [
        ("F1", "F1", (0, 59), 1),
        ("F2", "F2", (0, 60), 2),
        ("ControlLeft+S", "Ctrl+S", (19, 0), 2),
        ("F3", "F3", (0, 61), 3),
        ("ControlLeft+E", "Ctrl+E", (5, 0), 3),
        ("F4", "F4", (0, 62), 4),
        ("F5", "F5", (0, 63), 5),
        ("F6", "F6", (0, 64), 6),
        ("F7", "F7", (0, 65), 7),
        ("F9", "F9", (0, 67), 8),
        ("Tab", "Tab", (9, 0), 9),
        ("AltLeft+D", "Alt+D", (0, 32), 10),
        ("ControlLeft+J", "Ctrl+J", (10, 0), 11),
        ("ControlLeft+C", "Ctrl+C", (3, 0), 12),
        ("AltLeft+Z", "Alt+Z", (0, 44), 13),
        ("Minus -", "-", (45, 0), 14),
        ("ShiftLeft+Equal +", "+", (43, 0), 15),
        ("Esc", "Esc", (27, 0), 16),
    ];
    assert_eq!(template.len(), 18);
    let mut player = Player::new();
    for limits in [Limits::V2_089, Limits::V2_411, Limits::V3_002_149, Limits::NONE] {
        let mut controllers = Controllers::new(limits);
        for (_, label, (a, b), controller) in template {
            assert_eq!(controllers.set_key(a, b, controller), Ok(Assignment::Fires));
            assert_eq!(Key::from_pair(a, b).unwrap().to_string(), label);
        }
        for (chord, .., controller) in template {
            assert_eq!(fired(&mut controllers, player.tap(chord)), [controller], "{chord}");
        }
        for near_miss in
            ["ShiftLeft+F1", "S s", "Z z", "Equal =", "ShiftLeft+Minus _", "ShiftLeft+Tab", "F8"]
        {
            assert_eq!(fired(&mut controllers, player.tap(near_miss)), [], "{near_miss}");
        }
        assert_eq!(controllers.shortcut(2).unwrap().to_string(), "F2");
        assert_eq!(controllers.shortcut(17), None);
    }
}

#[test]
fn each_version_reports_its_limits() {
    for (limits, keys, count) in
        [(Limits::V2_089, 40, 30), (Limits::V2_411, 39, 50), (Limits::V3_002_149, 49, 50)]
    {
        let mut controllers = Controllers::new(limits);
        let beyond = Error::NoSuchController { controller: count, limit: count.into() };
        assert_eq!(controllers.set_key(b'~', 0, count), Err(beyond));
        assert_eq!(controllers.fire(count), Err(beyond));
        for slot in 0..keys {
            assert_eq!(controllers.set_key(b'0' + slot, 0, count - 1), Ok(Assignment::Fires));
        }
        assert_eq!(controllers.set_key(9, 0, 1), Err(Error::TooManyKeys { limit: keys.into() }));
        assert_eq!(fired(&mut controllers, vec![key(Key::TAB)]), [], "one too many is ignored");
    }
}

#[test]
fn without_limits_every_pair_is_accepted_and_only_real_keys_fire() {
    let mut controllers = Controllers::new(Limits::NONE);
    let pairs = (0..=255).flat_map(|a| (0..=255).map(move |b| (a, b)));
    let firing =
        pairs.filter(|&(a, b)| controllers.set_key(a, b, 255).unwrap() == Assignment::Fires);
    let labels: std::collections::BTreeSet<_> =
        firing.map(|(a, b)| Key::from_pair(a, b).unwrap().to_string()).collect();
    // ASCII, function keys, Alt with a row, three editing keys, Ctrl with a direction, joystick.
    assert_eq!(labels.len(), 126 + 40 + 38 + 3 + 6 + 4);
}

#[test]
fn an_assignment_that_never_fires_still_uses_a_slot() {
    let mut controllers = Controllers::new(Limits { keys: 5, controllers: 50 });
    let results =
        [(9, 0), (9, 0), (0, 72), (1, 5), (65, 30)].map(|(a, b)| controllers.set_key(a, b, 3));
    let (taken, none) = (Assignment::Taken(3), Assignment::NoSuchKey);
    assert_eq!(results, [Assignment::Fires, taken, Assignment::Direction, none, none].map(Ok));
    assert_eq!(controllers.set_key(0, 59, 3), Err(Error::TooManyKeys { limit: 5 }));
}

#[test]
fn the_first_assignment_of_a_key_wins() {
    let mut controllers = assigned(&[(9, 0, 1), (9, 0, 2), (0, 59, 2)]);
    assert_eq!(fired(&mut controllers, vec![key(Key::TAB)]), [1]);
    assert_eq!(controllers.shortcut(2), Key::from_pair(0, 59));
}

#[test]
fn direction_keys_come_first_or_as_in_scummvm_last() {
    for (direction, scan) in Direction::ALL.into_iter().zip([76, 72, 73, 77, 81, 80, 79, 75, 71]) {
        let mut controllers = assigned(&[(0, scan, 1)]);
        assert!(!controllers.handle(&press(direction)));
        controllers.directions_last = true;
        assert_eq!(fired(&mut controllers, vec![press(direction)]), [1]);
        assert_eq!(fired(&mut controllers, vec![repeat(direction), tilt(direction)]), []);
    }
}

#[test]
fn keys_buttons_and_menu_items_share_one_queue_and_flags_last_one_cycle() {
    let mut controllers = assigned(&[(0, 59, 4), (1, 2, 2)]);
    let bar = controllers.menu_bar_mut();
    bar.add_menu("File").unwrap();
    bar.add_item("Save", 9).unwrap();
    bar.submit();
    bar.open_next_cycle();
    controllers.start_cycle();

    let mut player = Player::new();
    let events = ["Enter", "Pad.East", "F1", "F1"].map(|chord| player.tap(chord)).concat();
    controllers.fire(7).unwrap();
    assert!(!controllers.is_set(7), "flags change only at the start of a cycle");
    assert_eq!(fired(&mut controllers, events), [7, 9, 2, 4]);
    assert!(controllers.is_set(4) && controllers.is_set(4) && !controllers.is_set(5));
    controllers.start_cycle();
    assert!(!controllers.is_set(4) && controllers.fired().is_empty());
}

#[test]
fn a_joystick_button_fires_at_once_unless_its_double_click_is_assigned() {
    for (button, b) in [("Pad.South", 1), ("Pad.East", 2), ("Joy.Button0", 1), ("Joy.Button1", 2)] {
        let mut player = Player::new();
        let mut controllers = assigned(&[(1, b, 10)]);
        assert_eq!(fired(&mut controllers, player.tap(button)), [10]);
        assert_eq!(fired(&mut controllers, player.wait(500)), []);

        controllers.set_key(1, b + 2, 20).unwrap();
        assert_eq!(fired(&mut controllers, player.tap(button)), []);
        assert_eq!(fired(&mut controllers, player.wait(500)), [10]);

        let twice = [player.tap(button), player.tap(button), player.wait(500)].concat();
        assert_eq!(fired(&mut controllers, twice), [20]);

        let down = || [keyloom::Event::down(button.parse::<keyloom::Control>().unwrap())];
        let second_held = [player.tap(button), player.send(down()), player.wait(900)].concat();
        assert_eq!(fired(&mut controllers, second_held), [20]);
        player.tap(button);
        let held = [player.send(down()), player.wait(900)].concat();
        assert_eq!(fired(&mut controllers, held), [10], "a long press is a single click");
    }
}

#[test]
fn the_button_that_chooses_a_menu_item_fires_nothing_else() {
    let mut controllers = assigned(&[(1, 1, 10), (1, 3, 20)]);
    let bar = controllers.menu_bar_mut();
    bar.add_menu("File").and_then(|()| bar.add_item("Quit", 5)).unwrap();
    bar.submit();
    bar.open_next_cycle();
    controllers.start_cycle();
    let mut player = Player::new();
    assert_eq!(fired(&mut controllers, [player.tap("Pad.South"), player.wait(500)].concat()), [5]);
}
