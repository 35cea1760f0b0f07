//! The core on inputs far larger than a game's, to show how its costs grow.

use keyloom::map::Context;
use keyloom::script::Script;
use keyloom::{Event, Key, Map, Mapper, Time};
use keyloom_bench::{show, time};
use std::fmt::Write;
use std::hint::black_box;

/// A map of `actions` buttons over 100 keys and 50 contexts.
fn map_text(actions: usize) -> String {
    let mut text = String::new();
    for n in 0..actions {
        if n % (actions / 50) == 0 {
            writeln!(text, "[context.c{n}]\npriority = {n}\n[context.c{n}.actions]").unwrap();
        }
        writeln!(text, "a{n} = [\"{}\", \"Ctrl+{}\"]", Key::ALL[n % 100], Key::ALL[n * 7 % 100])
            .unwrap();
    }
    text
}

pub fn run() {
    for actions in [100, 1_000, 10_000] {
        let text = map_text(actions);
        let map = Map::from_toml(&text).unwrap();
        show(&format!("read a map of {actions} actions"), time(|| drop(Map::from_toml(&text))), "");
        show("  make a mapper for it", time(|| drop(Mapper::new(map.clone()))), "");

        let (mut input, action) = (Mapper::new(map.clone()), map.find("c0.a0").unwrap());
        let mut keys = ["J", "K"].into_iter().cycle();
        let rebind = || input.bind(action, vec![keys.next().unwrap().parse().unwrap()]).unwrap();
        show("  rebind one action", time(rebind), "");
    }
    for held in [5, 100] {
        let mut map = Map::from_toml(&map_text(1_000)).unwrap();
        let mut menu = Context::new("menu");
        (menu.priority, menu.modal, menu.active) = (i32::MAX, true, false);
        let (menu, mut input) = (map.add_context(menu).unwrap(), Mapper::new(map));
        Key::ALL[..held].iter().for_each(|&key| input.push(Time::ZERO, Event::down(key)));
        let switch = || {
            input.set_active(menu, !input.is_active(menu));
            input.update(Time::ZERO);
        };
        show(&format!("switch context with {held} keys held, 1000 actions"), time(switch), "");
    }
    let map = Map::from_toml(&map_text(100)).unwrap();
    for lines in [10_000, 1_000_000] {
        let line = |n: usize| format!("{n} {} {}\n", ["down", "up"][n % 2], Key::ALL[n / 2 % 100]);
        let text: String = (0..lines).map(line).collect();
        let play = || drop(black_box(Script::parse(&text, &map).unwrap().report(&map).to_string()));
        show(&format!("read and play a script of {lines} lines"), time(play), "");
    }
}
