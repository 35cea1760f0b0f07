use crate::profiles::{defaults, list};
use keyloom::map::Kind;
use keyloom::rebind::{Capture, CaptureOptions, Captured};
use keyloom::{Button, Class, Dir, Event, Key, Mapper, MouseButton, PadButton, Plane, Time};

fn frame(input: &mut Mapper, millis: u64, events: &[Event]) {
    let now = input.now() + Time::from_millis(millis);
    events.iter().for_each(|&event| input.push(now, event));
    input.update(now);
}

/// What is captured from `during`, one event a frame, when `before` came in the opening frame.
fn capture(options: CaptureOptions, before: &[Event], during: &[Event]) -> String {
    let mut input = Mapper::new(defaults());
    frame(&mut input, 0, before);
    let mut capture = Capture::start(&mut input, options);
    assert_eq!(capture.update(&mut input), None);
    let end = during.iter().find_map(|&event| {
        frame(&mut input, 100, &[event]);
        capture.update(&mut input)
    });
    assert_eq!(input.is_suspended(), end.is_none());
    match end {
        Some(Captured::Binding(binding)) => binding.to_string(),
        end => format!("{end:?}"),
    }
}

fn taken(kind: Kind, during: &[Event]) -> String {
    capture(CaptureOptions::new(kind), &[], during)
}

#[test]
fn buttons_take_keys_chords_lone_modifiers_and_half_axes() {
    let (down, up) = (|key: Key| Event::down(key), |key: Key| Event::up(key));
    let trigger = |level| Event::level(PadButton::RightTrigger, level);
    let wheel = Event::moved(Plane::Wheel, 0.0, -0.4);
    for (events, binding) in [
        (&[down(Key::J)][..], "J"),
        (&[down(Key::ShiftLeft), down(Key::ShiftLeft), up(Key::ShiftLeft)], "ShiftLeft"),
        (&[down(Key::ShiftLeft), down(Key::ControlRight), down(Key::S)], "Ctrl+Shift+S"),
        (&[down(Key::ControlLeft), down(Key::AltLeft), up(Key::ControlLeft)], "Ctrl+AltLeft"),
        (&[down(Key::AltLeft), Event::down(MouseButton::Back)], "Alt+Mouse.Back"),
        (&[down(Key::ShiftLeft), down(Key::Escape)], "Shift+Esc"),
        (&[wheel, wheel, wheel], "Mouse.Wheel.Down"),
        (&[wheel, wheel], "None"),
        (&[Event::set(Plane::RightStick, -0.8, 0.6)], "Pad.RightStick.Left"),
        (&[trigger(0.7), trigger(0.0)], "Pad.RightTrigger"),
        (&[trigger(0.7), Event::down(PadButton::West)], "Pad.RightTrigger+Pad.West"),
        (&[Event::moved(Plane::Mouse, 900.0, 0.0)], "None"),
        (&[Event::set(Plane::LeftStick, f32::NAN, 0.3), trigger(f32::INFINITY)], "None"),
    ] {
        assert_eq!(taken(Kind::Button, events), binding);
    }
    let mut options = CaptureOptions::default();
    (options.sweeps, options.chords) = (true, false);
    let sweep = [Event::moved(Plane::Mouse, 5.0, 90.0); 2];
    assert_eq!(capture(options.clone(), &[], &sweep), "Mouse.Move.Up");
    assert_eq!(capture(options, &[], &[down(Key::ShiftLeft)]), "ShiftLeft");
}

#[test]
fn analog_actions_take_whole_sticks_or_each_direction() {
    let keys = [Key::I, Key::I, Key::J, Key::K, Key::L].map(|k| [Event::down(k), Event::up(k)]);
    let stick = [Event::set(Plane::RightStick, 0.0, -0.9)];
    let axes = [(1, -1.0), (0, -1.0), (1, 1.0), (0, 1.0)];
    let raw = axes.map(|(n, to)| Event::set(Plane::Axis(n), to, 0.0));
    assert_eq!(taken(Kind::Vector, keys.as_flattened()), "I/J/K/L");
    assert_eq!(taken(Kind::Axis, keys.as_flattened()), "I/J");
    assert_eq!(taken(Kind::Vector, &stick), "Pad.RightStick");
    assert_eq!(taken(Kind::Axis, &stick), "Pad.RightStick.Y");
    assert_eq!(
        taken(Kind::Vector, &raw),
        "Joy.Axis1.Neg/Joy.Axis0.Neg/Joy.Axis1.Pos/Joy.Axis0.Pos"
    );
    assert_eq!(taken(Kind::Motion, &[Event::moved(Plane::Mouse, 200.0, 0.0)]), "Mouse.Move");
    assert_eq!(taken(Kind::Motion, &[Event::moved(Plane::Mouse, 10.0, 0.0); 40]), "None");
    assert_eq!(taken(Kind::Axis, &[Event::moved(Plane::Wheel, 0.0, 1.0)]), "None");

    let mut input = Mapper::new(defaults());
    let mut capture = Capture::start(&mut input, CaptureOptions::new(Kind::Vector));
    frame(&mut input, 1, &keys[0]);
    capture.update(&mut input);
    assert_eq!((capture.step(), capture.so_far()), (Some(Dir::Left), &[Key::I.into()][..]));
}

#[test]
fn it_measures_from_rest_and_skips_the_press_that_opened_it() {
    let after =
        |before: &[Event], during: &[Event]| capture(CaptureOptions::default(), before, during);
    let (down, up) = (Event::down(Key::Enter), Event::up(Key::Enter));
    assert_eq!(after(&[down], &[down, up]), "None");
    assert_eq!(after(&[down], &[up, down]), "Enter");
    assert_eq!(after(&[down, up], &[]), "None");

    let pedal = |at| Event::set(Plane::Axis(2), at, 0.0);
    assert_eq!(after(&[pedal(-1.0)], &[pedal(-0.97), pedal(0.0), pedal(-1.0)]), "None");
    assert_eq!(after(&[pedal(-1.0)], &[pedal(0.0), pedal(0.9)]), "Joy.Axis2.Pos");

    let stick = |at| Event::set(Plane::LeftStick, at, 0.0);
    assert_eq!(after(&[stick(0.42)], &[stick(0.55), stick(0.4)]), "None");
    assert_eq!(after(&[stick(1.0)], &[stick(0.9)]), "None");
    assert_eq!(after(&[stick(1.0)], &[stick(0.0), stick(0.7)]), "Pad.LeftStick.Right");
}

#[test]
fn it_ends_on_a_cancel_input_a_timeout_or_a_lost_focus() {
    let mut keyboard = CaptureOptions::default();
    keyboard.class = Some(Class::Keyboard);
    for event in [Event::down(Key::Escape), Event::down(PadButton::East), Event::focus(false)] {
        let events = [Event::down(PadButton::North), event];
        assert_eq!(capture(keyboard.clone(), &[], &events), "Some(Cancelled)");
    }
    let noise = [Event::set(Plane::LeftStick, 0.1, 0.0); 50];
    assert_eq!(taken(Kind::Button, &noise[..49]), "None");
    assert_eq!(taken(Kind::Button, &noise), "Some(TimedOut)");
}

#[test]
fn the_captured_press_fires_nothing() {
    let stick = |at| Event::set(Plane::Axis(0), at, 0.0);
    for (press, again, release) in [
        (Event::down(Key::Space), Event::down(Key::Space), Event::up(Key::Space)),
        (stick(0.6), stick(1.0), stick(0.0)),
    ] {
        let mut map = defaults();
        let run: Button = map.add("game.run", ["R"]).unwrap();
        map.edit(run, |action| action.set("resume", &true.into())).unwrap();
        let mut input = Mapper::new(map);
        let mut capture = Capture::start(&mut input, CaptureOptions::default());
        frame(&mut input, 1, &[press]);
        let Some(Captured::Binding(binding)) = capture.update(&mut input) else { panic!() };
        input.bind(run, list(&binding.to_string())).unwrap();
        frame(&mut input, 1, &[again, release]);
        assert_eq!(input.next_event(input.now()), None);
        frame(&mut input, 1, &[press]);
        assert!(input.just_pressed(run));
    }
}

#[test]
fn presses_that_are_queued_at_the_start_can_be_left_out() {
    for (queued, wanted) in [(true, "Shift+Enter"), (false, "J")] {
        let (mut input, mut options) = (Mapper::new(defaults()), CaptureOptions::default());
        options.queued = queued;
        input.push(Time::ZERO, Event::down(Key::ShiftLeft));
        input.push(Time::ZERO, Event::down(Key::Enter));
        let mut capture = Capture::start(&mut input, options);
        // The system's key repeat, then a new press.
        frame(&mut input, 8, &[Event::down(Key::Enter), Event::down(Key::J)]);
        assert_eq!(capture.update(&mut input), Some(Captured::Binding(wanted.parse().unwrap())));
    }
}
