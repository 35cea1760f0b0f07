//! The mapper's Rust interface: what scripts cannot show.

use crate::random::pull;
use keyloom::explain::Verdict;
use keyloom::{
    Axis, Button, Change, Control, Device, Event, Key, Map, Mapper, MouseButton, PadButton, Plane,
    Time, Vec2,
};

keyloom::actions! {
    struct OnFoot (exclusive = "mode") {
        jump: Button = ["Space", "Pad.South"],
        board: Button = ["E"],
        revive: Button = ["R hold=500ms"],
        next: Button = ["Down"] (repeat = true),
        r#move: Vector = ["W/A/S/D", "Pad.LeftStick"],
        look: Motion = ["Mouse.Move"],
    }
    struct Car (exclusive = "mode") {
        brake: Button = ["Space"],
    }
}

fn ms(millis: u64) -> Time {
    Time::from_millis(millis)
}

fn game() -> (Mapper, OnFoot, Car) {
    let mut map = Map::new();
    let (foot, car) = (map.declare().unwrap(), map.declare().unwrap());
    (Mapper::new(map), foot, car)
}

fn lines(input: &mut Mapper, now: Time) -> Vec<String> {
    let events = pull(input, now);
    events
        .iter()
        .map(|e| format!("{} {} {}", e.time, input.map().name(e.action), e.change))
        .collect()
}

#[test]
fn a_handler_that_switches_context_changes_the_very_next_event() {
    let (mut input, foot, car) = game();
    input.push(ms(1), Event::down(Key::E));
    input.push(ms(2), Event::down(Key::Space));
    let mut started = Vec::new();
    while let Some(event) = input.next_event(ms(16)) {
        if event.starts(foot.board) {
            input.activate(car);
        }
        started.extend((event.change == Change::Start).then_some(event.action));
    }
    assert!(started[0] == foot.board && started[1] == car.brake && started.len() == 2);
    assert!(!input.is_active(foot));
}

#[test]
fn a_frame_stands_still_until_the_next_update() {
    let (mut input, foot, car) = game();
    for event in
        [Event::down(Key::Space), Event::down(Key::W), Event::moved(Plane::Mouse, 3.0, 0.0)]
    {
        input.push(ms(1), event);
    }
    input.update(ms(16));
    input.send(ms(17), Event::moved(Plane::Mouse, 5.0, 0.0));
    input.activate(car);
    assert!(input.pressed(foot.jump) && input.just_pressed(foot.jump));
    assert_eq!([input.value(foot.r#move).y, input.value(foot.look).x], [1.0, 3.0]);

    input.update(ms(32));
    let jump = input.button(foot.jump);
    assert_eq!((jump.down, jump.presses, jump.releases, jump.cancels), (false, 0, 0, 1));
    assert_eq!([input.value(foot.r#move).y, input.value(foot.look).x], [0.0, 5.0]);
}

#[test]
fn events_wait_through_one_update_and_no_more() {
    let (mut input, ..) = game();
    input.push(ms(1), Event::down(Key::Space));
    input.update(ms(16));
    input.push(ms(17), Event::up(Key::Space));
    input.update(ms(32));
    assert_eq!(lines(&mut input, ms(32)), ["17ms on_foot.jump end"]);
}

#[test]
fn a_host_is_told_what_was_claimed() {
    let (mut input, ..) = game();
    let events = [
        (Event::down(Key::Space), true),
        (Event::down(Key::Space), false),
        (Event::down(Key::F5), false),
        (Event::up(Key::Space), true),
        (Event::moved(Plane::Wheel, 0.0, 1.0), false),
        (Event::moved(Plane::Mouse, 0.0, 1.0), true),
    ];
    let mut queued = input.clone();
    for (event, claimed) in events {
        assert_eq!(input.send(ms(1), event), claimed, "{event}");
        queued.push(ms(1), event);
    }
    queued.update(ms(16));
    assert!(queued.device_events().iter().map(|seen| (seen.event, seen.claimed)).eq(events));
    queued.update(ms(32));
    assert!(queued.device_events().is_empty());
}

#[test]
fn a_withheld_press_fires_nothing_even_as_it_repeats_and_its_release_gets_through() {
    let (mut input, ..) = game();
    for event in [Event::withheld(Key::Space), Event::down(Key::Space), Event::up(Key::Space)] {
        input.push(ms(1), event);
    }
    input.push(ms(2), Event::down(Key::Space));
    assert_eq!(lines(&mut input, ms(9)), ["2ms on_foot.jump start"]);
}

#[test]
fn a_hold_shows_its_progress_and_its_deadline() {
    let (mut input, foot, _) = game();
    assert_eq!(input.next_deadline(), None);
    input.push(ms(100), Event::down(Key::R));
    input.update(ms(225));
    assert_eq!((input.hold_progress(foot.revive), input.next_deadline()), (0.25, Some(ms(600))));
    input.update(ms(900));
    assert_eq!((input.hold_progress(foot.revive), input.next_deadline()), (1.0, None));
    assert_eq!(input.button(foot.revive).held, ms(300));
}

#[test]
fn a_buffered_press_is_given_once_while_fresh_and_never_if_cancelled() {
    let (mut input, foot, car) = game();
    assert!(!input.take_press(foot.jump, ms(100)));
    input.send(ms(10), Event::down(Key::Space));
    input.send(ms(20), Event::up(Key::Space));
    input.update(ms(100));
    assert!(!input.take_press(foot.jump, ms(50)));
    assert!(input.take_press(foot.jump, ms(100)) && !input.take_press(foot.jump, ms(100)));

    input.send(ms(200), Event::down(Key::Space));
    input.activate(car);
    input.activate(foot);
    assert!(!input.take_press(foot.jump, ms(100)));
}

#[test]
fn a_stall_of_a_minute_brings_no_flood_of_repeats_and_replays_the_same() {
    let (mut input, foot, _) = game();
    input.start_recording();
    input.push(ms(0), Event::down(Key::ArrowDown));
    input.update(ms(550));
    input.update(ms(60_050));
    assert_eq!(input.button(foot.next).repeats, 1);
    input.update(ms(60_200));
    assert_eq!(input.button(foot.next).repeats, 2);

    let script = keyloom::script::Script::parse(&input.stop_recording(), input.map()).unwrap();
    assert_eq!(script.report(input.map()).to_string().matches("repeat").count(), 4);
}

#[test]
fn a_clock_that_is_set_back_stops_neither_timers_nor_releases() {
    let (mut input, foot, _) = game();
    input.push(ms(3_600_000), Event::down(Key::R));
    input.update(ms(3_600_100));
    input.update(ms(50));
    assert_eq!(input.next_deadline(), Some(ms(450)));
    input.update(ms(450));
    assert!(input.just_pressed(foot.revive));
    input.push(ms(460), Event::up(Key::R));
    input.update(ms(470));
    assert!(input.just_released(foot.revive));
}

#[test]
fn a_clock_at_its_very_end_overflows_nothing() {
    let (mut input, foot, _) = game();
    let months = ms(300 * 24 * 3_600_000);
    for now in [months, Time::from_micros(u64::MAX)] {
        for event in [
            Event::up(Key::ArrowDown),
            Event::down(Key::ArrowDown),
            Event::moved(Plane::Mouse, 1.0, 0.0),
        ] {
            input.push(now, event);
        }
        input.update(now);
        assert!(input.just_pressed(foot.next) && input.value(foot.look).x == 1.0);
    }
}

#[test]
fn devices_are_put_in_order_of_time_but_each_keeps_its_own_order() {
    let (mut input, ..) = game();
    input.push(ms(9), Event::down(Key::E));
    input.push(ms(5), Event::down(PadButton::South));
    // An event stamped far ahead must not hold up the release that follows it.
    input.push(ms(999_999), Event::down(Key::ArrowDown));
    input.push(ms(12), Event::up(Key::ArrowDown));
    let expected = [
        "5ms on_foot.jump start",
        "9ms on_foot.board start",
        "12ms on_foot.next start",
        "12ms on_foot.next end",
    ];
    assert_eq!(lines(&mut input, ms(16)), expected);
}

#[test]
fn a_game_that_never_updates_loses_no_press() {
    let (mut input, foot, _) = game();
    for n in 0..100_000 {
        input.push(ms(n), if n % 2 == 0 { Event::down(Key::E) } else { Event::up(Key::E) });
    }
    input.update(ms(100_000));
    assert_eq!(input.button(foot.board).presses, 50_000);
}

#[test]
fn a_reloaded_map_keeps_handles_and_what_is_held() {
    let mut input =
        Mapper::new(Map::from_toml("[context.a.actions]\nold = 'O'\njump = 'J'").unwrap());
    let [old, jump]: [Button; 2] =
        ["a.old", "a.jump"].map(|name| input.map().handle(name).unwrap());
    input.send(ms(1), Event::down(Key::J));
    input.send(ms(1), Event::down(Key::O));
    pull(&mut input, ms(1));
    let reloaded = "[context.b.actions]\nnew = 'N'\n[context.a.actions]\njump = ['K', 'J']";
    input.set_map(Map::from_toml(reloaded).unwrap()).unwrap();
    input.send(ms(2), Event::down(Key::N));
    assert_eq!(lines(&mut input, ms(2)), ["1ms a.old cancel", "2ms b.new start"]);
    input.update(ms(3));
    assert!(input.pressed(jump) && !input.pressed(old) && input.map()[old].hidden);

    let other_kind = Map::from_toml("[context.a.actions]\njump = { kind = 'axis' }").unwrap();
    assert_eq!(
        input.set_map(other_kind).unwrap_err().message(),
        "`a.jump` cannot change kind while in use"
    );
}

#[test]
fn handles_are_checked_by_kind_and_a_foreign_one_reads_as_at_rest() {
    let (input, foot, _) = game();
    let error = input.map().handle::<Axis>("on_foot.jump").unwrap_err();
    assert_eq!(error.message(), "`on_foot.jump` is of kind button, not axis");
    assert_eq!(input.map().handles::<OnFoot>(), Ok(foot));

    let mut empty = Mapper::new(Map::new());
    empty.update(ms(1));
    empty.activate(foot);
    assert!(
        !empty.pressed(foot.jump)
            && !empty.inject(foot.jump)
            && !empty.take_press(foot.jump, ms(9))
    );
    assert_eq!((empty.value(foot.look), empty.hold_progress(foot.revive)), (Vec2::ZERO, 0.0));
}

#[test]
fn typed_text_is_never_recorded() {
    let (mut input, ..) = game();
    let type_in = |input: &mut Mapper, event: fn(Key) -> Event| {
        for key in "passwd".chars().filter_map(Key::from_us_letter) {
            input.send(ms(5), event(key));
            input.send(ms(5), Event::down(key));
            input.send(ms(5), Event::up(key));
        }
    };
    input.set_typing(true);
    input.send(ms(1), Event::down(Key::Q));
    input.start_recording();
    type_in(&mut input, Event::down);
    // The last letter is still down when the line is sent.
    input.send(ms(5), Event::down(Key::X));
    input.set_typing(false);
    input.send(ms(5), Event::up(Key::X));
    input.send(ms(5), Event::up(Key::Q));
    type_in(&mut input, Event::withheld);
    input.set_suspended(true);
    type_in(&mut input, Event::down);
    input.set_suspended(false);
    input.send(ms(5), Event::focus(false));
    type_in(&mut input, Event::down);

    let text = input.stop_recording();
    let after_the_header = text.split_once("0 typing on\n").unwrap().1;
    assert_eq!(after_the_header, "4 typing off\n4 suspend on\n4 suspend off\n4 blur\n4 wait\n");
}

#[test]
fn a_letter_that_is_still_down_after_typing_is_recorded_only_once_it_walks() {
    let (mut input, foot, _) = game();
    input.deactivate(foot);
    input.set_typing(true);
    input.start_recording();
    input.take_recording();
    input.send(ms(1), Event::down(Key::D));
    input.send(ms(1), Event::down(Key::W));
    input.set_typing(false);
    input.send(ms(2), Event::up(Key::D));
    input.activate(foot);
    input.update(ms(3));
    assert_eq!(input.value(foot.r#move), Vec2::new(0.0, 1.0));
    assert_eq!(input.take_recording(), "1 typing off\n2 held down W\n2 activate on_foot\n");
}

#[test]
fn typed_text_is_never_explained() {
    let (mut input, ..) = game();
    input.set_explaining(true);
    input.set_typing(true);
    input.send(ms(1), Event::down(Key::E));
    input.set_typing(false);
    // The system repeats the last letter, the host's own field takes one, and so does another window.
    input.send(ms(2), Event::down(Key::E));
    input.send(ms(3), Event::withheld(Key::R));
    input.send(ms(4), Event::focus(false));
    input.send(ms(5), Event::down(Key::Q));
    let explanations = input.take_explanations();
    assert_eq!(explanations.len(), 4);
    for it in explanations {
        assert_eq!(it.display(input.map()).to_string(), "a key that may be text fires nothing");
        assert!(it.typed && format!("{it:?}").ends_with("typed: true }"));
    }
}

#[test]
fn part_of_a_notch_is_explained_as_under_the_threshold() {
    let mut map = Map::new();
    map.add::<Button>("game.next", ["Mouse.Wheel.Right"]).unwrap();
    let mut input = Mapper::new(map);
    input.set_explaining(true);
    (0..3).for_each(|_| _ = input.send(ms(1), Event::moved(Plane::Wheel, 0.5, 0.0)));
    let verdicts = Vec::from_iter(input.take_explanations().iter().map(|it| it.reasons[0].verdict));
    assert_eq!(verdicts, [Verdict::UnderThreshold, Verdict::Fires, Verdict::UnderThreshold]);
}

#[test]
fn a_recording_started_in_a_menu_keeps_a_toggle_and_its_pad() {
    let text = "context.game.actions.crouch = { bind = ['C', 'Pad.East'], toggle = true }";
    let map = Map::from_toml(text).unwrap();
    let (mut input, game) = (Mapper::new(map.clone()), map.find_context("game").unwrap());
    input.send(ms(0), Event::down(PadButton::East));
    input.deactivate(game);
    input.start_recording();
    pull(&mut input, ms(1));
    input.activate(game);
    input.send(ms(2), Event::unplug(Device::pad(1)));
    assert_eq!(lines(&mut input, ms(2)), ["1ms game.crouch start", "2ms game.crouch cancel"]);
    let script = keyloom::script::Script::parse(&input.stop_recording(), &map).unwrap();
    assert_eq!(script.report(&map).to_string(), "1 game.crouch start\n2 game.crouch cancel\n");
}

#[test]
fn a_mouse_move_that_nothing_takes_leaves_the_order_of_later_values_alone() {
    let text = "[context.game]\nactive = false\n[context.game.actions]
        walk = { kind = 'axis', bind = 'A' }
        look = { kind = 'motion', bind = ['Mouse.Move', 'B'] }";
    let mut input = Mapper::new(Map::from_toml(text).unwrap());
    for event in [Event::down(Key::A), Event::down(Key::B), Event::moved(Plane::Mouse, 1.0, 0.0)] {
        input.send(ms(1), event);
    }
    input.activate(input.map().find_context("game").unwrap());
    let events = pull(&mut input, ms(1));
    let names = Vec::from_iter(events.iter().map(|event| input.map().name(event.action)));
    assert_eq!(names, ["game.walk", "game.look"]);
}

#[test]
fn a_recording_is_written_as_it_goes_and_survives_a_failed_write() {
    let (mut input, ..) = game();
    input.start_recording();
    input.send(ms(1), Event::down(Key::R));
    let (mut small, mut rest) = ([0; 10], Vec::new());
    assert!(input.write_recording(&mut small[..]).is_err());
    input.update(ms(600));
    input.write_recording(&mut rest).unwrap();

    let text = String::from_utf8([&small, &rest[..]].concat()).unwrap();
    let script = keyloom::script::Script::parse(&text, input.map()).unwrap();
    assert_eq!(script.report(input.map()).to_string(), "501 on_foot.revive start\n");
}

#[test]
fn the_devices_can_be_inspected() {
    let (mut input, ..) = game();
    let pad = Device::pad(2);
    input.send(ms(1), Event::down(Key::W).types('Z'));
    input.send(ms(1), Event::pointer(30.0, 40.0));
    input.send(ms(1), Event::set(Plane::LeftStick, 0.1, 0.0).on(pad));
    assert_eq!((input.last_device(), input.letter_of(Key::W)), (Some(Device::KEYBOARD), Some('z')));
    input.send(ms(1), Event::level(PadButton::RightTrigger, 0.75).on(pad));
    input.send(ms(1), Event::moved(Plane::Mouse, 2.0, 2.0));
    assert_eq!((input.last_device(), input.pads().len()), (Some(pad), 1));

    let held: Vec<_> = input.held_controls().collect();
    assert_eq!(held, [(Device::KEYBOARD, Key::W.into()), (pad, PadButton::RightTrigger.into())]);
    let levels = [Control::Letter(b'z'), PadButton::RightTrigger.into(), MouseButton::Left.into()];
    assert_eq!(levels.map(|control| input.level(control)), [1.0, 0.75, 0.0]);
    assert_eq!(
        (input.position(Plane::LeftStick).x, input.pointer()),
        (0.1, Some(Vec2::new(30.0, 40.0)))
    );
}

#[test]
fn explain_answers_for_a_press_that_is_held_and_for_one_that_is_not() {
    let (mut input, foot, car) = game();
    let verdicts = |input: &Mapper, key: Key| {
        Vec::from_iter(input.explain(key.into()).reasons.iter().map(|r| r.verdict))
    };
    assert_eq!(verdicts(&input, Key::R), [Verdict::Waits]);
    input.send(ms(1), Event::down(Key::E));
    input.send(ms(1), Event::down(Key::Space));
    assert_eq!(verdicts(&input, Key::E), [Verdict::Fires]);
    assert_eq!(verdicts(&input, Key::Space), [Verdict::Fires, Verdict::Inactive]);
    input.activate(car);
    assert_eq!(verdicts(&input, Key::Space), [Verdict::Inactive, Verdict::AlreadyOwned]);
    input.activate(foot);
    input.set_typing(true);
    assert_eq!(verdicts(&input, Key::R), [Verdict::Typing]);
}

#[test]
fn text_is_passed_on_in_order_but_fires_nothing_and_is_never_written() {
    let (mut input, foot, _) = game();
    input.start_recording();
    input.take_recording();
    let events = [Event::text('e'), Event::text('§')];
    events.into_iter().for_each(|event| input.push(ms(1), event));
    input.update(ms(2));
    assert_eq!(Vec::from_iter(input.device_events().iter().map(|input| input.event)), events);
    assert!(!input.just_pressed(foot.board));
    assert_eq!(input.take_recording(), "");
    assert!(!events[1].to_string().contains('§'));
}

#[test]
fn what_works_an_on_screen_keyboard_is_never_recorded() {
    let (mut input, foot, _) = game();
    input.start_recording();
    input.set_suspended(true);
    let right = Control::Half(Plane::Dpad, keyloom::Dir::Right);
    for control in [right, PadButton::South.into(), MouseButton::Left.into()] {
        input.send(ms(1), Event::pointer(9.0, 9.0));
        input.send(ms(1), Event::moved(Plane::Mouse, 9.0, 9.0));
        input.send(ms(1), Event::down(control));
        assert_eq!(input.level(control), 1.0);
        input.send(ms(1), Event::up(control));
    }
    input.send(ms(2), Event::set(Plane::LeftStick, -1.0, 0.0));
    input.send(ms(2), Event::set(Plane::LeftStick, 0.0, 1.0));
    input.send(ms(2), Event::pointer(5.0, 6.0));
    input.set_suspended(false);
    input.update(ms(3));
    assert_eq!(input.value(foot.r#move), Vec2::new(0.0, 1.0));

    let text = input.stop_recording();
    let end = "2 held set Pad.LeftStick.Up 1\n2 point 5 6\n2 suspend off\n3 wait\n";
    assert_eq!(text.split_once("0 suspend on\n").unwrap().1, end);
}
