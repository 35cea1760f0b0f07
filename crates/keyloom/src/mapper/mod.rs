//! The mapper: device events in, action events and polled state out.

mod assists;
mod buttons;
mod combos;
mod commands;
mod devices;
mod distances;
pub(crate) mod explain;
mod feeds;
mod halves;
mod log;
mod lone;
pub(crate) mod output;
mod presses;
mod queue;
mod record;
mod reroute;
mod shape;
mod state;
mod tables;
mod timed;
mod timers;
mod together;
mod values;

pub use queue::Resolved;
pub(crate) use shape::snap;

use crate::adapter::Sink;
use crate::feedback::Effects;
use crate::map::Analog;
use crate::reader::Pressures;
use crate::script::Command;
use crate::{
    ActionEvent, ActionId, Button, ButtonState, Control, Device, Event, Input, Key, Map, PadInfo,
    Plane, Reader, Time, Vec2,
};
use explain::Explainer;
use queue::Queue;
use record::Recorder;
use state::{Outcome, State};
use tables::{FULL, Stage, Tables};
use timers::Due;

/// One player's input: it takes their devices' events and gives their actions.
///
/// [`push`](Mapper::push) events as they come. Then, once a frame, either
/// [`update`](Mapper::update) and poll, or pull from [`next_event`](Mapper::next_event), or both.
///
/// The mapper reads no clock and does no I/O, so the same events always give the same actions.
/// A clone is a complete snapshot.
#[derive(Clone, Debug)]
pub struct Mapper {
    map: Map,
    tables: Tables,
    state: State,
    queue: Queue,
    combos: combos::Runner,
    /// Added to the host's times, so that time goes on when the host's clock is set back.
    skew: Time,
    recorder: Option<Recorder>,
    explainer: Option<Explainer>,
    /// A replay drives it, and the game's own commands are ignored.
    pub(crate) scripted: bool,
}

/// A clock that goes back by more than this was reset; a frame this late has stalled.
const JUMP: Time = Time::from_secs(1);

impl Mapper {
    /// A mapper for `map`, with nothing held.
    pub fn new(map: Map) -> Mapper {
        let mut mapper = Mapper {
            map: Map::new(),
            tables: Tables::new(&Map::new()),
            state: State::new(),
            queue: Queue::new(),
            combos: combos::Runner::default(),
            skew: Time::ZERO,
            recorder: None,
            explainer: None,
            scripted: false,
        };
        mapper.adopt(map);
        mapper
    }

    /// The map in force, with any rebinding.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Queues an event that happened at `time`, on the clock that `update` is given.
    ///
    /// Events from different devices are put in order of time; one device's keep their order.
    #[inline]
    pub fn push(&mut self, time: Time, event: Event) {
        let time = self.own_time(time);
        if self.queue.is_full() {
            self.make_room(time);
        }
        self.queue.push(time, event);
    }

    #[cold]
    fn make_room(&mut self, time: Time) {
        if self.queue.waiting() >= Queue::LIMIT {
            self.resolve_until(self.queue.next_time().max(time));
            self.state.out.trim();
        }
        self.queue.trim();
    }

    /// Makes an event take effect at once, after those before it, and says whether a binding
    /// claimed it. For a host that must answer on the spot, as a browser's key handler must.
    pub fn send(&mut self, time: Time, event: Event) -> bool {
        let until = self.clock(time);
        self.state.out.trim();
        self.push(time, event);
        self.resolve_until(until);
        self.queue.last_claimed()
    }

    /// Makes everything up to `now` take effect. True if that included events, and a binding
    /// claimed the last.
    pub(crate) fn take_effect(&mut self, now: Time) -> bool {
        let (until, before) = (self.clock(now), self.device_event_count());
        self.state.out.trim();
        self.resolve_until(until);
        self.device_event_count() > before && self.queue.last_claimed()
    }

    /// Makes everything up to `now` take effect, and begins a new frame for polling.
    #[inline]
    pub fn update(&mut self, now: Time) {
        let until = self.clock(now);
        self.state.out.expire();
        self.step(until, true);
        self.queue.end_frame();
        self.state.out.end_frame(until);
        if self.tables.pressure || !self.state.out.frame.pressures.is_empty() {
            self.update_pressures();
        }
    }

    fn update_pressures(&mut self) {
        let mut list = core::mem::take(&mut self.state.out.frame.pressures);
        self.pressures(&mut list);
        self.state.out.frame.pressures = list;
    }

    /// The next thing that happened to an action, up to `now`.
    ///
    /// Device events take effect one at a time, as they are needed, so a context that the loop's
    /// body switches changes what the very next one means. Events that [`Mapper::update`] has
    /// already caused come first; any that are still not pulled at the update after are dropped.
    #[inline]
    pub fn next_event(&mut self, now: Time) -> Option<ActionEvent> {
        let until = self.clock(now);
        loop {
            if let Some(event) = self.state.out.pull() {
                return Some(event);
            }
            self.state.out.freeze();
            self.state.out.trim();
            if !self.step(until, false) {
                return None;
            }
        }
    }

    #[inline]
    fn own_time(&self, time: Time) -> Time {
        (time + self.skew).min(Time::LATEST)
    }

    #[inline]
    fn clock(&mut self, now: Time) -> Time {
        let behind = self.state.now - self.own_time(now);
        if behind > JUMP {
            self.skew += behind;
        }
        self.own_time(now).max(self.state.now)
    }

    #[inline]
    pub(crate) fn resolve_until(&mut self, until: Time) {
        self.state.out.freeze();
        self.step(until, true);
    }

    /// Lets the next event or timer take effect, or `all` of them. False if none is left by `until`.
    fn step(&mut self, until: Time, all: bool) -> bool {
        let watched = self.recorder.is_some() | self.explainer.is_some() | self.combos.has_any();
        loop {
            let timer = self.state.timers.next();
            let due = |next: &&mut Resolved| next.time <= until && next.time < timer;
            if let Some(next) = self.queue.peek().filter(due) {
                self.state.now = self.state.now.max(next.time);
                match next.event.input {
                    Input::Move(Plane::Mouse, _) if self.tables.merge_moves => {
                        self.resolve_moves(until)
                    }
                    _ => {
                        let outcome = self.state.resolve(&self.tables, &next.event);
                        next.claimed = outcome == Outcome::Claimed;
                        let place = self.queue.pop();
                        if watched || self.state.timers.next() <= self.state.now {
                            self.after_event(*self.queue.event(place), outcome);
                        }
                    }
                }
            } else if timer <= until {
                self.fire_timers(timer, until);
            } else {
                self.state.now = self.state.now.max(until);
                return false;
            }
            if !all {
                return true;
            }
        }
    }

    #[inline(never)]
    fn fire_timers(&mut self, due: Time, until: Time) {
        let beats = |(_, due)| matches!(due, Due::Repeat(_) | Due::Turbo(_));
        if until - due > JUMP
            && until > self.state.stalled_until
            && self.state.timers.iter().any(beats)
        {
            self.record(&Command::Stall(until - self.state.now));
            self.state.stalled_until = until;
        }
        self.state.now = self.state.now.max(due);
        self.state.fire_timers(&self.tables);
        self.follow_combos();
        if let Some(recorder) = &mut self.recorder {
            recorder.time_matters();
        }
    }

    /// Lets a run of mouse moves take effect as one.
    #[inline(never)]
    fn resolve_moves(&mut self, until: Time) {
        let end = self.state.timers.next().min(until + Time::from_micros(1));
        let (place, time, by) = self.queue.pop_moves(end);
        self.state.now = self.state.now.max(time);
        let outcome = self.state.moved(&self.tables, Device::KEYBOARD, Plane::Mouse, by);
        self.queue.mark(place, outcome == Outcome::Claimed);
        self.after_event(Event::moved(Plane::Mouse, by.x, by.y), outcome);
    }

    #[inline(never)]
    fn after_event(&mut self, event: Event, outcome: Outcome) {
        if self.recorder.is_some() || self.explainer.is_some() {
            self.observe(event, outcome);
        }
        self.fire_due();
    }

    /// Fires timers of no length, so that no handler comes between them and their cause.
    #[inline(always)]
    fn fire_due(&mut self) {
        if self.state.timers.next() <= self.state.now {
            self.state.fire_timers(&self.tables);
        }
        self.follow_combos();
    }

    #[cold]
    fn observe(&mut self, event: Event, outcome: Outcome) {
        if outcome != Outcome::Ignored {
            self.record(&Command::Event(event));
        }
        self.explain_event(event, outcome);
    }

    /// The time up to which everything has taken effect; inside the event loop, the event's.
    #[inline]
    pub fn now(&self) -> Time {
        self.state.now
    }

    /// When something will next happen with no new input, so that an idle program can sleep.
    ///
    /// A motion under a held key or stick moves all the time, and sets no deadline.
    pub fn next_deadline(&self) -> Option<Time> {
        let next = self.state.timers.next().min(self.queue.next_time());
        (next != Time::NEVER).then(|| next - self.skew)
    }

    /// What the last [`update`](Mapper::update) saw, as a [`Reader`] to pass around.
    #[inline]
    pub fn frame(&self) -> &Reader {
        &self.state.out.frame
    }

    /// Another reader, which will see what happens from now on.
    pub fn reader(&self) -> Reader {
        let mut reader = Reader::default();
        reader.make_room(self.tables.actions.len());
        // The first update takes in the past, and the second leaves it behind.
        reader.update(self);
        reader.update(self);
        reader
    }

    /// Whether the button was down at the last update.
    #[inline]
    pub fn pressed(&self, button: Button) -> bool {
        self.frame().pressed(button)
    }

    /// Whether the button started in the last frame, even if it is up again.
    #[inline]
    pub fn just_pressed(&self, button: Button) -> bool {
        self.frame().just_pressed(button)
    }

    /// Whether the player let go of the button in the last frame. A cancel is not that.
    #[inline]
    pub fn just_released(&self, button: Button) -> bool {
        self.frame().just_released(button)
    }

    /// All that the last update saw of the button.
    pub fn button(&self, button: Button) -> ButtonState {
        self.frame().button(button)
    }

    /// An axis's or vector's value at the last update, or how far a motion went in the last frame.
    #[inline]
    pub fn value<A: Analog>(&self, action: A) -> A::Value {
        self.frame().value(action)
    }

    /// How near a `hold` binding of the button is to starting it, from 0 to 1.
    pub fn hold_progress(&self, button: Button) -> f32 {
        self.state.hold_progress(&self.tables, button.into())
    }

    /// Whether the button started within the last `within`. Each press is given once.
    ///
    /// This is a press buffer: ask when the character lands, and a jump pressed just before counts.
    /// A press that was cancelled, or whose context is now hidden, is not given.
    pub fn take_press(&mut self, button: Button, within: Time) -> bool {
        let (at, state) = (ActionId::from(button).index(), &mut self.state);
        let Some(tally) = state.out.live().tallies.get(at) else { return false };
        let fresh = state.now - tally.pressed_at <= within
            && !tally.cancelled
            && state.sees(self.tables.actions[at].context, false);
        fresh
            && core::mem::replace(&mut state.specials[at].taken, tally.counts.presses)
                != tally.counts.presses
    }

    /// The device events that took effect in the last frame, bound or not, and whether each was
    /// claimed.
    pub fn device_events(&self) -> &[Resolved] {
        &self.queue.last_frame
    }

    /// The keys and buttons that are down, and the half axes that are at least half way, in no order.
    pub fn held_controls(&self) -> impl Iterator<Item = (Device, Control)> {
        let digital = self.state.presses().filter(|p| p.stage == Stage::DIGITAL && !p.latched);
        let halves = self.state.halves.each().filter(|&(.., level)| level >= FULL / 2);
        (digital.map(|press| (press.device, press.control)))
            .chain(halves.map(|(device, half, _)| (device, half)))
    }

    /// How far down a control is on any of the player's devices, from 0 to 1, before any dead zone.
    pub fn level(&self, control: Control) -> f32 {
        let Some(row) = control.index() else { return 0.0 };
        match self.state.halves.now(row / 4) {
            Some(levels) => f32::from(levels[row % 4]) / f32::from(FULL),
            None => f32::from(
                self.state.presses().any(|p| !p.latched && p.rows.contains(&(row as u16))),
            ),
        }
    }

    /// Where a stick, d-pad, hat or raw axis is, before any dead zone.
    pub fn position(&self, plane: Plane) -> Vec2 {
        plane
            .index()
            .and_then(|plane| self.state.halves.now(plane))
            .map_or(Vec2::ZERO, halves::join)
    }

    /// Where the pointer last was in the window, in the host's pixels from the top left.
    pub fn pointer(&self) -> Option<Vec2> {
        self.state.devices.pointer
    }

    /// The pads that are plugged in, in the order that they came.
    pub fn pads(&self) -> &[(Device, PadInfo)] {
        &self.state.devices.pads
    }

    /// The device that the player last really used. Stick noise and a bumped mouse do not count.
    pub fn last_device(&self) -> Option<Device> {
        self.state.devices.last
    }

    /// What a key types in the player's layout, if a press or the adapter has told.
    pub fn letter_of(&self, key: Key) -> Option<char> {
        self.state.devices.letter_of(key)
    }

    /// Whether the window has focus.
    pub fn is_focused(&self) -> bool {
        self.state.focused
    }

    /// How many device events have ever taken effect.
    pub fn device_event_count(&self) -> u64 {
        self.queue.resolved()
    }

    /// How many device events have been pushed and have not yet taken effect.
    pub(crate) fn device_events_queued(&self) -> usize {
        self.queue.waiting()
    }

    /// The device events of this frame and the last that came after the first `seen` of all.
    ///
    /// Pass the last [`device_event_count`](Mapper::device_event_count), and a screen that reads input itself
    /// gets each event once, and none from before it opened.
    pub fn device_events_since(&self, seen: u64) -> impl Iterator<Item = &Resolved> {
        self.queue.since(seen)
    }

    /// Whether some binding names a control, by its own name or as the letter or modifier that it is.
    pub(crate) fn binds(&self, control: Control, letter: Option<char>) -> bool {
        let rows = self.state.devices.rows(Device::KEYBOARD, control, letter);
        rows.iter().any(|&row| !self.tables.rows[usize::from(row)].unused)
    }

    /// Whether some binding names a key by its own name.
    pub(crate) fn names(&self, key: Key) -> bool {
        !self.tables.rows[usize::from(tables::row_of(key.into()))].unused
    }

    pub(crate) fn revision(&self) -> u32 {
        self.state.devices.revision
    }

    pub(crate) fn effects(&self) -> &Effects {
        &self.state.effects
    }

    pub(crate) fn effects_mut(&mut self) -> &mut Effects {
        &mut self.state.effects
    }

    #[inline]
    pub(crate) fn output(&self) -> &output::Output {
        &self.state.out
    }

    #[inline]
    pub(crate) fn pressures(&self, list: &mut Pressures) {
        list.clear();
        if self.tables.pressure {
            self.state.pressures(&self.tables, list);
        }
    }
}

/// The pressure of a button that is down.
pub(crate) fn pressure_in(list: &Pressures, action: ActionId) -> f32 {
    let found = list.binary_search_by_key(&action, |&(action, ..)| action);
    found.map_or(1.0, |at| f32::from(list[at].1) / f32::from(FULL))
}

impl Sink for Mapper {
    #[inline]
    fn push(&mut self, time: Time, event: Event) {
        Mapper::push(self, time, event);
    }
}
