//! Several players, each with devices of their own.

use crate::{DefaultMap, frame::Players};
use bevy_ecs::prelude::*;
use keyloom::{Device, Event, Map, Mapper, SeatEvent, Seats, Time};
use std::mem;

/// A player joined, or lost or regained a pad. Observers run before the frame's action events.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatChanged(pub SeatEvent);

#[derive(Clone, Copy, Debug)]
enum Request {
    Assign(usize, Device),
    Unassign(usize, Device),
    Leave(usize),
}

/// Shares devices among players, by the rules of [`Seats`]. Insert it for local multiplayer.
///
/// A press on a device that has no seat takes the first free one, and triggers [`SeatChanged`].
/// Spawn [`Controls::at_seat`](crate::Controls::at_seat) then, or beforehand. A seat keeps its
/// devices when its entity is despawned, until the player [leaves](Lobby::leave).
#[derive(Resource, Debug)]
pub struct Lobby {
    /// Its own mappers are stand-ins, for seats that have no entity.
    seats: Seats,
    /// They wait for the next frame, when the players' mappers are in their seats.
    requests: Vec<Request>,
    /// Of the [`DefaultMap`] that the stand-ins have; 0 before the first frame.
    revision: u32,
}

impl Lobby {
    /// This many free seats, at most [`Seats::MAX_PLAYERS`]. Joining is on.
    pub fn new(seats: usize) -> Lobby {
        Lobby { seats: Seats::new(Map::new(), seats), requests: Vec::new(), revision: 0 }
    }

    /// Says whether a press on a device that has no seat takes a free one.
    pub fn set_joining(&mut self, joining: bool) {
        self.seats.set_joining(joining);
    }

    /// Gives a seat a device, from the next frame. A pad leaves its last seat; the keyboard is shared.
    pub fn assign(&mut self, seat: usize, device: Device) {
        self.requests.push(Request::Assign(seat, device));
    }

    /// Takes a device from a seat, from the next frame, and cancels what it held.
    pub fn unassign(&mut self, seat: usize, device: Device) {
        self.requests.push(Request::Unassign(seat, device));
    }

    /// Frees a seat, from the next frame.
    pub fn leave(&mut self, seat: usize) {
        self.requests.push(Request::Leave(seat));
    }

    /// The devices that a seat has now.
    pub fn devices(&self, seat: usize) -> &[Device] {
        self.seats.devices(seat)
    }

    /// Whether a seat's pad is gone and has not come back.
    pub fn is_waiting(&self, seat: usize) -> bool {
        self.seats.is_waiting(seat)
    }

    pub(crate) fn is_started(&self) -> bool {
        self.revision != 0
    }

    pub(crate) fn next_event(&mut self) -> Option<SeatEvent> {
        self.seats.next_seat_event()
    }

    /// Passes a frame's events to the seated players.
    pub(crate) fn route(
        &mut self,
        events: impl Iterator<Item = (Time, Event)>,
        now: Time,
        defaults: &DefaultMap,
        players: &mut Players,
    ) {
        if mem::replace(&mut self.revision, defaults.revision) != defaults.revision {
            self.seats.mappers_mut().for_each(|mapper| *mapper = Mapper::new(Map::clone(defaults)));
        }
        self.swap_mappers(players);
        for request in self.requests.drain(..) {
            match request {
                Request::Assign(seat, device) => self.seats.assign(seat, device),
                Request::Unassign(seat, device) => self.seats.unassign(seat, device),
                Request::Leave(seat) => self.seats.leave(seat),
            }
        }
        events.for_each(|(time, event)| self.seats.push(time, event));
        self.swap_mappers(players);
        self.seats.update(now);
    }

    /// Lends each player's mapper to their seat or, the second time, takes it back.
    fn swap_mappers(&mut self, players: &mut Players) {
        let mut lent = [false; Seats::MAX_PLAYERS];
        for mut player in players {
            if let Some(seat) = player.seat().filter(|&seat| seat < self.seats.count())
                && !mem::replace(&mut lent[seat], true)
            {
                mem::swap(&mut self.seats[seat], &mut player.mapper);
            }
        }
    }
}
