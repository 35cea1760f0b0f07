//! Lets the frame's events take effect one at a time, with the game's observers in between.

use crate::{Controls, Lobby, SeatChanged, ToBevy};
use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use keyloom::map::Analog;
use keyloom::{ActionEvent, Change, Mapper, Time};
use std::ops::Deref;

/// Something happened to one of a player's actions. It targets the entity with the [`Controls`].
///
/// Observers run in `PreUpdate`, between one device event and the next, and their commands are
/// applied at once. So a context that one switches changes what the very next press means.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct ActionChanged {
    /// The player.
    pub entity: Entity,
    /// What happened. Its fields and methods can be reached directly.
    pub inner: ActionEvent,
}

impl ActionChanged {
    /// If this is about that action: an axis's or vector's new value, or a motion's new speed under
    /// keys or a stick. Poll [`Controls::value`] for how far a motion went.
    pub fn value<A: Analog<Value: ToBevy>>(&self, action: A) -> Option<<A::Value as ToBevy>::Bevy> {
        match self.change {
            Change::Value(value) if self.action == action.into() => {
                Some(A::narrow(value).to_bevy())
            }
            _ => None,
        }
    }
}

impl Deref for ActionChanged {
    type Target = ActionEvent;

    fn deref(&self) -> &ActionEvent {
        &self.inner
    }
}

pub(crate) type Players = QueryState<(Entity, &'static mut Controls, Has<Disabled>)>;

/// The event has no key until something observes it, and a game that only polls need not pull.
pub(crate) fn exist(world: &World) -> bool {
    world.event_key::<ActionChanged>().is_some()
}

/// Triggers the seats' events and then the players', and ends the players' frame.
pub(crate) fn run(world: &mut World, players: &mut Players, turns: &mut Vec<Entity>, now: Time) {
    while let Some(event) = world.get_resource_mut::<Lobby>().and_then(|mut l| l.next_event()) {
        world.trigger(SeatChanged(event));
        world.flush();
    }
    while exist(world) {
        let mut due = now;
        for (entity, player, _) in players.iter(world) {
            turns.push(entity);
            due = player.live().and_then(Mapper::next_deadline).map_or(due, |own| own.min(due));
        }
        // Players go forward in step, so that one who pauses the game for all does so at the right
        // place among the others' presses.
        let alone = turns.len() < 2;
        let until = if alone { now } else { due };
        let told =
            turns.drain(..).fold(false, |told, entity| told | tell(world, players, entity, until));
        if until == now && (alone || !told) {
            break;
        }
    }
    players.iter_mut(world).for_each(|(_, mut player, _)| player.end_frame(now));
}

/// Triggers one player's events up to a time, and says whether there were any.
fn tell(world: &mut World, players: &mut Players, entity: Entity, until: Time) -> bool {
    let mut told = false;
    while let Ok((_, mut player, disabled)) = players.get_mut(world, entity)
        && let Some(inner) = player.pull(until)
    {
        if !disabled {
            world.trigger(ActionChanged { entity, inner });
            world.flush();
        }
        told = true;
    }
    told
}
