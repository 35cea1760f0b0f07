//! Players and seats
//!
//! Seats are for several players on one machine. A press on a device that has none takes the first
//! free one, and a pad that reconnects gets its seat back.

use crate::boundary::{Fault, Result, ask, call, need};
use crate::events::{FAMILIES, KEYLOOM_FAMILY_GENERIC, pad};
use crate::players::Players;
use crate::{keyloom_input, keyloom_player, keyloom_status, keyloom_vec2};
use keyloom::profile::{Layer, Profile};
use keyloom::{Device, Mapper, Profiles, SeatEvent, Seats};
use std::mem::MaybeUninit;

/// As a device: the keyboard with its mouse. Any other device is a pad's number.
pub const KEYLOOM_KEYBOARD: u32 = 0;
/// As a device: all that a player has, so that their seat is freed.
pub const KEYLOOM_ALL_DEVICES: u32 = 0x10000;

/// A press on the device took the player's seat.
pub const KEYLOOM_SEAT_JOINED: u32 = 1;
/// The player's pad is gone. The seat is kept for it.
pub const KEYLOOM_SEAT_LOST: u32 = 2;
/// The player's pad is back, perhaps under another number.
pub const KEYLOOM_SEAT_RETURNED: u32 = 3;
/// A button went down on a device that could take no seat. There is no player; you may assign one.
pub const KEYLOOM_SEAT_ASKED: u32 = 4;

/// Something that happened to a seat.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct keyloom_seat_event {
    /// A `KEYLOOM_SEAT_` constant.
    pub change: u32,
    /// Whose seat.
    pub player: keyloom_player,
    /// `KEYLOOM_KEYBOARD`, or a pad's number.
    pub device: u32,
}

/// How a player stands.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct keyloom_player_info {
    /// Where the pointer last was, or zeros. A replay has it too.
    pub pointer: keyloom_vec2,
    /// What they last really used: `KEYLOOM_KEYBOARD` or a pad's number. At first, a pad if any.
    pub device: u32,
    /// The `KEYLOOM_FAMILY_` of the pad that their prompts are for.
    pub family: u32,
    /// They have a seat, as the only player always does.
    pub seated: bool,
    /// Their pad is gone, and they have nothing in its place: a reason to pause.
    pub waiting: bool,
    /// They have the keyboard and mouse, alone or with others.
    pub keyboard: bool,
}

/// Says how a player stands, with seats or without.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_get_player(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    info: Option<&mut MaybeUninit<keyloom_player_info>>,
) -> keyloom_status {
    call(input, |input| {
        let (mapper, player) = (input.players.get(player)?, player as usize);
        let pads = mapper.pads();
        let pad = pads.iter().find(|(pad, _)| Some(*pad) == mapper.last_device()).or(pads.first());
        let family = pad.map(|(_, info)| info.family).unwrap_or_default();
        let family = (0..).zip(FAMILIES).find(|&(_, known)| known == Some(family));
        let (seated, waiting) = match &input.players {
            Players::Seats(seats) => {
                (seats.players().any(|(seated, _)| seated == player), seats.is_waiting(player))
            }
            _ => (true, false),
        };
        let device = mapper.last_device().or(pad.map(|&(pad, _)| pad)).unwrap_or_default();
        need(info, "info")?.write(keyloom_player_info {
            pointer: mapper.pointer().unwrap_or_default().into(),
            device: device.number().into(),
            family: family.map_or(KEYLOOM_FAMILY_GENERIC, |(constant, _)| constant),
            seated,
            waiting,
            keyboard: input.players.hears(player as u32, Device::KEYBOARD),
        });
        Ok(())
    })
}

/// Goes over from one player to `count` free seats, at most 64. Call it once, before any event.
/// Player 0 keeps their profiles, and the others start with the device's layer alone.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_create_seats(
    input: Option<&mut keyloom_input>,
    count: u32,
) -> keyloom_status {
    call(input, |input| {
        let (count, most) = (count as usize, Seats::MAX_PLAYERS);
        if !(1..=most).contains(&count) {
            return Err(Fault::bad_value(format_args!("there can be 1 to {most} seats")));
        }
        let first = match &input.players {
            Players::One(mapper) if is_untouched(mapper) => mapper.clone(),
            _ => return Err(Fault::refused("seats are made once, before any event")),
        };
        let mut profiles = Profiles::new(input.map().clone());
        profiles[Layer::Device] = Profile::clone(&input.profiles[0][Layer::Device]);
        let mut other = Mapper::new(profiles.resolve(&first.layout()).0);
        // These are set for every player at once.
        other.set_typing(first.is_typing());
        other.set_game_speed(first.game_speed());
        let others = std::iter::repeat_n(other, count - 1);
        input.players = Players::Seats([first].into_iter().chain(others).collect());
        input.profiles.resize(count, profiles);
        #[cfg(feature = "fit")]
        input.share_popup();
        Ok(())
    })
}

/// Whether it knows nothing about devices that new seats would not.
fn is_untouched(mapper: &Mapper) -> bool {
    mapper.next_deadline().is_none()
        && mapper.pads().is_empty()
        && mapper.held_controls().next().is_none()
        && mapper.is_focused()
        && !mapper.is_suspended()
}

/// Says whether presses take free seats, as they do at first.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_set_joining(
    input: Option<&mut keyloom_input>,
    joining: bool,
) -> keyloom_status {
    call(input, |input| input.players.seats().map(|seats| seats.set_joining(joining)))
}

/// Gives a player a device, or takes it away if `has` is false. A pad leaves its last player; the
/// keyboard can be shared, and then each key goes to the players whose bindings name it.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_assign(
    input: Option<&mut keyloom_input>,
    player: keyloom_player,
    device: u32,
    has: bool,
) -> keyloom_status {
    call(input, |input| {
        input.players.get(player)?;
        let (seats, player) = (input.players.seats()?, player as usize);
        match (device, has) {
            (KEYLOOM_ALL_DEVICES, false) => seats.leave(player),
            (_, false) => seats.unassign(player, numbered(device)?),
            (_, true) => seats.assign(player, numbered(device)?),
        }
        Ok(())
    })
}

fn numbered(device: u32) -> Result<Device> {
    if device == KEYLOOM_KEYBOARD { Ok(Device::KEYBOARD) } else { pad(device) }
}

/// Takes the next thing that happened to a seat, or says `KEYLOOM_NONE`.
#[unsafe(no_mangle)]
pub extern "C" fn keyloom_next_seat_event(
    input: Option<&mut keyloom_input>,
    event: Option<&mut MaybeUninit<keyloom_seat_event>>,
) -> keyloom_status {
    ask(input, |input| {
        let (event, seats) = (need(event, "event")?, input.players.seats()?);
        let next = std::iter::from_fn(|| seats.next_seat_event()).find_map(|next| match next {
            SeatEvent::Joined(player, device) => Some((KEYLOOM_SEAT_JOINED, player, device)),
            SeatEvent::Lost(player, device) => Some((KEYLOOM_SEAT_LOST, player, device)),
            SeatEvent::Returned(player, device) => Some((KEYLOOM_SEAT_RETURNED, player, device)),
            SeatEvent::Asked(device) => Some((KEYLOOM_SEAT_ASKED, 0, device)),
            _ => None,
        });
        let Some((change, player, device)) = next else { return Ok(false) };
        event.write(keyloom_seat_event {
            change,
            player: player as u32,
            device: device.number().into(),
        });
        Ok(true)
    })
}
