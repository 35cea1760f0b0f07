//! The mappers behind a handle, and where their events come from.

use crate::boundary::{Fault, Result};
use keyloom::adapter::{Feedback, PadOutput};
use keyloom::script::Replay;
use keyloom::{ActionEvent, Device, Event, Mapper, Seats, Time};

#[derive(Debug)]
// A tag of its own is quicker to test than one packed into a mapper, and every push tests it.
#[repr(u8)]
pub(crate) enum Players {
    /// One player, who has every device.
    One(Mapper),
    Seats(Seats),
    Replay(Replay),
}

impl Players {
    #[inline]
    pub fn get(&self, player: u32) -> Result<&Mapper> {
        match (self, player as usize) {
            (Players::One(mapper), 0) => Ok(mapper),
            (Players::Seats(seats), n) if n < seats.count() => Ok(&seats[n]),
            (Players::Replay(replay), 0) => Ok(replay.mapper()),
            _ => Err(Fault::bad_id("player", player)),
        }
    }

    pub fn get_mut(&mut self, player: u32) -> Result<&mut Mapper> {
        match (self, player as usize) {
            (Players::One(mapper), 0) => Ok(mapper),
            (Players::Seats(seats), n) if n < seats.count() => Ok(&mut seats[n]),
            (Players::Replay(replay), 0) => Ok(replay.mapper_mut()),
            _ => Err(Fault::bad_id("player", player)),
        }
    }

    /// Whether a device's events go to a player.
    pub fn hears(&self, player: u32, device: Device) -> bool {
        match self {
            Players::Seats(seats) => seats.devices(player as usize).contains(&device),
            _ => true,
        }
    }

    pub fn each(&mut self, mut command: impl FnMut(&mut Mapper)) {
        match self {
            Players::One(mapper) => command(mapper),
            Players::Seats(seats) => seats.mappers_mut().for_each(command),
            Players::Replay(replay) => command(replay.mapper_mut()),
        }
    }

    pub fn seats(&mut self) -> Result<&mut Seats> {
        match self {
            Players::Seats(seats) => Ok(seats),
            _ => Err(Fault::refused("there are no seats; call `keyloom_create_seats` first")),
        }
    }

    #[inline]
    pub fn push(&mut self, time: Time, event: Event) {
        match self {
            Players::One(mapper) => mapper.push(time, event),
            Players::Seats(seats) => seats.push(time, event),
            Players::Replay(_) => {}
        }
    }

    pub fn send(&mut self, time: Time, event: Event) -> bool {
        match self {
            Players::One(mapper) => mapper.send(time, event),
            Players::Seats(seats) => seats.send(time, event),
            Players::Replay(_) => false,
        }
    }

    #[inline]
    pub fn update(&mut self, now: Time) {
        match self {
            Players::One(mapper) => mapper.update(now),
            Players::Seats(seats) => seats.update(now),
            Players::Replay(replay) => replay.update(now),
        }
    }

    pub fn next_event(&mut self, now: Time) -> Option<(u32, ActionEvent)> {
        match self {
            Players::One(mapper) => Some((0, mapper.next_event(now)?)),
            Players::Seats(seats) => (0..)
                .zip(seats.mappers_mut())
                .find_map(|(player, mapper)| Some((player, mapper.next_event(now)?))),
            Players::Replay(replay) => Some((0, replay.next_event(now)?)),
        }
    }

    pub fn next_deadline(&mut self) -> Option<Time> {
        let mut first = None;
        self.each(|mapper| first = first.into_iter().chain(mapper.next_deadline()).min());
        first
    }

    pub fn pad_output(&self, pad: Device) -> PadOutput {
        match self {
            Players::One(mapper) => mapper.pad_output(pad),
            Players::Seats(seats) => seats.pad_output(pad),
            Players::Replay(_) => PadOutput::default(),
        }
    }

    pub fn has_ended(&self) -> bool {
        matches!(self, Players::Replay(replay) if replay.is_finished())
    }
}
