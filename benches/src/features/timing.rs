//! Timers, combos and frames, and what they cost a map that does not use them.

use keyloom::rollback::{FrameFormat, FramePacker, FrameReader};
use keyloom::{Event, Key, Map, Mapper, Plane, Time};
use keyloom_bench::{allocations, show, time, time_together};
use std::fmt::Write;
use std::hint::black_box;

const TICK: Time = Time::from_micros(16_667);
/// Ticks in one run.
const TICKS: usize = 256;
/// Buttons that are played. As many more are bound, and left alone.
const PLAYED: usize = 8;

/// Sixteen buttons and two sticks. `option` is for each button's binding, by its number.
fn map(option: impl Fn(usize) -> &'static str, combos: &str) -> Map {
    let mut text = String::from("[context.game.actions]\n");
    for (n, key) in Key::ALL[..2 * PLAYED].iter().enumerate() {
        writeln!(text, "b{n} = {}", option(n).replace("KEY", &key.to_string())).unwrap();
    }
    text += "left = { kind = 'vector', bind = 'Pad.LeftStick' }\n";
    text += "right = { kind = 'vector', bind = 'Pad.RightStick' }\n";
    Map::from_toml(&(text + combos)).unwrap()
}

fn plain(_: usize) -> &'static str {
    "'KEY'"
}

fn timed(n: usize) -> &'static str {
    ["'KEY hold=50ms'", "'KEY tap'", "'KEY double'", "{ bind = 'KEY', repeat = '50ms' }"][n % 4]
}

/// Combos of four steps, on the eight buttons from `first`. Every other one is a motion.
fn combos(count: usize, first: usize, stick: &str) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let line = |n: usize| {
        let [a, b, c, d] = [(); 4].map(|()| first + random.usize(..PLAYED));
        match n % 2 {
            0 => format!("c{n} = {{ combo = 'b{a}, b{b}, b{c}, b{d}' }}\n"),
            _ => format!("c{n} = {{ combo = '{stick} {}, b{a}' }}\n", ["qcf", "qcb", "dp"][n % 3]),
        }
    };
    (0..count).map(line).collect()
}

/// A busy player: in every tick a button goes down or up, and the left stick moves round.
struct Player {
    input: Mapper,
    events: Vec<[Event; 2]>,
}

impl Player {
    fn new(map: Map) -> Player {
        let mut random = fastrand::Rng::with_seed(2);
        let tick = |n: usize, key: Key| {
            let (y, x) = (n as f32 * std::f32::consts::TAU / 32.0).sin_cos();
            [[Event::down(key), Event::up(key)][n % 8 / 4], Event::set(Plane::LeftStick, x, y)]
        };
        let mut keys = Key::ALL[..PLAYED].to_vec();
        let events = (0..TICKS).map(|n| {
            if n % 8 == 0 {
                random.shuffle(&mut keys);
            }
            tick(n, keys[n % 4])
        });
        let mut player = Player { input: Mapper::new(map), events: events.collect() };
        (0..4).for_each(|_| player.play(|_| {}));
        player
    }

    fn play(&mut self, mut each_tick: impl FnMut(&Mapper)) {
        for events in &self.events {
            let now = self.input.now() + TICK;
            events.iter().for_each(|&event| self.input.push(now, event));
            self.input.update(now);
            each_tick(black_box(&self.input));
        }
    }
}

/// Times a tick of the same input on each map, beside one with plain bindings alone.
fn compare<const N: usize>(maps: [(&str, Map); N]) {
    let all = [("a tick of 2 events, plain bindings", map(plain, ""))].into_iter().chain(maps);
    let (names, mut players): (Vec<_>, Vec<_>) = all.map(|(n, map)| (n, Player::new(map))).unzip();
    let mut jobs: Vec<_> = players.iter_mut().map(|player| || player.play(|_| {})).collect();
    let times = time_together(&mut Vec::from_iter(jobs.iter_mut().map(|j| j as &mut dyn FnMut())));
    for ((name, job), time) in names.into_iter().zip(jobs).zip(&times) {
        let remark = format!("{:.2}×, {} allocations", time / times[0], allocations(job));
        show(name, time / TICKS as f64, &remark);
    }
}

pub fn timers() {
    compare([
        ("  timers on other controls", map(|n| if n < PLAYED { plain(n) } else { timed(n) }, "")),
        ("  hold, tap, double or repeat on every button", map(timed, "")),
    ]);
}

pub fn combo_moves() {
    compare([
        ("  100 combos on other controls", map(plain, &combos(100, PLAYED, "right"))),
        ("  10 combos on these", map(plain, &combos(10, 0, "left"))),
        ("  100 combos on these", map(plain, &combos(100, 0, "left"))),
        ("  1000 combos on these", map(plain, &combos(1000, 0, "left"))),
    ]);
    for count in [100, 1000] {
        let text = combos(count, 0, "left");
        let read = time(|| drop(Mapper::new(map(plain, &text))));
        show(&format!("read and compile {count} combos"), read, "");
    }
}

pub fn frames() {
    let map = map(plain, &combos(24, 0, "left"));
    let format = FrameFormat::new(&map, map.find_context("game").unwrap()).unwrap();
    let (mut idle, mut player) = (Player::new(map.clone()), Player::new(map));
    let (mut packer, mut frames) = (FramePacker::new(&format, &player.input), Vec::new());
    player.play(|input| frames.push(packer.pack(input)));

    let mut reader: FrameReader = FrameReader::new(&format).unwrap();
    let mut saved = [reader; 8];
    let mut pack = || player.play(|input| _ = black_box(packer.pack(input)));
    let times = time_together(&mut [&mut || idle.play(|_| {}), &mut pack]);
    let remark = |job: &mut dyn FnMut()| format!("{} allocations", allocations(job));
    show("a tick of 2 events, 24 combos", times[0] / TICKS as f64, "");
    show("  and its frame packed", times[1] / TICKS as f64, &remark(&mut pack));

    let mut advance =
        || frames.iter().for_each(|&f| black_box(&mut reader).advance(&format, f, TICK));
    show("advance by a frame, 24 combos", time(&mut advance) / TICKS as f64, &remark(&mut advance));

    let mut copy = || {
        for n in 0..TICKS {
            saved[n % 8] = *black_box(&reader);
            reader = black_box(&saved)[(n + 1) % 8];
        }
    };
    let what = format!("save and restore a reader of {} bytes", size_of::<FrameReader>());
    show(&what, time(&mut copy) / TICKS as f64, &remark(&mut copy));
}
