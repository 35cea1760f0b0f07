//! Polled state: what one reader has seen of each action since it last looked.

use crate::mapper::output::{Counts, Output, TAP_RUN, Tally, Track};
use crate::{ActionId, Analog, Button, Change, Kind, Mapper, Time, Vec2};
use alloc::vec::Vec;

/// All that a reader knows about a button.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ButtonState {
    /// Whether it is down now.
    pub down: bool,
    /// How many times it started since the update before. A tap within one frame counts.
    pub presses: u32,
    /// How many times the player let go of it since then.
    pub releases: u32,
    /// How many times it was cancelled since then.
    pub cancels: u32,
    /// How many times it repeated since then.
    pub repeats: u32,
    /// From 0 to 1: the greatest among the controls that hold it. A key is 1.
    pub pressure: f32,
    /// How long it has been down; zero when up.
    pub held: Time,
    /// How long it has been up; zero when down.
    pub idle: Time,
    /// The presses in the current run, each sooner than 250 ms after the last; 0 once that has passed.
    pub taps: u32,
}

/// A view of a [`Mapper`]'s actions that stands still between its own updates.
///
/// Each reader sees every edge and all motion exactly once, however often the others read. The
/// mapper has one built in, for the render frame. Make another for a fixed tick:
///
/// ```
/// # use keyloom::{Event, Key, Time};
/// # keyloom::actions! { struct Game { jump: Button = ["Space"] } }
/// let (mut input, game) = Game::mapper();
/// let mut tick = input.reader();
///
/// input.push(Time::from_millis(1), Event::down(Key::Space));
/// input.update(Time::from_millis(4));
/// input.update(Time::from_millis(8));
/// assert!(!input.just_pressed(game.jump)); // The first of those frames saw it.
///
/// tick.update(&input);
/// assert!(tick.just_pressed(game.jump)); // The tick still does.
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    buttons: Vec<SeenButton>,
    values: Vec<SeenValue>,
    /// The buttons that are partly pressed, in order.
    pressures: Pressures,
    /// How many of the mapper's events it has seen.
    cursor: u64,
    frame: Frame,
}

pub(crate) type Pressures = Vec<(ActionId, u16, u16)>;

/// One update of a reader.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    number: u64,
    from: Time,
    to: Time,
}

impl Default for Frame {
    fn default() -> Frame {
        // Frame 0 is the one in which nothing has changed.
        Frame { number: 1, from: Time::ZERO, to: Time::ZERO }
    }
}

impl Frame {
    #[inline]
    pub fn next(self, now: Time) -> Frame {
        Frame { number: self.number + 1, from: self.to, to: now }
    }
}

/// A button as of the frame in which it last changed. No work is needed to age it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SeenButton {
    tally: Tally,
    before: Counts,
    frame: u64,
    /// That frame if it started then, so that the commonest question is one comparison.
    started: u64,
}

impl SeenButton {
    #[inline]
    pub fn refresh(&mut self, tally: &Tally, frame: Frame) {
        if self.frame != frame.number {
            (self.before, self.frame) = (self.tally.counts, frame.number);
        }
        self.started = if tally.counts.presses != self.before.presses { frame.number } else { 0 };
        self.tally = *tally;
    }

    #[inline]
    fn count(&self, frame: Frame, of: impl Fn(&Counts) -> u32) -> u32 {
        let count = of(&self.tally.counts).wrapping_sub(of(&self.before));
        if self.frame == frame.number { count } else { 0 }
    }

    pub fn state(&self, frame: Frame, pressure: f32) -> ButtonState {
        let Tally { down, pressed_at, released_at, taps, .. } = self.tally;
        ButtonState {
            down,
            presses: self.count(frame, |counts| counts.presses),
            releases: self.count(frame, |counts| counts.releases),
            cancels: self.count(frame, |counts| counts.cancels),
            repeats: self.count(frame, |counts| counts.repeats),
            pressure: if down { pressure } else { 0.0 },
            held: if down { frame.to - pressed_at } else { Time::ZERO },
            idle: if down { Time::ZERO } else { frame.to - released_at },
            taps: if frame.to - pressed_at < TAP_RUN { taps } else { 0 },
        }
    }
}

/// An axis, vector or motion as of the frame in which it last changed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SeenValue {
    track: Track,
    /// How far a motion had gone when that frame began.
    before: [f64; 2],
    frame: u64,
}

impl SeenValue {
    #[inline]
    pub fn refresh(&mut self, track: &Track, frame: Frame) {
        if self.frame != frame.number {
            (self.before, self.frame) = (self.track.total_at(frame.from), frame.number);
        }
        self.track = *track;
    }

    #[inline]
    pub fn value(&self, frame: Frame, kind: Kind) -> Vec2 {
        if kind != Kind::Motion {
            return self.track.value;
        }
        let before =
            if self.frame == frame.number { self.before } else { self.track.total_at(frame.from) };
        let total = self.track.total_at(frame.to);
        Vec2::new((total[0] - before[0]) as f32, (total[1] - before[1]) as f32)
    }
}

impl Reader {
    /// Catches up with all that has taken effect in `mapper`, which must be the same one each time.
    #[inline]
    pub fn update(&mut self, mapper: &Mapper) {
        self.catch_up(mapper.output(), mapper.now(), |pressures| mapper.pressures(pressures));
    }

    #[inline]
    pub(crate) fn catch_up(
        &mut self,
        out: &Output,
        now: Time,
        pressures: impl FnOnce(&mut Pressures),
    ) {
        self.frame = self.frame.next(now);
        if self.cursor != out.dropped + out.log.len() as u64 {
            self.refresh(out);
        }
        self.pressures.clear();
        pressures(&mut self.pressures);
    }

    fn refresh(&mut self, out: &Output) {
        let frame = self.frame;
        if self.buttons.len() != out.tallies.len() {
            self.make_room(out.tallies.len());
        }
        let unseen = self.cursor.checked_sub(out.dropped).and_then(|at| out.log.get(at as usize..));
        self.cursor = out.dropped + out.log.len() as u64;
        let Some(unseen) = unseen else {
            self.buttons
                .iter_mut()
                .zip(&out.tallies)
                .for_each(|(seen, now)| seen.refresh(now, frame));
            self.values
                .iter_mut()
                .zip(&out.tracks)
                .for_each(|(seen, now)| seen.refresh(now, frame));
            return;
        };
        for event in unseen {
            let at = event.action.index();
            match event.change {
                Change::Value(_) | Change::Motion(_) => {
                    self.values[at].refresh(&out.tracks[at], frame)
                }
                _ => self.buttons[at].refresh(&out.tallies[at], frame),
            }
        }
    }

    pub(crate) fn make_room(&mut self, actions: usize) {
        self.buttons.resize(actions, SeenButton::default());
        self.values.resize(actions, SeenValue::default());
        self.pressures.reserve(8);
    }

    #[inline]
    fn seen(&self, button: Button) -> Option<&SeenButton> {
        self.buttons.get(ActionId::from(button).index())
    }

    /// Whether the button is down.
    #[inline]
    pub fn pressed(&self, button: Button) -> bool {
        self.seen(button).is_some_and(|seen| seen.tally.down)
    }

    /// Whether the button started since the update before, even if it is up again.
    #[inline]
    pub fn just_pressed(&self, button: Button) -> bool {
        self.seen(button).is_some_and(|seen| seen.started == self.frame.number)
    }

    /// Whether the player let go of the button since the update before. A cancel is not that.
    #[inline]
    pub fn just_released(&self, button: Button) -> bool {
        self.seen(button).is_some_and(|seen| seen.count(self.frame, |counts| counts.releases) > 0)
    }

    /// All that is known about the button.
    pub fn button(&self, button: Button) -> ButtonState {
        let pressure = crate::mapper::pressure_in(&self.pressures, button.into());
        self.seen(button).copied().unwrap_or_default().state(self.frame, pressure)
    }

    /// An axis's or vector's value, or how far a motion went since the update before.
    #[inline]
    pub fn value<A: Analog>(&self, action: A) -> A::Value {
        let seen = self.values.get(action.into().index());
        A::narrow(seen.map_or(Vec2::ZERO, |seen| seen.value(self.frame, A::KIND)))
    }

    /// The time from the update before to the last.
    pub fn elapsed(&self) -> Time {
        self.frame.to - self.frame.from
    }
}
