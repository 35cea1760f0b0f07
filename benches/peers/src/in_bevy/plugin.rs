//! Keyloom through its Bevy plugin.

use super::Seen;
use bevy::prelude::*;
use keyloom::{Axis, Button, Device, Motion, Vector};
use keyloom_bench::{Answer, Workload};
use keyloom_bevy::{Controls, DefaultMap, KeyloomPlugin, Lobby};

pub fn setup(app: &mut App, workload: &Workload, pads: &[Entity]) {
    let map = workload.map();
    let world = app.add_plugins(KeyloomPlugin).world_mut();
    world.resource_mut::<DefaultMap>().set(map.clone()).unwrap();
    let button = |n| map.handle::<Button>(&format!("game.b{n}")).unwrap();
    let reads: Vec<_> = workload.reads.iter().map(|&(player, n)| (player, button(n))).collect();
    if pads.len() > 1 {
        return several(app, pads.len(), reads);
    }

    world.spawn(Controls::default());
    let buttons: Vec<_> = reads.into_iter().map(|(_, button)| button).collect();
    let [a, b]: [Axis; 2] = ["game.a0", "game.a1"].map(|name| map.handle(name).unwrap());
    let walk: Vector = map.handle("game.walk").unwrap();
    let look: Motion = map.handle("game.look").unwrap();
    app.add_systems(Update, move |input: Single<&Controls>, mut seen: ResMut<Seen>| {
        let answer = Answer::read(&buttons, |b| (input.pressed(b), input.just_pressed(b)));
        let (walk, look) = (input.value(walk), input.value(look));
        let values = [input.value(a), input.value(b), walk.x, walk.y, look.x, look.y];
        seen.0 = Answer { values, ..answer };
    });
}

fn several(app: &mut App, seats: usize, reads: Vec<(usize, Button)>) {
    let mut lobby = Lobby::new(seats);
    for seat in 0..seats {
        lobby.assign(seat, Device::KEYBOARD);
        lobby.assign(seat, Device::pad(seat as u16 + 1));
    }
    let world = app.insert_resource(lobby).world_mut();
    let players: Vec<_> = (0..seats).map(|n| world.spawn(Controls::at_seat(n)).id()).collect();
    app.add_systems(Update, move |all: Query<&Controls>, mut seen: ResMut<Seen>| {
        let inputs: [&Controls; 4] = std::array::from_fn(|n| all.get(players[n]).unwrap());
        seen.0 = Answer::read(&reads, |(player, button)| {
            (inputs[player].pressed(button), inputs[player].just_pressed(button))
        });
    });
}
