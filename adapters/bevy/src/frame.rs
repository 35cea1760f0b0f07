//! Once a frame: rumble out, Bevy's messages in, and the players' events to observers.
//!
//! It is all one system, since running a system costs Bevy about as much as an event costs a mapper.

use crate::controls::{Source, keep_only};
use crate::pads::PadMessages;
use crate::window::WindowMessages;
use crate::{Controls, DefaultMap, Devices, Lobby, observers};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{SystemParam, SystemState};
use bevy_input::gamepad::GamepadRumbleRequest;
use bevy_time::Real;
use keyloom::{Event, Time};
use std::mem;

/// Bevy's events carry no time. They count from the start of the frame that they came in, so that a
/// stick turns the camera in that same frame, but from no longer ago than this, so that a fresh
/// press after a stall is not a hold.
const OLDEST: Time = Time::from_millis(50);

/// Disabled players too, or they would miss releases and come back with keys stuck.
pub(crate) type Players<'w, 's> = Query<'w, 's, &'static mut Controls, Allow<Disabled>>;

#[derive(SystemParam)]
pub(crate) struct Frame<'w, 's> {
    messages: (WindowMessages<'w, 's>, PadMessages<'w, 's>),
    time: Res<'w, bevy_time::Time<Real>>,
    defaults: Res<'w, DefaultMap>,
    devices: ResMut<'w, Devices>,
    lobby: Option<ResMut<'w, Lobby>>,
    players: Players<'w, 's>,
}

/// What is kept between frames only to save making it again.
#[derive(Default)]
pub(crate) struct Scratch {
    events: Vec<Event>,
    /// What a new lobby has missed.
    missed: Vec<Event>,
    turns: Vec<Entity>,
    requests: Vec<GamepadRumbleRequest>,
    /// Whether anything observed the players, when the world had this many components.
    observed: bool,
    components: usize,
}

pub(crate) fn run(
    world: &mut World,
    state: &mut SystemState<Frame>,
    players: &mut observers::Players,
    mut scratch: Local<Scratch>,
) -> Result {
    // Only a new component can change the answer, and counting those is quicker than asking.
    let components = world.components().num_registered();
    if mem::replace(&mut scratch.components, components) != components {
        scratch.observed = observers::exist(world);
    }
    let mut frame = state.get_mut(world)?;
    if frame.lobby.as_ref().is_some_and(|lobby| !lobby.is_started()) {
        scratch.missed.extend(frame.devices.present());
    }
    scratch.events.clear();
    frame.devices.read(&mut frame.messages, &mut scratch.events);

    let now = frame.time.elapsed().into();
    let in_steps = scratch.observed || frame.lobby.is_some();
    frame.hand_out(&mut scratch, now, in_steps);
    if in_steps {
        observers::run(world, players, &mut scratch.turns, now);
    }
    if !scratch.requests.is_empty() {
        world.write_message_batch(scratch.requests.drain(..));
    }
    Ok(())
}

impl Frame<'_, '_> {
    /// Gives each player their events, which take effect here unless they are to `wait`.
    fn hand_out(&mut self, scratch: &mut Scratch, now: Time, wait: bool) {
        let devices = &mut *self.devices;
        let before = mem::replace(&mut devices.now, now);
        let start = before.max(now - OLDEST);
        // A microsecond apart, which keeps their order once they are in different players' queues.
        let timed = (scratch.events.iter().zip(0..))
            .map(|(&event, n)| ((start + Time::from_micros(n)).min(now), event));

        for player in &mut self.players {
            let player = player.into_inner();
            // Before its clock moves on, so that an effect shorter than a frame is played too.
            if let Some(mapper) = player.live() {
                devices.pads.listen(mapper);
                devices.in_use = mapper.last_device().or(devices.in_use);
            }
            player.follow(&self.defaults);
            match player.source {
                Source::EveryDevice => timed.clone().for_each(|(at, event)| player.push(at, event)),
                // The lobby that gave out its devices is gone.
                Source::Seat(_) if !self.lobby.as_ref().is_some_and(|l| l.is_started()) => {
                    keep_only(player, &[]);
                }
                Source::Seat(_) | Source::Replay(..) => {}
            }
            if !wait {
                player.end_frame(now);
            }
        }
        devices.pads.rumble(before, &mut scratch.requests);
        if let Some(lobby) = &mut self.lobby {
            let missed = scratch.missed.drain(..).map(|event| (before, event));
            lobby.route(missed.chain(timed), now, &self.defaults, &mut self.players);
        }
    }
}
