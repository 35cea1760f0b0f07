use keyloom::SeatEvent::{Asked, Joined, Lost, Returned};
use keyloom::adapter::Feedback;
use keyloom::{
    Button, Device, Event, Key, Map, Mapper, MouseButton, PadButton, PadInfo, Plane, Rumble,
    SeatEvent, Seats, Time,
};

fn map(bindings: [&[&str]; 2]) -> (Map, [Button; 2]) {
    let mut map = Map::new();
    let buttons = [0, 1].map(|n| map.add(&format!("game.a{n}"), bindings[n]).unwrap());
    (map, buttons)
}

fn seats(players: usize) -> (Seats, Button) {
    let (map, [jump, _]) = map([&["Space", "Pad.South"], &[]]);
    (Seats::new(map, players), jump)
}

fn play(seats: &mut Seats, events: &[Event]) -> Vec<SeatEvent> {
    events.iter().for_each(|&event| seats.push(Time::ZERO, event));
    seats.update(Time::ZERO);
    std::iter::from_fn(|| seats.next_seat_event()).collect()
}

fn pad(number: u16) -> Device {
    Device::pad(number)
}

fn plug(number: u16, serial: u32) -> Event {
    Event::plug(pad(number), PadInfo { model: 7, serial, ..PadInfo::default() })
}

fn down(number: u16) -> Event {
    Event::down(PadButton::South).on(pad(number))
}

fn up(number: u16) -> Event {
    Event::up(PadButton::South).on(pad(number))
}

fn pressing(seats: &Seats, button: Button) -> Vec<usize> {
    seats.players().filter(|(_, input)| input.pressed(button)).map(|(player, _)| player).collect()
}

#[test]
fn sixteen_players_join_by_a_press_that_fires_nothing() {
    let (mut seats, jump) = seats(16);
    assert_eq!(play(&mut seats, &[plug(1, 1), Event::set(Plane::LeftStick, 0.9, 0.0)]), []);
    for (player, number) in (1..=16).rev().enumerate() {
        assert_eq!(play(&mut seats, &[down(number)]), [Joined(player, pad(number))]);
    }
    assert_eq!(pressing(&seats, jump), []);
    assert_eq!(play(&mut seats, &[down(17), up(3), down(3)]), [Asked(pad(17))]);
    assert_eq!(pressing(&seats, jump), [13]);
}

#[test]
fn identical_pads_return_in_the_other_order_and_rumble_follows() {
    let (mut seats, jump) = seats(3);
    play(&mut seats, &[plug(1, 11), plug(2, 22), down(1), down(2), up(1), down(1)]);
    let gone = play(&mut seats, &[Event::unplug(pad(1)), Event::unplug(pad(2))]);
    assert_eq!(gone, [Lost(0, pad(1)), Lost(1, pad(2))]);
    assert!(seats.is_waiting(0) && !seats[0].pressed(jump) && !seats[0].just_released(jump));

    assert_eq!(play(&mut seats, &[plug(3, 33), down(3)]), [Joined(2, pad(3))]);
    let back = play(&mut seats, &[plug(1, 22), plug(2, 11), down(1)]);
    assert_eq!(back, [Returned(1, pad(1)), Returned(0, pad(2))]);
    assert_eq!(pressing(&seats, jump), [1]);
    seats[0].rumble(Rumble::new(1.0, 0.0, Time::from_millis(50)));
    assert_eq!([1, 2, 3].map(|n| seats.pad_output(pad(n)).strong), [0.0, 1.0, 0.0]);
}

#[test]
fn a_new_pad_takes_a_waiting_seat_only_if_the_game_says() {
    let (mut seats, jump) = seats(1);
    play(&mut seats, &[plug(1, 11), down(1), Event::unplug(pad(1))]);
    assert_eq!(play(&mut seats, &[plug(1, 22), down(1)]), [Asked(pad(1))]);
    seats.assign(0, pad(1));
    assert_eq!(play(&mut seats, &[plug(2, 11), up(1), down(1)]), []);
    assert!(!seats.is_waiting(0) && seats[0].pressed(jump));
}

#[test]
fn one_player_has_two_pads_until_one_is_given_away() {
    let (mut seats, jump) = seats(2);
    seats.assign(0, pad(1));
    seats.assign(0, pad(2));
    play(&mut seats, &[down(1), down(2), up(1)]);
    assert_eq!(pressing(&seats, jump), [0]);
    seats[0].rumble(Rumble::new(1.0, 0.0, Time::from_millis(50)));
    assert_eq!([1, 2].map(|n| seats.pad_output(pad(n)).strong), [1.0; 2]);
    seats.assign(1, pad(2));
    play(&mut seats, &[]);
    assert_eq!((pressing(&seats, jump), seats.devices(0)), (vec![], &[pad(1)][..]));
}

#[test]
fn a_held_key_does_not_rejoin_and_nobody_joins_from_the_background() {
    let (mut seats, _) = seats(2);
    let space = Event::down(Key::Space);
    assert_eq!(play(&mut seats, &[space, space]), [Joined(0, Device::KEYBOARD)]);
    seats.leave(0);
    assert_eq!(play(&mut seats, &[space, Event::focus(false), down(1)]), []);
    seats.set_joining(false);
    assert_eq!(play(&mut seats, &[Event::focus(true), space]), [Asked(Device::KEYBOARD)]);
}

#[test]
fn two_players_share_a_keyboard_but_not_their_shift() {
    let (left, [plain, shifted]) = map([&["E"], &["Shift+E"]]);
    let (right, _) = map([&["K"], &["Shift+K"]]);
    let mut seats: Seats = [left, right].into_iter().map(Mapper::new).collect();
    let tap = |key| [Event::down(key), Event::up(key)];
    let joined = play(&mut seats, &[tap(Key::K), tap(Key::K), tap(Key::B), tap(Key::E)].concat());
    assert_eq!(joined, [Joined(1, Device::KEYBOARD), Joined(0, Device::KEYBOARD)]);

    for (shift, owner) in [(Key::ShiftLeft, 0), (Key::ShiftRight, 1)] {
        let keys = [shift, Key::E, Key::K];
        play(&mut seats, &keys.map(Event::down));
        assert_eq!([pressing(&seats, shifted), pressing(&seats, plain)], [[owner], [1 - owner]]);
        play(&mut seats, &keys.map(Event::up));
    }

    // Naming a side takes it, and leaves the other player the other.
    seats[1].bind(shifted, vec!["ShiftLeft+K".parse().unwrap()]).unwrap();
    play(&mut seats, &[Key::ShiftRight, Key::E, Key::K].map(Event::down));
    assert_eq!(pressing(&seats, shifted), [0]);
}

#[test]
fn a_player_who_types_or_rebinds_has_the_keyboard_alone() {
    for listen in [Mapper::set_typing, Mapper::set_suspended] {
        let maps = ["E", "K", "L"].map(|key| map([&[key], &[]]));
        let [own, _] = maps[0].1;
        let mut seats: Seats = maps.into_iter().map(|(map, _)| Mapper::new(map)).collect();
        (0..2).for_each(|player| seats.assign(player, Device::KEYBOARD));
        seats[0].start_recording();
        listen(&mut seats[1], true);
        let keys = [Key::E, Key::L, Key::Z];
        assert_eq!(play(&mut seats, &keys.map(Event::down)), [], "nobody joins");
        assert_eq!((pressing(&seats, own), seats[1].held_controls().count()), (vec![], 3));
        play(&mut seats, &keys.map(Event::up));

        listen(&mut seats[1], false);
        play(&mut seats, &[Event::down(Key::E)]);
        assert_eq!(pressing(&seats, own), [0]);
        assert!(!seats[0].stop_recording().contains(" Z"));
    }
}

#[test]
fn typing_takes_text_from_the_other_player_and_suspension_the_mouse_too() {
    for (suspended, presses) in [(false, 1), (true, 0)] {
        let (map, buttons) = map([&["Mouse.Left"], &["Mouse.Wheel.Up"]]);
        let mut seats = Seats::new(map, 2);
        (0..2).for_each(|player| seats.assign(player, Device::KEYBOARD));
        seats[0].set_typing(!suspended);
        seats[0].set_suspended(suspended);
        let wheel = Event::moved(Plane::Wheel, 0.0, 1.0);
        play(&mut seats, &[Event::text('p'), Event::down(MouseButton::Left), wheel]);
        assert_eq!(buttons.map(|button| seats[1].button(button).presses), [presses; 2]);
        let typed =
            |n: usize| seats[n].device_events().iter().any(|it| it.event == Event::text('p'));
        assert!(typed(0) && !typed(1));
    }
}

#[test]
fn a_key_that_is_typed_or_captured_seats_nobody() {
    let (mut lobby, _) = seats(2);
    lobby.mappers_mut().for_each(|mapper| mapper.set_typing(true));
    assert_eq!(play(&mut lobby, &[Event::down(Key::H), down(1)]), [Joined(0, pad(1))]);
    lobby.mappers_mut().for_each(|mapper| mapper.set_typing(false));
    lobby[0].set_suspended(true);
    assert_eq!(play(&mut lobby, &[Event::down(Key::K)]), []);
    lobby[0].set_suspended(false);
    assert_eq!(play(&mut lobby, &[Event::down(Key::J)]), [Joined(1, Device::KEYBOARD)]);
}

#[test]
fn a_sent_event_says_whether_any_player_claimed_it() {
    let (mut seats, _) = seats(2);
    seats.assign(1, pad(2));
    assert!(seats.send(Time::ZERO, down(2)));
    assert!(!seats.send(Time::ZERO, down(3)), "the press that joins is nobody's");
    assert!(!seats.send(Time::ZERO, Event::down(PadButton::North).on(pad(2))));
    assert!(seats.send(Time::ZERO, up(2)));
}

#[test]
fn a_wait_ends_with_the_keyboard_or_when_the_game_gives_up() {
    let (mut seats, _) = seats(1);
    play(&mut seats, &[plug(1, 11), down(1), Event::unplug(pad(1))]);
    assert_eq!(play(&mut seats, &[Event::down(Key::Space)]), [Asked(Device::KEYBOARD)]);
    seats.assign(0, Device::KEYBOARD);
    assert!(!seats.is_waiting(0));
    let events = play(&mut seats, &[plug(2, 11), Event::unplug(pad(2))]);
    assert_eq!(events, [Returned(0, pad(2)), Lost(0, pad(2))]);
    assert!(seats.is_waiting(0));
    seats.unassign(0, pad(2));
    assert!(!seats.is_waiting(0));
    assert_eq!(play(&mut seats, &[plug(2, 11)]), []);
}
