//! Keyloom through its Bevy plugin.

use super::Read;
use bevy::prelude::*;
use keyloom::{Axis, Button, Device, Motion, Vector};
use keyloom_bench::{Answer, Workload};
use keyloom_bevy::{Controls, DefaultMap, KeyloomPlugin, Lobby};

pub fn setup(app: &mut App, workload: &Workload, pads: &[Entity]) -> Read {
    let map = workload.map();
    let world = app.add_plugins(KeyloomPlugin).world_mut();
    world.resource_mut::<DefaultMap>().set(map.clone()).unwrap();
    let players = if let [_] = pads {
        vec![world.spawn(Controls::default()).id()]
    } else {
        let mut lobby = Lobby::new(pads.len());
        for seat in 0..pads.len() {
            lobby.assign(seat, Device::KEYBOARD);
            lobby.assign(seat, Device::pad(seat as u16 + 1));
        }
        world.insert_resource(lobby);
        (0..pads.len()).map(|seat| world.spawn(Controls::at_seat(seat)).id()).collect()
    };

    let button = |n| map.handle::<Button>(&format!("game.b{n}")).unwrap();
    let reads: Vec<_> = workload.reads.iter().map(|&(player, n)| (player, button(n))).collect();
    let analog: Option<([Axis; 2], Vector, Motion)> = workload.analog.then(|| {
        let axes = ["game.a0", "game.a1"].map(|name| map.handle(name).unwrap());
        (axes, map.handle("game.walk").unwrap(), map.handle("game.look").unwrap())
    });
    Box::new(move |world| {
        let controls: [Option<&Controls>; 4] =
            std::array::from_fn(|player| world.get(*players.get(player)?));
        let mut answer = Answer::read(&reads, |(player, button)| {
            let input = controls[player].unwrap();
            (input.pressed(button), input.just_pressed(button))
        });
        if let (Some(([a, b], walk, look)), Some(input)) = (analog, controls[0]) {
            let (walk, look) = (input.value(walk), input.value(look));
            answer.values = [input.value(a), input.value(b), walk.x, walk.y, look.x, look.y];
        }
        answer
    })
}
