use crate::combos::{MOVES, map};
use keyloom::rollback::{Frame, FrameFormat, FramePacker, FrameReader};
use keyloom::{Axis, Button, Event, Facing, Key, Map, Mapper, Motion, Plane, Time, Vec2, Vector};

const TICK: Time = Time::from_millis(16);

/// One player from keys to the simulation.
struct Rig {
    input: Mapper,
    format: FrameFormat,
    packer: FramePacker,
    player: FrameReader,
}

impl Rig {
    fn new(map: Map) -> Rig {
        let format = FrameFormat::new(&map, map.find_context("game").unwrap()).unwrap();
        let (input, player) = (Mapper::new(map), FrameReader::new(&format).unwrap());
        Rig { packer: FramePacker::new(&format, &input), input, format, player }
    }

    fn pack(&mut self, events: &[Event]) -> Frame {
        let now = self.input.now() + TICK;
        events.iter().for_each(|&event| self.input.push(now, event));
        self.input.update(now);
        Frame::from_bytes(self.packer.pack(&self.input).to_bytes())
    }

    fn tick(&mut self, events: &[Event]) -> Frame {
        let frame = self.pack(events);
        self.player.advance(&self.format, frame, TICK);
        frame
    }

    fn button(&self, name: &str) -> Button {
        self.input.map().handle(&format!("game.{name}")).unwrap()
    }

    fn buttons(&self) -> [Button; 7] {
        ["a", "b", "ball", "boom", "dash", "mash", "grip"].map(|name| self.button(name))
    }

    fn walk(&self) -> Vector {
        self.input.map().handle("game.walk").unwrap()
    }
}

fn tap(key: Key) -> [Event; 2] {
    [Event::down(key), Event::up(key)]
}

#[test]
fn sixteen_buttons_and_two_sticks_fit_in_sixteen_bytes() {
    assert_eq!(size_of::<Frame>(), 16);
    let mut map = Map::new();
    let keys = &Key::ALL[..16];
    let add = |key: &Key| map.add(&format!("game.on_{key}"), [key.to_string()]).unwrap();
    let buttons: Vec<Button> = keys.iter().map(add).collect();
    let left: Vector = map.add("game.left", ["Pad.LeftStick deadzone=0 outer=1"]).unwrap();
    let right: Vector = map.add("game.right", ["Pad.RightStick scale=5"]).unwrap();
    let mut rig = Rig::new(map.clone());
    for (n, &key) in keys.iter().enumerate() {
        rig.tick(&[Event::down(key)]);
        for (other, &button) in buttons.iter().enumerate() {
            let seen = (rig.player.pressed(button), rig.player.just_pressed(button));
            assert_eq!(seen, (other <= n, other == n));
        }
    }
    assert_eq!(rig.player.held(buttons[0]), Time::from_millis(15 * 16));
    rig.tick(&[Event::set(Plane::LeftStick, 0.3, -0.6), Event::set(Plane::RightStick, -1.0, 0.0)]);
    assert!((rig.player.value(left) - Vec2::new(0.3, -0.6)).length() < 0.006);
    assert_eq!(rig.player.value(right), Vec2::new(-1.0, 0.0));
    assert_eq!([left, right].map(|stick| rig.player.direction(stick)), [[1, -1], [-1, 0]]);

    let refusal = |add: fn(&mut Map)| {
        let mut map = map.clone();
        add(&mut map);
        FrameFormat::new(&map, map.find_context("game").unwrap()).unwrap_err().to_string()
    };
    assert!(refusal(|map| _ = map.add::<Button>("game.x", ["F1"])).contains("`game.x`"));
    assert!(refusal(|map| _ = map.add::<Axis>("game.x", ["F1/F2"])).contains("fifth axis"));
    assert!(refusal(|map| _ = map.add::<Motion>("game.x", ["Mouse.Move"])).contains("motion"));
}

#[test]
fn what_would_be_lost_is_refused() {
    for (setting, word) in [
        ("bind = 'X'", "with bindings"),
        ("cooldown = '1s'", "cooldown"),
        ("toggle = true", "toggle"),
    ] {
        let map = map(&format!("x = {{ combo = 'a, b', {setting} }}"));
        let error = FrameFormat::new(&map, map.find_context("game").unwrap()).unwrap_err();
        assert!(error.message().contains(word), "{error}");
    }
    let error = FrameReader::<4>::new(&Rig::new(map(MOVES)).format).unwrap_err();
    assert!(error.message().contains("FrameReader<13>"), "{error}");
}

#[test]
fn taps_within_a_tick_are_kept_and_a_repeated_frame_does_nothing() {
    let mut rig = Rig::new(map(MOVES));
    let (a, dash) = (rig.button("a"), rig.button("dash"));
    for taps in [1, 2, 7, 8, 100] {
        let frame = rig.tick(&tap(Key::J).repeat(taps));
        assert_eq!(rig.player.presses(a), taps.min(7) as u32);
        assert!(rig.player.just_released(a) && !rig.player.pressed(a));
        assert_eq!(rig.tick(&[]), frame);
        assert!(!rig.player.just_pressed(a) && !rig.player.just_released(a));
    }
    let frame = rig.tick(&tap(Key::D));
    assert_eq!(rig.player.direction(rig.walk()), [1, 0]);
    assert_eq!(rig.tick(&[]), frame);
    assert_eq!(rig.player.direction(rig.walk()), [0, 0]);
    assert!(!rig.player.just_pressed(dash));
    rig.tick(&tap(Key::D));
    assert!(rig.player.just_pressed(dash));
}

#[test]
fn a_frame_that_is_dropped_loses_no_tap_and_a_new_packer_brings_no_old_ones() {
    let mut rig = Rig::new(map(MOVES));
    let (a, b) = (rig.button("a"), rig.button("b"));
    rig.pack(&tap(Key::J));
    rig.tick(&[Event::down(Key::K)]);
    assert!(rig.player.just_pressed(a));

    rig.packer = FramePacker::new(&rig.format, &rig.input);
    rig.player = FrameReader::new(&rig.format).unwrap();
    rig.tick(&[]);
    assert_eq!([a, b].map(|button| rig.player.presses(button)), [0, 1]);
}

#[test]
fn the_buffer_gives_a_press_once_and_waits_out_a_hit_stop() {
    let mut rig = Rig::new(map(MOVES));
    let (a, mash) = (rig.button("a"), rig.button("mash"));
    let frame = rig.tick(&tap(Key::J).repeat(3));
    (0..100).for_each(|_| rig.player.advance(&rig.format, frame, Time::ZERO));
    rig.tick(&[]);
    for button in [a, mash] {
        let taken = [Time::ZERO, TICK, TICK].map(|within| rig.player.take_press(button, within));
        assert_eq!(taken, [false, true, false]);
    }
    rig.tick(&[Event::down(Key::J)]);
    rig.tick(&[Event::focus(false)]);
    assert!(!rig.player.pressed(a) && !rig.player.just_released(a));
    assert!(!rig.player.take_press(a, Time::from_millis(1000)));
}

#[test]
fn frames_give_the_edges_and_combos_that_the_mapper_gives() {
    let mut totals = [0; 7];
    for seed in 0..crate::seeds(20) {
        let (mut random, mut rig) = (fastrand::Rng::with_seed(seed), Rig::new(map(MOVES)));
        let facing = if seed % 2 == 0 { Facing::Left } else { Facing::Right };
        rig.input.set_facing(rig.walk(), facing);
        rig.player.set_facing(rig.walk(), facing);
        for tick in 0..1000 {
            let key = random.choice([Key::A, Key::S, Key::D, Key::J, Key::K]).unwrap();
            let events = tap(key);
            rig.tick(&events[random.choice([0..0, 0..1, 1..2, 1..2, 0..2]).unwrap()]);
            for (button, total) in rig.buttons().into_iter().zip(&mut totals) {
                let (live, player) = (rig.input.button(button), &rig.player);
                let seen = (player.pressed(button), player.presses(button), player.held(button));
                assert_eq!(seen, (live.down, live.presses, live.held), "{seed} {tick} {button:?}");
                assert_eq!(player.just_released(button), live.releases > 0);
                *total += live.presses;
            }
        }
    }
    assert!(totals.iter().all(|&total| total > 20), "{totals:?}");
}

/// Plays any bytes at all as frames, as a peer might send, with `wrong` ones rolled back before
/// each. Gives how many ticks had a combo.
pub fn rollback_leaves_no_trace(frames: &[[u8; 16]], mut wrong: impl FnMut() -> [u8; 16]) -> usize {
    let rig = Rig::new(map(MOVES));
    let (buttons, walk) = (rig.buttons(), rig.walk());
    let play = |player: &mut FrameReader, bytes: [u8; 16]| {
        player.set_facing(walk, if bytes[7] < 200 { Facing::Right } else { Facing::Left });
        player.advance(&rig.format, Frame::from_bytes(bytes), TICK * f32::from(bytes[6] % 3));
        let buffered = buttons.map(|button| player.take_press(button, TICK));
        (buffered, buttons.map(|b| player.held(b)), player.value(walk), player.direction(walk))
    };
    let mut player = rig.player;
    let truth: Vec<_> = frames.iter().map(|&frame| play(&mut player, frame)).collect();

    let mut again = rig.player;
    for (&frame, expected) in frames.iter().zip(&truth) {
        assert_eq!(Frame::from_bytes(frame).to_bytes(), frame);
        let snapshot = again;
        (0..4).for_each(|_| _ = play(&mut again, wrong()));
        again = snapshot;
        assert_eq!(play(&mut again, frame), *expected);
    }
    assert_eq!(again, player);
    truth.iter().filter(|(buffered, ..)| buffered[2..].contains(&true)).count()
}

#[test]
fn restoring_a_snapshot_at_any_point_gives_the_same_continuation() {
    let mut matches = 0;
    for seed in 0..crate::seeds(10) {
        let (mut random, mut bytes) = (fastrand::Rng::with_seed(seed), [0; 16]);
        let mut next = || {
            (0..3).for_each(|_| bytes[random.usize(..16)] = random.u8(..));
            bytes
        };
        let frames: Vec<[u8; 16]> = (0..200).map(|_| next()).collect();
        matches += rollback_leaves_no_trace(&frames, next);
    }
    assert!(matches > 100, "{matches}");
}

#[test]
fn a_clone_of_a_mapper_continues_its_combos() {
    let (mut random, mut rig) = (fastrand::Rng::with_seed(3), Rig::new(map(MOVES)));
    for _ in 0..50 {
        let (mut clone, mut now) = (rig.input.clone(), rig.input.now());
        for _ in 0..20 {
            let key = random.choice([Key::A, Key::S, Key::D, Key::J, Key::K]).unwrap();
            let event = tap(key)[random.usize(..2)];
            now += TICK;
            let [first, second] = [&mut rig.input, &mut clone].map(|input| {
                input.push(now, event);
                Vec::from_iter(std::iter::from_fn(|| input.next_event(now)))
            });
            assert_eq!(first, second);
        }
    }
}

#[test]
fn combos_frames_and_snapshots_allocate_nothing_when_warm() {
    let (mut random, mut rig) = (fastrand::Rng::with_seed(5), Rig::new(map(MOVES)));
    let mut play = || {
        for _ in 0..2000 {
            let key = random.choice([Key::A, Key::S, Key::D, Key::J, Key::K]).unwrap();
            let snapshot = rig.player;
            let frame = rig.tick(&[tap(key)[random.usize(..2)]]);
            rig.player = snapshot;
            rig.player.advance(&rig.format, frame, TICK);
        }
    };
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
fn one_press_in_a_frame_fires_every_plain_combo_and_one_move() {
    let combos =
        [("x", "b, a"), ("y", "b, b, a"), ("short", "walk 2, a"), ("long", "walk 2, b, a")];
    let text = combos.map(|(name, steps)| format!("{name} = {{ combo = '{steps}' }}\n"));
    let mut rig = Rig::new(map(&text.concat()));
    rig.tick(&[Event::down(Key::S)]);
    rig.tick(&tap(Key::K).repeat(2));
    rig.tick(&tap(Key::J));
    let presses = combos.map(|(name, _)| rig.player.presses(rig.button(name)));
    assert_eq!(presses, [1, 1, 0, 1]);
}
