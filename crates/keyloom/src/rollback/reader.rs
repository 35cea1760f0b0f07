//! From frames alone to edges, buffers and combos.

use super::{Frame, FrameFormat, Lane};
use crate::combo::{Heading, Mark, Progress};
use crate::map::Analog;
use crate::{ActionId, Button, Error, Facing, Result, Time, Vec2, Vector};
use alloc::format;
use core::mem;

/// One player's actions inside a simulation, derived from their [`Frame`]s alone.
///
/// It is `Copy`: keep it in the game's state, and rollback saves and restores it with the rest.
/// `STEPS` is its room for combos, in presses and directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrameReader<const STEPS: usize = 96> {
    now: Time,
    frame: Frame,
    /// The frame's buttons, then the combos that matched last, the latest first.
    buttons: [Seen; Frame::BUTTONS + RECENT],
    lanes: [Option<Lane>; Frame::AXES],
    headings: [Heading; Frame::AXES / 2],
    /// For each vector, a direction that was tapped from neutral within this tick.
    tapped: [Option<Heading>; Frame::AXES / 2],
    facings: [Facing; Frame::AXES / 2],
    progress: Progress<[Mark; STEPS]>,
}

/// How many different combos the press buffer remembers.
const RECENT: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Seen {
    action: Option<ActionId>,
    pressed_at: Time,
    /// In this tick.
    presses: u8,
    released: bool,
    down: bool,
    /// Its last press is still in the buffer.
    fresh: bool,
}

impl<const STEPS: usize> FrameReader<STEPS> {
    /// A player who has done nothing yet, and faces right.
    ///
    /// # Errors
    /// If the format's combos have more than `STEPS` steps. The message says how many.
    pub fn new(format: &FrameFormat) -> Result<Self> {
        let steps = format.combos.marks();
        if steps > STEPS {
            let cause = format!("the combos have {steps} steps: use a `FrameReader<{steps}>`");
            return Err(Error::new(cause));
        }
        let seen = |n| Seen { action: format.buttons.get(n).copied(), ..Seen::default() };
        Ok(FrameReader {
            now: Time::ZERO,
            frame: Frame::default(),
            buttons: core::array::from_fn(seen),
            lanes: core::array::from_fn(|n| format.lanes.get(n).copied()),
            headings: Default::default(),
            tapped: Default::default(),
            facings: Default::default(),
            progress: Progress::new([Mark::default(); STEPS]),
        })
    }

    /// Begins the next tick, `elapsed` after the last by the game's clock: zero in a hit-stop.
    ///
    /// Within a tick, directions come first, and then buttons in the order of the map.
    ///
    /// # Panics
    /// It may if `format` is not the one that this reader was made for.
    pub fn advance(&mut self, format: &FrameFormat, frame: Frame, elapsed: Time) {
        let (combos, last) = (&format.combos, mem::replace(&mut self.frame, frame));
        self.now = (self.now + elapsed).min(Time::LATEST);
        self.buttons.iter_mut().for_each(|seen| (seen.presses, seen.released) = (0, false));
        self.progress.ripen(combos, self.now, remember(&mut self.buttons, self.now));
        for &lane in format.lanes.iter().filter(|lane| lane.is_vector) {
            let (stick, detour) = (lane.stick(), frame.detours[lane.stick()]);
            let facing = self.facings[stick];
            let detoured = detour != last.detours[stick];
            let (was_neutral, mut passed) = (self.headings[stick].sector.is_none(), None);
            if detoured {
                let sector = Some(detour & 15).filter(|&sector| sector < 8);
                self.turn(format, lane, *passed.insert(Heading { sector, facing }));
            }
            if detoured || frame.axes != last.axes || facing != self.headings[stick].facing {
                let heading = self.headings[stick].toward(frame.value(lane));
                self.turn(format, lane, Heading { facing, ..heading });
            }
            self.tapped[stick] =
                passed.filter(|_| was_neutral && self.headings[stick].sector.is_none());
        }
        if frame.edges != last.edges {
            for (n, &action) in format.buttons.iter().enumerate() {
                for left in (0..frame.edges(n).wrapping_sub(last.edges(n)) & 15).rev() {
                    self.edge(format, n, action, left == 0 && frame.is_cancelled(n));
                }
            }
        }
    }

    fn turn(&mut self, format: &FrameFormat, lane: Lane, to: Heading) {
        let from = mem::replace(&mut self.headings[lane.stick()], to);
        if from != to && format.combos.uses(lane.action) {
            let fire = remember(&mut self.buttons, self.now);
            self.progress.turn(&format.combos, lane.action, [from, to], self.now, fire);
        }
    }

    fn edge(&mut self, format: &FrameFormat, n: usize, action: ActionId, cancelled: bool) {
        let (seen, combos) = (&mut self.buttons[n], &format.combos);
        seen.down = !seen.down;
        if seen.down {
            (seen.presses, seen.pressed_at, seen.fresh) = (seen.presses + 1, self.now, true);
            self.progress.press(combos, action, self.now, remember(&mut self.buttons, self.now));
        } else if cancelled {
            seen.fresh = false;
            self.progress.cancel(combos, action);
        } else {
            seen.released = true;
            self.progress.release(combos, action, self.now);
        }
    }

    /// Says which way the character faces, from the next tick on.
    pub fn set_facing(&mut self, vector: Vector, facing: Facing) {
        if let Some(lane) = self.lane(vector.into()) {
            self.facings[lane.stick()] = facing;
        }
    }

    /// The last frame. Give it to [`FrameReader::advance`] again for a tick with no input.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// Whether the button is down.
    pub fn pressed(&self, button: Button) -> bool {
        self.seen(button).down
    }

    /// Whether the button or combo started in this tick, even if it is up again.
    pub fn just_pressed(&self, button: Button) -> bool {
        self.presses(button) > 0
    }

    /// How many times it started in this tick.
    pub fn presses(&self, button: Button) -> u32 {
        self.seen(button).presses.into()
    }

    /// Whether the player let go of it in this tick. A cancel is not that.
    pub fn just_released(&self, button: Button) -> bool {
        self.seen(button).released
    }

    /// How long it has been down; zero when up.
    pub fn held(&self, button: Button) -> Time {
        let seen = self.seen(button);
        if seen.down { self.now - seen.pressed_at } else { Time::ZERO }
    }

    /// Whether the button or combo started within the last `within`. Each press is given once, and
    /// one that was cancelled never. Of combos, the eight that matched last are remembered.
    pub fn take_press(&mut self, button: Button, within: Time) -> bool {
        let seen = self.buttons.iter_mut().find(|seen| seen.action == Some(button.into()));
        seen.is_some_and(|seen| self.now - seen.pressed_at <= within && mem::take(&mut seen.fresh))
    }

    /// An axis's or vector's value: from −1 to 1 each way, in steps of 1/127.
    pub fn value<A: Analog>(&self, action: A) -> A::Value {
        A::narrow(self.lane(action.into()).map_or(Vec2::ZERO, |lane| self.frame.value(lane)))
    }

    /// Which of the eight ways a vector points, as combos see it: x and y are each −1, 0 or 1, and
    /// x is rightwards. Being whole numbers, they suit a simulation that must not drift. A tap
    /// shorter than a tick shows for that tick.
    pub fn direction(&self, vector: Vector) -> [i32; 2] {
        let signs = |stick: usize| self.tapped[stick].unwrap_or(self.headings[stick]).signs();
        self.lane(vector.into()).map(Lane::stick).map_or([0; 2], signs)
    }

    #[inline]
    fn seen(&self, button: Button) -> Seen {
        let seen = self.buttons.iter().find(|seen| seen.action == Some(button.into()));
        seen.copied().unwrap_or_default()
    }

    #[inline]
    fn lane(&self, action: ActionId) -> Option<Lane> {
        self.lanes.into_iter().flatten().find(|lane| lane.action == action)
    }
}

/// Puts each combo that matches at the front of those that follow the frame's buttons.
fn remember(buttons: &mut [Seen], pressed_at: Time) -> impl FnMut(ActionId) {
    move |action| {
        let (recent, action) = (&mut buttons[Frame::BUTTONS..], Some(action));
        let known = recent.iter().position(|seen| seen.action == action);
        let presses = known.map_or(0, |at| recent[at].presses).saturating_add(1);
        recent[..=known.unwrap_or(RECENT - 1)].rotate_right(1);
        recent[0] = Seen { action, pressed_at, presses, released: true, down: false, fresh: true };
    }
}
