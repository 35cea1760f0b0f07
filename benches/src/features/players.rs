//! Profiles, conflicts and the Controls screen on a small and a large map; seats and prompts.

use keyloom::conflict::Conflicts;
use keyloom::map::{Action, Context, Kind, Slot};
use keyloom::profile::{Layer, Profile};
use keyloom::rebind::Place;
use keyloom::{
    ActionId, Button, Class, Control, Device, Event, Key, Layout, Map, Mapper, PadButton, Profiles,
    Prompts, Rebinder, Seats, Time,
};
use keyloom_bench::{allocations, show, time};
use std::hint::black_box;

/// The key of action `n`. Actions of one context differ by key or by modifier.
fn key(n: usize) -> String {
    format!("{}{}", ["", "Ctrl+"][n % 50 / 25], Control::from(Key::ALL[n % 25]))
}

/// Contexts of 50 actions, each with a required one, and a profile that moves every action.
fn game(actions: usize) -> (Map, Profile) {
    let (mut map, mut profile) = (Map::new(), Profile::new());
    for first in (0..actions).step_by(50) {
        let mut context = Context::new(&format!("c{first}"));
        context.exclusive = Some("mode".into());
        let context = map.add_context(context).unwrap();
        for n in first..first + 50 {
            let mut action = Action::new(&format!("a{n}"), Kind::Button);
            (action.bindings, action.required) = (vec![key(n).parse().unwrap()], n == first);
            let id = map.add_action(context, action).unwrap();
            profile.bind(map.name(id), Class::Keyboard, vec![key(n + 1).parse().unwrap()]);
        }
    }
    (map, profile)
}

fn sized(actions: usize) {
    let (map, profile) = game(actions);
    let (text, layout) = (profile.to_toml().unwrap(), Layout::default());
    let line = |what: &str, job: &mut dyn FnMut()| {
        let took = time(job);
        let each = format!("{:.0} ns an action", took / actions as f64);
        show(&format!("{what}, {actions} actions"), took, &each);
    };
    let load =
        |text: &str| drop(black_box(map.clone().apply([&Profile::from_toml(text)], &layout)));
    line("load a profile", &mut || load(&text));
    let (damaged, unknown) = (format!("{text}["), text.replace("\na", "\nb"));
    line("load a damaged one", &mut || load(&damaged));
    line("load one of unknown names", &mut || load(&unknown));

    let folder = std::env::temp_dir().join(format!("keyloom-bench-{}", std::process::id()));
    let mut profiles = Profiles::open_in(map.clone(), &folder);
    profiles[Layer::Player] = profile;
    let mut keys = ["F1", "F2"].iter().cycle().map(|key| key.parse().unwrap());
    line("save to disk", &mut || {
        profiles[Layer::Player].bind("c0.a1", Class::Keyboard, keys.by_ref().take(1).collect());
        profiles.save().unwrap();
    });
    std::fs::remove_dir_all(folder).unwrap();

    line("check for conflicts", &mut || drop(black_box(Conflicts::new(&map, &layout).all())));
    let input = Mapper::new(map.clone());
    line("open the Controls screen", &mut || drop(black_box(Rebinder::new(&profiles, &input))));
    let mut screen = Rebinder::new(&profiles, &input);
    let place = Place::Binding(Slot { action: ActionId::new(2), index: 0 });
    let mut keys = ["F3", "F4"].iter().cycle().map(|key| key.parse().unwrap());
    line("rebind", &mut || _ = screen.bind(place, keys.next().unwrap()).unwrap());
    line("ask about a conflict", &mut || _ = screen.bind(place, key(9).parse().unwrap()).unwrap());
}

/// Eight players on one keyboard, who each tap a key, and a button on a pad of their own.
fn frames(actions: usize) {
    let own_key = |player: usize| Key::ALL[30 + player];
    let seat = |player| {
        let (mut map, _) = game(actions);
        map.add::<Button>("own.tap", [&own_key(player).to_string(), "Pad.South"]).unwrap();
        Mapper::new(map)
    };
    let mut seats: Seats = (0..8).map(seat).collect();
    let pad = |player: usize| Device::pad(player as u16 + 1);
    for player in 0..8 {
        seats.assign(player, Device::KEYBOARD);
        seats.assign(player, pad(player));
    }
    let tap: Button = seats[0].map().handle("own.tap").unwrap();
    let (mut prompts, mut now) = (Prompts::new(), Time::ZERO);
    let mut frame = || {
        now += Time::from_millis(16);
        for player in 0..8 {
            seats.push(now, Event::down(own_key(player)));
            seats.push(now, Event::up(own_key(player)));
            seats.push(now, Event::down(PadButton::South).on(pad(player)));
            seats.push(now, Event::up(PadButton::South).on(pad(player)));
        }
        seats.update(now);
        assert_eq!(seats[7].button(tap).presses, 2);
        black_box(prompts.get(&seats[0], tap));
    };
    let took = time(&mut frame);
    let what = format!("8 players tap a key and a pad, {actions} actions");
    show(&what, took, &format!("{} allocations", allocations(frame)));
}

pub fn run() {
    [50, 5000].into_iter().for_each(sized);
    [50, 5000].into_iter().for_each(frames);
}
