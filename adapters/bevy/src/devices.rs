//! Once a frame: Bevy's messages as Keyloom's events, handed to the players.

use crate::controls::{Source, keep_only};
use crate::pads::PadMessages;
use crate::window::{Window, WindowMessages};
use crate::{Controls, DefaultMap, Lobby, Pads};
use bevy_ecs::prelude::*;
use bevy_time::Real;
use keyloom::{Event, Map, Mapper, Time};

/// Bevy's events carry no time. They count from the start of the frame that they came in, so that a
/// stick turns the camera in that same frame, but from no longer ago than this, so that a fresh
/// press after a stall is not a hold.
const OLDEST: Time = Time::from_millis(50);

#[derive(Resource, Debug)]
pub(crate) struct Devices {
    /// It has no actions and hears everything. Each new player starts as a copy of it.
    pub state: Mapper,
    window: Window,
    events: Vec<Event>,
}

impl Default for Devices {
    fn default() -> Devices {
        Devices { state: Mapper::new(Map::new()), window: Window::default(), events: Vec::new() }
    }
}

pub(crate) fn read(
    (mut window_messages, mut pad_messages): (WindowMessages, PadMessages),
    time: Res<bevy_time::Time<Real>>,
    defaults: Res<DefaultMap>,
    devices: ResMut<Devices>,
    mut pads: ResMut<Pads>,
    mut lobby: Option<ResMut<Lobby>>,
    mut players: Query<&mut Controls>,
) {
    let Devices { state, window, events } = devices.into_inner();
    events.clear();
    window.read(&mut window_messages, events);
    pads.read(&mut pad_messages, events);

    let now = Time::from(time.elapsed());
    let start = state.now().max(now - OLDEST);
    // A microsecond apart, which keeps their order once they are in different players' queues.
    let timed = (events.iter().zip(0..))
        .map(|(&event, n)| ((start + Time::from_micros(n)).min(now), event));

    let seated = lobby.as_ref().is_some_and(|lobby| lobby.is_started());
    for mut player in &mut players {
        player.follow(&defaults);
        match player.source {
            Source::EveryDevice => timed.clone().for_each(|(time, event)| player.push(time, event)),
            // The lobby that gave out its devices is gone.
            Source::Seat(_) if !seated => keep_only(&mut player, &[]),
            Source::Seat(_) | Source::Replay(..) => {}
        }
    }
    if let Some(lobby) = &mut lobby {
        lobby.route(timed.clone(), now, state, &defaults, &mut players);
    }
    timed.for_each(|(time, event)| state.push(time, event));
    state.update(now);
}

/// Bevy sends most input twice: on a queue of its kind, and on one that keeps the order between
/// kinds. Given a message of the second, this takes it from the first too, along with any before
/// it that a test or another plugin wrote there alone.
pub(crate) fn up_to<'a, M: Message + PartialEq>(
    own: &'a mut MessageReader<M>,
    listed: &'a M,
) -> impl Iterator<Item = &'a M> {
    own.read().take_while(move |&message| message != listed).chain([listed])
}
