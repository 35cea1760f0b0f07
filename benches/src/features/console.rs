//! A bound command beside a plain action, and loading a file of bindings.

use keyloom::{Button, Change, Control, Event, Key, Map, Mapper, Time};
use keyloom_bench::{allocations, show, time, time_together};
use keyloom_console::{Command, Console, Keybindings, Mode};
use std::hint::black_box;

const KEYS: &[Key] = Key::ALL.split_at(50).0;

/// Gives `frame` a frame for each key, in which it goes down and the key before goes up.
fn play(input: &mut Mapper, mut frame: impl FnMut(&mut Mapper, Time)) {
    for (&key, &before) in KEYS.iter().cycle().skip(1).zip(KEYS) {
        let now = input.now() + Time::from_millis(16);
        input.push(now, Event::up(before));
        input.push(now, Event::down(key));
        frame(input, now);
    }
}

fn console() -> Console<u32> {
    let commands = [
        Command::new("use <item>", |item: u32| item),
        Command::new("fire <weapon>", |weapon: u32| weapon).mode(Mode::OnHold),
        Command::new("unfire", || 0).mode(Mode::OnRelease),
    ];
    Console::new(commands).unwrap()
}

fn bound(text: fn(usize) -> String) -> impl FnMut() {
    let (mut input, mut console) = (Mapper::new(Map::new()), console());
    for (n, key) in KEYS.iter().enumerate() {
        console.bind(&mut input, &key.to_string(), &text(n)).unwrap();
    }
    move || {
        play(&mut input, |input, now| {
            console.update(input, now, |call| _ = black_box(*call.command));
        });
    }
}

pub fn run() {
    let mut map = Map::new();
    for key in KEYS {
        map.add::<Button>(&format!("game.{key}"), [key.to_string()]).unwrap();
    }
    let mut input = Mapper::new(map);
    let mut plain = || {
        play(&mut input, |input, now| {
            while let Some(event) = input.next_event(now) {
                if event.change == Change::Start {
                    black_box(event.action);
                }
            }
            input.update(now);
        });
    };
    let (mut once, mut held) =
        (bound(|n| format!("use {n}")), bound(|n| format!("fire {n} | unfire")));
    let times = time_together(&mut [&mut plain, &mut once, &mut held]);
    let each = |job: usize| times[job] / KEYS.len() as f64;
    let remark = |job: usize, allocated| {
        format!("{:.2} times that, {allocated} allocations", times[job] / times[0])
    };
    show("a frame with a press and a release of a plain action", each(0), "");
    show("  of a bound command", each(1), &remark(1, allocations(once)));
    show("  of `fire 1 | unfire`", each(2), &remark(2, allocations(held)));

    for lines in [300, 3_000] {
        let chords =
            KEYS.iter().flat_map(|held| Control::all().map(move |c| format!("{held}+{c}")));
        let text: String = chords.take(lines).map(|name| name + " = use 1\n").collect();
        let load = || {
            let file = Keybindings::parse(&text).unwrap();
            console().load(&mut Mapper::new(Map::new()), file).unwrap();
        };
        show(&format!("load {lines} lines of keybindings.ini"), time(load), "");
    }
}
