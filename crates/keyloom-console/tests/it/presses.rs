use crate::{Game, down, up};
use keyloom::map::Context;
use keyloom::{Button, Device, Event, Map, Plane, Time};
use keyloom_console::Mode;

#[test]
fn each_mode_runs_at_its_time() {
    for (text, press, hold, release) in [
        ("jump", "Jump Press", "", ""),
        ("onrelease JUMP", "", "", "Jump Release"),
        ("OnHold jump", "Jump Tick", "Jump Tick", ""),
        ("OnPressAndRelease jump", "Jump Press", "", "Jump Release"),
        ("boost", "Boost Press", "", "Boost Release"),
        ("OnPress fire 3", "Fire(3) Press", "", ""),
        ("fire 1 | unfire", "Fire(1) Tick", "Fire(1) Tick", "Unfire Release"),
        (
            "say OnHold \"a | b\" {c  d}|jump",
            r#"Say("OnHold a | b c  d") Press, Jump Press"#,
            "",
            "",
        ),
        ("overlay SHOWGRID on", "Grid(true, None) Press", "", ""),
    ] {
        let mut game = Game::new(&[("A", text)]);
        let calls = [game.tick(&[down("A")]), game.tick(&[]), game.tick(&[up("A")])];
        assert_eq!(calls, [press, hold, release], "{text}");
    }
}

#[test]
fn a_press_shorter_than_a_tick_still_holds_once_and_in_order() {
    let mut game = Game::new(&[("A", "fire 1 | unfire")]);
    assert_eq!(game.tick(&[down("A"), up("A")]), "Fire(1) Tick, Unfire Release");
    assert_eq!(game.tick(&[]), "");
}

#[test]
fn a_cancelled_press_stops_what_it_started() {
    let cancels: [fn(&mut Game); 7] = [
        |game| game.input.push(game.now, Event::focus(false)),
        |game| game.input.push(game.now, Event::unplug(Device::pad(1))),
        |game| game.input.deactivate(game.input.map().find_context("commands").unwrap()),
        |game| game.input.set_suspended(true),
        |game| game.console.unbind(&mut game.input, "Pad.South").unwrap(),
        |game| game.console.bind(&mut game.input, "Pad.South", "Scale 0 turn").unwrap(),
        |game| game.input.set_map(Map::new()).unwrap(),
    ];
    for cancel in cancels {
        let mut game = Game::new(&[("Pad.South", "fire 1 | unfire | boost")]);
        game.tick(&[down("Pad.South")]);
        cancel(&mut game);
        assert_eq!(game.tick(&[]), "Unfire Cancel, Boost Cancel");
        assert_eq!(game.tick(&[up("Pad.South")]), "");
    }
}

#[test]
fn a_cancel_does_not_set_off_a_lone_release() {
    let mut game = Game::new(&[("A", "OnRelease jump")]);
    assert_eq!(game.tick(&[down("A"), Event::focus(false)]), "");
}

#[test]
fn a_release_belongs_to_what_the_press_ran() {
    let mut game = Game::new(&[("A", "boost")]);
    game.tick(&[down("A")]);
    game.console.bind(&mut game.input, "A", "jump").unwrap();
    assert_eq!(game.tick(&[up("A"), down("A")]), "Boost Release, Jump Press");
}

#[test]
fn a_continuous_command_gets_one_sum_a_tick() {
    let mut game = Game::new(&[("D", "turn"), ("A", "scale -0.25 turn"), ("E", "Scale 2 TURN")]);
    assert_eq!(game.tick(&[down("D")]), "Turn 1.00 0.10");
    assert_eq!(game.tick(&[down("A"), up("E")]), "Turn 0.75 0.08");
    assert_eq!(game.tick(&[down("E"), up("A")]), "Turn 1.00 0.30");
    assert_eq!(game.tick(&[up("D"), up("E")]), "Turn 0.00 0.00");
    assert_eq!(game.tick(&[]), "");
}

#[test]
fn a_half_axis_is_continuous_unless_it_has_a_mode() {
    let stick = |x| [Event::set(Plane::LeftStick, x, 0.0)];
    let mut game = Game::new(&[
        ("Pad.LeftStick.Right", "turn"),
        ("Pad.LeftStick.Left", "OnHold scale -1 turn"),
    ]);
    // Half way from the dead zone to the outer limit.
    assert_eq!(game.tick(&stick(0.5375)), "Turn 0.50 0.05");
    assert_eq!(game.tick(&stick(-0.7)), "Turn 0.00 0.00");
    assert_eq!(game.tick(&stick(-0.85)), "Turn -1.00 -0.10");
}

#[test]
fn a_half_axis_presses_past_its_threshold() {
    for (text, below, above) in [("jump", 0.79, 0.81), ("jump | ButtonThreshold 0.3", 0.29, 0.31)] {
        let mut game = Game::new(&[("JoyAxis1Neg", text)]);
        assert_eq!(game.tick(&[Event::set(Plane::Axis(0), -below, 0.0)]), "");
        assert_eq!(game.tick(&[Event::set(Plane::Axis(0), -above, 0.0)]), "Jump Press");
    }
}

#[test]
fn the_mouse_is_a_stick_and_its_half_axes_are_buttons() {
    let mut game =
        Game::new(&[("MouseXPos", "turn"), ("MouseXNeg", "scale -1 turn"), ("MouseYPos", "jump")]);
    game.console.set_mouse_sensitivity(&mut game.input, 10.24).unwrap();
    game.input.push(Time::from_millis(90), Event::moved(Plane::Mouse, -20.0, 0.0));
    assert_eq!(game.tick(&[]), "Turn -0.50 -0.20");
    assert_eq!(game.tick(&[Event::moved(Plane::Mouse, 0.0, 40.0)]), "Jump Press, Turn 0.00 0.00");
}

#[test]
fn each_wheel_notch_is_a_press_or_a_step() {
    let mut game = Game::new(&[("Wheel1Up", "jump"), ("Wheel1Down", "AxisAmp 0.1 turn")]);
    assert_eq!(game.tick(&[Event::moved(Plane::Wheel, 0.0, 2.0)]), "Jump Press, Jump Press");
    assert_eq!(game.tick(&[Event::moved(Plane::Wheel, 0.0, -3.0)]), "Turn 0.00 0.30");
}

#[test]
fn a_default_mode_can_change_and_a_written_one_stays() {
    let mut game = Game::new(&[("A", "jump"), ("B", "OnPress jump")]);
    game.console.set_mode(&mut game.input, "jump", Mode::OnRelease).unwrap();
    assert_eq!(game.tick(&[down("A"), down("B"), up("B"), up("A")]), "Jump Press, Jump Release");
}

#[test]
fn chords_and_contexts_follow_the_cores_rules() {
    let mut game = Game::new(&[("S", "jump"), ("Ctrl+S", "say saved")]);
    assert_eq!(game.tick(&[down("ControlLeft"), down("S")]), r#"Say("saved") Press"#);

    // A new map, as from a profile, keeps the console's bindings.
    let (mut map, mut menu) = (Map::new(), Context::new("menu"));
    menu.priority = 1;
    map.add_context(menu).unwrap();
    map.add::<Button>("menu.down", ["S"]).unwrap();
    game.input.set_map(map).unwrap();
    game.tick(&[up("ControlLeft"), up("S")]);
    assert_eq!(game.tick(&[down("S"), up("S")]), "");
    game.input.deactivate(game.input.map().find_context("menu").unwrap());
    assert_eq!(game.tick(&[down("S")]), "Jump Press");
}

#[test]
fn a_press_allocates_nothing() {
    let mut game = Game::new(&[("A", "say hello there | fire 1 | unfire | turn")]);
    let (events, mut calls) = ([down("A"), up("A")], 0);
    let mut play = |ticks| {
        for event in events.iter().cycle().take(ticks) {
            game.now += Time::from_millis(10);
            game.input.push(game.now, *event);
            game.console.update(&mut game.input, game.now, |_| calls += 1);
        }
    };
    play(2);
    assert_eq!(allocation_counter::measure(|| play(1000)).count_total, 0);
    assert_eq!(calls, 501 * 5);
}

#[test]
fn nothing_sticks_whatever_happens() {
    let mut random = fastrand::Rng::with_seed(6);
    let keys = ["A", "B", "Pad.South", "Pad.LeftTrigger"];
    let mut game = Game::new(&[]);
    let mut all = String::new();
    for _ in 0..3000 {
        let key = keys[random.usize(..keys.len())];
        match random.u8(..10) {
            0 => {
                let text =
                    ["boost", "jump", "turn", "", "ButtonThreshold 0.2 boost"][random.usize(..5)];
                game.console.bind(&mut game.input, key, text).unwrap();
            }
            1 => game.input.push(game.now, Event::focus(random.u8(..4) > 0)),
            2 => game.console.set_open(&mut game.input, random.bool()),
            3..6 => game.input.push(game.now, down(key)),
            6..8 => game.input.push(game.now, up(key)),
            _ => all += &game.tick(&[]),
        }
    }
    all += &game.tick(&keys.map(up));
    let count = |call| all.matches(call).count();
    assert!(count("Boost Cancel") > 10 && count("Boost Release") > 10);
    assert_eq!(count("Boost Press"), count("Boost Release") + count("Boost Cancel"));
}

#[test]
fn a_cancel_stops_what_a_continuous_command_started() {
    let mut game = Game::new(&[("A", "turn | unfire")]);
    assert_eq!(game.tick(&[down("A")]), "Turn 1.00 0.10");
    assert_eq!(game.tick(&[Event::focus(false)]), "Unfire Cancel, Turn 0.00 0.00");
}
