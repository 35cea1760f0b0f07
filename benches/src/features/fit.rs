//! Fitting games of several sizes and shapes.

use keyloom::{Key, Layout, Map};
use keyloom_bench::{show, time};
use keyloom_fit::{Hardware, check, fit};
use std::fmt::Write;
use std::hint::black_box;

/// A game with a keyboard default for every action and a mix of hints. Its contexts take turns.
fn game(actions: usize, contexts: usize) -> Map {
    let (mut rng, mut text) = (fastrand::Rng::with_seed(1), String::new());
    for n in 0..actions {
        let place = n % (actions / contexts);
        if place == 0 {
            writeln!(text, "[context.c{n}]\nexclusive = 'mode'\n[context.c{n}.actions]").unwrap();
            writeln!(text, "move = {{ kind = 'vector', bind = 'W/A/S/D', role = 'move' }}")
                .unwrap();
            continue;
        }
        let hint = match rng.u8(..8) {
            _ if place < 4 => format!("role = '{}'", ["accept", "back", "menu"][place - 1]),
            0 => "quick = true".into(),
            1 => "held = true".into(),
            2 => format!("group = 'g{}'", n / 24),
            _ => "class = 'game'".into(),
        };
        let (modifier, key) =
            (["", "", "Ctrl+", "Alt+"][rng.usize(..4)], Key::ALL[rng.usize(..70)]);
        let importance = rng.u8(..10);
        writeln!(text, "a{n} = {{ bind = '{modifier}{key}', importance = {importance}, {hint} }}")
            .unwrap();
    }
    Map::from_toml(&text).unwrap()
}

pub fn run() {
    for (actions, contexts) in
        [(8, 1), (200, 1), (200, 10), (2_000, 1), (2_000, 100), (20_000, 100)]
    {
        let map = game(actions, contexts);
        for device in ["four-button", "pad", "keyboard"] {
            let hardware = Hardware::builtin(device).unwrap();
            let what = format!("fit {actions} actions in {contexts} contexts to {device}");
            show(&what, time(|| drop(black_box(fit(&map, &hardware)))), "");
        }
        show(
            "  check them",
            time(|| drop(black_box(check(&map, &[], None, &Layout::default())))),
            "",
        );
    }
}
