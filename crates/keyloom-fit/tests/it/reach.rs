//! Every fitted action is reached through the real mapper, and sets off no other.

use crate::{player::Player, samples};
use keyloom::binding::Source;
use keyloom::conflict::{Conflict, Conflicts};
use keyloom::map::{Kind, Slot};
use keyloom::profile::Profile;
use keyloom::{Layout, Map, stock};
use keyloom_fit::{Fit, Hardware, Place, Popup, fit};

/// The map that a fit gives. Its profile loads with no warning, and has no conflict.
pub fn applied(defaults: &Map, fit: &Fit) -> Map {
    let (text, layout) = (fit.to_toml(defaults), Layout::default());
    let profile = Profile::from_toml(&text);
    assert_eq!(&profile, fit.profile());
    let mut map = defaults.clone();
    assert_eq!(map.apply([&profile], &layout), [], "{text}");
    let real = |(slot, _): &&(Slot, Conflict)| fit.hardware().can_work(&map[*slot], &layout);
    let conflicts = Conflicts::new(&map, &layout).all();
    assert_eq!(conflicts.iter().find(real), None, "{text}");
    let placed = fit.placements().iter().filter(|p| map[p.action].combo.is_none());
    assert!(
        placed.map(|p| p.action).eq(map.actions().filter(|a| a.1.combo.is_none()).map(|a| a.0))
    );
    assert_eq!(fit.menu().is_some(), fit.overflow().next().is_some());
    map
}

pub fn prove(defaults: &Map, fit: &Fit) {
    if fit.verdict(defaults).is_err() {
        let required = defaults.required_actions();
        return assert!(
            fit.stranded().all(|id| required.contains(&id) && fit.bindings(id).is_empty())
        );
    }
    let (map, text, layout) = (applied(defaults, fit), fit.to_toml(defaults), Layout::default());
    let mut player = Player::new(map.clone(), Some(Popup::new(fit)));
    let mut shown = None;
    for placement in fit.placements() {
        let (action, name) = (placement.action, map.name(placement.action));
        // Its context, with as many others as can be visible beside it.
        let own = map.context_of(action);
        if shown.replace(own) != Some(own) {
            for (context, _) in map.contexts() {
                player.input.set_active(context, map.visible_together(own, context));
            }
            player.input.activate(own);
        }
        match &placement.place {
            Place::Bound(bindings) => {
                for binding in bindings {
                    assert!(fit.hardware().can_work(binding, &layout), "{name}: {text}");
                    let controls = Vec::from_iter(binding.source.controls());
                    let at_once =
                        if let Source::All(all) = &binding.source { all.len() } else { 1 };
                    for controls in controls.chunks(at_once) {
                        assert_eq!(player.work_by(binding, controls), [action], "{name}: {text}");
                        assert!(!player.popup().is_open(), "{name} opens the menu: {text}");
                    }
                }
            }
            Place::Menu => {
                // A trigger that chose may still be pulled, and an axis always follows it.
                let mut set_off = player.choose(fit.menu().unwrap(), action);
                set_off.retain(|&id| map[id].kind == Kind::Button);
                assert_eq!(set_off, [action], "{name}: {text}");
            }
            Place::Unplaced => assert_ne!(map[action].kind, Kind::Button, "{name}: {text}"),
        }
    }
}

fn builtins() -> impl Iterator<Item = Hardware> {
    Hardware::builtin_names().map(|name| Hardware::builtin(name).unwrap())
}

#[test]
fn the_stock_game_on_every_built_in_device() {
    let mut map = Map::new();
    map.declare::<stock::Game>().unwrap();
    map.declare::<stock::Menu>().unwrap();
    builtins().for_each(|hardware| prove(&map, &fit(&map, &hardware)));
}

#[test]
fn random_games_on_random_devices() {
    for seed in 0..100 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let map = samples::game(rng, [3, 10, 16, 30][seed as usize % 4]);
        let text = samples::device(rng, 10);
        println!("seed {seed}: {text}");
        prove(&map, &fit(&map, &Hardware::from_toml(&text).unwrap()));
    }
}

#[test]
fn random_games_on_built_in_devices() {
    for (seed, hardware) in (0..27).zip(Vec::from_iter(builtins()).iter().cycle()) {
        let map = samples::game(&mut fastrand::Rng::with_seed(seed), 40);
        prove(&map, &fit(&map, hardware));
    }
}

#[test]
fn devices_with_next_to_nothing() {
    let map = samples::game(&mut fastrand::Rng::with_seed(1), 12);
    for controls in
        ["Joy.Button0", "Space", "Pad.Dpad", "Pad.LeftStick", "Joy.Axis3", "Mouse.Wheel"]
    {
        prove(&map, &fit(&map, &crate::device(controls)));
    }
}

#[test]
#[ignore = "needs other projects' files, in the folder that KEYLOOM_CORPUS names"]
fn corpus_games_on_every_built_in_device() {
    for (name, map) in samples::corpus() {
        for hardware in builtins() {
            println!("{name} on {}", hardware.name());
            prove(&map, &fit(&map, &hardware));
        }
    }
}

#[test]
fn a_shifted_direction_takes_a_stick_from_a_vector_only_while_the_shift_is_down() {
    let map =
        crate::game("walk = { kind = 'vector', bind = 'Pad.Dpad' }\nx = 'Pad.Select+Pad.Dpad.Up'");
    let [walk, x] = ["game.walk", "game.x"].map(|name| map.find(name).unwrap());
    let mut player = Player::new(map, None);
    for (binding, action) in [("Pad.Dpad.Up", walk), ("Pad.Select+Pad.Dpad.Up", x)].repeat(2) {
        assert_eq!(player.work(&binding.parse().unwrap()), [action]);
    }
}
