//! Device events, in order of time, from when they are pushed until a frame after they take effect.

use super::distances::MAX_MOVE;
use crate::{Event, Input, Plane, Time, Vec2};
use alloc::vec::Vec;
use core::mem;

/// A device's event that has taken effect.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Resolved {
    /// When it happened.
    pub time: Time,
    /// What happened.
    pub event: Event,
    /// Whether a binding took it: for a release, whether one took its press. The system's key
    /// repeat is never claimed, and of a run of mouse moves only the first says.
    pub claimed: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Queue {
    /// Those before `next` have taken effect.
    events: Vec<Resolved>,
    next: usize,
    /// The time of the last event that waits, or zero.
    latest: Time,
    pub last_frame: Vec<Resolved>,
    /// How many events came before the first of `events`.
    before: u64,
}

impl Queue {
    /// The most events that are kept for a game that does not ask for them.
    pub const LIMIT: usize = 1 << 16;

    pub fn new() -> Queue {
        let room = || Vec::with_capacity(32);
        Queue { events: room(), next: 0, latest: Time::ZERO, last_frame: room(), before: 0 }
    }

    /// Whether another event would make it grow.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.events.len() == self.events.capacity()
    }

    #[inline]
    pub fn push(&mut self, time: Time, event: Event) {
        self.events.push(Resolved { time, event, claimed: false });
        if time < mem::replace(&mut self.latest, time) {
            self.sort_last();
        }
    }

    /// Places an event that is older than some that wait, as when two adapters take turns.
    #[cold]
    fn sort_last(&mut self) {
        let waiting = &mut self.events[self.next..];
        let Some((&Resolved { time, event, .. }, others)) = waiting.split_last() else { return };
        let later = others.partition_point(|other| other.time <= time);
        let mut place = later;
        // One device's events keep their order whatever its clock says, or a key would stick.
        for at in later..waiting.len() {
            if waiting[at].event.device == event.device {
                waiting[at].time = time;
                waiting[place..=at].rotate_right(1);
                place += 1;
            }
        }
        self.latest = waiting[waiting.len() - 1].time;
    }

    pub fn waiting(&self) -> usize {
        self.events.len() - self.next
    }

    #[inline]
    pub fn next_time(&self) -> Time {
        self.events.get(self.next).map_or(Time::NEVER, |next| next.time)
    }

    /// Takes the next event, and gives its place.
    #[inline]
    pub fn pop(&mut self) -> usize {
        self.next += 1;
        self.next - 1
    }

    #[inline]
    pub fn event(&self, place: usize) -> &Event {
        &self.events[place].event
    }

    #[inline]
    pub fn peek(&mut self) -> Option<&mut Resolved> {
        self.events.get_mut(self.next)
    }

    /// Takes the mouse moves that come next and before `end`. Gives the first one's place, the last
    /// one's time, and their sum.
    #[inline]
    pub fn pop_moves(&mut self, end: Time) -> (usize, Time, Vec2) {
        let (first, waiting) = (self.next, &self.events[self.next..]);
        let (mut count, mut sum) = (0, Vec2::ZERO);
        // The cap bounds the work of a run that has to go one by one.
        let run = &waiting[..waiting.len().min(256)];
        let due = |next: &Resolved| next.time < end;
        for next in if run.last().is_some_and(due) { run } else { &run[..run.partition_point(due)] }
        {
            let Input::Move(Plane::Mouse, by) = next.event.input else { break };
            (count, sum) = (count + 1, sum + by);
        }
        // Some move needs clamping, so they go one by one.
        if sum != sum.sane(MAX_MOVE)
            && let Input::Move(_, by) = waiting[0].event.input
        {
            (count, sum) = (1, by);
        }
        self.next += count;
        (first, waiting[count - 1].time, sum)
    }

    #[inline]
    pub fn mark(&mut self, place: usize, claimed: bool) {
        self.events[place].claimed = claimed;
    }

    #[inline]
    pub fn end_frame(&mut self) {
        self.last_frame.clear();
        if self.next > 0 {
            mem::swap(&mut self.events, &mut self.last_frame);
            if self.next < self.last_frame.len() {
                self.unswap();
            }
            self.before += mem::take(&mut self.next) as u64;
        }
    }

    /// Puts back the events that are not due yet.
    #[cold]
    fn unswap(&mut self) {
        mem::swap(&mut self.events, &mut self.last_frame);
        self.last_frame.extend(self.events.drain(..self.next));
    }

    /// Drops what has taken effect if there is a lot, as there is when nobody ends a frame.
    pub fn trim(&mut self) {
        if self.next >= Queue::LIMIT / 16 {
            self.before += self.next as u64;
            self.last_frame.clear();
            self.events.drain(..mem::take(&mut self.next));
        }
    }

    /// How many events have ever taken effect.
    pub fn resolved(&self) -> u64 {
        self.before + self.next as u64
    }

    /// The events that are still kept, of those that took effect after the first `seen`.
    pub fn since(&self, seen: u64) -> impl Iterator<Item = &Resolved> {
        let first = self.before - self.last_frame.len() as u64;
        let kept = self.last_frame.iter().chain(&self.events[..self.next]);
        kept.skip(seen.saturating_sub(first) as usize)
    }

    pub fn last_claimed(&self) -> bool {
        self.events[..self.next].last().is_some_and(|last| last.claimed)
    }
}
