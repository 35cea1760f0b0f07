//! Polled state: what one reader has seen of each action since it last looked.

use crate::map::Analog;
use crate::mapper::output::Output;
use crate::tally::{Read, Tally, Track};
use crate::{ActionId, Button, Change, Mapper, Time, Vec2};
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
    /// By action.
    pub(crate) tallies: Vec<Tally>,
    /// By action.
    pub(crate) tracks: Vec<Track>,
    /// The buttons that are partly pressed, in order.
    pub(crate) pressures: Pressures,
    pub(crate) read: Read,
    /// How many of the mapper's events it has seen.
    pub(crate) cursor: u64,
}

/// Buttons, each with a level and the number of partly pressed controls that hold it.
pub(crate) type Pressures = Vec<(ActionId, u16, u16)>;

impl Reader {
    /// Catches up with all that has taken effect in `mapper`, which must be the same one each time.
    pub fn update(&mut self, mapper: &Mapper) {
        let read = self.read.next(mapper.now());
        self.follow(
            mapper.output(),
            |own, live| own.refresh(live, read),
            |own, live| own.refresh(live, read),
        );
        self.read = read;
        mapper.pressures(&mut self.pressures);
    }

    /// Becomes a copy of the mapper's own reader.
    pub(crate) fn copy(&mut self, out: &Output) {
        self.follow(out, |own, live| *own = *live, |own, live| *own = *live);
        self.read = out.live().read;
    }

    /// Visits each action that has changed since the last visit, with the mapper's record of it.
    #[inline]
    fn follow(
        &mut self,
        out: &Output,
        tally: impl Fn(&mut Tally, &Tally),
        track: impl Fn(&mut Track, &Track),
    ) {
        let Reader { tallies, tracks, .. } = out.live();
        if self.tallies.len() != tallies.len() {
            self.make_room(tallies.len());
        }
        let unseen = self.cursor.checked_sub(out.dropped).and_then(|at| out.log.get(at as usize..));
        self.cursor = out.count();
        let Some(unseen) = unseen else {
            self.tallies.iter_mut().zip(tallies).for_each(|(own, live)| tally(own, live));
            return self.tracks.iter_mut().zip(tracks).for_each(|(own, live)| track(own, live));
        };
        for event in unseen {
            let at = event.action.index();
            match event.change {
                Change::Value(_) | Change::Motion(_) => track(&mut self.tracks[at], &tracks[at]),
                _ => tally(&mut self.tallies[at], &tallies[at]),
            }
        }
    }

    pub(crate) fn make_room(&mut self, actions: usize) {
        self.tallies.resize(actions, Tally::default());
        self.tracks.resize(actions, Track::default());
        self.pressures.reserve(8);
    }

    #[inline]
    fn tally(&self, button: Button) -> Option<&Tally> {
        self.tallies.get(ActionId::from(button).index())
    }

    /// Whether the button is down.
    #[inline]
    pub fn pressed(&self, button: Button) -> bool {
        self.tally(button).is_some_and(|tally| tally.down)
    }

    /// Whether the button started since the update before, even if it is up again.
    #[inline]
    pub fn just_pressed(&self, button: Button) -> bool {
        self.tally(button).is_some_and(|tally| tally.started(self.read))
    }

    /// Whether the player let go of the button since the update before. A cancel is not that.
    #[inline]
    pub fn just_released(&self, button: Button) -> bool {
        self.tally(button).is_some_and(|tally| tally.fresh(self.read, |counts| counts.releases) > 0)
    }

    /// All that is known about the button.
    pub fn button(&self, button: Button) -> ButtonState {
        let pressure = crate::mapper::pressure_in(&self.pressures, button.into());
        self.tally(button).copied().unwrap_or_default().state(self.read, pressure)
    }

    /// An axis's or vector's value, or how far a motion went since the update before.
    #[inline]
    pub fn value<A: Analog>(&self, action: A) -> A::Value {
        let track = self.tracks.get(action.into().index());
        A::narrow(track.map_or(Vec2::ZERO, |track| track.read(self.read, A::KIND)))
    }

    /// The time from the update before to the last.
    pub fn elapsed(&self) -> Time {
        self.read.to - self.read.from
    }
}
