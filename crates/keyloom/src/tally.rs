//! What is known of each action. Totals only grow, so a reader's share is a subtraction.
//!
//! Each record is stamped with the read in which it last changed, so that nothing has to be cleared
//! between reads, and a quiet action costs nothing.

use crate::map::Kind;
use crate::{ButtonState, Change, Time, Vec2};

/// Presses this close together are one run of taps.
const TAP_RUN: Time = Time::from_millis(250);

/// One update of a reader.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Read {
    /// Always even, which leaves a stamp's lowest bit free.
    pub number: u64,
    pub from: Time,
    pub to: Time,
}

impl Default for Read {
    fn default() -> Read {
        // Read 0 is the stamp of what has never changed.
        Read { number: 2, from: Time::ZERO, to: Time::ZERO }
    }
}

impl Read {
    #[inline]
    pub fn next(self, now: Time) -> Read {
        Read { number: self.number + 2, from: self.to, to: now }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub presses: u32,
    pub releases: u32,
    pub cancels: u32,
    pub repeats: u32,
}

/// A button's history. It fills one cache line, since a key with many actions waits on these.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Tally {
    pub counts: Counts,
    /// The counts before the read in which it last changed.
    before: Counts,
    /// The number of that read, plus 1 if it started then.
    stamp: u64,
    pub pressed_at: Time,
    released_at: Time,
    taps: u32,
    pub down: bool,
    /// Its last press ended in a cancel.
    pub cancelled: bool,
}

impl Tally {
    #[inline(always)]
    fn open(&mut self, read: u64) {
        if self.stamp < read {
            (self.before, self.stamp) = (self.counts, read);
        } else {
            core::hint::cold_path();
        }
    }

    /// Counts an edge, which read number `read` will see.
    #[inline(always)]
    pub fn count(&mut self, edge: Change, time: Time, read: u64) {
        self.open(read);
        let count = match edge {
            Change::Start => {
                let run = if time < self.pressed_at.plus(TAP_RUN) { self.taps } else { 0 };
                (self.taps, self.stamp, self.pressed_at) = (run.wrapping_add(1), read + 1, time);
                (self.down, self.cancelled) = (true, false);
                &mut self.counts.presses
            }
            Change::End => {
                (self.down, self.cancelled, self.released_at) = (false, false, time);
                &mut self.counts.releases
            }
            Change::Cancel => {
                (self.down, self.cancelled, self.released_at) = (false, true, time);
                &mut self.counts.cancels
            }
            _ => &mut self.counts.repeats,
        };
        *count = count.wrapping_add(1);
    }

    /// Brings a reader's copy up to the mapper's.
    #[inline]
    pub fn refresh(&mut self, live: &Tally, read: Read) {
        self.open(read.number);
        let stamp = read.number + u64::from(live.counts.presses != self.before.presses);
        *self = Tally { before: self.before, stamp, ..*live };
    }

    /// Whether it started in `read`, the latest.
    #[inline]
    pub fn started(&self, read: Read) -> bool {
        self.stamp > read.number
    }

    /// How much one of the counts grew in `read`.
    #[inline]
    pub fn fresh(&self, read: Read, count: impl Fn(&Counts) -> u32) -> u32 {
        let fresh = count(&self.counts).wrapping_sub(count(&self.before));
        if self.stamp >= read.number { fresh } else { 0 }
    }

    pub fn state(&self, read: Read, pressure: f32) -> ButtonState {
        let Tally { down, pressed_at, released_at, taps, .. } = *self;
        ButtonState {
            down,
            presses: self.fresh(read, |counts| counts.presses),
            releases: self.fresh(read, |counts| counts.releases),
            cancels: self.fresh(read, |counts| counts.cancels),
            repeats: self.fresh(read, |counts| counts.repeats),
            pressure: if down { pressure } else { 0.0 },
            held: if down { read.to - pressed_at } else { Time::ZERO },
            idle: if down { Time::ZERO } else { read.to - released_at },
            taps: if read.to - pressed_at < TAP_RUN { taps } else { 0 },
        }
    }
}

/// An axis's or vector's value; or a motion's speed, and how far it had gone at `since`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Track {
    pub value: Vec2,
    total: [f64; 2],
    since: Time,
    /// How far it had gone before the read in which it last changed.
    before: [f64; 2],
    changed: u64,
}

impl Track {
    #[inline]
    fn total_at(&self, time: Time) -> [f64; 2] {
        let ([x, y], seconds) = (self.total, seconds(time - self.since));
        [x + f64::from(self.value.x) * seconds, y + f64::from(self.value.y) * seconds]
    }

    #[inline]
    fn open(&mut self, read: Read) {
        if self.changed != read.number {
            (self.before, self.changed) = (self.total_at(read.from), read.number);
        }
    }

    /// Changes a motion's speed at the end of `read`, which is still open.
    #[inline]
    pub fn set_speed(&mut self, speed: Vec2, read: Read) {
        self.open(read);
        (self.total, self.since, self.value) = (self.total_at(read.to), read.to, speed);
    }

    /// Adds a distance to a motion, in `read`, which is still open.
    #[inline]
    pub fn add(&mut self, [x, y]: [f64; 2], read: Read) {
        self.open(read);
        self.total = [self.total[0] + x, self.total[1] + y];
    }

    /// Brings a reader's copy up to the mapper's.
    #[inline]
    pub fn refresh(&mut self, live: &Track, read: Read) {
        self.open(read);
        *self = Track { before: self.before, changed: read.number, ..*live };
    }

    #[inline]
    pub fn read(&self, read: Read, kind: Kind) -> Vec2 {
        if kind != Kind::Motion {
            return self.value;
        }
        if self.changed != read.number {
            return self.value * seconds(read.to - read.from) as f32;
        }
        let total = self.total_at(read.to);
        Vec2::new((total[0] - self.before[0]) as f32, (total[1] - self.before[1]) as f32)
    }
}

#[inline]
fn seconds(time: Time) -> f64 {
    // The mapper's times fit a signed number, which converts in one instruction.
    time.as_micros() as i64 as f64 * 1e-6
}
