//! Which devices belong to which player.

use crate::adapter::{Feedback, PadOutput, Sink};
use crate::{Class, Control, Device, Event, Input, Key, Map, Mapper, PadInfo, Time};
use alloc::{collections::VecDeque, vec::Vec};
use core::ops::{Index, IndexMut};

/// Something that happened to a seat. Players are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SeatEvent {
    /// A press on this device took this free seat.
    Joined(usize, Device),
    /// This player's pad is gone. The seat is kept for it.
    Lost(usize, Device),
    /// This player's pad is back, perhaps under another number.
    Returned(usize, Device),
    /// A button went down on a device that has no seat and could not take one. The game may
    /// [`assign`](Seats::assign) it, say to a player whose pad is gone.
    Asked(Device),
}

#[derive(Clone, Debug)]
struct Seat {
    mapper: Mapper,
    devices: Vec<Device>,
    /// The pads that it waits for.
    missing: Vec<(Device, PadInfo)>,
    /// The player has been given the keyboard since, and so can play on.
    makes_do: bool,
}

/// Several players' mappers, and the devices that each player has. One player needs only a [`Mapper`].
///
/// Give it to adapters in place of a mapper, and index it by player to read their input.
///
/// ```
/// use keyloom::{Button, Device, Event, Map, PadButton, SeatEvent, Seats, Time};
///
/// let mut map = Map::new();
/// let jump: Button = map.add("game.jump", ["Space", "Pad.South"])?;
/// let mut seats = Seats::new(map, 4);
///
/// seats.push(Time::ZERO, Event::down(PadButton::South).on(Device::pad(3)));
/// seats.update(Time::ZERO);
/// assert_eq!(seats.next_seat_event(), Some(SeatEvent::Joined(0, Device::pad(3))));
/// assert!(!seats[0].pressed(jump), "the press that joins fires nothing");
/// # Ok::<(), keyloom::Error>(())
/// ```
///
/// Indexing panics on a player that has no seat; the methods do nothing for one.
#[derive(Clone, Debug)]
pub struct Seats {
    seats: Vec<Seat>,
    /// Every pad that is plugged in, seated or not.
    pads: Vec<(Device, PadInfo)>,
    /// The keys and buttons that are down, which tells a press from the system's repeat.
    down: Vec<(Device, Control)>,
    events: VecDeque<SeatEvent>,
    joining: bool,
    focused: bool,
    /// The host's time as last heard, for the events that a change of seats makes.
    now: Time,
}

impl FromIterator<Mapper> for Seats {
    /// A free seat for each mapper, as for players whose bindings differ.
    fn from_iter<I: IntoIterator<Item = Mapper>>(mappers: I) -> Seats {
        let seat =
            |mapper| Seat { mapper, devices: Vec::new(), missing: Vec::new(), makes_do: false };
        Seats {
            seats: mappers.into_iter().take(Seats::MAX_PLAYERS).map(seat).collect(),
            pads: Vec::new(),
            down: Vec::with_capacity(32),
            events: VecDeque::new(),
            joining: true,
            focused: true,
            now: Time::ZERO,
        }
    }
}

impl Seats {
    /// The most seats that there can be.
    pub const MAX_PLAYERS: usize = 64;
    /// The most pads that are followed, and the most events that wait for the game.
    const LIMIT: usize = 256;

    /// This many free seats, up to [`Seats::MAX_PLAYERS`], each with a mapper for `map`. Joining is on.
    pub fn new(map: Map, players: usize) -> Seats {
        core::iter::repeat_n(Mapper::new(map), players).collect()
    }

    /// A player's mapper, if there is such a seat.
    pub fn get(&self, player: usize) -> Option<&Mapper> {
        self.seats.get(player).map(|seat| &seat.mapper)
    }

    /// A player's mapper, if there is such a seat.
    pub fn get_mut(&mut self, player: usize) -> Option<&mut Mapper> {
        self.seats.get_mut(player).map(|seat| &mut seat.mapper)
    }

    /// The number of seats, free or taken.
    pub fn count(&self) -> usize {
        self.seats.len()
    }

    /// Says whether a press on a device that has no seat takes the first free one.
    pub fn set_joining(&mut self, joining: bool) {
        self.joining = joining;
    }

    /// Updates every player's mapper.
    pub fn update(&mut self, now: Time) {
        self.now = now;
        self.seats.iter_mut().for_each(|seat| seat.mapper.update(now));
    }

    /// The next thing that happened to a seat. A player's actions come from their own mapper.
    pub fn next_seat_event(&mut self) -> Option<SeatEvent> {
        self.events.pop_front()
    }

    /// The players whose seats are taken, with their mappers.
    pub fn players(&self) -> impl Iterator<Item = (usize, &Mapper)> {
        let taken = self.seats.iter().enumerate().filter(|(_, seat)| !seat.is_free());
        taken.map(|(player, seat)| (player, &seat.mapper))
    }

    /// Every seat's mapper, free or taken, as for pausing them all.
    pub fn mappers_mut(&mut self) -> impl Iterator<Item = &mut Mapper> {
        self.seats.iter_mut().map(|seat| &mut seat.mapper)
    }

    /// The devices that a player has now.
    pub fn devices(&self, player: usize) -> &[Device] {
        self.seats.get(player).map_or(&[], |seat| &seat.devices)
    }

    /// The player who has a device; for a shared keyboard, the first.
    pub fn player_of(&self, device: Device) -> Option<usize> {
        self.seats.iter().position(|seat| seat.devices.contains(&device))
    }

    /// Whether a player's pad is gone, and nothing has been given to them in its place.
    pub fn is_waiting(&self, player: usize) -> bool {
        self.seats.get(player).is_some_and(|seat| !seat.missing.is_empty() && !seat.makes_do)
    }

    /// Every pad that is plugged in, seated or not.
    pub fn pads(&self) -> &[(Device, PadInfo)] {
        &self.pads
    }

    /// Gives a player a device, beside those that they have. What is down on it fires nothing.
    ///
    /// A pad leaves its last player, and stands in for one that this player has lost. The keyboard
    /// ends the wait too, but the pad can still return. It is shared with whoever has it: see
    /// [`Seats::push`].
    pub fn assign(&mut self, player: usize, device: Device) {
        let Some(seat) = self.seats.get_mut(player) else { return };
        seat.makes_do |= device == Device::KEYBOARD;
        if seat.devices.contains(&device) {
            return;
        }
        if device.class() == Class::Pad {
            if let Some(last) = self.player_of(device) {
                self.unassign(last, device);
            }
            self.seats[player].missing.pop();
        }
        self.seat(player, device);
    }

    /// Takes a device from a player, and cancels what it held. A pad that is gone is given up on.
    pub fn unassign(&mut self, player: usize, device: Device) {
        let Some(seat) = self.seats.get_mut(player) else { return };
        seat.makes_do &= device != Device::KEYBOARD;
        if seat.devices.contains(&device) {
            seat.devices.retain(|&own| own != device);
            seat.mapper.push(self.now, Event::unplug(device));
        } else {
            seat.missing.retain(|&(gone, _)| gone != device);
        }
    }

    /// Frees a player's seat.
    pub fn leave(&mut self, player: usize) {
        while let Some(&device) = self.devices(player).first() {
            self.unassign(player, device);
        }
        if let Some(seat) = self.seats.get_mut(player) {
            seat.missing.clear();
            seat.mapper.stop_all_rumble();
        }
    }

    /// Passes an event to the player who has its device.
    ///
    /// On a shared keyboard a key goes to the players whose bindings name it. Unless one
    /// names its side, a left modifier goes to the lowest seat on the keyboard and a right one to
    /// the highest. A key that nobody binds goes to all. A player who is typing has the keys
    /// to themselves, and one who is suspended has the mouse too.
    pub fn push(&mut self, time: Time, event: Event) {
        self.now = time;
        let device = event.device;
        match event.input {
            Input::Focus(_) | Input::Layout(..) | Input::Pointer(_) => {
                if let Input::Focus(focused) = event.input {
                    self.focused = focused;
                    self.down.retain(|&(device, _)| focused || device != Device::KEYBOARD);
                }
                self.mappers_mut().for_each(|mapper| mapper.push(time, event));
            }
            Input::Text(_) => self.route(event, Class::Keyboard),
            Input::Plug(info) => self.plug(device, info),
            Input::Unplug => self.unplug(device),
            Input::Down(control, _)
            | Input::Withheld(control)
            | Input::Up(control)
            | Input::Level(control, _) => self.route(event, control.class()),
            Input::Set(plane, _) | Input::Move(plane, _) => self.route(event, plane.class()),
        }
    }

    /// As [`Mapper::send`]: makes an event take effect at once, and says whether a binding of any
    /// player claimed it.
    pub fn send(&mut self, time: Time, event: Event) -> bool {
        for mapper in self.mappers_mut() {
            mapper.take_effect(time);
        }
        self.push(time, event);
        self.mappers_mut().fold(false, |claimed, mapper| mapper.take_effect(time) | claimed)
    }

    fn route(&mut self, event: Event, class: Class) {
        let device = match class {
            Class::Keyboard => Device::KEYBOARD,
            Class::Pad => Device::pad(event.device.number()),
        };
        if class == Class::Pad && self.info(device).is_none() {
            self.plug(device, PadInfo::default());
        }
        let mut owners = self.choose(Players::MAX, |seat| seat.devices.contains(&device));
        // What one player types, or tries as a new key, must not work another or be in their recording.
        let shared = owners.count_ones() > 1;
        let listeners = if shared { self.choose(owners, |s| s.listens_to(event.input)) } else { 0 };
        if let Some((control, down)) = event.input.button() {
            let letter = if let Input::Down(_, letter) = event.input { letter } else { None };
            let held = self.down.iter().position(|&press| press == (device, control));
            match held {
                Some(at) if !down => drop(self.down.swap_remove(at)),
                // The players who should have it have had it.
                Some(_) => return,
                None if down && (self.focused || class == Class::Pad) => {
                    self.down.extend((self.down.len() < Seats::LIMIT).then_some((device, control)));
                    if self.focused && !matches!(event.input, Input::Withheld(_)) {
                        self.join(device, owners, control, letter);
                    }
                    if shared && listeners == 0 {
                        owners = self.share(owners, control, letter);
                    }
                }
                None => {}
            }
        }
        for player in each(if listeners == 0 { owners } else { listeners }) {
            self.seats[player].mapper.push(self.now, event);
        }
    }

    fn join(&mut self, device: Device, owners: Players, control: Control, letter: Option<char>) {
        // A name field in a lobby has the keyboard before any player does.
        let listens = |seat: &Seat| {
            seat.listens_to(Input::Down(control, None))
                && (seat.mapper.is_typing() || !seat.is_free())
        };
        let keyboard = device == Device::KEYBOARD;
        if owners != 0 && !(self.joining && keyboard) || keyboard && self.seats.iter().any(listens)
        {
            return;
        }
        let free = self.choose(if self.joining { Players::MAX } else { 0 }, Seat::is_free);
        let binds = |seat: &Seat| keyboard && seat.mapper.binds(control, letter);
        // A second player joins a keyboard by a key that is theirs alone.
        let joiner = match owners {
            0 => each(self.choose(free, binds)).chain(each(free)).next(),
            _ if free == 0 || self.choose(owners, binds) != 0 => None,
            _ => each(self.choose(free, binds)).next(),
        };
        match joiner {
            Some(player) => {
                self.seat(player, device);
                self.tell(SeatEvent::Joined(player, device));
            }
            None if owners == 0 => self.tell(SeatEvent::Asked(device)),
            None => {}
        }
    }

    /// Which of the players on one keyboard a press is for.
    fn share(&self, owners: Players, control: Control, letter: Option<char>) -> Players {
        let mut meant = self.choose(owners, |seat| seat.mapper.binds(control, letter));
        if let Control::Key(key) = control
            && let Some(modifier) = key.modifier()
        {
            let [left, right] = modifier.keys();
            let twin = if key == left { right } else { left };
            let naming = |key: Key| self.choose(owners, |seat| seat.mapper.names(key));
            let open = owners & !naming(twin);
            let nearest = if key == left { each(open).next() } else { each(open).last() };
            meant = if naming(key) == 0 {
                nearest.map_or(0, |player| 1 << player)
            } else {
                naming(key)
            };
        }
        if meant == 0 { owners } else { meant }
    }

    fn choose(&self, among: Players, test: impl Fn(&Seat) -> bool) -> Players {
        let seats = self.seats.iter().enumerate();
        seats.filter(|&(n, seat)| among >> n & 1 == 1 && test(seat)).map(|(n, _)| 1 << n).sum()
    }

    fn seat(&mut self, player: usize, device: Device) {
        let (info, seat) = (self.info(device), &mut self.seats[player]);
        seat.devices.push(device);
        info.into_iter().for_each(|info| seat.mapper.push(self.now, Event::plug(device, info)));
        for &(_, control) in self.down.iter().filter(|(on, _)| *on == device) {
            seat.mapper.push(self.now, Event::withheld(control).on(device));
        }
    }

    fn info(&self, pad: Device) -> Option<PadInfo> {
        self.pads.iter().find(|(other, _)| *other == pad).map(|&(_, info)| info)
    }

    fn plug(&mut self, pad: Device, info: PadInfo) {
        self.pads.retain(|&(other, _)| other != pad);
        if pad == Device::KEYBOARD || self.pads.len() == Seats::LIMIT {
            return;
        }
        self.pads.push((pad, info));
        if let Some(player) = self.player_of(pad) {
            return self.seats[player].mapper.push(self.now, Event::plug(pad, info));
        }
        let missing = self.seats.iter().enumerate().flat_map(|(player, seat)| {
            seat.missing
                .iter()
                .enumerate()
                .map(move |(at, &(number, was))| (player, at, number, was))
        });
        // Pads that nothing else tells apart are told by their numbers.
        let same = missing.filter(|&(.., was)| was == info).min_by_key(|&(_, _, n, _)| n != pad);
        if let Some((player, at, ..)) = same {
            self.seats[player].missing.remove(at);
            self.seat(player, pad);
            self.tell(SeatEvent::Returned(player, pad));
        }
    }

    fn unplug(&mut self, device: Device) {
        self.down.retain(|&(on, _)| on != device);
        let info = self.info(device).unwrap_or_default();
        self.pads.retain(|&(pad, _)| pad != device);
        for player in each(self.choose(Players::MAX, |seat| seat.devices.contains(&device))) {
            if device == Device::KEYBOARD {
                self.seats[player].mapper.push(self.now, Event::unplug(device));
            } else {
                self.unassign(player, device);
                self.seats[player].missing.push((device, info));
                self.seats[player].makes_do = false;
                self.tell(SeatEvent::Lost(player, device));
            }
        }
    }

    fn tell(&mut self, event: SeatEvent) {
        if self.events.len() == Seats::LIMIT {
            self.events.pop_front();
        }
        self.events.push_back(event);
    }
}

/// A bit for each player.
type Players = u64;

fn each(players: Players) -> impl Iterator<Item = usize> {
    (0..(Players::BITS - players.leading_zeros()) as usize).filter(move |n| players >> n & 1 == 1)
}

impl Seat {
    fn is_free(&self) -> bool {
        self.devices.is_empty() && self.missing.is_empty()
    }

    /// Whether it wants this input to itself. A release is for whoever had the press.
    fn listens_to(&self, input: Input) -> bool {
        let is_text = match input {
            Input::Down(control, _) | Input::Withheld(control) => control.is_key(),
            Input::Text(_) => true,
            Input::Move(..) => false,
            _ => return false,
        };
        self.mapper.is_suspended() || is_text && self.mapper.is_typing()
    }
}

impl Sink for Seats {
    fn push(&mut self, time: Time, event: Event) {
        Seats::push(self, time, event);
    }
}

/// All of a player's pads rumble, unless the player is on the keyboard.
impl Feedback for Seats {
    fn pad_output(&self, pad: Device) -> PadOutput {
        self.player_of(pad).map(|player| self[player].mix(true)).unwrap_or_default()
    }
}

impl Index<usize> for Seats {
    type Output = Mapper;

    fn index(&self, player: usize) -> &Mapper {
        &self.seats[player].mapper
    }
}

impl IndexMut<usize> for Seats {
    fn index_mut(&mut self, player: usize) -> &mut Mapper {
        &mut self.seats[player].mapper
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/seats.md")]
struct Manual;
